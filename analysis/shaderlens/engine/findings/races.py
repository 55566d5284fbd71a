"""Which accesses to one memory no barrier orders.

Of each kind of access, a cell remembers those of its lowest and its highest thread. That is enough: if
they are two threads, any thread differs from one of them, and the same holds for groups.
"""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np

from shaderlens.engine.program import Step
from shaderlens.engine.resources.formats import Array

MOST_THREADS = (1 << 31) - 2
_EVENT_MASK = (1 << 32) - 1
_MANY = -1


class Touch(Enum):
    READ = "reads"
    WRITE = "writes"
    ATOMIC = "atomically updates"


_CONFLICTS = {
    Touch.READ: (Touch.WRITE, Touch.ATOMIC),
    Touch.WRITE: (Touch.WRITE, Touch.READ, Touch.ATOMIC),
    Touch.ATOMIC: (Touch.WRITE, Touch.READ),
}


class Clock:
    """Numbers the accesses of a run, so that a number tells its step and which barriers came before it."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._since_barrier: dict[Step, int] = {}

    def event(self, step: Step) -> int:
        if step not in self._since_barrier:
            self._since_barrier[step] = len(self.steps)
            self.steps.append(step)
        return self._since_barrier[step]

    def barrier(self) -> int:
        """Every earlier event is below what it gives, and no later one."""
        self._since_barrier.clear()
        return len(self.steps)


class Accesses(NamedTuple):
    """One entry for each cell that a thread touches."""

    cells: Array
    threads: Array
    group_starts: Array
    """The first thread of each one's group."""
    group_size: int
    barriers: Array
    """The clock at the last barrier of each one's group that covers this memory."""

    def are_after(self, threads: Array, events: Array) -> Array:
        is_same_group = (threads - self.group_starts).view(np.uint64) < self.group_size
        ordered: Array = is_same_group & (events < self.barriers)
        return ordered


class Clashes(NamedTuple):
    entries: Array
    """Of the new accesses."""
    touch: Touch
    threads: Array
    events: Array


def _packed(threads: Array, event: int) -> tuple[Array, Array]:
    """The maximum of the first is of the highest thread, and that of the second of the lowest."""
    shifted = threads << 32
    return shifted + (1 << 32 | event), (MOST_THREADS + 1 << 32 | event) - shifted


class _Records:
    """Zero is no access, so that pages of a large buffer that nothing touches take no memory."""

    def __init__(self, cells: int) -> None:
        self.highest, self.lowest = np.zeros(cells, np.int64), np.zeros(cells, np.int64)
        self.latest = -1

    def at(self, cells: Array) -> Iterator[tuple[Array, Array, Array]]:
        """For the highest and the lowest: whether there is one, its thread and its event."""
        highest = self.highest.take(cells)
        if (exists := highest != 0).any():
            yield exists, (highest >> 32) - 1, highest & _EVENT_MASK
            lowest = self.lowest.take(cells)
            yield exists, MOST_THREADS + 1 - (lowest >> 32), lowest & _EVENT_MASK


class Races:
    def __init__(self, cells: int, is_one_group: bool) -> None:
        """`is_one_group` says that no two groups share a cell."""
        self._cells, self._is_one_group = cells, is_one_group
        self._records: dict[Touch, _Records] = {}
        self._owners = np.zeros(cells, np.int32)
        """0 for a cell that is untouched, 1 more than its only thread, or `_MANY`."""

    def _of(self, touch: Touch) -> _Records:
        if touch not in self._records:
            self._records[touch] = _Records(self._cells)
        return self._records[touch]

    def record_if_private(self, touch: Touch, cells: Array, threads: Array, event: int) -> bool:
        """The quick way, for cells that no other thread has touched. Every access must try it first."""
        own, before = threads + 1, self._owners.take(cells)
        if np.count_nonzero(before != own):
            self._owners[cells] = own
            is_shared = (before != 0) & (before != own) | (self._owners.take(cells) != own)
            if np.count_nonzero(is_shared):
                self._owners[cells[is_shared]] = _MANY
                return False
        records = self._of(touch)
        records.highest[cells], records.lowest[cells] = _packed(threads, event)
        records.latest = max(records.latest, event)
        return True

    def clashes(self, touch: Touch, new: Accesses, changes: Array | None = None) -> Iterator[Clashes]:
        """A write clashes with another only where it `changes` what that one stored."""
        for earlier in _CONFLICTS[touch]:
            records = self._records.get(earlier)
            if records is None or (self._is_one_group and records.latest < new.barriers.min()):
                continue
            for exists, threads, events in records.at(new.cells):
                is_race = exists & (threads != new.threads) & ~new.are_after(threads, events)
                if changes is not None and earlier is Touch.WRITE:
                    is_race &= changes
                if len(entries := np.flatnonzero(is_race)):
                    yield Clashes(entries, earlier, threads[entries], events[entries])

    def record(self, touch: Touch, new: Accesses, event: int) -> None:
        records = self._of(touch)
        # Whatever would clash with an access before the group's barrier also clashes with this one.
        if self._is_one_group and records.latest < new.barriers.min():
            stale = new.cells
        else:
            ordered = [exists & new.are_after(*access) for exists, *access in records.at(new.cells)]
            stale = new.cells[ordered[0] & ordered[1]] if ordered else new.cells[:0]
        records.highest[stale] = records.lowest[stale] = 0
        highest, lowest = _packed(new.threads, event)
        np.maximum.at(records.highest, new.cells, highest)
        np.maximum.at(records.lowest, new.cells, lowest)
        records.latest = max(records.latest, event)
