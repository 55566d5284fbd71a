"""Which resource each register and heap slot holds. At run time, a handle is an index into `descriptors`."""

from collections.abc import Iterator

import numpy as np

from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.samplers import Sampler
from shaderlens.model.enums import ResourceClass

NULL = 0
"""The handle of a register or heap slot that holds nothing."""
HEAP = -1
"""The space of the descriptor heaps. Samplers have one heap, and the other classes share the other."""


class Bindings:
    def __init__(self) -> None:
        self.descriptors: list[Buffer | Sampler | None] = [None]
        self._handles: dict[tuple[ResourceClass, int, int], int] = {}
        self._known: dict[Buffer | Sampler, int] = {}

    def bind(self, of: ResourceClass, space: int, register: int, resource: Buffer | Sampler) -> None:
        if resource not in self._known:
            self._known[resource] = len(self.descriptors)
            self.descriptors.append(resource)
        self._handles[_key(of, space, register)] = self._known[resource]

    def handle(self, of: ResourceClass, space: int, register: int) -> int:
        return self._handles.get(_key(of, space, register), NULL)

    def handles(self, of: ResourceClass, space: int, registers: Array) -> Array:
        """`handle` for each thread's register."""
        distinct, positions = np.unique(registers, return_inverse=True)
        return np.array([self.handle(of, space, n) for n in distinct.tolist()], np.uint32)[positions]

    def buffers(self) -> Iterator[Buffer]:
        return (resource for resource in self.descriptors if isinstance(resource, Buffer))


def _key(of: ResourceClass, space: int, register: int) -> tuple[ResourceClass, int, int]:
    shares_heap = space == HEAP and of is not ResourceClass.Sampler
    return ResourceClass.SRV if shares_heap else of, space, register
