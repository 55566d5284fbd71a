"""Operations that read inputs, write outputs and emit vertices, against the entry point's signatures."""

from shaderlens.base.wording import lane_name, listed, plural
from shaderlens.model.entries import Element
from shaderlens.model.enums import SemanticKind, Stage
from shaderlens.model.semantics import FLAT, INPUTS, INTERPOLATED, OUTPUTS, PATCH
from shaderlens.rules.validator.dispatch import on_each_call
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.operands import (
    NO_SUCH_ENTRY,
    OUT_OF_RANGE,
    WRONG_FUNCTION,
    not_constant,
    out_of_range,
)
from shaderlens.rules.validator.sites import Call, Findings, a_shader

_EVALUATE = "%u = call float @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 0)\n"


def _input(name: str = "TEXCOORD", kind: str = "0", mode: object = 2, columns: int = 1) -> str:
    return example_signature("", 0, example_fields(name, kind, mode=mode, columns=columns))


OUTSIDE_ENTRY = validator_rule(
    "InstrSignatureOperationNotInEntry",
    "input output signature must be in entryPoints",
    "Only entry points and patch constant functions have signatures, and so inputs and outputs.",
    """define void @«helper|main»() {
      %u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
      ret void
    }""",
)
VERTEX_UNUSED = validator_rule(
    "SmOperand",
    "Operand must be defined in target shader model",
    "Vertex and pixel shaders have one vertex, so the last operand of `LoadInput` must be `undef`.",
    "%u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 «0|undef»)",
)
NOT_INTERPOLATED = validator_rule(
    "InstrEvalInterpolationMode",
    r"used with eval_\* instruction must be linear",
    "Only an interpolated input can be evaluated at another position. Mode 1 is `nointerpolation`.",
    _EVALUATE + _input(mode="«1|2»"),
)
EVALUATED_POSITION = validator_rule(
    "InstrCannotPullPosition",
    "does not support pull-model evaluation of position",
    "`SV_Position` cannot be evaluated at another position. Pass a copy under another semantic.",
    _EVALUATE + _input("«SV_Position|POSITION»", "«3|0»", 4, 4),
)
NOT_FLAT = validator_rule(
    "InstrAttributeAtVertexNoInterpolation",
    "must have nointerpolation mode",
    "`GetAttributeAtVertex` takes only an input that is `nointerpolation`, which is mode 1.",
    "%u = call float @dx.op.attributeAtVertex.f32(i32 137, i32 0, i32 0, i8 0, i8 0)\n"
    + _input(mode="«2|1»"),
)
BEYOND_DOMAIN = validator_rule(
    "SmDomainLocationIdxOOB",
    "DomainLocation component index out of bounds",
    "A location in a quad has two components; the validator allows three for the other domains.",
    """; ds_6_0
    %w = call float @dx.op.domainLocation.f32(i32 105, i8 «2|1»)
    !0 = !{i32 2, !{i32 3, i32 4}} ; A quad with four control points.""",
)

_EVALUATIONS = ("EvalCentroid", "EvalSampleIndex", "EvalSnapped")
_STREAM_OPERATIONS = ("EmitStream", "CutStream", "EmitThenCutStream")
_SIGNATURES = {
    **dict.fromkeys(("LoadInput", "AttributeAtVertex", *_EVALUATIONS), INPUTS),
    **dict.fromkeys(("StoreOutput", "StoreVertexOutput", "LoadOutputControlPoint"), OUTPUTS),
    "StorePatchConstant": PATCH,
    "StorePrimitiveOutput": PATCH,
}
_DOMAIN_COMPONENTS = {1: 3, 2: 3, 3: 2}


@on_each_call(*_SIGNATURES, *_STREAM_OPERATIONS, "DomainLocation", "OutputControlPointID")
@on_each_call("Coverage", "InnerCoverage", "ViewID")
def enclosing_function(call: Call) -> Findings:
    target = call.target
    if not target.entries:
        if call.facts.is_complete:
            yield call.fault(
                OUTSIDE_ENTRY, None, f"{call.name} needs a signature, but this function is no entry point."
            )
    elif call.name == "OutputControlPointID":
        if target.is_patch_function or target.entries[0].stage is not Stage.HULL:
            yield call.fault(
                WRONG_FUNCTION, None, f"{call.name} belongs in the main function of a hull shader."
            )
    elif call.name in ("StorePatchConstant", "LoadOutputControlPoint") and not target.is_patch_function:
        yield call.fault(WRONG_FUNCTION, None, f"{call.name} belongs in the patch constant function.")


