"""Runs jobs one at a time, keeps the child between jobs that follow closely, and remembers outcomes."""

import hashlib
import os
from collections import OrderedDict
from threading import Lock, Timer

from shaderlens.base.cancel import checkpoint
from shaderlens_server.llvm.availability import NOT_INSTALLED, has_llvm
from shaderlens_server.llvm.child import Caps, Child, Outcome
from shaderlens_server.llvm.wire import Job, Task

_IDLE_SECONDS, _IDLE_SECONDS_IN_BATCH = 0.25, 600
_MOST_OUTCOMES = 64
_MOST_OUTCOME_BYTES = 8 << 20


def caps_for(job: Job) -> Caps:
    """docs/verifier.md states these."""
    size = len(job.text) / 2**20
    if job.task is Task.VERIFY:
        return Caps(megabytes=200 + 40 * size, seconds=10 + 2 * size)
    return Caps(megabytes=200 + 150 * size, seconds=10 + 30 * size)


class Runner:
    def __init__(self) -> None:
        self.is_batch = False
        """Nobody types during a batch, so its child has no reason to give way or to leave early."""
        self.reset()

    def reset(self) -> None:
        """Forgets everything, as a forked process must: the child belongs to its parent."""
        self._turn = Lock()
        self._idle: tuple[Child, Timer] | None = None
        self._has_lowered = False
        self._outcomes: OrderedDict[bytes, Outcome] = OrderedDict()

    def run(self, job: Job) -> Outcome:
        """Blocks until there is an outcome; `checkpoint` cancels it."""
        digest = hashlib.blake2b(repr(job._replace(text=b"")).encode())
        digest.update(job.text)
        key = digest.digest()
        if known := self._outcomes.get(key):
            return known
        while not self._turn.acquire(timeout=0.02):
            checkpoint()
        try:
            checkpoint()
            outcome = self._outcomes.get(key) or self._in_child(job)
            if outcome.is_repeatable:
                self._remember(key, outcome)
            return outcome
        finally:
            self._turn.release()

    def _in_child(self, job: Job) -> Outcome:
        if not has_llvm():
            return Outcome(failure=NOT_INSTALLED)
        is_exact = job.task in (Task.ASSEMBLY, Task.BINARY)
        # The back end keeps state between modules, which could show in its output.
        if is_exact and self._has_lowered and (used := self._take_idle()):
            used.end()
        try:
            child = self._take_idle() or self._new_child()
        except OSError as error:
            return Outcome(failure=f"could not start ({error.strerror})", is_repeatable=False)
        outcome = child.run(job, caps_for(job))
        self._has_lowered |= job.task is Task.TRIAL
        if child.is_alive and not is_exact:
            timer = Timer(_IDLE_SECONDS_IN_BATCH if self.is_batch else _IDLE_SECONDS, self.end_idle)
            timer.daemon = True
            self._idle = child, timer
            timer.start()
        else:
            child.end()
        return outcome

    def _new_child(self) -> Child:
        self._has_lowered = False
        return Child(gives_way=not self.is_batch)

    def _take_idle(self) -> Child | None:
        if self._idle is None:
            return None
        (child, timer), self._idle = self._idle, None
        timer.cancel()
        if child.is_alive:
            return child
        child.end()
        return None

    def end_idle(self) -> None:
        with self._turn:
            if child := self._take_idle():
                child.end()

    def _remember(self, key: bytes, outcome: Outcome) -> None:
        outcomes = self._outcomes
        outcomes[key] = outcome
        while len(outcomes) > 1 and (
            len(outcomes) > _MOST_OUTCOMES
            or sum(len(kept.output) + len(kept.rejection) for kept in outcomes.values()) > _MOST_OUTCOME_BYTES
        ):
            outcomes.popitem(last=False)


runner = Runner()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=runner.reset)
