"""The threads of a pixel shader, and their inputs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import numpy as np

from shaderlens.engine.graphics.rasteriser import Pixels, Rasteriser
from shaderlens.engine.graphics.signatures import is_float, rows_of
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Invocations, Register
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import SemanticKind

_CONSTANT = 1
_NO_PERSPECTIVE = (4, 5, 7)
"""DXIL's interpolation modes."""


class PixelThreads(Invocations, ABC):
    def __init__(self, entry: EntryPoint, x: Array, y: Array, is_covered: Array) -> None:
        self.is_covered = is_covered
        inputs = {key: self.evaluate(key) for _, _, keys in rows_of(entry.inputs) for key in keys}
        super().__init__(len(x), inputs, np.column_stack([x, y, np.zeros_like(x)]), "pixel", ~is_covered)

    @abstractmethod
    def evaluate(self, key: Register, right: Array | float = 0, down: Array | float = 0) -> Array:
        """An input in each thread, so many pixels from the centre."""

    def at_corner(self, key: Register, corner: int) -> Array:
        return self.evaluate(key)


class RasterisedPixels(PixelThreads):
    def __init__(
        self, entry: EntryPoint, pixels: Pixels, rasteriser: Rasteriser, varyings: Mapping[Register, Array]
    ) -> None:
        """`varyings` has the vertex shader's values, by primitive and corner."""
        self._pixels, self._rasteriser, self._varyings = pixels, rasteriser, varyings
        self._elements = {element.id: element for element in entry.inputs}
        super().__init__(entry, pixels.x, pixels.y, pixels.is_covered)

    def at_corner(self, key: Register, corner: int) -> Array:
        if key not in self._varyings:
            return self.evaluate(key)
        return np.asarray(self._varyings[key][self._pixels.primitive, corner % self._rasteriser.corner_count])

    def evaluate(self, key: Register, right: Array | float = 0, down: Array | float = 0) -> Array:
        element, column, primitive = self._elements[key[0]], key[2], self._pixels.primitive
        x, y = self._pixels.x + 0.5 + right, self._pixels.y + 0.5 + down
        match element.kind:
            case SemanticKind.Position:
                return (
                    (x, y)[column]
                    if column < 2
                    else self._rasteriser.depth_and_w(primitive, x, y)[column - 2]
                )
            case SemanticKind.PrimitiveID:
                return primitive
            case SemanticKind.IsFrontFace:
                return self._rasteriser.is_front[primitive].astype(np.uint32)
            case SemanticKind.Barycentrics:
                corners = np.eye(3)[None, column, : self._rasteriser.corner_count]
            case _ if key not in self._varyings:
                return np.zeros(len(x), np.uint32)
            case _ if element.interpolation == _CONSTANT or not is_float(element):
                return self.at_corner(key, 0)
            case _:
                corners = self._varyings[key].astype(np.float64)[primitive]
        weights = self._rasteriser.weights(primitive, x, y, element.interpolation not in _NO_PERSPECTIVE)
        blended = (weights * corners).sum(axis=1) / weights.sum(axis=1)
        return np.where((corners == corners[:, :1]).all(axis=1), corners[:, 0], blended).astype(np.float32)
