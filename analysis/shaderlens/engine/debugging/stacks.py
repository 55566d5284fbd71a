"""The call stack at each time of a history, in the IR or in the source with its inlined calls."""

from typing import NamedTuple

import numpy as np

from shaderlens.engine.history.timeline import History
from shaderlens.engine.program import Program, Step
from shaderlens.engine.resources.formats import Array
from shaderlens.model.debug_info.locations import Location, location_of
from shaderlens.model.debug_info.sources import SourceFile
from shaderlens.syntax.statements import Formed

NOWHERE = -1


class Line(NamedTuple):
    file: SourceFile | None
    """None for the IR."""
    number: int


class Frame(NamedTuple):
    step: Step
    location: Location | None
    """None for a frame of the IR."""

    @property
    def line(self) -> Line:
        return Line(self.location.file, self.location.line) if self.location else Line(None, self.step.line)


def source_location(step: Step, program: Program) -> Location | None:
    instruction = step.instruction
    location = location_of(instruction, program.module.symbols) if isinstance(instruction, Formed) else None
    return location and location.place


def frames_of(step: Step, program: Program, in_source: bool) -> list[Frame]:
    """The outermost first. None where a debugger does not stop."""
    if step.is_hidden or not in_source:
        return [] if step.is_hidden else [Frame(step, None)]
    # DXC makes a handle at the entry, and gives it the line of its first use.
    is_hoisted = step.name.startswith("CreateHandle") and all(
        slot in program.constants for slot in step.operands
    )
    location = None if is_hoisted else source_location(step, program)
    return [Frame(step, frame) for frame in location.frames() if frame.line > 0][::-1] if location else []


class Stacks:
    """A *place* is a line in one call of its function. A row of `places` is a stack of them."""

    def __init__(self, history: History, in_source: bool) -> None:
        self.history, self.in_source = history, in_source
        program = history.program
        self._callers, contexts = _contexts(history)
        keys = contexts * len(program.steps) + history.steps
        distinct = np.flatnonzero(np.bincount(keys)) if len(self._callers) == 1 else np.unique(keys)
        self._keys = distinct.tolist()
        self.rows: Array = distinct.searchsorted(keys).astype(np.int32)
        """By time."""
        numbers: dict[tuple[Line, Location | None], int] = {}
        stacks = [
            [numbers.setdefault((f.line, f.location and f.location.inlined_at), len(numbers)) for f in frames]
            for frames in map(self._frames_in, range(len(distinct)))
        ]
        depth = max(map(len, stacks), default=0) + 1
        padded = [stack + [NOWHERE] * (depth - len(stack)) for stack in stacks]
        self.places = np.array(padded, np.int32).reshape(-1, depth)
        self.stops: Array = (self.places[:, 0] != NOWHERE).take(self.rows)
        """By time."""
        self.places_on: dict[Line, list[int]] = {}
        for (line, _), place in numbers.items():
            self.places_on.setdefault(line, []).append(place)
        self._stops_of: tuple[int, Array] = NOWHERE, np.zeros(0, np.intp)

    def _frames_in(self, row: int) -> list[Frame]:
        program = self.history.program
        context, index = divmod(self._keys[row], len(program.steps))
        own = frames_of(program.steps[index], program, self.in_source)
        calls = self._callers[context] if own else ()
        return [frame for call in calls for frame in frames_of(call, program, self.in_source)] + own

    def frames(self, time: int) -> list[Frame]:
        """The outermost first. A step that the source does not know stands in the IR."""
        return self._frames_in(self.rows[time]) or [Frame(self.history.step_at(time), None)]

    def stack(self, time: int) -> list[int]:
        return [place for place in self.places[self.rows[time]].tolist() if place != NOWHERE]

    def times(self, lane: int) -> Array:
        """At which the thread can stop."""
        if self._stops_of[0] != lane:
            self._stops_of = lane, np.flatnonzero(self.history.runs(lane) & self.stops)
        return self._stops_of[1]

    def arrivals(self, line: Line, lane: int) -> tuple[Array, Array]:
        """The times at which the thread comes to the line, and the level of its frame at each."""
        is_there = np.isin(self.places, self.places_on.get(line, []))
        times = self.times(lane)
        positions = np.flatnonzero(is_there.any(axis=1).take(self.rows.take(times)))
        rows, earlier = self.rows[times[positions]], self.rows[times[positions - 1]]
        levels = is_there.argmax(axis=1)[rows]
        is_new = (self.places[rows, levels] != self.places[earlier, levels]) | (positions == 0)
        if not self.in_source:
            is_new |= rows == earlier
        return times[positions[is_new]], levels[is_new]


def _contexts(history: History) -> tuple[list[tuple[Step, ...]], Array]:
    """The chains of calls that are open at some time, and which one at each."""
    routines = np.array([step.routine for step in history.program.steps]).take(history.steps)
    changes = np.flatnonzero(np.diff(routines)) + 1
    chains: dict[tuple[Step, ...], int] = {(): 0}
    chain, numbers = tuple[Step, ...](), [0]
    for time in changes.tolist():
        callers = [call.routine for call in chain]
        is_return = routines[time] in callers
        chain = chain[: callers.index(routines[time])] if is_return else (*chain, history.step_at(time - 1))
        numbers.append(chains.setdefault(chain, len(chains)))
    return list(chains), np.repeat(numbers, np.diff([0, *changes.tolist(), history.end]))
