"""Lanes that are taken from a resource result which does not hold them."""

from collections.abc import Iterator
from functools import partial

from shaderlens.base.settings import Settings
from shaderlens.base.wording import lane_letters, lane_name, plural
from shaderlens.model.enums import Dialect
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_of
from shaderlens.model.resources import annotated_properties
from shaderlens.model.runs import Run
from shaderlens.model.shader import Shader
from shaderlens.model.views import DxilCall, ExtractValue
from shaderlens.passes.decode.bindings import Origin
from shaderlens.passes.decode.catalog import description_of
from shaderlens.passes.decode.glossary import Glossary, Naming, glossary_of
from shaderlens.passes.decode.origins import joined_name, origins
from shaderlens.passes.lanes.flow import load_mask
from shaderlens.passes.lanes.shapes import first_lanes, lane_types
from shaderlens.passes.lanes.taken import taken_lane, taken_lanes
from shaderlens.rules.rule import Finding, Fix, Note, Rule, Severity, checks
from shaderlens.syntax.edits import Edit
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Form, Instruction


def _with_resources(load: str, body: str) -> str:
    return f"""target triple = "dxil-ms-dx"
%dx.types.Handle = type {{ i8* }}
%dx.types.ResRet.f32 = type {{ float, float, float, float, i32 }}
%Points = type {{ <2 x float> }}
define void @main() {{
%points = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
%bytes = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
{body}
ret void
}}
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.f32 @dx.op.{load}
!dx.version = !{{!0}}
!dx.valver = !{{!0}}
!dx.shaderModel = !{{!1}}
!dx.resources = !{{!3}}
!dx.entryPoints = !{{!2}}
!0 = !{{i32 1, i32 2}}
!1 = !{{!"ps", i32 6, i32 2}}
!2 = !{{void ()* @main, !"main", null, !3, !{{i32 0, i64 16}}}}
!3 = !{{!{{!4, !5}}, null, null, null}}
!4 = !{{i32 0, %Points* undef, !"Points", i32 0, i32 0, i32 1, i32 10, i32 0, !{{i32 0, i32 9}}}}
!5 = !{{i32 1, %Points* undef, !"Bytes", i32 0, i32 1, i32 1, i32 11, i32 0, null}}
"""


_CALL = "%r = call %dx.types.ResRet.f32 @dx.op."
_RAW_LOAD = _CALL + "rawBufferLoad.f32(i32 139, %dx.types.Handle %bytes, i32 0, i32 undef, i8 {}, i32 4)"
_TYPED_LOAD = _CALL + "bufferLoad.f32(i32 68, %dx.types.Handle %points, i32 0, i32 undef)"
_EXTRACT = "\n%lane = extractvalue %dx.types.ResRet.f32 %r, {}"

OUTSIDE_MASK = Rule(
    "LaneOutsideMask",
    Severity.WARNING,
    """A lane is taken from a `RawBufferLoad` whose mask leaves that lane out.

    The load reads only the lanes in its mask, so the others are undefined. The validator does not check.""",
    wrong=_RAW_LOAD.format(1) + _EXTRACT.format(1),
    right=_RAW_LOAD.format(3) + _EXTRACT.format(1),
    scaffold=partial(_with_resources, "rawBufferLoad.f32(i32, %dx.types.Handle, i32, i32, i8, i32)"),
)
OUTSIDE_FORMAT = Rule(
    "LaneOutsideFormat",
    Severity.WARNING,
    """A lane is taken from a texture or typed buffer whose declared element has fewer components.

    What it holds depends on the view that the application binds: usually 0, or 1 in `.w`. In the example,
    `%points` is a `Buffer<float2>`.""",
    wrong=_TYPED_LOAD + _EXTRACT.format(2),
    right=_TYPED_LOAD + _EXTRACT.format(1),
    scaffold=partial(_with_resources, "bufferLoad.f32(i32, %dx.types.Handle, i32, i32)"),
)

_ELEMENT_READS = ("Sample", "SampleBias", "SampleLevel", "SampleGrad", "TextureLoad", "BufferLoad")
"""A gather is not among them: its lanes are four texels."""


@checks.add()
def absent_lanes(module: Module, settings: Settings) -> Iterator[Finding]:
    if module.dialect in (Dialect.DXIL, Dialect.DIRECTX):
        for function in module.functions_with(lambda form: not form.callee and taken_lane(form) is not None):
            yield from _function_findings(function, glossary_of(module))


