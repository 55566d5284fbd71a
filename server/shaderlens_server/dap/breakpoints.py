"""The breakpoints that the editor has set. They outlive a restart, after which their lines may differ."""

from itertools import count
from typing import NamedTuple

from shaderlens.engine.debugging.breakpoints import Breakpoint, line_for, lines_with_code
from shaderlens.engine.debugging.expressions import ExpressionError
from shaderlens.engine.debugging.stacks import Line
from shaderlens.engine.program import Program
from shaderlens_server.dap.sources import Sources
from shaderlens_server.dap.wire import Arguments, Json, Refusal


class _Wish(NamedTuple):
    id: int
    source: Arguments
    line: int
    condition: str
    hit_condition: str


class Breakpoints:
    def __init__(self) -> None:
        self.first_line = 1
        """As the editor counts."""
        self._ids = count(1)
        self._wishes: dict[object, list[_Wish]] = {}
        self._placed: dict[int, Breakpoint] = {}
        self._code: tuple[Sources, set[Line]] | None = None

    @property
    def active(self) -> list[Breakpoint]:
        return list(self._placed.values())

    def attach(self, program: Program, sources: Sources) -> list[Json]:
        self._code, self._placed = (sources, lines_with_code(program)), {}
        return [self._place(wish) for wishes in self._wishes.values() for wish in wishes]

    def replace(self, source: Arguments, wanted: list[Arguments]) -> list[Json]:
        key = source.get("sourceReference", 0) or source.get("path", "")
        wishes = [
            _Wish(
                next(self._ids),
                source,
                one.get("line", 0),
                one.get("condition", ""),
                one.get("hitCondition", ""),
            )
            for one in wanted
        ]
        for earlier in self._wishes.get(key, ()):
            self._placed.pop(earlier.id, None)
        self._wishes[key] = wishes
        return list(map(self._place, wishes))

    def _place(self, wish: _Wish) -> Json:
        if self._code is None:
            return {"id": wish.id, "verified": False, "reason": "pending"}
        sources, with_code = self._code
        try:
            line = line_for(Line(sources.identify(wish.source), wish.line + 1 - self.first_line), with_code)
            if line is None:
                raise Refusal("No code that can run is on this line.")
            self._placed[wish.id] = Breakpoint(wish.id, line, wish.condition, wish.hit_condition)
        except (Refusal, ExpressionError) as error:
            return {"id": wish.id, "verified": False, "reason": "failed", "message": str(error)}
        return {"id": wish.id, "verified": True, "line": line.number - 1 + self.first_line}
