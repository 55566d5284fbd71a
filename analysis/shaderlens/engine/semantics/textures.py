"""Reading and writing texels by their integer coordinates, and the sizes of resources."""

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.textures import Texture
from shaderlens.engine.table import operation
from shaderlens.engine.typed_access import load_element, store_element
from shaderlens.engine.values import Value, signed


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
    # A multisampled texture has one sample here, which the bound on levels checks as well.
    name = "mipLevelOrSampleCount" if has_level else "sampleIdx"
    level = signed(call.address(name)) if call.has(name) and not call.is_undef(name) else 0
    return texture, *texture.locate(*texture.place([*given, *given, *given][:3]), level=level), given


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
        known = resource.sizes[:, np.minimum(level, shape.levels - 1)] * (level < shape.levels)
        sizes[: shape.axes] = known[: shape.axes]
        if shape.is_array:
            sizes[shape.axes] = known[2] // (6 if shape.is_cube else 1)
        sizes[3] = shape.levels
    elif isinstance(resource, Buffer):
        sizes[0] = len(resource.data) if resource.is_raw else resource.count
    return tuple(sizes)


@operation("Texture2DMSGetSamplePosition", "RenderTargetGetSamplePosition")
def _sample_position(call: Call) -> Value:
    """The only sample lies at the centre."""
    return np.zeros(1, np.float32), np.zeros(1, np.float32)


@operation("RenderTargetGetSampleCount")
def _sample_count(call: Call) -> Value:
    return np.ones(1, np.uint32)
