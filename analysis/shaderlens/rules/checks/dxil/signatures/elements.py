"""One element of a signature by itself: its name, type, interpolation and place."""

from collections.abc import Iterator
from itertools import chain

from shaderlens.base.wording import plural
from shaderlens.model.entries import Element
from shaderlens.model.enums import RAY_STAGES, ComponentType, SemanticKind, Stage
from shaderlens.model.semantics import (
    FLAT,
    INTERPOLATED,
    OUTPUTS,
    PATCH,
    STREAMS,
    UNSET,
    Role,
    Signature,
    is_placed,
)
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_entry
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.fields import WORD, Part
from shaderlens.rules.validator.sites import EntrySite, Findings, a_shader


def _input(*elements: str) -> str:
    return example_signature("ps_6_5", 0, *elements)


def _target(**fields: str) -> str:
    return example_signature("ps_6_5", 1, example_fields("SV_Target", 16, mode=0, **fields))


def _barycentrics(mode: str = "2", columns: str = "3") -> str:
    return _input(example_fields("SV_Barycentrics", 28, mode=mode, columns=columns, row=-1, column=-1))


def _streamed(stream: str, topology: str) -> str:
    element = example_fields(extra=f"!{{i32 0, i32 {stream}}}")
    state = f"!0 = !{{i32 1, !{{i32 1, i32 3, i32 3, i32 {topology}, i32 1}}}}"
    return f"{example_signature('gs_6_0', 1, element)}\n{state}"


NAME_LENGTH = validator_rule(
    "MetaSemanticLen",
    "Semantic length must be at least 1",
    "A semantic has 1 to 64 bytes.",
    _input(example_fields("«|COLOR»")),
)
UNKNOWN_TYPE = validator_rule(
    "MetaSignatureCompType",
    "specifies unrecognized or invalid component type",
    "An element holds booleans, or integers or floats of 16, 32 or 64 bits. Type 9 is `float`.",
    _input(example_fields(of="«0|9»")),
)
UNKNOWN_MODE = validator_rule(
    "MetaInterpModeValid",
    "Invalid interpolation mode for",
    "The interpolation modes are 0 (none), 1 (`nointerpolation`) and 2 to 7 (`linear` and its variants).",
    _input(example_fields(mode="«8|2»")),
)
INTERPOLATED_INTEGER = validator_rule(
    "MetaIntegerInterpMode",
    "invalid interpolation mode for integer component type",
    "Integers and booleans cannot be interpolated. They are `nointerpolation`, which is mode 1.",
    _input(example_fields("INDEX", of=5, mode="«2|1»")),
)
NEEDLESS_MODE = validator_rule(
    "SmNoInterpMode",
    "Interpolation mode for '.*' is set but should be undefined",
    "A vertex shader's inputs, a pixel shader's outputs and patch constants have the interpolation mode 0.",
    example_signature("vs_6_0", 0, example_fields(mode="«2|0»")),
)
INTERPOLATED_PRIMITIVE = validator_rule(
    "SmConstantInterpMode",
    "Interpolation mode for '.*' should be constant",
    "What a mesh shader writes for a primitive is `nointerpolation`, which is mode 1.",
    example_signature("ms_6_5", 2, example_fields(mode="«2|1»")),
)
FOREIGN_SEMANTIC = validator_rule(
    "SmSemantic",
    "Semantic '.*' is invalid as",
    """This side of the stage has no such system value, or reads it with an operation instead. A pixel
    shader's outputs are all system values.""",
    _input(example_fields("«SV_VertexID|INDEX»", "«1|0»", of=5, mode=1)),
)
UNLISTED_KIND = validator_rule(
    "MetaSemaKindValid",
    "Semantic kind for '.*' is invalid",
    "Thread IDs, `SV_ViewID` and the start locations are read with operations, and stand in no signature.",
    _input(example_fields("«SV_ViewID|VIEW»", "«27|0»", of=5, mode=1)),
)
UNPLACED = validator_rule(
    "MetaSemanticShouldBeAllocated",
    "should have a valid packing location",
    "The element needs a register: its start row and start column may not be -1.",
    _input(example_fields(row="«-1|0»", column="«-1|0»")),
)
PLACED = validator_rule(
    "MetaSemanticShouldNotBeAllocated",
    "should have a packing location of -1",
    """Depth, coverage, `SV_SampleIndex` and their like take no register, so their start row and column are
    -1.""",
    _input(example_fields("SV_SampleIndex", 12, of=5, mode=1, row="«0|-1»", column="«0|-1»")),
)
WRONG_TYPE = validator_rule(
    "MetaSemanticCompType",
    r"SV_\w+ must be (float|uint|bool)",
    """Each system value has its type: `SV_Position` is a `float4`, a depth one `float`, an ID or index one
    `uint`.""",
    _input(example_fields("SV_Position", 3, mode=4, columns="«3|4»")),
)
FLAT_BARYCENTRICS = validator_rule(
    "MetaBarycentricsInterpolation",
    "SV_Barycentrics cannot be used with 'nointerpolation'",
    "`SV_Barycentrics` is interpolated, with one of the modes 2 to 7.",
    _barycentrics(mode="«1|2»"),
)
BARYCENTRICS_SIZE = validator_rule(
    "MetaBarycentricsFloat3",
    "only 'float3' type is allowed for SV_Barycentrics",
    "`SV_Barycentrics` has a column for each of three vertices.",
    _barycentrics(columns="«2|3»"),
)
HIGH_INDEX = validator_rule(
    "MetaSemanticIndexMax",
    "semantic index exceeds maximum",
    """`SV_Target` counts to 7 and `SV_Barycentrics` to 1. Other system values, the distances aside, have the
    index 0.""",
    _target(indices="i32 «8|7»", row="«8|7»"),
)
SEVERAL_ROWS = validator_rule(
    "MetaSystemValueRows",
    "rows for system value semantic .* must be 1",
    "Of the system values, only clip and cull distances and tessellation factors are arrays.",
    _input(example_fields("SV_Position", 3, mode=4, rows="«2|1»", columns=4)),
)
TARGET_ROW = validator_rule(
    "SmPSTargetIndexMatchesRow",
    "SV_Target semantic index must match packed row",
    "`SV_Target1` is in row 1.",
    _target(indices="i32 1", row="«0|1»"),
)
TARGET_COLUMN = validator_rule(
    "SmPSTargetCol0",
    "SV_Target packed location must start at column 0",
    "A render target has its register to itself, and starts at `.x`.",
    _target(column="«1|0»"),
)
TARGET_ARRAY = validator_rule(
    "SmNoPSOutputIdx",
    "Pixel shader output registers are not indexable",
    "Each render target is an element of its own, with one row.",
    _target(indices="i32 0«, i32 1|»", rows="«2|1»"),
)
NO_SUCH_STREAM = validator_rule(
    "SmStreamIndexRange",
    r"Stream index \(\d+\) must between",
    "A geometry shader's outputs are in the streams 0 to 3, and every other element in stream 0.",
    _streamed("«4|1»", "1"),
)
STREAMED_STRIPS = validator_rule(
    "SmMultiStreamMustBePoint",
    "Multiple GS output streams are used but",
    "A geometry shader with several streams emits points (topology 1) to all of them.",
    _streamed("1", "«5|1»"),
)

