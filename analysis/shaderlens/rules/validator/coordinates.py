"""Coordinates and offsets: the slots that a resource has must be filled, and the others `undef`."""

from shaderlens.base.wording import lane_name, plural
from shaderlens.model.enums import ResourceKind
from shaderlens.rules.validator.examples import example_sample, validator_rule
from shaderlens.rules.validator.handles import CUBES
from shaderlens.rules.validator.sites import Call, Findings

COORDINATE_MISSING = validator_rule(
    "InstrResourceCoordinateMiss",
    "coord uninitialized",
    "A coordinate that the texture needs is `undef`. An array's slice counts as its last coordinate.",
    example_sample(y="«undef|0.5»"),
)
COORDINATE_UNUSED = validator_rule(
    "InstrResourceCoordinateTooMany",
    "out of bound coord must be undef",
    "The slots of coordinates that the texture does not have must be `undef`. Zero will not do.",
    example_sample(z="«0.0|undef»"),
)
OFFSET_MISSING = validator_rule(
    "InstrResourceOffsetMiss",
    "offset uninitialized",
    "When the first texel offset is given, the texture's other dimensions need one too.",
    example_sample(offset="«undef|0», i32 undef"),
)
OFFSET_UNUSED = validator_rule(
    "InstrResourceOffsetTooMany",
    "out of bound offset must be undef",
    "The slots of offsets that the texture does not have must be `undef`. A cube takes none.",
    example_sample(offset="0, i32 «0|undef»"),
)
OFFSET_RANGE = validator_rule(
    "InstrTextureOffset",
    "offset texture instructions must take offset",
    "Before shader model 6.7, a texel offset must be a constant from -8 to 7. Gathers are exempt.",
    example_sample(offset="«8|7», i32 undef"),
)

_DIMENSIONS = {
    ResourceKind.Texture1D: 1,
    ResourceKind.Texture1DArray: 1,
    ResourceKind.Texture2D: 2,
    ResourceKind.Texture2DArray: 2,
    ResourceKind.Texture2DMS: 2,
    ResourceKind.Texture2DMSArray: 2,
    ResourceKind.Texture3D: 3,
    ResourceKind.TextureCube: 3,
    ResourceKind.TextureCubeArray: 3,
    ResourceKind.TypedBuffer: 1,
    ResourceKind.RawBuffer: 1,
    ResourceKind.StructuredBuffer: 2,
    ResourceKind.TBuffer: 1,
    ResourceKind.FeedbackTexture2D: 2,
    ResourceKind.FeedbackTexture2DArray: 2,
}


def coordinates(call: Call, handle: str, kind: ResourceKind) -> Findings:
    has_slice = kind.name.endswith("Array") and call.name != "CalculateLOD"
    count = _DIMENSIONS.get(kind, 0) + has_slice
    for lane, name in enumerate(call.numbered("coord")):
        if lane < count and call[name].is_undef:
            yield call.missing(
                COORDINATE_MISSING, name, f"{call.title(handle)} needs the coordinate {lane_name(lane)}"
            )
        elif lane >= count and not call[name].is_undef:
            reason = (
                f"{call.title(handle)} takes {plural(count, 'coordinate')}, so there is no {lane_name(lane)}"
            )
            yield call.unused(COORDINATE_UNUSED, name, reason)


def offsets(call: Call, kind: ResourceKind) -> Findings:
    count = 0 if kind in CUBES else _DIMENSIONS[kind]
    has_offset = not call["offset0"].is_undef
    for lane, name in enumerate(call.numbered("offset")):
        offset = call[name]
        # The validator never asks whether the first slot is unused, not even of a cube.
        if lane >= max(count, 1):
            if not offset.is_undef:
                yield call.unused(
                    OFFSET_UNUSED, name, f"{call.title('srv')} takes no offset in {lane_name(lane)}"
                )
        elif has_offset and offset.is_undef:
            yield call.missing(
                OFFSET_MISSING, name, f"an offset into {call.title('srv')} needs {lane_name(lane)} too"
            )
        elif has_offset and call.facts.is_before((6, 7)) and not _is_small(offset.unsigned):
            given = f"{name} ({lane_name(lane)}) into {call.title('srv')} is {call.written(name)}"
            yield call.fault(
                OFFSET_RANGE, name, f"{given}; before shader model 6.7 it must be a constant from -8 to 7."
            )


def _is_small(bits: int | None) -> bool:
    return bits is not None and (bits + 8) % (1 << 32) < 16
