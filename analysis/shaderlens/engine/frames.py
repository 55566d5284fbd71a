"""The registers of a batch, and those of the threads that are running.

Running threads keep their new values packed, so that an operation costs only as much as it has threads.
A value goes back to the batch's registers when its threads wait, and comes from there when first read.
"""

import numpy as np

from shaderlens.engine.program import Edge
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.threads import Threads
from shaderlens.engine.values import Value, merged, taken


class Registers:
    def __init__(self, constants: dict[int, Value], size: int) -> None:
        self.constants = constants
        self.values: dict[int, Value] = {}
        self.owned: set[int] = set()
        """The slots whose arrays nothing else refers to."""
        self.steps = np.zeros(size, np.int64)
        """How many each thread had run when it last waited."""

    def read(self, slot: int, threads: Threads) -> Value:
        if threads.is_everyone:
            self.owned.discard(slot)
            return self.values[slot]
        return taken(self.values[slot], threads.ids)

    def write(self, slot: int, value: Value, threads: Threads) -> None:
        if threads.is_everyone:
            self.owned.discard(slot)
            self.values[slot] = value
        else:
            size, is_owned = threads.seating.size, slot in self.owned
            self.values[slot] = merged(self.values.get(slot), value, threads.ids, size, is_owned)
            self.owned.add(slot)


class Frame(dict[int, Value]):
    """Its items are the values that the batch's registers do not have yet."""

    __slots__ = ("_fetched", "registers", "steps", "threads")

    def __init__(self, registers: Registers, threads: Threads, steps: int = 0) -> None:
        self.registers, self.threads, self.steps = registers, threads, steps
        self._fetched: dict[int, Value] = {}

    def __missing__(self, slot: int) -> Value:
        value = self.registers.constants.get(slot)
        if value is None and (value := self._fetched.get(slot)) is None:
            value = self._fetched[slot] = self.registers.read(slot, self.threads)
        return value

    def follow(self, edge: Edge) -> None:
        """All of its threads take the edge."""
        if edge.moves:
            self.update([(phi, self[source]) for phi, source in edge.moves])

    def branch(self, edge: Edge, positions: Array, live: set[int]) -> "Frame":
        """Some of its threads take the edge."""
        part = Frame(self.registers, self.threads.some(positions), self.steps)
        for slot in (self.keys() & live).union(source for _, source in edge.moves if source in self):
            part[slot] = taken(self[slot], positions)
        part.follow(edge)
        return part

    def save(self, slots: set[int] | None = None) -> None:
        for slot in self.keys() if slots is None else self.keys() & slots:
            self.registers.write(slot, self[slot], self.threads)
        self.registers.steps[slice(None) if self.threads.is_everyone else self.threads.ids] += self.steps
        self.steps = 0
        self.clear()
        self._fetched.clear()
