"""The words of HLSL's syntax for root signatures, which the parser and the printer share."""

from typing import Literal, NamedTuple

from shaderlens.binary.root_signature.model import APPEND, Constants, Descriptor, Range, StaticSampler, Table
from shaderlens.model.enums import ResourceClass, Stage
from shaderlens.model.resources import UNBOUNDED


class Option(NamedTuple):
    keyword: str
    field: str
    kind: Literal["number", "float", "choice", "flags"] = "number"
    words: dict[int, str] = {}  # noqa: RUF012 (never changed)


def _numbered(prefix: str, names: str, first: int = 0) -> dict[int, str]:
    return {number: prefix + name for number, name in enumerate(names.split(), first)}


CLASS_WORDS = dict(zip(ResourceClass, ("SRV", "UAV", "CBV", "Sampler"), strict=True))
REGISTER_LETTERS = dict(zip(ResourceClass, "tubs", strict=True))
VISIBLE_STAGES = (
    Stage.VERTEX,
    Stage.HULL,
    Stage.DOMAIN,
    Stage.GEOMETRY,
    Stage.PIXEL,
    Stage.AMPLIFICATION,
    Stage.MESH,
)
"""Visibility counts these from 1; 0 is every stage."""
VISIBILITIES = _numbered("SHADER_VISIBILITY_", " ".join(("all", *VISIBLE_STAGES)).upper())
DENY_FLAGS = dict(zip(VISIBLE_STAGES, (0x2, 0x4, 0x8, 0x10, 0x20, 0x100, 0x200), strict=True))
RESOURCE_HEAP, SAMPLER_HEAP = 0x400, 0x800
ROOT_FLAGS = {
    0x1: "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT",
    **{flag: f"DENY_{stage.upper()}_SHADER_ROOT_ACCESS" for stage, flag in DENY_FLAGS.items()},
    0x40: "ALLOW_STREAM_OUTPUT",
    0x80: "LOCAL_ROOT_SIGNATURE",
    RESOURCE_HEAP: "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED",
    SAMPLER_HEAP: "SAMPLER_HEAP_DIRECTLY_INDEXED",
}
DESCRIPTORS_VOLATILE, DATA_STATIC = 0x1, 0x8
DATA_FLAGS = {0x2: "DATA_VOLATILE", 0x4: "DATA_STATIC_WHILE_SET_AT_EXECUTE", DATA_STATIC: "DATA_STATIC"}
_RANGE_FLAGS = {
    DESCRIPTORS_VOLATILE: "DESCRIPTORS_VOLATILE",
    **DATA_FLAGS,
    0x10000: "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS",
}
_BASIC_FILTERS = {
    0x00: "MIN_MAG_MIP_POINT", 0x01: "MIN_MAG_POINT_MIP_LINEAR", 0x04: "MIN_POINT_MAG_LINEAR_MIP_POINT",
    0x05: "MIN_POINT_MAG_MIP_LINEAR", 0x10: "MIN_LINEAR_MAG_MIP_POINT",
    0x11: "MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x14: "MIN_MAG_LINEAR_MIP_POINT", 0x15: "MIN_MAG_MIP_LINEAR",
    0x54: "MIN_MAG_ANISOTROPIC_MIP_POINT", 0x55: "ANISOTROPIC",
}  # fmt: skip
COMPARING = 1
"""Of a filter's reduction, which is its bits from 7 on."""
_FILTERS = {
    reduction << 7 | number: f"FILTER_{word}{name}"
    for reduction, word in enumerate(("", "COMPARISON_", "MINIMUM_", "MAXIMUM_"))
    for number, name in _BASIC_FILTERS.items()
}
_ADDRESSING = _numbered("TEXTURE_ADDRESS_", "WRAP MIRROR CLAMP BORDER MIRROR_ONCE", 1)
_COMPARISONS = _numbered(
    "COMPARISON_", "NONE NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS"
)
_BORDERS = _numbered(
    "STATIC_BORDER_COLOR_", "TRANSPARENT_BLACK OPAQUE_BLACK OPAQUE_WHITE OPAQUE_BLACK_UINT OPAQUE_WHITE_UINT"
)

ROOT_FLAGS_OPTION = Option("RootFlags", "flags", "flags", ROOT_FLAGS)
_SPACE, _VISIBILITY = Option("space", "space"), Option("visibility", "visibility", "choice", VISIBILITIES)
OPTIONS: dict[type, tuple[Option, ...]] = {
    Table: (_VISIBILITY,),
    Range: (
        Option("numDescriptors", "size", "number", {UNBOUNDED: "unbounded"}),
        _SPACE,
        Option("offset", "offset", "number", {APPEND: "DESCRIPTOR_RANGE_OFFSET_APPEND"}),
        Option("flags", "flags", "flags", _RANGE_FLAGS),
    ),
    Constants: (Option("num32BitConstants", "dwords"), _SPACE, _VISIBILITY),
    Descriptor: (_SPACE, _VISIBILITY, Option("flags", "flags", "flags", DATA_FLAGS)),
    StaticSampler: (
        Option("filter", "filter", "choice", _FILTERS),
        *(Option(f"address{axis.upper()}", f"address_{axis}", "choice", _ADDRESSING) for axis in "uvw"),
        Option("mipLODBias", "mip_bias", "float"),
        Option("maxAnisotropy", "max_anisotropy"),
        Option("comparisonFunc", "comparison", "choice", _COMPARISONS),
        Option("borderColor", "border", "choice", _BORDERS),
        Option("minLOD", "min_lod", "float"),
        Option("maxLOD", "max_lod", "float"),
        _SPACE,
        _VISIBILITY,
        Option("flags", "flags", "flags", {1: "UINT_BORDER_COLOR", 2: "NON_NORMALIZED_COORDINATES"}),
    ),
}
