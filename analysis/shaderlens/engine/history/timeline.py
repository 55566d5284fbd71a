"""Answers questions about a recorded wave, at any time, without running anything again."""

from math import prod

import numpy as np

from shaderlens.engine.history.contents import Contents
from shaderlens.engine.history.recorder import Layout, Recorder
from shaderlens.engine.history.showing import shown
from shaderlens.engine.program import NO_RESULT, Program, Step
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Point
from shaderlens.engine.values import Tainted, Value, bare, taken


class History:
    def __init__(self, program: Program, recorder: Recorder) -> None:
        self.program, self.recorder = program, recorder
        self.lane, self.lanes = recorder.lane, len(recorder.wave)
        self.steps = np.frombuffer(recorder.steps, np.uint32)
        """Each time's index into the program's steps."""
        self.end = len(self.steps)
        self._masks = np.frombuffer(recorder.masks, np.uint32)
        self._active, self._helping = np.zeros((2, len(recorder.known_masks), self.lanes), bool)
        for number, (lanes, helpers) in enumerate(recorder.known_masks):
            self._active[number, list(lanes)] = True
            self._helping[number, : len(helpers)] = list(helpers)
        self.contents = Contents(program, recorder)
        self._named: dict[str, list[Step]] = {}
        self._layouts = list(recorder.known_layouts)
        self._by_step = np.argsort(self.steps, kind="stable")
        self._bounds = np.cumsum([0, *np.bincount(self.steps, minlength=len(program.steps))])
        self.definitions = {step.result: step for step in program.steps if step.result != NO_RESULT}

    def step_at(self, time: int) -> Step:
        return self.program.steps[self.recorder.steps[time]]

    def active(self, time: int) -> Array:
        """By lane."""
        return np.asarray(self._active[self._masks[time]])

    def helpers(self, time: int) -> Array:
        return np.asarray(self._helping[self._masks[time]])

    def thread_name(self, lane: int) -> str:
        return self.recorder.stage.name(self.index_of(lane))

    def index_of(self, lane: int) -> int:
        """In the stage."""
        return self.recorder.seating.first_index + self.recorder.wave[lane]

    def point_of(self, lane: int) -> Point:
        return self.recorder.stage.point(self.index_of(lane))

    def runs(self, lane: int) -> Array:
        """By time, whether the thread is active."""
        return np.asarray(self._active[:, lane].take(self._masks))

    def steps_named(self, name: str) -> list[Step]:
        if name not in self._named:
            self._named[name] = [step for step in self.program.steps if step.name == name]
        return self._named[name]

    def times_of(self, step: Step, lane: int) -> Array:
        times = self._by_step[self._bounds[step.index] : self._bounds[step.index + 1]]
        return np.asarray(times[self._active[self._masks[times], lane]])

    def first_times(self, steps: list[Step]) -> Array:
        """When the wave first runs each; `end` if never."""
        indices = np.array([step.index for step in steps], np.intp)
        starts = self._bounds[indices]
        return np.where(starts < self._bounds[indices + 1], self._by_step.take(starts, mode="clip"), self.end)

    def last_run(self, step: Step, lane: int, before: int) -> int | None:
        """The last time before the given one at which the thread ran the step."""
        times = self._by_step[self._bounds[step.index] : self._bounds[step.index + 1]]
        end, reach = int(times.searchsorted(before)), 1
        while end > 0:
            recent = times[max(0, end - reach) : end]
            if len(found := np.flatnonzero(self._active[self._masks[recent], lane])):
                return int(recent[found[-1]])
            end, reach = end - reach, reach * 64
        return None

    def result(self, time: int, lane: int) -> Value | None:
        """What the step at that time gave a thread that ran it, as a value of one column."""
        value, _ = self._read(self._layouts[self.recorder.layouts[time]], self.recorder.starts[time])
        return None if value is None else taken(value, np.array([np.count_nonzero(self.active(time)[:lane])]))

    def _read(self, layout: Layout, start: int) -> tuple[Value | None, int]:
        if layout is None:
            return None, start
        if isinstance(layout[0], np.dtype):
            end = start + layout[0].itemsize * prod(layout[1])
            return np.frombuffer(self.recorder.numbers[start:end], layout[0]).reshape(layout[1]), end
        parts: list[Value] = []
        for inner in layout[1]:
            part, start = self._read(inner, start)
            assert part is not None
            parts.append(part)
        return Tainted(bare(parts[0]), bare(parts[1])) if layout[0] is Tainted else tuple(parts), start

    def value(self, slot: int, lane: int, time: int) -> Value | None:
        """None if the thread has not computed it yet."""
        if slot not in self.definitions:
            return self.program.undefined.get(slot, self.program.constants.get(slot))
        last = self.last_run(self.definitions[slot], lane, time)
        return None if last is None else self.result(last, lane)

    def shown(self, value: Value, step: Step) -> str:
        return shown(value, step.type, self.program, self.recorder.descriptors)
