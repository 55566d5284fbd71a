"""Between a direction and a place on a cube's face."""

import numpy as np

from shaderlens.engine.resources.formats import Array

# For the faces +X, -X, +Y, -Y, +Z and -Z: the directions of u, of v and of the face itself.
_FRAMES = np.array(
    [
        [[0, 0, -1], [0, -1, 0], [1, 0, 0]],
        [[0, 0, 1], [0, -1, 0], [-1, 0, 0]],
        [[1, 0, 0], [0, 0, 1], [0, 1, 0]],
        [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
        [[1, 0, 0], [0, -1, 0], [0, 0, 1]],
        [[-1, 0, 0], [0, -1, 0], [0, 0, -1]],
    ],
    np.float64,
)


def face_of(direction: Array) -> Array:
    """A direction has a row for each axis. On an edge, Z wins over Y, and Y over X."""
    axis = 2 - np.argmax(abs(direction[::-1]), axis=0)
    return np.asarray(2 * axis + (direction[axis, np.arange(len(axis))] < 0))


def on_face(direction: Array, face: Array) -> Array:
    """Rows for u and v, from 0 to 1 across the face."""
    local = np.einsum("tij,jt->it", _FRAMES[face], direction)
    return np.asarray(local[:2] / local[2] / 2 + 0.5)


def across_edges(x: Array, y: Array, face: Array, side: Array) -> tuple[Array, Array, Array]:
    """Texels just off a face, as those of the neighbouring face."""
    local = np.stack([(2 * x + 1) / side - 1, (2 * y + 1) / side - 1, np.ones(len(x))])
    direction = np.einsum("tij,it->jt", _FRAMES[face], local)
    face = face_of(direction)
    x, y = np.clip(np.floor(on_face(direction, face) * side).astype(np.int64), 0, side - 1)
    return x, y, face
