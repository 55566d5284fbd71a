"""Textures: where a texel lies in the bytes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shaderlens.base.lazy import lazy
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.model.enums import ResourceKind

_AXES = {ResourceKind.Texture1D: 1, ResourceKind.Texture1DArray: 1, ResourceKind.Texture3D: 3}
_CUBES = (ResourceKind.TextureCube, ResourceKind.TextureCubeArray)
_ARRAYS = (
    ResourceKind.Texture1DArray,
    ResourceKind.Texture2DArray,
    ResourceKind.Texture2DMSArray,
    ResourceKind.TextureCubeArray,
)


class Shape(NamedTuple):
    """Texels are stored by mip level, then by slice, row and column."""

    width: int
    height: int = 1
    depth: int = 1
    """The slices of a volume or an array; six for each cube."""
    levels: int = 1
    """Or the samples of a multisampled texture."""
    kind: ResourceKind = ResourceKind.Texture2D

    @property
    def axes(self) -> int:
        """Those that are filtered, and that shrink with each level."""
        return _AXES.get(self.kind, 2)

    @property
    def is_cube(self) -> bool:
        return self.kind in _CUBES

    @property
    def is_array(self) -> bool:
        return self.kind in _ARRAYS

    def size(self, level: int) -> tuple[int, int, int]:
        level = 0 if self.kind.is_multisampled else level
        depth = max(1, self.depth >> level) if self.axes == 3 else self.depth
        return max(1, self.width >> level), max(1, self.height >> level), depth

    def texels_before(self, level: int) -> int:
        return sum(width * height * depth for width, height, depth in map(self.size, range(level)))


@dataclass(eq=False, kw_only=True)
class Texture(Buffer):
    shape: Shape

    @lazy
    def sizes(self) -> Array:
        """Width, height and depth, each by level."""
        return np.array([self.shape.size(level) for level in range(self.shape.levels)], np.int64).T

    @lazy
    def starts(self) -> Array:
        return np.array([self.shape.texels_before(level) for level in range(self.shape.levels)], np.int64)

    def place(self, coordinates: Sequence[Array]) -> tuple[Array, Array, Array]:
        """Column, row and slice, from the coordinates that an operation gives for this kind of texture."""
        x, y, z = (np.asarray(axis).astype(np.int64) for axis in coordinates)
        zero = np.zeros_like(x)
        if self.shape.axes == 1:
            return x, zero, y if self.shape.is_array else zero
        return x, y, z if self.shape.axes == 3 or self.shape.is_array or self.shape.is_cube else zero

    def locate(self, x: Array, y: Array, z: Array, level: Array | int = 0) -> tuple[Array, Array]:
        """Each texel's index in `elements`, and whether it exists."""
        known = np.clip(level, 0, self.shape.levels - 1)
        width, height, depth = self.sizes[:, known]
        inside = (known == level) & (x >= 0) & (x < width) & (y >= 0) & (y < height) & (z >= 0) & (z < depth)
        return self.starts[known] + (z * height + y) * width + x, inside
