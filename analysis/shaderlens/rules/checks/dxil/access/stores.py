"""Stores to UAVs: the resource, and the agreement of the write mask with the values."""

from shaderlens.base.wording import lane_letters, lane_name, listed
from shaderlens.model.enums import ResourceClass
from shaderlens.rules.rule import Fix
from shaderlens.rules.validator.addressing import addressing
from shaderlens.rules.validator.dispatch import on_operation
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.handles import TEXEL_GRIDS, TYPED_BUFFERS, class_of
from shaderlens.rules.validator.operands import not_constant
from shaderlens.rules.validator.sites import Call, Findings


def _store(buffer: str, values: str, mask: str) -> str:
    lanes = ", ".join(f"i32 {value}" for value in values.split())
    return example_call(
        "void", "bufferStore.i32", f"i32 69, handle %{buffer}, i32 0, i32 undef", f"{lanes}, i8 {mask}"
    )


UNDEFINED_VALUE = validator_rule(
    "InstrUndefinedValueForUAVStore",
    "Assignment of undefined values to UAV",
    """The mask writes a lane whose value is `undef`. The usual cause is an HLSL variable, component or field
    that is never assigned.""",
    _store("rw.bytes", "1 2 «undef|3» undef", "7"),
)
UNWRITTEN_VALUE = validator_rule(
    "InstrWriteMaskMatchValueForUAVStore",
    "uav store write mask must match store value mask",
    "A lane that the mask leaves out has a value. The mask is too narrow, or the slot must be `undef`.",
    _store("rw.bytes", "1 2 undef undef", "«1|3»"),
)
MASK_GAP = validator_rule(
    "InstrWriteMaskGapForUAV",
    "UAV write mask must be contiguous",
    "A store writes `.x`, `.xy`, `.xyz` or `.xyzw`, so its mask is 1, 3, 7 or 15. A gap takes two stores.",
    _store("rw.bytes", "1 «undef|2» 3 undef", "«5|7»"),
)
PARTIAL_TYPED = validator_rule(
    "InstrWriteMaskForTypedUAVStore",
    "store on typed uav must write to all four",
    """A store to a texture or typed buffer has four values and the mask 15, however few components the
    format has. DXC repeats `.x` in the spare lanes.""",
    _store("rw.buffer", "1 2 «undef|1» «undef|1»", "«3|15»"),
)
NOT_UAV = validator_rule(
    "InstrResourceClassForUAVStore",
    "store should be on uav resource",
    "Only a UAV can be written.",
    _store("«bytes|rw.bytes»", "1 undef undef undef", "1"),
)
TEXTURE_KIND = validator_rule(
    "InstrResourceKindForTextureStore",
    "texture store only works on",
    "`TextureStore` takes a 1D, 2D or 3D texture. Buffers have `BufferStore`.",
    example_call(
        "void",
        "textureStore.f32",
        "i32 67, handle %«rw.buffer|rw.texture», i32 0, i32 0, i32 undef",
        "float 1.0, float 1.0, float 1.0, float 1.0, i8 15",
    ),
)

_ALL_LANES = 15
_CONTIGUOUS = (1, 3, 7, _ALL_LANES)


def _lanes(mask: int) -> list[int]:
    return [lane for lane in range(4) if mask >> lane & 1]


def _swizzle(mask: int) -> str:
    return f".{lane_letters(mask)}" if mask & _ALL_LANES else "no lane"


@on_operation("BufferStore", "TextureStore", "RawBufferStore", "RawBufferVectorStore")
def store(call: Call) -> Findings:
    handle = call.operand_name(1)
    resource = call.resource(handle)
    if resource and class_of(resource) is not ResourceClass.UAV:
        yield call.wrong_resource(NOT_UAV, handle, "a UAV")
    if call.name == "RawBufferVectorStore":
        if call["value0"].is_undef:
            yield call.missing(UNDEFINED_VALUE, "value0", f"it is stored to {call.title(handle)}")
    elif (mask := call["mask"].unsigned) is None:
        yield not_constant(call, "mask")
        return
    elif call.name == "BufferStore":
        yield from _mask_faults(call, mask, resource.kind in TYPED_BUFFERS if resource else None)
    else:
        yield from _mask_faults(call, mask, call.name == "TextureStore")
    if call.name != "TextureStore":
        yield from addressing(call, handle)
    elif resource and resource.kind not in TEXEL_GRIDS:
        yield call.wrong_resource(TEXTURE_KIND, handle, "a 1D, 2D or 3D texture")


def _mask_faults(call: Call, mask: int, is_typed: bool | None) -> Findings:
    """`is_typed` is None where the resource is unknown."""
    defined = sum(1 << lane for lane in range(4) if not call[f"value{lane}"].is_undef)
    if mask == defined and mask in ((_ALL_LANES,) if is_typed else _CONTIGUOUS):
        return
    title, fixes = call.title(call.operand_name(1)), _repairs(call, mask, defined, is_typed)
    writes = f"The mask {mask} writes {_swizzle(mask)} of {title}"
    if is_typed and mask != _ALL_LANES:
        yield call.fault(PARTIAL_TYPED, "mask", f"{writes}, but a typed store must write .xyzw.", *fixes)
    if mask not in _CONTIGUOUS:
        yield call.fault(
            MASK_GAP, "mask", f"{writes}; it must be 1, 3, 7 or 15 (.x, .xy, .xyz or .xyzw).", *fixes
        )
    if undefined := _lanes(mask & ~defined):
        names = listed(f"{lane_name(lane)} (value{lane})" for lane in undefined)
        message = f"{writes}, but {names} {'is' if len(undefined) == 1 else 'are'} undefined."
        yield call.fault(UNDEFINED_VALUE, f"value{undefined[0]}", message, *fixes)
    elif mask > _ALL_LANES:
        yield call.fault(
            UNDEFINED_VALUE, "mask", f"The mask {mask} writes lanes of {title} beyond .w.", *fixes
        )
    elif mask != defined:
        yield call.fault(
            UNWRITTEN_VALUE, "mask", f"{writes}, but the store has values for {_swizzle(defined)}.", *fixes
        )


def _repairs(call: Call, mask: int, defined: int, is_typed: bool | None) -> list[Fix]:
    """Each leaves a store that breaks none of the four rules."""
    if is_typed:
        wanted = [_ALL_LANES]
    else:
        allowed = (_ALL_LANES,) if is_typed is None else _CONTIGUOUS
        wanted = [each for each in dict.fromkeys((defined, mask)) if each in allowed]
    return [_repair(call, mask, defined, each) for each in wanted]


def _repair(call: Call, mask: int, defined: int, wanted: int) -> Fix:
    values = {f"value{lane}": call.zero("value0") for lane in _lanes(wanted & ~defined)}
    steps = [f"fill {_swizzle(wanted & ~defined)} with zero"] if values else []
    if surplus := defined & ~wanted:
        values |= {f"value{lane}": "undef" for lane in _lanes(surplus)}
        steps.append(f"put undef in {_swizzle(surplus)}")
    if wanted != mask:
        values["mask"] = str(wanted)
        steps.append(f"set the mask to {wanted} ({_swizzle(wanted)})")
    return call.fix(listed(steps).capitalize(), values)
