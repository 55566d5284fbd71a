"""Operations that read inputs, write outputs and emit vertices, against the entry point's signatures."""

from shaderlens.base.wording import lane_name, listed, plural
from shaderlens.model.entries import Element, EntryPoint
from shaderlens.model.enums import SemanticKind, Stage
from shaderlens.rules.checks.dxil.operations.opcodes import WRONG_FUNCTION
from shaderlens.rules.checks.dxil.operations.operands import (
    NO_SUCH_ENTRY,
    OUT_OF_RANGE,
    not_constant,
    out_of_range,
)
from shaderlens.rules.validator.dispatch import on_each_call
from shaderlens.rules.validator.examples import example_element, validator_rule
from shaderlens.rules.validator.sites import Call, Findings, a_shader

_EVALUATE = "%u = call float @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 0)\n"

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
    _EVALUATE + example_element(0, "TEXCOORD", 0, interpolation="«1|2»"),
)
EVALUATED_POSITION = validator_rule(
    "InstrCannotPullPosition",
    "does not support pull-model evaluation of position",
    "`SV_Position` cannot be evaluated at another position. Pass a copy under another semantic.",
    _EVALUATE + example_element(0, "«SV_Position|POSITION»", "«3|0»", interpolation=4, columns=4),
)
INTERPOLATED = validator_rule(
    "InstrAttributeAtVertexNoInterpolation",
    "must have nointerpolation mode",
    "`GetAttributeAtVertex` takes only an input that is `nointerpolation`, which is mode 1.",
    "%u = call float @dx.op.attributeAtVertex.f32(i32 137, i32 0, i32 0, i8 0, i8 0)\n"
    + example_element(0, "TEXCOORD", 0, interpolation="«2|1»"),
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
    **dict.fromkeys(("LoadInput", "AttributeAtVertex", *_EVALUATIONS), "input"),
    **dict.fromkeys(("StoreOutput", "StoreVertexOutput", "LoadOutputControlPoint"), "output"),
    "StorePatchConstant": "patch constant",
    "StorePrimitiveOutput": "primitive output",
}
_NO_INTERPOLATION, _LINEAR_MODES = 1, range(2, 8)
_DOMAIN_COMPONENTS = {1: 3, 2: 3, 3: 2}


def _signature(call: Call, point: EntryPoint) -> tuple[Element, ...]:
    return {"input": point.inputs, "output": point.outputs}.get(_SIGNATURES[call.name], point.patch_constants)


def accessed_element(call: Call, point: EntryPoint) -> Element | None:
    position, signature = call.form.operands[1].unsigned, _signature(call, point)
    return signature[position] if position is not None and position < len(signature) else None


@on_each_call(*_SIGNATURES, *_STREAM_OPERATIONS, "DomainLocation", "OutputControlPointID")
@on_each_call("Coverage", "InnerCoverage", "ViewID")
def enclosing_function(call: Call) -> Findings:
    target = call.target
    if not target.entries:
        if call.facts.is_complete:
            yield call.fault(
                OUTSIDE_ENTRY, None, f"{call.name} needs a signature, but this function is no entry point."
            )
    elif target.is_patch_function:
        if call.name == "OutputControlPointID":
            yield call.fault(WRONG_FUNCTION, None, f"A patch constant function has no {call.name}.")
    elif call.name == "StorePatchConstant" or (
        call.name == "LoadOutputControlPoint" and not call.facts.is_library
    ):
        yield call.fault(WRONG_FUNCTION, None, f"{call.name} belongs in the patch constant function.")


@on_each_call(*_SIGNATURES)
def element_access(call: Call) -> Findings:
    identifier, row, column = (call.operand_name(index) for index in (1, 2, 3))
    yield from (not_constant(call, name) for name in (identifier, column) if call[name].integer is None)
    for entry in call.target.entries if call[identifier].integer is not None else ():
        element = accessed_element(call, entry.point)
        if element is None:
            declared = plural(len(_signature(call, entry.point)), _SIGNATURES[call.name])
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
    if call.name == "AttributeAtVertex" and element.interpolation != _NO_INTERPOLATION:
        yield call.fault(
            INTERPOLATED, operand, f"{call.name} needs {element.semantic()} to be nointerpolation."
        )
    if call.name in _EVALUATIONS and element.interpolation not in _LINEAR_MODES:
        yield call.fault(
            NOT_INTERPOLATED, operand, f"{call.name} needs {element.semantic()} to be interpolated."
        )
    if call.name in _EVALUATIONS and element.kind is SemanticKind.Position:
        yield call.fault(EVALUATED_POSITION, operand, f"{call.name} cannot evaluate {element.semantic()}.")


@on_each_call("LoadInput")
def input_vertex(call: Call) -> Findings:
    stage, operand = call.target.stage, "gsVertexAxis"
    if not call.target.entries or call[operand].is_undef:
        return
    vertex, count = call[operand].unsigned, call.target.entries[0].input_vertices
    if stage in (Stage.VERTEX, Stage.PIXEL):
        yield call.unused(VERTEX_UNUSED, operand, f"{a_shader(stage)} has no vertices to choose from")
    elif vertex is not None and vertex >= count:
        yield out_of_range(call, operand, "the input primitive", count, "point")


@on_each_call("DomainLocation")
def domain_component(call: Call) -> Findings:
    component = call["component"].unsigned
    if component is None:
        yield not_constant(call, "component")
    elif (entry := call.target.own_entry) and component >= _DOMAIN_COMPONENTS.get(entry.domain, 0):
        yield call.fault(
            BEYOND_DOMAIN, "component", f"A location in this domain has no {lane_name(component)}."
        )


@on_each_call(*_STREAM_OPERATIONS)
def emitted_stream(call: Call) -> Findings:
    stream, entry = call["streamId"].unsigned, call.target.own_entry
    declared = [each for each in range(4) if entry and entry.streams >> each & 1]
    if stream is None:
        yield not_constant(call, "streamId")
    elif entry and stream not in declared:
        known = f"declares only stream {listed(map(str, declared))}" if declared else "declares no stream"
        yield call.fault(
            OUT_OF_RANGE, "streamId", f"streamId is {call.written('streamId')}, but the shader {known}."
        )
