"""Sets of threads that stand at the same instruction, and how they sit in their waves."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shaderlens.base.lazy import lazy
from shaderlens.engine.program import Step
from shaderlens.engine.resources.formats import Array


class Seating(NamedTuple):
    """A batch's threads are whole groups, counted from 0. A group's last wave may have empty seats."""

    size: int
    group_size: int
    wave_size: int
    first_index: int
    """Of its first thread in the stage."""
    first_number: int
    """Of its first thread among those of all stages."""

    @property
    def groups(self) -> int:
        return -(-self.size // self.group_size)

    @property
    def waves_per_group(self) -> int:
        return -(-self.group_size // self.wave_size)

    def wave_of(self, thread: int) -> range:
        group_start = thread - thread % self.group_size
        start = thread - (thread - group_start) % self.wave_size
        return range(start, min(start + self.wave_size, group_start + self.group_size, self.size))


class Threads:
    def __init__(self, seating: Seating, ids: Array) -> None:
        self.seating = seating
        self.ids = ids
        """Ascending."""
        self.count = len(ids)
        self.is_everyone = self.count == seating.size

    def some(self, positions: Array) -> "Threads":
        return Threads(self.seating, positions if self.is_everyone else self.ids.take(positions, mode="clip"))

    @lazy
    def indices(self) -> Array:
        return self.ids + self.seating.first_index

    @lazy
    def groups(self) -> Array:
        return self.ids // self.seating.group_size

    @lazy
    def in_group(self) -> Array:
        places: Array = self.ids - self.groups * self.seating.group_size
        return places

    @lazy
    def lanes(self) -> Array:
        """Each thread's index in its wave."""
        return self.in_group & (self.seating.wave_size - 1)

    @lazy
    def waves(self) -> Array:
        """Each thread's wave, counting only those that have a thread here."""
        starts = self.ids - self.lanes
        return np.cumsum(np.diff(starts, prepend=starts[0]) != 0)

    @lazy
    def seats(self) -> Array:
        seats: Array = self.waves * self.seating.wave_size + self.lanes
        return seats

    def seated(self, numbers: Array, empty: Array | float = 0) -> Array:
        """With the threads' axis made into two: waves, and their seats."""
        waves, width = int(self.waves[-1]) + 1, self.seating.wave_size
        if waves * width == self.count == numbers.shape[-1]:
            return numbers.reshape(*numbers.shape[:-1], waves, width)
        table = np.full((*numbers.shape[:-1], waves * width), empty, numbers.dtype)
        table[..., self.seats] = numbers
        return table.reshape(*numbers.shape[:-1], waves, width)

    def are_at(self, seats: Array) -> Array:
        return self.unseated(self.seated(np.ones(self.count, bool)), seats)

    def unseated(self, table: Array, seats: Array | None = None) -> Array:
        """What each thread finds in its own seat, or in the one given for it."""
        return table.reshape(*table.shape[:-2], -1).take(self.seats if seats is None else seats, -1)


@dataclass(slots=True)
class Site:
    """One execution of one step."""

    step: Step
    threads: Threads
