"""Print diagnostics, and fail if any is an error.

Exits 0 when clean, 1 on an error finding, and 2 when a file cannot be read or the call is wrong.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.rules.diagnose import Diagnostic, diagnose
from shaderlens.rules.rule import Severity
from shaderlens.syntax.foreign import DXIL_CONTAINER
from shaderlens_server.cli import findings, tune_process
from shaderlens_server.cli.console import CLEAN, FAILED, FOUND_ERRORS, CommandError, complain
from shaderlens_server.cli.files import NotLlvmText, expanded, load
from shaderlens_server.cli.options import (
    DIAGNOSTIC_SETTINGS,
    SettingsFinder,
    add_dxc_option,
    add_settings_options,
)
from shaderlens_server.llvm.verdicts import llvm_diagnostics

_CERTAIN_SUFFIXES = (".ll",)
_POSSIBLE_SUFFIXES = (".d3dasm", ".dxil")
_FEW_FILES = 4


class _Job(NamedTuple):
    name: str
    settings: Settings
    dxc: str
    is_optional: bool
    """Found in a directory under a suffix that other formats use too."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, a directory, or - for standard input"
    )
    parser.add_argument("--format", choices=("text", "sarif", "github"), default="text")
    parser.add_argument(
        "-j", "--jobs", type=int, default=0, metavar="N", help="processes (default: one a core)"
    )
    add_dxc_option(parser)
    add_settings_options(parser, *DIAGNOSTIC_SETTINGS, "check.verifier")


def run(arguments: Namespace) -> int:
    finder = SettingsFinder(arguments)
    found: list[tuple[str, Diagnostic]] = []
    failures: list[tuple[str, str]] = []

    def fail(name: str, message: str) -> None:
        failures.append((name, message))
        complain(message)

    jobs = [
        _Job(name, finder.for_file(name), arguments.dxc, is_optional)
        for path in expanded(arguments.paths)
        for name, is_optional in (_files_in(path, fail) if os.path.isdir(path) else [(path, False)])
    ]
    for done, (job, outcome) in enumerate(zip(jobs, _outcomes(jobs, arguments.jobs), strict=True), 1):
        _show_progress("")
        if isinstance(outcome, str):
            fail(job.name, outcome)
        else:
            found += [(job.name, diagnostic) for diagnostic in outcome]
            _print(job.name, outcome, arguments.format)
        _show_progress(f"{done} of {len(jobs)} files" if done < len(jobs) else "")
    if arguments.format == "sarif":
        print(findings.as_sarif(found, failures))
    has_errors = any(diagnostic.severity is Severity.ERROR for _, diagnostic in found)
    return FAILED if failures else FOUND_ERRORS if has_errors else CLEAN


def _files_in(directory: str, fail: Callable[[str, str], None]) -> list[tuple[str, bool]]:
    """Each with whether it is optional."""
    found = []
    walk = os.walk(directory, onerror=lambda e: fail(e.filename, f"{e.filename}: {e.strerror}"))
    for folder, subfolders, names in walk:
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(names):
            if (suffix := Path(name).suffix.lower()) in (*_CERTAIN_SUFFIXES, *_POSSIBLE_SUFFIXES):
                found.append((os.path.join(folder, name), suffix in _POSSIBLE_SUFFIXES))
    if not found:
        fail(directory, f"{directory}: this directory has no .ll files")
    return found


def _outcomes(jobs: Sequence[_Job], processes: int) -> Iterator[list[Diagnostic] | str]:
    processes = min(processes if processes > 0 else os.cpu_count() or 1, len(jobs), 61)  # Windows's most.
    if processes < 2 or len(jobs) < _FEW_FILES or any(job.name == "-" for job in jobs):
        yield from map(_check, jobs)
        return
    pool = ProcessPoolExecutor(processes, initializer=tune_process)
    try:
        yield from pool.map(_check, jobs)
    except BrokenExecutor as error:
        raise CommandError("a worker process was killed, perhaps for lack of memory; try -j1") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _check(job: _Job) -> list[Diagnostic] | str:
    """The file's diagnostics, or why it has none."""
    try:
        source = load(job.name, job.dxc)
    except NotLlvmText as error:
        # A container is a shader, and skipping it for want of dxc would pass it unseen.
        return [] if job.is_optional and error.foreign is not DXIL_CONTAINER else str(error)
    except CommandError as error:
        return str(error)
    own = diagnose(source, job.settings)
    if failures := [found.message for found in own if found.is_failure]:
        return f"{job.name}: {' '.join(failures)}"
    both = sorted([*own, *llvm_diagnostics(source, job.settings, own)], key=lambda found: found.range.start)
    return [replace(found, fixes=()) for found in both]  # Fixes hold statements, which stay in this process.


def _print(name: str, diagnostics: list[Diagnostic], style: str) -> None:
    if style != "sarif":
        render = findings.as_github if style == "github" else findings.as_text
        sys.stdout.writelines(f"{line}\n" for diagnostic in diagnostics for line in render(name, diagnostic))


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        sys.stdout.flush()
        print(f"\r{text:30}\r{text}", end="", file=sys.stderr, flush=True)
