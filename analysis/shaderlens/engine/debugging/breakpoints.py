"""Breakpoints. A hit is counted by its place in the thread's history, so it is the same either way."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from shaderlens.base.cancel import checkpoint
from shaderlens.engine.debugging.expressions import Expression, ExpressionError, parse
from shaderlens.engine.debugging.moves import Position
from shaderlens.engine.debugging.stacks import Line, Stacks, frames_of
from shaderlens.engine.program import Program
from shaderlens.engine.resources.formats import Array

_HIT_TESTS: dict[str, Callable[[Any, int], Any]] = {
    "": operator.eq, "==": operator.eq, "=": operator.eq, ">": operator.gt, ">=": operator.ge,
    "<": operator.lt, "<=": operator.le, "%": lambda hit, every: hit % max(every, 1) == 0,
}  # fmt: skip
_HIT_CONDITION = re.compile(r"\s*(==?|[<>]=?|%|)\s*([0-9]{1,12})\s*")
_FURTHEST_MOVE = 8


def lines_with_code(program: Program) -> set[Line]:
    views = (False, True)
    return {
        frame.line for step in program.steps for view in views for frame in frames_of(step, program, view)
    }


def line_for(wanted: Line, with_code: set[Line]) -> Line | None:
    """Itself, or one with code shortly after it."""
    following = (wanted._replace(number=wanted.number + ahead) for ahead in range(_FURTHEST_MOVE + 1))
    return next((line for line in following if line in with_code), None)


class Breakpoint:
    def __init__(self, id: int, line: Line, condition: str = "", hit_condition: str = "") -> None:
        """Raises `ExpressionError`."""
        self.id, self.line = id, line
        self.condition = parse(condition) if condition.strip() else None
        self._hit_test = _HIT_CONDITION.fullmatch(hit_condition)
        if hit_condition.strip() and not self._hit_test:
            raise ExpressionError("A hit count is a number, alone or after one of == > >= < <= %.")
        self._known_for: tuple[Stacks, int] | None = None
        self._times: Array = np.zeros(0, np.intp)
        self._levels = self._times
        self._counts: list[int] = []
        """For the first arrivals: how many up to each have met the condition."""

    def _passes(self, counts: Any) -> Any:
        """For one count, or an array of them."""
        assert self._hit_test
        return _HIT_TESTS[self._hit_test[1]](counts, int(self._hit_test[2]))

    def hits(
        self, stacks: Stacks, lane: int, times: range, holds: Callable[[Expression, Position], bool]
    ) -> Iterator[Position]:
        """Those among the times, in their direction."""
        if self._known_for != (stacks, lane):
            self._known_for, self._counts = (stacks, lane), []
            self._times, self._levels = stacks.arrivals(self.line, lane)
            if self._hit_test and self.condition is None:
                kept = self._passes(np.arange(1, len(self._times) + 1))
                self._times, self._levels = self._times[kept], self._levels[kept]
        ascending, counts = times[:: times.step], self._counts

        def arrival(index: int) -> Position:
            return Position(int(self._times[index]), int(self._levels[index]))

        def meets(index: int) -> bool:
            checkpoint()
            return self.condition is None or holds(self.condition, arrival(index))

        def is_counted(index: int) -> bool:
            while len(counts) <= index:
                counts.append((counts[-1] if counts else 0) + meets(len(counts)))
            return counts[index] > (counts[index - 1] if index else 0) and self._passes(counts[index])

        indices = range(*self._times.searchsorted((ascending.start, ascending.stop)))[:: times.step]
        return map(arrival, filter(is_counted if self._hit_test and self.condition else meets, indices))