@on_each_call(*_SIGNATURES)
def element_access(call: Call) -> Findings:
    identifier, row, column = (call.operand_name(index) for index in (1, 2, 3))
    yield from (not_constant(call, name) for name in (identifier, column) if call[name].integer is None)
    for entry in call.target.entries if call[identifier].integer is not None else ():
        signature = entry.signatures[_SIGNATURES[call.name]]
        element = signature.accessed_by(call.form)
        if element is None:
            declared = plural(len(signature.elements), signature.noun)
            message = (
                f"{identifier} is {call.written(identifier)}, but the shader has {declared}, counted from 0."
            )
            yield call.fault(NO_SUCH_ENTRY, identifier, message)
            continue
        if (call[row].unsigned or 0) >= element.rows and call[row].integer is not None:
            yield out_of_range(call, row, element.semantic(), element.rows, "row")
        # The validator lets the first column beyond the element pass.
        if (call[column].unsigned or 0) > element.columns:
            yield out_of_range(call, column, element.semantic(), element.columns, "column")
        yield from _interpolation(call, identifier, element)


def _interpolation(call: Call, operand: str, element: Element) -> Findings:
    if call.name == "AttributeAtVertex" and element.interpolation != FLAT:
        yield call.fault(NOT_FLAT, operand, f"{call.name} needs {element.semantic()} to be nointerpolation.")
    if call.name in _EVALUATIONS and element.interpolation not in INTERPOLATED:
        yield call.fault(
            NOT_INTERPOLATED, operand, f"{call.name} needs {element.semantic()} to be interpolated."
        )
    if call.name in _EVALUATIONS and element.kind is SemanticKind.Position:
        yield call.fault(EVALUATED_POSITION, operand, f"{call.name} cannot evaluate {element.semantic()}.")


@on_each_call("LoadInput")
def input_vertex(call: Call) -> Findings:
    operand = "gsVertexAxis"
    if not call.target.entries or call[operand].is_undef:
        return
    entry = call.target.entries[0]
    stage, vertex, count = entry.stage, call[operand].unsigned, entry.input_vertices
    if stage in (Stage.VERTEX, Stage.PIXEL):
        yield call.unused(VERTEX_UNUSED, operand, f"{a_shader(stage)} has no vertices to choose from")
    elif vertex is not None and stage not in (Stage.GEOMETRY, Stage.HULL, Stage.DOMAIN):
        yield call.fault(
            WRONG_FUNCTION, None, f"{a_shader(stage).capitalize()} has no vertices to load inputs from."
        )
    elif vertex is not None and vertex >= count:
        yield out_of_range(call, operand, "the input primitive", count, "point")


@on_each_call("DomainLocation")
def domain_component(call: Call) -> Findings:
    component = call["component"].unsigned
    if component is None:
        yield not_constant(call, "component")
    elif (entry := call.target.own_entry) and component >= _DOMAIN_COMPONENTS.get(entry.number("domain"), 0):
        yield call.fault(
            BEYOND_DOMAIN, "component", f"A location in this domain has no {lane_name(component)}."
        )


@on_each_call(*_STREAM_OPERATIONS)
def emitted_stream(call: Call) -> Findings:
    stream, entry = call["streamId"].unsigned, call.target.own_entry
    declared = entry.streams if entry else []
    if entry and entry.stage is not Stage.GEOMETRY:
        yield call.fault(WRONG_FUNCTION, None, f"{call.name} is for geometry shaders.")
    elif stream is None:
        yield not_constant(call, "streamId")
    elif entry and stream not in declared:
        known = f"declares only stream {listed(map(str, declared))}" if declared else "declares no stream"
        yield call.fault(
            OUT_OF_RANGE, "streamId", f"streamId is {call.written('streamId')}, but the shader {known}."
        )
