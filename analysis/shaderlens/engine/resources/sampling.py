"""Filtering, as section 7.18 of the Direct3D 11.3 functional specification has it.

Coordinates, derivatives and colours have a row for each component and a column for each thread.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from shaderlens.engine.resources import cubes
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.samplers import ADDRESS_MODES, COMPARISONS, Sampler
from shaderlens.engine.resources.textures import Texture

_SUBTEXELS = 256
_FARTHEST = 2.0**40
_GATHERED = ((0, 1), (1, 1), (1, 0), (0, 0))
_FLOAT = np.dtype(np.float32)


def level_of_detail(texture: Texture, coordinates: Array, ddx: Array, ddy: Array) -> Array:
    """Before any bias or clamp."""
    slopes = [ddx, ddy]
    if texture.shape.is_cube:
        direction = coordinates[:3].astype(np.float64)
        face = cubes.face_of(direction)
        slopes = [cubes.on_face(direction + slope, face) - cubes.on_face(direction, face) for slope in slopes]
    axes = texture.shape.axes
    lengths = [np.linalg.norm(slope[:axes] * texture.sizes[:axes, :1], axis=0) for slope in slopes]
    return np.asarray(np.log2(np.fmax(*lengths)))


def clamped_level(sampler: Sampler, level: Array, lowest: Array | float = -np.inf) -> Array:
    """With the sampler's bias and limits, and the operation's clamp."""
    return np.fmax(np.fmin(np.fmax(level + sampler.lod_bias, sampler.min_lod), sampler.max_lod), lowest)


class Lookup:
    """Where many threads look in one texture, through one sampler."""

    def __init__(
        self, texture: Texture, sampler: Sampler, coordinates: Array, offsets: Array, reference: Array | None
    ) -> None:
        self.texture, self.sampler, self.reference = texture, sampler, reference
        shape = texture.shape
        coordinates = np.nan_to_num(coordinates.astype(np.float64))
        slices = 6 if shape.is_cube else 1
        layer = coordinates[3 if shape.is_cube else shape.axes] * shape.is_array
        self._slice = np.clip(np.rint(layer), 0, shape.depth // slices - 1).astype(np.int64) * slices
        self._face = cubes.face_of(coordinates[:3]) if shape.is_cube else None
        place = (
            coordinates[: shape.axes] if self._face is None else cubes.on_face(coordinates[:3], self._face)
        )
        self._place = np.clip(np.nan_to_num(place), -_FARTHEST, _FARTHEST)
        self._offsets = offsets[: shape.axes] * (not shape.is_cube)
        self.is_mapped = np.ones(coordinates.shape[1], bool)
        """Whether all texels read so far have memory behind them."""

    def sample(self, level: Array, wanted: np.dtype[np.generic] = _FLOAT) -> Array:
        """`level` is from `clamped_level`."""
        is_linear = np.where(level > 0, self.sampler.min_linear, self.sampler.mag_linear)
        level = np.clip(level, 0, self.texture.shape.levels - 1)
        lower = np.floor(level if self.sampler.mip_linear else level + 0.5).astype(np.int64)
        if wanted.kind != "f":  # Integers are never filtered.
            return self._texels(self._corner(lower, np.zeros_like(is_linear))[0], lower, wanted)
        taps = list(self._taps(lower, is_linear))
        if self.sampler.mip_linear and (blend := level - lower).any():
            upper = self._taps(np.minimum(lower + 1, self.texture.shape.levels - 1), is_linear)
            taps = [(w * (1 - blend), c) for w, c in taps] + [(w * blend, c) for w, c in upper]
        weights, colours = np.stack([w for w, _ in taps])[:, None], np.stack([c for _, c in taps])
        if self.sampler.reduction == "average":
            return np.asarray(np.where(weights > 0, weights * colours, -0.0).sum(axis=0), wanted)
        extreme = np.fmin if self.sampler.reduction == "minimum" else np.fmax
        return np.asarray(extreme.reduce(np.where(weights > 0, colours, np.nan)), wanted)

    def gather(self, channel: int, wanted: np.dtype[np.generic]) -> Array:
        """One channel of the four texels that bilinear filtering would blend."""
        top = np.zeros_like(self._slice)
        corner, _ = self._corner(top, np.ones(len(top), bool))
        steps = (np.array([*step, 0][: len(corner)])[:, None] for step in _GATHERED)
        return np.stack([self._texels(corner + step, top, wanted)[channel] for step in steps])

    def _corner(self, level: Array, is_linear: Array) -> tuple[Array, Array]:
        """The first texel, and the weight of the next one along each axis."""
        scaled = self._place * self.texture.sizes[: len(self._place), level]
        scaled = np.where(is_linear, np.rint((scaled - 0.5) * _SUBTEXELS) / _SUBTEXELS, np.floor(scaled))
        first = np.floor(scaled)
        return first.astype(np.int64) + self._offsets, scaled - first

    def _taps(self, level: Array, is_linear: Array) -> Iterator[tuple[Array, Array]]:
        corner, fraction = self._corner(level, is_linear)
        for steps in product(*([0, 1] if axis.any() else [0] for axis in fraction)):
            step = np.array(steps)[:, None]
            yield (
                np.where(step, fraction, 1 - fraction).prod(axis=0),
                self._texels(corner + step, level, _FLOAT),
            )

    def _texels(self, texel: Array, level: Array, wanted: np.dtype[np.generic]) -> Array:
        texture = self.texture
        index, inside = texture.locate(*self._addressed(texel, level), level=level)
        is_mapped = texture.is_mapped(index) | ~inside
        self.is_mapped &= is_mapped
        colours = np.stack(
            texture.load(index, inside & is_mapped, wanted if self.reference is None else _FLOAT)
        )
        colours[:, ~inside] = np.array(self.sampler.border)[:, None]
        if self.reference is None:
            return colours
        return COMPARISONS[self.sampler.comparison](self.reference, colours).astype(wanted)

    def _addressed(self, texel: Array, level: Array) -> tuple[Array, Array, Array]:
        sizes = self.texture.sizes[:, level]
        if self._face is not None:
            x, y, face = cubes.across_edges(texel[0], texel[1], self._face, sizes[0])
            return x, y, self._slice + face
        modes: Sequence[str] = self.sampler.address
        x, *rest = (ADDRESS_MODES[mode](*pair) for mode, *pair in zip(modes, texel, sizes, strict=False))
        return x, rest[0] if rest else np.zeros_like(x), rest[1] if rest[1:] else self._slice
