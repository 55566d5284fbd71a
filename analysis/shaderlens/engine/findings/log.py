"""The findings of a run: one for each kind of trouble and instruction."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from shaderlens.engine.program import Step
from shaderlens.engine.stages import Point, Stage

DATA_RACE = "RunDataRace"
OUT_OF_BOUNDS = "RunOutOfBounds"
UNDEFINED_VALUE = "RunUndefinedValue"
NAN = "RunNaN"
DIVERGENT_BARRIER = "RunDivergentBarrier"


class Finding(NamedTuple):
    code: str
    message: str
    step: Step
    thread: Point
    related: Step | None = None
    """The other access of a race, or the effect that a value reaches."""
    time: int | None = None
    """Its place in the history, if the thread is in the watched wave."""
    unwritten: object = None
    """The variable, where the trouble is a read of what nothing had written."""


class Log:
    """A thread goes by its number among those of all stages."""

    def __init__(self, now: Callable[[int], int | None]) -> None:
        self.now = now
        """The time in the history, for a thread of the watched wave."""
        self.watched: int | None = None
        self.raced: set[object] = set()
        self._stages: list[Stage] = []
        self._firsts = [0]
        self._found: dict[tuple[str, Step, bool], Finding] = {}

    def begin(self, stage: Stage) -> int:
        """Gives the number of its first thread."""
        self._stages.append(stage)
        self._firsts.append(self._firsts[-1] + stage.count)
        return self._firsts[-2]

    def _place(self, thread: int) -> tuple[Stage, int]:
        position = bisect_right(self._firsts, thread) - 1
        return self._stages[position], thread - self._firsts[position]

    def name(self, thread: int) -> str:
        stage, index = self._place(thread)
        return stage.name(index)

    def point(self, thread: int) -> Point:
        stage, index = self._place(thread)
        return stage.point(index)

    def wants(self, code: str, step: Step, thread: int) -> bool:
        """The watched thread gets a finding of its own, so that a debugger can stay in it."""
        return (code, step, thread == self.watched) not in self._found

    def add(self, finding: Finding, thread: int) -> None:
        message = finding.message[0].upper() + finding.message[1:]
        key = finding.code, finding.step, thread == self.watched
        self._found.setdefault(key, finding._replace(message=message))

    def findings(self) -> list[Finding]:
        """By line. A read that comes too early in a race is only that, although it met unwritten memory."""
        chosen = {key[:2]: found for key, found in sorted(self._found.items(), key=lambda item: item[0][2])}
        kept = (found for found in chosen.values() if found.unwritten not in self.raced)
        return sorted(kept, key=lambda found: (found.step.line, found.code))
