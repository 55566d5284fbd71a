"""A place in one wave's history, and what stops it on its way."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from shaderlens.engine.debugging import moves
from shaderlens.engine.debugging.breakpoints import Breakpoint
from shaderlens.engine.debugging.expressions import Expression, ExpressionError, number_of
from shaderlens.engine.debugging.items import Item
from shaderlens.engine.debugging.moves import Position
from shaderlens.engine.debugging.scopes import Moment, Scopes
from shaderlens.engine.debugging.stacks import Frame, Stacks, source_location
from shaderlens.engine.findings.log import Finding
from shaderlens.engine.history.timeline import History
from shaderlens.engine.program import Step

Move = Callable[[Stacks, int, Position], Position | None]
BEFORE_THE_START = Position(-1, 0)


class Stop(NamedTuple):
    position: Position
    lane: int
    breakpoint: Breakpoint | None = None
    finding: Finding | None = None
    problem: str = ""
    """With a breakpoint's condition, which stops too."""


class Cursor:
    def __init__(self, history: History, findings: Iterable[Finding], in_source: bool) -> None:
        self.history, self.scopes = history, Scopes(history)
        self._stacks = {view: Stacks(history, view) for view in (False, True)}
        self.has_source = bool(self._stacks[True].stops.any())
        self.in_source = in_source and self.has_source
        self.lane = history.lane
        """The thread in which breakpoints stop."""
        self.position = BEFORE_THE_START
        self.findings = sorted(filter(None, map(self._stop_for, findings)), key=lambda stop: stop.position)
        """Those of this wave."""
        self.stacks.times(self.lane)

    def _stop_for(self, finding: Finding) -> Stop | None:
        history = self.history
        lanes = (lane for lane in range(history.lanes) if history.point_of(lane) == finding.thread)
        if finding.time is None or (lane := next(lanes, None)) is None:
            return None
        time = history.last_run(finding.step, lane, finding.time + 1)
        return None if time is None else Stop(Position(time), lane, finding=finding)

    @property
    def stacks(self) -> Stacks:
        return self._stacks[self.in_source]

    def position_of(self, lane: int) -> Position:
        if self.position is BEFORE_THE_START:
            return moves.first(self.stacks, lane)
        return moves.nearest(self.stacks, lane, self.position)

    def frames(self, lane: int) -> list[Moment]:
        """The innermost first."""
        time, level = self.position_of(lane)
        frames: list[Frame] = self.stacks.frames(time)[: level + 1]
        return [Moment(frame, lane, time) for frame in reversed(frames)]

    def time_like(self, step: Step, turn: int) -> int:
        """When the thread runs that turn of the step, or its last; if none, when it first passes its line."""
        if len(times := self.history.times_of(step, self.lane)):
            return int(times[min(turn, len(times) - 1)])
        times = self.stacks.times(self.lane)
        later = times[self.history.steps[times] > step.index]
        return int(later[0]) if len(later) else moves.last(self.stacks, self.lane).time

    def message_of(self, finding: Finding) -> str:
        """With the lines of the view."""
        places = {}
        for step in filter(None, (finding.step, finding.related)) if self.in_source else ():
            if location := source_location(step, self.history.program):
                places[f"line {step.line}"] = f"{location.file.base_name}:{location.line}"
        return re.sub(r"(?<=at )line [0-9]+", lambda line: places.get(line[0], line[0]), finding.message)

    def evaluate(self, expression: Expression, at: Moment) -> Item:
        return expression(partial(self.scopes.find, at=at))

    def step(
        self,
        move: Move,
        lane: int,
        breakpoints: Sequence[Breakpoint],
        by_instruction: bool,
        with_findings: bool,
    ) -> Stop | None:
        """None where the thread ends first."""
        self.lane, self.position = lane, self.position_of(lane)
        target = move(self._stacks[self.in_source and not by_instruction], lane, self.position)
        if move is moves.back:
            return self._arrive(Stop(target or moves.first(self.stacks, lane), lane))
        times = range(self.position.time + 1, target.time + 1 if target else self.history.end)
        met = self._first_stop(times, breakpoints, with_findings)
        if target and by_instruction:
            target = Position(target.time)
        return self._arrive(met or (target and Stop(target, lane)))

    def run(self, forward: bool, breakpoints: Sequence[Breakpoint], with_findings: bool) -> Stop | None:
        """None at the end of the history, or at its start."""
        now = self.position.time
        times = range(now + 1, self.history.end) if forward else range(now - 1, -1, -1)
        return self._arrive(self._first_stop(times, breakpoints, with_findings))

    def _arrive(self, stop: Stop | None) -> Stop | None:
        self.position = stop.position if stop else self.position
        return stop

    def _first_stop(
        self, times: range, breakpoints: Sequence[Breakpoint], with_findings: bool
    ) -> Stop | None:
        found = (
            stop for stop in self.findings[:: times.step] if with_findings and stop.position.time in times
        )
        first = next(found, None)
        for each in breakpoints:
            nearer = range(times.start, first.position.time, times.step) if first else times
            first = self._first_hit(each, nearer) or first
        return first

    def _first_hit(self, breakpoint: Breakpoint, times: range) -> Stop | None:
        stacks, problems = self._stacks[breakpoint.line.file is not None], dict[Position, str]()

        def holds(condition: Expression, position: Position) -> bool:
            at = Moment(stacks.frames(position.time)[position.level], self.lane, position.time)
            try:
                return bool(number_of(self.evaluate(condition, at)))
            except ExpressionError as error:
                problems[position] = f"The breakpoint's condition fails: {error}"
                return True

        hit = next(breakpoint.hits(stacks, self.lane, times, holds), None) if times else None
        position = hit and (hit if stacks is self.stacks else Position(hit.time))
        return hit and position and Stop(position, self.lane, breakpoint, problem=problems.get(hit, ""))
