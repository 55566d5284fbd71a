"""Memory that shaders reach through a handle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from shaderlens.engine.resources.formats import Array, Format
from shaderlens.model.enums import ResourceKind

TILE_BYTES = 64 * 1024


@dataclass(eq=False)
class Buffer:
    """One resource's bytes. Each member of a resource array is one."""

    name: str
    """`Out`, or `Out[2]` in an array."""
    data: Array
    """Flat, contiguous `uint8`, which a run changes in place."""
    format: Format
    channels: int = 1
    stride: int = 4
    """The bytes of one element: a structure, or all channels of a texel."""
    is_writable: bool = False
    counter: int | None = None
    mapped_bytes: int | None = None
    """Of a reserved resource. Past them it reads zero, drops writes and reports an unmapped status."""
    kind: ResourceKind = ResourceKind.StructuredBuffer
    """What the pipeline binds it as."""

    @property
    def count(self) -> int:
        return len(self.data) // self.stride

    @property
    def elements(self) -> Array:
        """A view with a row for each element and a column for each channel."""
        whole = self.data[: self.count * self.stride].reshape(self.count, self.stride)
        return whole[:, : self.channels * self.format.size].view(self.format.dtype)

    def is_mapped(self, index: Array) -> Array:
        return (
            np.full(len(index), True)
            if self.mapped_bytes is None
            else index * self.stride < self.mapped_bytes
        )

    def load(self, index: Array, inside: Array, wanted: np.dtype[Any]) -> list[Array]:
        """The four components of a typed read: 0 outside, and (0, 0, 0, 1) where the format has none."""
        stored = np.zeros((len(index), self.channels), self.format.dtype)
        stored[inside] = self.elements[index[inside]]
        if self.format.size == 8 and wanted.itemsize == 4:  # DXC reads 64-bit channels as pairs of words.
            values = stored.view(wanted)
        else:
            values = self.format.decode(stored, wanted)
        lacking = [np.full(len(index), component == 3, wanted) for component in range(values.shape[1], 4)]
        return [*np.ascontiguousarray(values.T), *lacking][:4]

    def encode(self, components: Sequence[Array]) -> Array:
        """What a typed write of four components stores: one row of `elements` for each thread."""
        values = np.stack(np.broadcast_arrays(*components), axis=-1)
        if self.format.size == 8 and values.itemsize == 4:
            return values.view(self.format.dtype)[..., : self.channels]
        return self.format.encode(values)[..., : self.channels]
