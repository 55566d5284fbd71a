"""Examines many files: from the cache where it can, and else on every core."""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing

from shaderlens.base.wording import plural
from shaderlens.rules.rule import checks
from shaderlens_server.cli import tune_process
from shaderlens_server.cli.cache import Cache, cache_file
from shaderlens_server.cli.console import CommandError, complain, show_progress
from shaderlens_server.cli.examine import Job, Result, Wanted, cache_key, examine
from shaderlens_server.cli.files import read_bytes
from shaderlens_server.cli.options import SettingsFinder, add_compiler_options
from shaderlens_server.cli.records import packed, unpacked
from shaderlens_server.cli.walker import Found, shader_files
from shaderlens_server.llvm.runner import runner
from shaderlens_server.loader.search import may_hold_shader

_FEW_FILES = 4
_LARGEST_CHUNK = 16
_MOST_PROCESSES = 61  # Windows's limit.
_SKIPS_NAMED = 10


def add_batch_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=int, default=0, metavar="N", help="processes (default: one a core)"
    )
    parser.add_argument("--no-cache", action="store_true", help="neither use nor keep earlier results")
    add_compiler_options(parser)


class Batch:
    """It complains of failures as they come, and keeps count for the summary."""

    def __init__(self, arguments: Namespace, wanted: Wanted) -> None:
        self._arguments, self._wanted = arguments, wanted
        self.finder = SettingsFinder(arguments)
        self.checked = self.skipped = 0
        self.failures: list[tuple[str, str]] = []
        """Each file's name with a message."""
        self._skips_named = 0

    def results(self, paths: Sequence[str], skip_others: bool = False) -> Iterator[tuple[str, Result]]:
        """In order, for each file that holds a shader. `skip_others` treats named files as found ones."""
        files = shader_files(paths)
        jobs = {found: job for found in files if (job := self._job(found, skip_others))}
        counts = Counter(found.folder for found in files if found.error)
        with closing(Cache(None if self._arguments.no_cache else cache_file())) as cache:
            results = _results(list(jobs.values()), cache, self._arguments.jobs)
            for done, (found, result) in enumerate(zip(jobs, results, strict=True), 1):
                show_progress("")
                for message in result.failures:
                    self.fail(found.name, message)
                if result.skipped:
                    self._skip(found.name, result.skipped)
                elif result.records or result.surveys or not result.failures:
                    self.checked += not result.failures
                    yield found.name, result
                counts[found.folder] += not result.skipped
                show_progress(f"{done} of {len(jobs)} files" if done < len(jobs) else "")
        for folder in dict.fromkeys(
            found.folder for found in files if found.folder and not counts[found.folder]
        ):
            self.fail(folder, f"{folder}: no shader in this folder")

    def fail(self, name: str, message: str) -> None:
        self.failures.append((name, message))
        complain(message)

    def summary(self, verb: str) -> str:
        failed = len({name for name, _ in self.failures})
        return (
            f"{plural(self.checked, 'file')} {verb}, {self.skipped:,} skipped"
            + f", {failed:,} failed" * bool(failed)
        )

    def _job(self, found: Found, skip_others: bool) -> Job | None:
        name = found.name
        if found.error:
            self.fail(name, f"{name}: {found.error}")
        elif found.folder and os.path.exists(name) and not os.path.isfile(name):
            self._skip(name, "no regular file")
        elif found.folder and not may_hold_shader(name):
            self.skipped += 1  # One of a project's many ordinary headers, say.
        else:
            settings, may_be_other = self.finder.for_file(name), bool(found.folder) or skip_others
            return Job(name, settings, self._wanted, may_be_other)
        return None

    def _skip(self, name: str, kind: str) -> None:
        self.skipped += 1
        self._skips_named += 1
        if self._skips_named <= _SKIPS_NAMED:
            complain(f"{name}: skipped, as it is {kind}")


def _results(jobs: Sequence[Job], cache: Cache, processes: int) -> Iterator[Result]:
    # Another process may not have our standard input, or the pipe behind `/dev/fd/63`.
    is_file = {job.name: job.name != "-" and os.path.isfile(job.name) for job in jobs}
    known = {job.name: _cached(job, cache) for job in jobs if is_file[job.name]}
    with closing(
        _examined([job for job in jobs if is_file[job.name] and not known[job.name]], processes)
    ) as fresh:
        for job in jobs:
            result = known.pop(job.name, None) or (next(fresh) if is_file[job.name] else examine(job))
            if result.key:
                cache.put(result.key, [list(map(packed, result.records)), result.surveys])
            yield result


def _cached(job: Job, cache: Cache) -> Result | None:
    try:
        key = cache.is_open and not job.wanted.fixes and cache_key(job, read_bytes(job.name))
    except CommandError:  # Examining it gives the message.
        return None
    kept = cache.get(key) if key else None
    return Result(tuple(map(unpacked, kept[0])), tuple(kept[1])) if kept else None


def _cores() -> int:
    if sys.platform == "linux":  # A container may allow fewer than the machine has.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start_worker() -> None:
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it without a traceback.
    runner.is_batch = True


def _examined(jobs: Sequence[Job], processes: int) -> Generator[Result, None, None]:
    processes = min(processes if processes > 0 else _cores(), len(jobs), _MOST_PROCESSES)
    if processes < 2 or len(jobs) < _FEW_FILES:
        runner.is_batch = True
        try:
            yield from map(examine, jobs)
        finally:
            runner.is_batch = False
            runner.end_idle()
        return
    checks.load()  # Once, where the workers are forked.
    pool = ProcessPoolExecutor(processes, initializer=_start_worker)
    try:
        yield from pool.map(examine, jobs, chunksize=min(len(jobs) // (8 * processes) + 1, _LARGEST_CHUNK))
    except BrokenExecutor as error:
        raise CommandError("a worker process was killed, perhaps for lack of memory; try -j1") from error
    finally:
        pool.shutdown(cancel_futures=True)
