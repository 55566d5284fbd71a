"""Reading textures through samplers."""

from collections.abc import Callable

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.samplers import Sampler
from shaderlens.engine.resources.sampling import Lookup, clamped_level, level_of_detail
from shaderlens.engine.resources.textures import Texture
from shaderlens.engine.table import operation
from shaderlens.engine.values import Value, signed


def _rows(call: Call, name: str, count: int) -> Array:
    """The operands `name0`, `name1` and so on; 0 for those that the operation lacks."""
    zeros = np.zeros(call.count, np.uint32)
    return np.stack([call[f"{name}{n}"] if call.has(f"{name}{n}") else zeros for n in range(count)])


def _lookup(call: Call) -> Lookup | None:
    texture, sampler = call.resource("srv"), call.resource("sampler")
    if not (isinstance(texture, Texture) and isinstance(sampler, Sampler)):
        return None
    offsets = signed(_rows(call, "offset", 3)).astype(np.int64)
    if "Gather" in call.name:  # Only the low six bits count.
        offsets = (offsets + 32) % 64 - 32
    reference = call["compareValue"] if call.has("compareValue") else None
    return Lookup(texture, sampler, _rows(call, "coord", 4), offsets, reference)


def _result(call: Call, read: Callable[[Lookup], Array]) -> Value:
    lookup = _lookup(call)
    if lookup is None:
        return (*np.zeros((4, 1), call.dtype), np.zeros(1, np.uint32))
    return (*read(lookup), lookup.is_mapped.astype(np.uint32))


def _implicit_level(call: Call, texture: Texture) -> Array:
    ddx, ddy = map(np.stack, zip(*(call.derivatives(f"coord{axis}") for axis in range(3)), strict=True))
    return level_of_detail(texture, _rows(call, "coord", 3), ddx, ddy)


def _level(call: Call, lookup: Lookup) -> Array:
    if explicit := next(filter(call.has, ("LOD", "lod")), None):
        level = call[explicit]
    elif call.name == "SampleCmpLevelZero":
        level = np.zeros(call.count)
    elif call.has("ddx0"):
        level = level_of_detail(lookup.texture, *(_rows(call, name, 3) for name in ("coord", "ddx", "ddy")))
    else:
        level = _implicit_level(call, lookup.texture) + (call["bias"] if call.has("bias") else 0)
    has_clamp = call.has("clamp") and not call.is_undef("clamp")
    return clamped_level(lookup.sampler, level, call["clamp"] if has_clamp else -np.inf)


@operation("Sample", "SampleBias", "SampleCmp", "SampleCmpBias", quads=True)
@operation("SampleLevel", "SampleGrad", "SampleCmpLevel", "SampleCmpLevelZero", "SampleCmpGrad")
def _sample(call: Call) -> Value:
    return _result(call, lambda lookup: lookup.sample(_level(call, lookup), call.dtype))


@operation("TextureGather", "TextureGatherCmp")
def _gather(call: Call) -> Value:
    return _result(call, lambda lookup: lookup.gather(call.constant("channel") % 4, call.dtype))


@operation("TextureGatherRaw")
def _gather_raw(call: Call) -> Value:
    return _result(call, lambda lookup: lookup.gather(0, call.dtype))


@operation("CalculateLOD", quads=True)
def _calculate_level(call: Call) -> Value:
    texture, sampler = call.resource("handle"), call.resource("sampler")
    if not (isinstance(texture, Texture) and isinstance(sampler, Sampler)):
        return np.zeros(1, np.float32)
    level = _implicit_level(call, texture)
    clamped = np.clip(clamped_level(sampler, level), 0, texture.shape.levels - 1)
    return np.where(call["clamped"], clamped, level + sampler.lod_bias).astype(np.float32)
