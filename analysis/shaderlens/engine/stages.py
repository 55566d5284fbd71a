"""The threads that one run of one shader starts."""

from dataclasses import dataclass, field
from math import prod

import numpy as np

from shaderlens.base.lazy import lazy
from shaderlens.engine.program import Program
from shaderlens.engine.resources.formats import Array

Point = tuple[int, int, int]
FIRST: Point = (-1, -1, -1)
"""Stands for the first thread that is no helper, whatever its coordinates."""
Register = tuple[int, int, int]
"""Of a signature: the element's id, the row and the column."""


class Grid:
    """A compute dispatch. Threads are counted group by group, and within one in the order of its waves."""

    noun = "thread"

    def __init__(self, program: Program, groups: Point) -> None:
        self.groups = groups
        self.shape = (*program.entry.thread_group, 1, 1, 1)[:3]
        self.group_size = prod(self.shape)
        self.count = prod(groups) * self.group_size
        width, height, _ = self.shape
        is_tiled = program.uses_quads and (program.module.shader.model or (6, 0)) >= (6, 6)
        self._has_square_quads = is_tiled and width % 2 == height % 2 == 0

    @lazy
    def flat_indices(self) -> Array:
        """`SV_GroupIndex` of a group's threads. From shader model 6.6, a quad is a square in x and y."""
        indices = np.arange(self.group_size, dtype=np.uint32)
        if self._has_square_quads:
            return indices.reshape(-1, 2, self.shape[0] // 2, 2).transpose(0, 2, 1, 3).ravel()
        return indices

    def in_group(self, indices: Array, axis: int) -> Array:
        along = self.flat_indices // prod(self.shape[:axis]) % self.shape[axis]
        return np.asarray(along.take(indices - indices // self.group_size * self.group_size))

    def group(self, indices: Array, axis: int) -> Array:
        whole = indices.astype(np.uint32) // (self.group_size * prod(self.groups[:axis]))
        return np.asarray(whole - whole // self.groups[axis] * self.groups[axis])

    def in_dispatch(self, indices: Array, axis: int) -> Array:
        position: Array = self.group(indices, axis) * self.shape[axis] + self.in_group(indices, axis)
        return position

    def point(self, index: int) -> Point:
        x, y, z = (int(self.in_dispatch(np.array([index]), axis)[0]) for axis in range(3))
        return x, y, z

    def find(self, point: Point) -> int | None:
        point = (0, 0, 0) if point == FIRST else point
        if not all(0 <= at < n * size for at, n, size in zip(point, self.groups, self.shape, strict=True)):
            return None
        group, inner = zip(*map(divmod, point, self.shape), strict=True)
        flat = np.ravel_multi_index(inner, self.shape, order="F")
        first = np.ravel_multi_index(group, self.groups, order="F") * self.group_size
        return int(first + np.argmax(self.flat_indices == flat))

    def name(self, index: int) -> str:
        return f"thread {self.point(index)}"


@dataclass(eq=False)
class Invocations:
    """Vertices or pixels. Each four pixels in a row are a quad."""

    count: int
    inputs: dict[Register, Array]
    coordinates: Array
    """Three for each invocation."""
    noun: str = "pixel"
    helpers: Array | None = None
    outputs: dict[Register, Array] = field(default_factory=dict, init=False)

    @lazy
    def discarded(self) -> Array:
        return np.zeros(self.count, bool)

    def point(self, index: int) -> Point:
        x, y, z = self.coordinates[index].tolist()
        return x, y, z

    def find(self, point: Point) -> int | None:
        found = (self.coordinates == point).all(axis=1) | (point == FIRST)
        if self.helpers is not None:
            found &= ~self.helpers
        return int(found.argmax()) if found.any() else None

    def name(self, index: int) -> str:
        x, y, _ = self.point(index)
        return f"pixel ({x}, {y})" if self.noun == "pixel" else f"{self.noun} {x}"


Stage = Grid | Invocations
