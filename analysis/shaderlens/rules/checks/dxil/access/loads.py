"""Loads from buffers, textures and constant buffers."""

from shaderlens.base.wording import plural
from shaderlens.model.enums import ResourceClass
from shaderlens.rules.validator.addressing import addressing
from shaderlens.rules.validator.coordinates import offsets
from shaderlens.rules.validator.dispatch import on_operation
from shaderlens.rules.validator.examples import example_call, example_load, validator_rule
from shaderlens.rules.validator.handles import TEXEL_GRIDS, class_of
from shaderlens.rules.validator.sites import Call, Findings


def _texel(texture: str, level: str, offset: str = "undef") -> str:
    return example_call(
        "ResRet.f32",
        "textureLoad.f32",
        f"i32 66, handle %{texture}, i32 {level}",
        f"i32 0, i32 0, i32 undef, i32 {offset}, i32 {offset}, i32 undef",
    )


def _row(buffer: str, row: str) -> str:
    return example_call("CBufRet.f32", "cbufferLoadLegacy.f32", f"i32 59, handle %{buffer}, i32 {row}")


NOT_LOADABLE = validator_rule(
    "InstrResourceClassForLoad",
    "load can only run on UAV/SRV resource",
    "Buffer and texture loads take an SRV or a UAV. Constant buffers have `CBufferLoadLegacy`.",
    example_load("«cbuffer|buffer»"),
)
TEXTURE_KIND = validator_rule(
    "InstrResourceKindForTextureLoad",
    "texture load only works on",
    "`TextureLoad` takes a 1D, 2D or 3D texture. Buffers have `BufferLoad`, and cubes can only be sampled.",
    _texel("«buffer|texture»", "0"),
)
UAV_OFFSET = validator_rule(
    "InstrOffsetOnUAVLoad",
    "uav load don't support offset",
    "A load from a `RWTexture` takes no texel offset, not even zero. Add it to the coordinates.",
    _texel("rw.texture", "undef", "«0|undef»"),
)
UAV_LEVEL = validator_rule(
    "InstrMipOnUAVLoad",
    "uav load don't support mipLevel",
    "A UAV is a view of one mip level, so the slot of the level must be `undef`.",
    _texel("rw.texture", "«0|undef»"),
)
NO_SAMPLE_INDEX = validator_rule(
    "InstrSampleIndexForLoad2DMS",
    "require sampleIndex",
    "A load from a multisampled texture must say which sample it reads.",
    _texel("multisampled", "«undef|0»"),
)
NOT_CBUFFER = validator_rule(
    "InstrCBufferClassForCBufferHandle",
    "Expect Cbuffer for CBufferLoad handle",
    "A constant-buffer load is given another kind of resource. The error stands where the handle is made.",
    _row("«buffer|cbuffer»", "0"),
)
BEYOND_CBUFFER = validator_rule(
    "InstrCBufferOutOfBound",
    "Cbuffer access out of bound",
    "A constant row, of 16 bytes, starts beyond the size of the constant buffer.",
    "; %cbuffer has 32 bytes." + _row("cbuffer", "«2|1»"),
)

_LEVEL = "mipLevelOrSampleCount"
_ROW_BYTES = 16


@on_operation("BufferLoad", "RawBufferLoad", "RawBufferVectorLoad", "TextureLoad")
def loaded_resource(call: Call) -> Findings:
    handle = call.operand_name(1)
    resource = call.resource(handle)
    if resource and class_of(resource) not in (ResourceClass.SRV, ResourceClass.UAV):
        yield call.wrong_resource(NOT_LOADABLE, handle, "an SRV or a UAV")
    if call.name != "TextureLoad":
        yield from addressing(call, handle)


@on_operation("TextureLoad")
def texel_load(call: Call) -> Findings:
    texture = call.resource("srv")
    if texture is None:
        return
    if class_of(texture) is ResourceClass.UAV:
        yield from _uav_offsets(call)
        if not call[_LEVEL].is_undef and not texture.kind.is_multisampled:
            yield call.unused(UAV_LEVEL, _LEVEL, f"{call.title('srv')} is a UAV, which has no mip levels")
    if texture.kind.is_multisampled and call[_LEVEL].is_undef:
        yield call.missing(NO_SAMPLE_INDEX, _LEVEL, f"{call.title('srv')} needs a sample index")
    if texture.kind not in TEXEL_GRIDS:
        yield call.wrong_resource(TEXTURE_KIND, "srv", "a 1D, 2D or 3D texture")
    elif texture.is_uav:
        # Their fixes would keep an offset, where none may be.
        yield from (finding._replace(fixes=()) for finding in offsets(call, texture.kind))
    else:
        yield from offsets(call, texture.kind)


def _uav_offsets(call: Call) -> Findings:
    given = [name for name in call.numbered("offset") if not call[name].is_undef]
    if given:
        finding = call.unused(UAV_OFFSET, given[0], f"{call.title('srv')} is a UAV, which takes no offset")
        fix = call.fix("Put undef in the offsets", dict.fromkeys(given, "undef"))
        yield finding._replace(fixes=() if any(call[name].is_local for name in given) else (fix,))


@on_operation("CBufferLoad", "CBufferLoadLegacy")
def constant_load(call: Call) -> Findings:
    """The validator looks at the handle only where the position is constant."""
    operand = call.operand_name(2)
    position, buffer = call[operand].unsigned, call.resource("handle")
    if position is None or buffer is None:
        return
    offset = position * (_ROW_BYTES if call.name == "CBufferLoadLegacy" else 1) % (1 << 32)
    if class_of(buffer) is not ResourceClass.CBuffer:
        yield call.at_maker(
            NOT_CBUFFER, "handle", f"{call.title('handle')} is no cbuffer, but {call.name} reads it."
        )
    elif 0 < buffer.size <= offset < 1 << 31:  # The validator's offset is signed.
        extent = f"{call.title('handle')} has {plural(buffer.size, 'byte')}"
        yield call.fault(BEYOND_CBUFFER, operand, f"{operand} {position} is at byte {offset}, but {extent}.")
