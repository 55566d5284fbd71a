"""Which pixels a primitive covers, and how its corners weigh there.

It works in homogeneous coordinates, so nothing needs to be cut where a triangle passes behind the eye.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shaderlens.engine.resources.formats import Array

_SUBPIXELS = 256
_PIXELS_AT_ONCE = 1 << 16
QUAD_X, QUAD_Y = np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])


class Pixels(NamedTuple):
    """Whole quads, each four neighbours in the arrays."""

    x: Array
    y: Array
    primitive: Array
    is_covered: Array


class Rasteriser:
    def __init__(self, positions: Array, distances: Array, width: int, height: int) -> None:
        """Clip-space `positions` and clip `distances` are by primitive, then corner, then component."""
        self.width, self.height, self.corner_count = width, height, positions.shape[1]
        x, y, self._z, self._w = np.moveaxis(positions.astype(np.float64), 2, 0)
        self._distances = distances
        corners = np.stack([(x + self._w) * width / 2, (self._w - y) * height / 2, self._w], axis=2)
        self._is_ahead = (self._w > 0).all(axis=1)
        snapped = np.rint(corners / self._w[..., None] * _SUBPIXELS) / _SUBPIXELS
        self._corners = np.where(self._w[..., None] > 0, snapped, corners)
        self.is_front = np.ones(len(positions), bool)
        if self.corner_count == 3:
            self._edges, area = _edges(self._corners)
            self._planes, self._scale = _edges(corners)
            self.is_front = area < 0  # Counter-clockwise, where y runs down.
            self._scale = abs(self._scale)
            self.is_visible = np.isfinite(area) & (area != 0) & (self._w > 0).any(axis=1)
        else:
            self._planes, self._scale = (
                _along_line(self._corners) / self._w[..., None],
                np.ones(len(positions)),
            )
            self.is_visible = self._is_ahead & np.isfinite(self._planes).all(axis=(1, 2))

    def weights(self, primitive: Array, x: Array, y: Array, perspective: bool = True) -> Array:
        """Of each corner, at points on the screen; they are in proportion, and need not sum to 1."""
        planes = self._planes[primitive]
        weights: Array = planes[..., 0] * x[:, None] + planes[..., 1] * y[:, None] + planes[..., 2]
        return weights if perspective else weights * self._w[primitive]

    def depth_and_w(self, primitive: Array, x: Array, y: Array) -> tuple[Array, Array]:
        weights = self.weights(primitive, x, y)
        depth = (weights * self._z[primitive]).sum(axis=1) / (weights * self._w[primitive]).sum(axis=1)
        return depth.astype(np.float32), (self._scale[primitive] / weights.sum(axis=1)).astype(np.float32)

    def pixels(self, primitive: int) -> Iterator[Pixels]:
        """The quads that it touches, a band of rows at a time."""
        size = np.array([self.width, self.height])
        corners = self._corners[primitive, :, :2] if self._is_ahead[primitive] else np.array([[0, 0], size])
        left, top = np.clip(corners.min(axis=0) - 1, 0, size).astype(int) // 2 * 2
        right, bottom = np.clip(corners.max(axis=0) + 1, 0, size).astype(int)
        band = max(_PIXELS_AT_ONCE // max(right - left, 1) // 2, 1) * 2
        for first in range(top, bottom, band):
            rows, columns = np.mgrid[first : min(first + band, bottom) : 2, left:right:2].reshape(2, -1, 1)
            x, y = (columns + QUAD_X).ravel(), (rows + QUAD_Y).ravel()
            is_covered = self._covers(primitive, x + 0.5, y + 0.5) & (x < self.width) & (y < self.height)
            kept = np.repeat(is_covered.reshape(-1, 4).any(axis=1), 4)
            if kept.any():
                yield Pixels(x[kept], y[kept], np.full(kept.sum(), primitive), is_covered[kept])

    def _covers(self, primitive: int, x: Array, y: Array) -> Array:
        corners, each = self._corners[primitive], np.array([primitive])
        depth, _ = self.depth_and_w(each, x, y)
        distances = self.weights(each, x, y) @ self._distances[primitive]
        inside: Array = (depth >= 0) & (depth <= 1) & (distances >= 0).all(axis=1)
        if len(corners) < 3:
            return np.logical_and(inside, _near_line(corners[0, :2], corners[-1, :2], np.stack([x, y])))
        for a, b, c in self._edges[primitive]:
            is_top_or_left = a > 0 or (a == 0 and b > 0)
            inside &= (np.greater_equal if is_top_or_left else np.greater)(a * x + b * y + c, 0)
        return inside


def _edges(corners: Array) -> tuple[Array, Array]:
    """For each corner, the line through the other two, positive inside; and the signed area."""
    lines = np.cross(np.roll(corners, -1, axis=1), np.roll(corners, -2, axis=1))
    area = (lines[:, 0] * corners[:, 0]).sum(axis=1)
    return lines * np.sign(area)[:, None, None], area


def _along_line(corners: Array) -> Array:
    """Weights on the screen, as planes, of a line's two ends or of a point."""
    one = np.broadcast_to([0.0, 0.0, 1.0], (len(corners), 3))
    if corners.shape[1] == 1:
        return one[:, None]
    start, run = corners[:, 0, :2], corners[:, 1, :2] - corners[:, 0, :2]
    progress = np.column_stack([run, -(start * run).sum(axis=1)]) / (run * run).sum(axis=1)[:, None]
    return np.stack([one - progress, progress], axis=1)


def _near_line(start: Array, end: Array, centres: Array) -> Array:
    """One pixel for each step along the longer axis, the last excepted. A point has the pixel around it."""
    run, away = end - start, centres - start[:, None]
    if not run.any():
        return np.asarray(((away >= -0.5) & (away < 0.5)).all(axis=0))
    major = int(abs(run[1]) > abs(run[0]))
    progress = away[major] / run[major]
    aside = away[1 - major] - progress * run[1 - major]
    return np.asarray((progress >= 0) & (progress < 1) & (aside >= -0.5) & (aside < 0.5))
