"""Starts the child process, gives it a job, and ends it when it passes a cap."""

import json
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

import psutil

from shaderlens.base.cancel import checkpoint
from shaderlens_server.llvm.wire import MARK, Job

# -P and a folder of our own keep the user's working directory off the child's import path.
_COMMAND = (sys.executable, "-P", "-W", "ignore", "-m", "shaderlens_server.llvm.worker")
_POLL_SECONDS = 0.02
_DYING_SECONDS = 2
_NICENESS = 5
_MOST_PRINTED = 16_384
_OUTSIDE_SIGNALS = ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")
_SIGNAL_NAMES = {-number: number.name for number in signal.Signals}

if sys.platform == "win32":
    _NO_WINDOW, _LOW_PRIORITY = subprocess.CREATE_NO_WINDOW, subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _NO_WINDOW = _LOW_PRIORITY = 0


class Caps(NamedTuple):
    megabytes: float
    seconds: float
    """Of processor time, so that a busy machine changes no verdict; also the longest pause."""


class Outcome(NamedTuple):
    output: bytes = b""
    rejection: str = ""
    """The message of LLVM's parser or verifier."""
    failure: str = ""
    """How the child ended without an answer, as the rest of a sentence about it."""
    printed: str = ""
    is_repeatable: bool = True
    """False where the cause lies outside the job, so that another try may succeed."""


class _Exchange(Thread):
    """The blocking half of a job. It ends when the child has answered or is gone."""

    def __init__(self, process: subprocess.Popen[bytes], job: Job) -> None:
        super().__init__(daemon=True)
        self._process, self._job = process, job
        self.answer: dict[str, Any] = {}
        self.printed = b""

    @property
    def is_answered(self) -> bool:
        return "output" in self.answer or "rejection" in self.answer

    def run(self) -> None:
        job, requests, answers = self._job, self._process.stdin, self._process.stdout
        assert requests and answers
        header = [job.task, len(job.text), job.triple, job.extensions]
        with suppress(OSError):  # A child that died early may still have said why.
            requests.writelines([json.dumps(header).encode(), b"\n", job.text])
            requests.flush()
        while not self.is_answered and (line := answers.readline()):
            if line.startswith(MARK):
                with suppress(ValueError):  # Cut short by the child's death.
                    self.answer.update(json.loads(line[len(MARK) :]))
            elif len(self.printed) < _MOST_PRINTED:
                self.printed += line[:_MOST_PRINTED]


class Child:
    def __init__(self, gives_way: bool = True) -> None:
        self._process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=Path(__file__).parents[2],
            creationflags=_NO_WINDOW | _LOW_PRIORITY * gives_way,
        )
        self._exchange: _Exchange | None = None
        self._working: psutil.Process | None = None
        """The process that holds the job. On Windows, ours may be only a venv's launcher."""
        if sys.platform != "win32" and gives_way:
            with suppress(psutil.Error):
                psutil.Process(self._process.pid).nice(psutil.Process().nice() + _NICENESS)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Job, caps: Caps) -> Outcome:
        """Past a cap, or cancelled at a `checkpoint`, the child is ended."""
        exchange = self._exchange = _Exchange(self._process, job)
        exchange.start()
        stopped = None
        try:
            stopped = self._watch(exchange, caps)
        finally:
            if stopped or not exchange.is_answered:
                self.end()
        return stopped or self._outcome(exchange)

    def end(self) -> None:
        if self._working and self._working.pid != self._process.pid:
            with suppress(psutil.Error):
                self._working.kill()
        self._process.kill()
        self._process.wait()
        if self._exchange:
            self._exchange.join()
        with suppress(OSError), self._process:  # Leaving the block closes the pipes.
            pass

    def _watch(self, exchange: _Exchange, caps: Caps) -> Outcome | None:
        pid, at_start, used, progressed = 0, 0.0, 0.0, time.monotonic()
        while exchange.is_alive():
            checkpoint()
            with suppress(psutil.Error):
                if pid != (current := exchange.answer.get("pid", self._process.pid)):
                    self._working = psutil.Process(current)
                    pid, at_start = current, sum(self._working.cpu_times()[:2])
                assert self._working
                if self._working.memory_info().rss > caps.megabytes * 2**20:
                    return Outcome(failure=f"ran out of memory (its cap is {caps.megabytes:,.0f} MB)")
                if used != (now_used := sum(self._working.cpu_times()[:2]) - at_start):
                    used, progressed = now_used, time.monotonic()
            if used > caps.seconds:
                return Outcome(failure=f"did not finish in {caps.seconds:,.0f} s")
            if time.monotonic() - progressed > caps.seconds:
                return Outcome(failure=f"hung for {caps.seconds:,.0f} s", is_repeatable=False)
            exchange.join(_POLL_SECONDS)
        if not exchange.is_answered:  # It is dying; killing it now would hide the cause.
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_DYING_SECONDS)
        return None

    def _outcome(self, exchange: _Exchange) -> Outcome:
        answer, printed = exchange.answer, exchange.printed.decode(errors="replace").strip()
        if exchange.is_answered:
            output = answer.get("output", "").encode("latin-1")
            return Outcome(output, answer.get("rejection", ""), printed=printed)
        status = self._process.returncode
        cause = _SIGNAL_NAMES.get(status, f"exit status {status}")
        if cause in _OUTSIDE_SIGNALS:
            return Outcome(failure=f"was killed ({cause})", is_repeatable=False)
        if "pid" not in answer:
            reason = printed.rpartition("\n")[2] or cause
            return Outcome(failure=f"could not start ({reason})", is_repeatable=False)
        return Outcome(failure=f"aborted ({cause})", printed=printed)
