"""Reading and writing texels by their integer coordinates, and the sizes of resources."""

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.textures import Texture
from shaderlens.engine.table import operation
from shaderlens.engine.typed_access import load_element, store_element
from shaderlens.engine.values import Value, signed
from shaderlens.model.enums import ResourceKind

_SAMPLE_PATTERNS = {
    2: [(4, 4), (-4, -4)],
    4: [(-2, -6), (6, -2), (-6, 2), (2, 6)],
    8: [(1, -3), (-1, 3), (5, 1), (-3, -5), (-5, 5), (-7, -1), (3, 7), (7, -7)],
    16: [(1, 1), (-1, -3), (-3, 2), (4, -1), (-5, -2), (2, 5), (5, 3), (3, -5),
         (-2, 6), (0, -7), (-4, -6), (-6, 4), (-8, 0), (7, -4), (6, 7), (-7, -8)],
}  # fmt: skip
"""Direct3D's standard ones, in sixteenths of a pixel."""


def _located(call: Call, has_level: bool = False) -> tuple[Texture | None, Array, Array, list[Array]]:
    texture = call.resource("srv")
    if not isinstance(texture, Texture):
        return None, np.zeros(call.count, np.int64), np.zeros(call.count, bool), []
    shape = texture.shape
    given = [
        signed(call.address(f"coord{axis}")).astype(np.int64) for axis in range(shape.axes + shape.is_array)
    ]
    for axis in range(shape.axes if has_level else 0):
        given[axis] += signed(call[f"offset{axis}"])
    name = "mipLevelOrSampleCount" if has_level else "sampleIdx"
    level = signed(call.address(name)) if call.has(name) else np.zeros(call.count, np.int32)
    return (
        texture,
        *texture.locate(*texture.place([*given, *given, *given][:3]), level=level),
        [*given, level],
    )


@operation("TextureLoad")
def _load(call: Call) -> Value:
    return load_element(call, *_located(call, has_level=True))


@operation("TextureStore", "TextureStoreSample")
def _store(call: Call) -> None:
    store_element(call, *_located(call))


@operation("GetDimensions")
def _dimensions(call: Call) -> Value:
    resource = call.resource("handle")
    sizes = np.zeros((4, call.count), np.uint32)
    if isinstance(resource, Texture):
        shape, level = resource.shape, call["mipLevel"]
        level = level * (not shape.kind.is_multisampled)
        known = resource.sizes[:, np.minimum(level, shape.levels - 1)] * (level < shape.levels)
        sizes[: shape.axes] = known[: shape.axes]
        if shape.is_array:
            sizes[shape.axes] = known[2] // (6 if shape.is_cube else 1)
        sizes[3] = shape.levels
    elif isinstance(resource, Buffer):
        sizes[0] = len(resource.data) if resource.kind is ResourceKind.RawBuffer else resource.count
    return tuple(sizes)


@operation("Texture2DMSGetSamplePosition")
def _sample_position(call: Call) -> Value:
    texture = call.resource("srv")
    pattern = _SAMPLE_PATTERNS.get(texture.shape.levels, []) if isinstance(texture, Texture) else []
    positions = np.array([*pattern, (0, 0)], np.float32) / 16
    return tuple(positions[np.minimum(call["index"], len(pattern))].T)


@operation("RenderTargetGetSamplePosition")
def _target_sample_position(call: Call) -> Value:
    """The only sample lies at the centre."""
    return np.zeros(1, np.float32), np.zeros(1, np.float32)


@operation("RenderTargetGetSampleCount")
def _sample_count(call: Call) -> Value:
    return np.ones(1, np.uint32)