_Faults = Iterator[tuple[Rule, Part, str]]
_LONGEST_NAME, _TARGETS = 64, 8
_POINT_LIST = 1
_TYPES = {of for of in ComponentType if ComponentType.I1 <= of <= ComponentType.UNormF64}
_INTEGERS = {of for of in _TYPES if of <= ComponentType.U64}
_WIDE = {of for of in ComponentType if of.name.endswith("64")}
_FLOATS = _TYPES - _INTEGERS - _WIDE
_INDEX = ({ComponentType.U32, ComponentType.U16}, 1, "one uint")
_SHAPES: dict[SemanticKind, tuple[set[ComponentType], int | None, str]] = {
    SemanticKind[kind]: shape
    for kinds, shape in (
        ("Depth DepthLessEqual DepthGreaterEqual", (_FLOATS, 1, "one float")),
        ("Position", (_FLOATS, 4, "a float4")),
        ("ClipDistance CullDistance TessFactor InsideTessFactor Barycentrics", (_FLOATS, None, "of float")),
        ("Target", (set(ComponentType) - _WIDE, None, "of a type with at most 32 bits")),
        ("Coverage InnerCoverage", ({ComponentType.U32}, 1, "one uint")),
        ("IsFrontFace", ({ComponentType.U32, ComponentType.I32}, 1, "one uint")),
        ("CullPrimitive", ({ComponentType.I1}, 1, "one bool")),
        ("RenderTargetArrayIndex ViewPortArrayIndex VertexID PrimitiveID InstanceID", _INDEX),
        ("SampleIndex StencilRef ShadingRate", _INDEX),
    )
    for kind in kinds.split()
}
"""The component types, the number of columns if it is fixed, and both in words."""
_SHAPELESS = (SemanticKind.Arbitrary, SemanticKind.Invalid, SemanticKind.DomainLocation)


@on_entry
def each_element(site: EntrySite) -> Findings:
    for signature in site.entry.signatures if site.entry.stage not in RAY_STAGES else ():
        for element in signature.elements:
            faults = chain(
                _type_faults(element),
                _mode_faults(element, signature, site.entry.stage),
                _place_faults(element, signature, site.entry.stage),
                _index_faults(element, signature.role(element)),
                _stream_faults(element, signature, site),
            )
            yield from (site.at_element(rule, element, part, fault) for rule, part, fault in faults)


