"""Breakpoints. A hit is counted by its place in the thread's history, so it is the same either way."""

import operator
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator

from shaderlens.base.cancel import checkpoint
from shaderlens.engine.debugging.expressions import Expression, ExpressionError, parse
from shaderlens.engine.debugging.moves import Position
from shaderlens.engine.debugging.stacks import Line, Stacks, frames_of
from shaderlens.engine.program import Program

_HIT_TESTS: dict[str, Callable[[int, int], bool]] = {
    "": operator.eq, "==": operator.eq, "=": operator.eq, ">": operator.gt, ">=": operator.ge,
    "<": operator.lt, "<=": operator.le, "%": lambda hit, every: every > 0 and hit % every == 0,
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
        self._arrivals: list[tuple[int, int]] = []
        self._counts: list[int] = []
        """For the first arrivals: how many up to each have met the condition."""

    def hits(
        self, stacks: Stacks, lane: int, times: range, holds: Callable[[Expression, Position], bool]
    ) -> Iterator[Position]:
        """Those among the times, in their direction."""
        if self._known_for != (stacks, lane):
            self._known_for, self._arrivals, self._counts = (
                (stacks, lane),
                stacks.arrivals(self.line, lane),
                [],
            )
        arrivals, counts = self._arrivals, self._counts

        def meets(index: int) -> bool:
            checkpoint()
            return self.condition is None or holds(self.condition, Position(*arrivals[index]))

        ascending = times if times.step > 0 else times[::-1]
        first, end = (bisect_left(arrivals, (time, 0)) for time in (ascending.start, ascending.stop))
        for index in range(first, end)[:: times.step]:
            if self._hit_test is None:
                if meets(index):
                    yield Position(*arrivals[index])
                continue
            while len(counts) <= index:
                counts.append((counts[-1] if counts else 0) + meets(len(counts)))
            is_hit = counts[index] > (counts[index - 1] if index else 0)
            if is_hit and _HIT_TESTS[self._hit_test[1]](counts[index], int(self._hit_test[2])):
                yield Position(*arrivals[index])