@memoized
def _function_findings(function: Function, glossary: Glossary) -> list[Finding]:
    if function.has_redefinitions:
        return []
    return [finding for findings in function.per_run(_run_findings, glossary) for finding in findings]


@memoized
def _sure_lanes(form: Form, shader: Shader) -> int:
    """The lanes that a handle's resource has, as far as the form of its maker tells."""
    if call := DxilCall.of(form):
        properties = annotated_properties(call.get("props"))
        of, number = call.get("resourceClass"), call.get("rangeId")
        declared = [r for r in shader.resources if of and r.properties.resource_class == of.unsigned]
        if number and number.unsigned is not None and number.unsigned < len(declared):
            properties = declared[number.unsigned].properties
        return first_lanes(min(properties.component_count, 4) or 4) if properties else 1
    return 1


@memoized
def _read_handle(form: Form) -> int | None:
    """The slot of the handle through which it reads one element."""
    description = description_of(form)
    is_read = (
        description
        and description.operation_name in _ELEMENT_READS
        and len(form.operands) > description.handles[0]
    )
    return form.operands[description.handles[0]].slot if description and is_read else None


def _run_findings(run: Run, scope: Definitions, glossary: Glossary) -> list[Finding]:
    findings: list[Finding] = []
    for name, lanes in taken_lanes(run).items():
        load = scope.definition(name)
        # Before lowering, a typed buffer's element comes in a pair with its status.
        if type(load) is Instruction and load.form.callee is None:
            pair = ExtractValue.of(load)
            load = scope.producer(pair.aggregate) if pair else None
        if type(load) is not Instruction:
            continue
        mask, slot = load_mask(load.form), _read_handle(load.form)
        if mask is not None and lanes & ~mask:
            findings += _outside_mask(load, _extractions(run, name))
        elif slot is not None and lanes > 1:
            maker = scope.definition(load.names[slot]) if slot >= 0 else None
            if type(maker) is not Instruction or lanes & ~_sure_lanes(maker.form, glossary.shader):
                findings += _outside_format(load, _extractions(run, name), Naming(glossary, scope, ""))
    return findings


def _extractions(run: Run, name: str) -> list[tuple[int, Instruction]]:
    users = (found for found in run.instructions if found.names[:1] == (name,))
    return [(lane, user) for user in users if (lane := taken_lane(user.form)) is not None]


def _outside_mask(load: Instruction, extractions: list[tuple[int, Instruction]]) -> Iterator[Finding]:
    mask, operation = load_mask(load.form), operation_of(load.form)
    for lane, extraction in extractions:
        if operation and mask is not None and not mask >> lane & 1:
            loaded = f".{lane_letters(mask)}" if lane_letters(mask) else "nothing"
            message = f"Lane {lane_name(lane)} is outside the load's mask, which reads {loaded}."
            span = layout(load).operand(operation.positions["mask"])
            wider = mask | first_lanes(lane + 1)
            fix = Fix(f"Widen the load's mask to {wider}", (Edit(span, f"i8 {wider}"),))
            yield OUTSIDE_MASK.at(
                layout(extraction).operand(0), message, (Note(span, "The mask is here."),), (fix,)
            )


def _outside_format(
    load: Instruction, extractions: list[tuple[int, Instruction]], naming: Naming
) -> Iterator[Finding]:
    description = description_of(load.form)
    found = origins(load.operand(description.handles[0]), naming) if description else []
    count = max((_component_count(origin, naming.glossary.shader) for origin in found), default=4)
    for lane, extraction in extractions:
        if lane >= count:
            name = joined_name(found) or "the resource"
            size = plural(count, "component")
            message = f"Lane {lane_name(lane)} is outside the format of {name}, which has {size}."
            yield OUTSIDE_FORMAT.at(
                layout(extraction).operand(0), message, (Note(layout(load).name, "It is read here."),)
            )


def _component_count(origin: Origin, shader: Shader) -> int:
    """4 where the text does not tell."""
    properties, resource = origin.properties, origin.resource
    if properties is None or not 0 < properties.component_count < 4:
        return 4
    scalars = lane_types(shader.types.member(resource.type, [0]), shader.types) if resource else ()
    # A 64-bit component is read as two 32-bit lanes.
    is_wide = properties.component_type.name.endswith("64") or any(scalar.bits == 64 for scalar in scalars)
    return properties.component_count * (2 if is_wide else 1)