def _type_faults(element: Element) -> _Faults:
    length, of = len(element.name.encode()), element.component_type
    if not 1 <= length <= _LONGEST_NAME:
        yield NAME_LENGTH, Part.NAME, f"needs a semantic of 1 to {_LONGEST_NAME} bytes, not {length}"
    if of not in _TYPES:
        yield UNKNOWN_TYPE, Part.TYPE, "needs a component type from 1 (bool) to 16; 9 is float"
    if element.kind in _SHAPES:
        allowed, columns, words = _SHAPES[element.kind]
        if of not in allowed or columns not in (None, element.columns):
            part = Part.COLUMNS if of in allowed else Part.TYPE
            yield (
                WRONG_TYPE,
                part,
                f"must be {words}, not {plural(element.columns, 'column')} of {of.hlsl_name}",
            )
    elif element.kind not in _SHAPELESS:
        yield UNLISTED_KIND, Part.KIND, "is read with an operation. Remove the element"
    if element.kind is SemanticKind.Barycentrics and element.columns != 3:
        yield BARYCENTRICS_SIZE, Part.COLUMNS, f"must have 3 columns, not {element.columns}"


def _mode_faults(element: Element, signature: Signature, stage: Stage | None) -> _Faults:
    mode, part = element.interpolation, Part.INTERPOLATION
    if mode not in (UNSET, FLAT, *INTERPOLATED):
        yield UNKNOWN_MODE, part, f"has the interpolation mode {mode}; the modes are 0 to 7"
    if mode in INTERPOLATED and element.component_type in _INTEGERS:
        yield (
            INTERPOLATED_INTEGER,
            part,
            f"holds {element.component_type.hlsl_name}, so it cannot be interpolated",
        )
    if mode not in INTERPOLATED and element.kind is SemanticKind.Barycentrics:
        yield FLAT_BARYCENTRICS, part, f"needs an interpolation mode from 2 to 7, not {mode}"
    if signature.point == "ms.primitive":
        if mode != FLAT:
            yield INTERPOLATED_PRIMITIVE, part, "is a primitive output, so its interpolation mode must be 1"
    elif mode != UNSET and (signature.side == PATCH or signature.point in ("vs.in", "ps.out")):
        yield (
            NEEDLESS_MODE,
            part,
            f"must have the interpolation mode 0, as every {signature.noun} of {a_shader(stage)}",
        )


def _place_faults(element: Element, signature: Signature, stage: Stage | None) -> _Faults:
    role = signature.role(element)
    if role is Role.REFUSED:
        yield FOREIGN_SEMANTIC, Part.KIND, f"cannot be among the {signature.noun}s of {a_shader(stage)}"
    elif role is Role.UNPACKED and is_placed(element):
        yield PLACED, Part.ROW, "takes no register, so its start row and column must be -1"
    elif role is not Role.UNPACKED and not is_placed(element):
        part = Part.ROW if element.start_row == -1 else Part.COLUMN
        yield UNPLACED, part, "takes a register, so it needs a start row and a start column"
    if role is Role.TARGET and element.start_column:
        yield TARGET_COLUMN, Part.COLUMN, f"must start at column 0, not {element.start_column}"


def _index_faults(element: Element, role: Role) -> _Faults:
    indices, row = element.semantic_indices, element.start_row
    if role is Role.TARGET:
        if any(index != (row + offset) & WORD for offset, index in enumerate(indices)):
            yield TARGET_ROW, Part.ROW, f"must be in the row of its index, and starts in row {row}"
        if (row + element.rows) & WORD > _TARGETS:
            yield HIGH_INDEX, Part.ROW, f"reaches beyond SV_Target{_TARGETS - 1}, the last render target"
        if element.rows > 1:
            yield TARGET_ARRAY, Part.ROWS, f"has {element.rows} rows. Give each render target an element"
    elif role not in (Role.REFUSED, Role.USER, Role.DISTANCE):
        highest = int(element.kind is SemanticKind.Barycentrics)
        if indices[0] > highest:
            yield (
                HIGH_INDEX,
                Part.INDICES,
                f"has the semantic index {indices[0]}, and the highest is {highest}",
            )
        if element.rows > 1 and role is not Role.FACTOR:
            yield SEVERAL_ROWS, Part.ROWS, f"must have 1 row, not {element.rows}"


def _stream_faults(element: Element, signature: Signature, site: EntrySite) -> _Faults:
    """The validator goes by the module's stage here, so a library has no streams."""
    is_geometry = site.facts.shader.stage is Stage.GEOMETRY
    last = STREAMS[-1] if is_geometry and signature.exists and signature.side == OUTPUTS else 0
    if element.stream > last:
        yield NO_SUCH_STREAM, Part.EXTRA, f"is in stream {element.stream}, and the last here is {last}"
    if is_geometry and element.stream and site.entry.topology != _POINT_LIST:
        yield (
            STREAMED_STRIPS,
            Part.EXTRA,
            f"is in stream {element.stream}, so the output topology must be points (1)",
        )
