"""Writes down one wave's steps and values, and its group's writes, in flat arrays.

*Time* counts the wave's steps: at time `t`, step `t` has not run yet.
"""

from array import array
from typing import TypeAlias

import numpy as np

from shaderlens.engine.descriptors import Descriptors
from shaderlens.engine.limits import MAX_HISTORY_BYTES
from shaderlens.engine.memory import BufferMemory, Memory, VariableMemory
from shaderlens.engine.program import Owner, Step
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Stage
from shaderlens.engine.threads import Seating, Threads
from shaderlens.engine.values import Tainted, Value, bits

Layout: TypeAlias = "tuple[np.dtype[np.generic], tuple[int, ...]] | tuple[type, tuple[Layout, ...]] | None"
"""How to read a value back: an array's type and shape, or `tuple` or `Tainted` and its parts."""
WRITE = np.dtype([("time", "u4"), ("offset", "u4"), ("bits", "u8"), ("width", "u1"), ("taint", "u1")])
_BYTES_PER_STEP = 56
"""Here, and in the indices that a debugger builds."""


class Recorder:
    def __init__(self, stage: Stage, seating: Seating, thread: int, descriptors: Descriptors) -> None:
        self.stage, self.seating, self.descriptors = stage, seating, descriptors
        self.wave = seating.wave_of(thread)
        self.lane = thread - self.wave.start
        self.group = thread // seating.group_size
        self.steps, self.masks, self.layouts, self.starts = (array("I") for _ in range(4))
        """By time: the step, and numbers into `known_masks`, `known_layouts` and `numbers`."""
        self.known_masks: dict[tuple[bytes, bytes], int] = {}
        """The lanes that are active, and those that are helpers."""
        self.known_layouts: dict[Layout, int] = {}
        self.numbers = bytearray()
        self.writes: dict[object, bytearray] = {}
        """By variable or buffer, records of `WRITE`."""
        self.before: dict[object, Array] = {}
        """The bytes of the writable buffers when the batch began."""
        for buffer, memory in descriptors.memories.items():
            if memory.is_shared:
                self.before[buffer] = memory.data.copy()
        self.is_full = False
        self._written_bytes = 0
        self._columns, self._mask = slice(0), 0

    def time_of(self, number: int) -> int | None:
        is_recorded = number - self.seating.first_number in self.wave and not self.is_full
        return len(self.steps) if is_recorded else None

    def enter(self, threads: Threads, helpers: Array | None) -> bool:
        """Notes which threads run the next steps. False if none of the wave does."""
        size = len(self.numbers) + self._written_bytes + _BYTES_PER_STEP * len(self.steps)
        self.is_full = self.is_full or size > MAX_HISTORY_BYTES
        start, end = threads.ids.searchsorted((self.wave.start, self.wave.stop)).tolist()
        if start == end or self.is_full:
            return False
        lanes = (threads.ids[start:end] - self.wave.start).astype(np.uint8).tobytes()
        helping = b"" if helpers is None else helpers[self.wave.start : self.wave.stop].tobytes()
        self._columns = slice(start, end)
        self._mask = self.known_masks.setdefault((lanes, helping), len(self.known_masks))
        return True

    def step(self, step: Step, value: Value | None) -> None:
        self.steps.append(step.index)
        self.masks.append(self._mask)
        self.starts.append(len(self.numbers))
        layout = None if value is None else self._keep(value)
        self.layouts.append(self.known_layouts.setdefault(layout, len(self.known_layouts)))

    def _keep(self, value: Value) -> Layout:
        if isinstance(value, np.ndarray):
            own = value if value.shape[-1] == 1 else value[..., self._columns]
            self.numbers += own.tobytes()
            return own.dtype, own.shape
        if isinstance(value, Tainted):
            return Tainted, (self._keep(value.numbers), self._keep(value.taint))
        return tuple, tuple(map(self._keep, value))

    def write(self, memory: Memory, threads: Array, offsets: Array, numbers: Array, taint: Array) -> None:
        """Private memory is kept for the wave, and other memory for its group."""
        group_size = self.seating.group_size
        kept = range(self.group * group_size, (self.group + 1) * group_size)
        key: object = memory.buffer if isinstance(memory, BufferMemory) else None
        base = 0
        if isinstance(memory, VariableMemory):
            key, base = memory.variable, self.group * memory.pitch
            if memory.variable.owner is Owner.THREAD:
                kept, base = self.wave, self.wave.start * memory.pitch
        own = slice(*threads.searchsorted((kept.start, kept.stop)))
        if self.is_full or own.start == own.stop:
            return
        records = np.empty(own.stop - own.start, WRITE)
        records["time"], records["width"] = len(self.steps), numbers.itemsize
        records["offset"], records["bits"] = (
            (offsets[own] - base) & -min(numbers.itemsize, 4),
            bits(numbers[own]),
        )
        records["taint"] = taint[own] >> 56
        self.writes.setdefault(key, bytearray()).extend(records.tobytes())
        self._written_bytes += records.nbytes
