"""The sizes that an entry point states for its payload and attributes, against their types."""

from shaderlens.base.wording import plural
from shaderlens.model.enums import Stage
from shaderlens.model.function import Function
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_entry, on_function
from shaderlens.rules.validator.entries import RAY_PARAMETERS, Entry
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Target
from shaderlens.rules.validator.fields import WORD
from shaderlens.rules.validator.memory import pointee_of
from shaderlens.rules.validator.sites import Call, EntrySite, Findings
from shaderlens.rules.validator.walk import first_calls_in
from shaderlens.syntax.statements import FunctionHeader


def _mesh(floats: object, stated: object) -> str:
    return f"""; ms_6_5
%Payload = type {{ [{floats} x float] }}
%payload = call %Payload* @dx.op.getMeshPayload.Payload(i32 170)
!0 = !{{i32 9, !{{!{{i32 4, i32 1, i32 1}}, i32 3, i32 1, i32 2, i32 {stated}}}}}"""


def _amplification(floats: object, stated: object) -> str:
    return f"""; as_6_5
%Payload = type {{ [{floats} x float] }}
%payload = alloca %Payload
call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload* %payload)
!0 = !{{i32 10, !{{!{{i32 4, i32 1, i32 1}}, i32 {stated}}}}}"""


RAY_SIZE = validator_rule(
    "SmRayShaderPayloadSize",
    "size is smaller than argument's allocation size",
    "Tag 6 states the size of a ray tracing shader's payload, and tag 7 that of its attributes.",
    """; lib_6_3
    %Payload = type { [4 x float] }
    define void @main(%Payload* %payload) {
      ret void
    }
    !0 = !{i32 8, i32 11, i32 6, i32 «12|16»}""",
)
MESH_UNDERSTATED = validator_rule(
    "SmMeshShaderPayloadSizeDeclared",
    "For mesh shader with entry .* greater than declared size",
    "The last field of a mesh shader's state is the size of its payload.",
    _mesh(4, "«12|16»"),
)
MESH_SIZE = validator_rule(
    "SmMeshShaderPayloadSize",
    "For mesh shader with entry .* greater than maximum size",
    "A mesh shader's payload has at most 16 KB.",
    _mesh("«4097|4096»", "«16388|16384»"),
)
AMPLIFICATION_UNDERSTATED = validator_rule(
    "SmAmplificationShaderPayloadSizeDeclared",
    "For amplification shader with entry .* greater than declared size",
    """The last field of an amplification shader's state is the size of its payload. The validator asks only
    for the size of a pointer, 4 bytes.""",
    _amplification(1, "«0|4»"),
)
AMPLIFICATION_SIZE = validator_rule(
    "SmAmplificationShaderPayloadSize",
    "For amplification shader with entry .* greater than maximum size",
    "An amplification shader's payload has at most 16 KB.",
    _amplification("«4097|4096»", "«16388|16384»"),
)

_MOST_BYTES = 16 * 1024


@on_entry
def ray_sizes(site: EntrySite) -> Findings:
    header = site.symbols.definitions.get(site.entry.point.function)
    parameters = header.parameters if isinstance(header, FunctionHeader) else ()
    for name, role, parameter in zip(
        ("payload", "attributes"), RAY_PARAMETERS.get(site.entry.stage, ()), parameters, strict=False
    ):
        size = min(site.facts.data_layout.size_of(pointee_of(parameter.type)), WORD)
        if (stated := site.entry.state[name]).value < size:
            yield site.fault(
                RAY_SIZE,
                stated,
                f"The size of the {role} is stated as {stated.value}, but is {plural(size, 'byte')}.",
            )


@on_function("GetMeshPayload")
def mesh_payload(function: Function, target: Target) -> Findings:
    entry, calls = target.own_entry, first_calls_in(function, target, "GetMeshPayload")
    if entry and entry.stage is Stage.MESH and calls:
        size = target.facts.data_layout.size_of(pointee_of(calls[-1].form.type))
        yield from _size_faults(calls[-1], entry, size, size, (MESH_UNDERSTATED, MESH_SIZE))


@on_function("DispatchMesh")
def amplification_payload(function: Function, target: Target) -> Findings:
    entry, calls = target.own_entry, first_calls_in(function, target, "DispatchMesh")
    if entry and entry.stage is Stage.AMPLIFICATION and calls:
        pointer, size_of = calls[-1]["payload"].type, target.facts.data_layout.size_of
        rules = (AMPLIFICATION_UNDERSTATED, AMPLIFICATION_SIZE)
        yield from _size_faults(calls[-1], entry, size_of(pointee_of(pointer)), size_of(pointer), rules)


def _size_faults(call: Call, entry: Entry, size: int, least: int, rules: tuple[Rule, Rule]) -> Findings:
    """These stand on the call, where the validator reports them and the payload's type is written."""
    stated = entry.state["payload"]
    if stated.value < least:
        yield call.fault(
            rules[0],
            None,
            f"The payload has {plural(size, 'byte')}, but {stated.node} states {stated.value:,}.",
        )
    if stated.value > _MOST_BYTES:
        yield call.fault(
            rules[1],
            None,
            f"{stated.node} states a payload of {stated.value:,} bytes, and the limit is {_MOST_BYTES:,}.",
        )
    elif size > _MOST_BYTES and entry.stage is Stage.AMPLIFICATION:
        yield call.fault(rules[1], None, f"The payload has {size:,} bytes, and the limit is {_MOST_BYTES:,}.")
