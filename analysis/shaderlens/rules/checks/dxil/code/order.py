"""The calls that must come once, first or last: mesh outputs, dispatches and node records."""

from shaderlens.model.enums import Stage
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_name
from shaderlens.rules.rule import Note
from shaderlens.rules.validator.dispatch import ENTRY, on_function
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.facts import Target
from shaderlens.rules.validator.sites import Call, Findings, Site, function_span
from shaderlens.rules.validator.walk import calls_in
from shaderlens.syntax.statements import Instruction

_COUNTS = "call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)"
_INDICES = "call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)"
_PAYLOAD = "call %Payload* @dx.op.getMeshPayload.Payload(i32 170)"
_DISPATCH = "call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload* %payload)"
_RECORD = "%dx.types.NodeRecordHandle"
_COMPLETE = f"call void @dx.op.outputComplete(i32 241, {_RECORD} %result)"
_FENCE = f"call void @dx.op.barrierByNodeRecordHandle(i32 246, {_RECORD} %result, i32 4)"

_MESH_OUTPUTS = ("StoreVertexOutput", "StorePrimitiveOutput", "EmitIndices")

_REPEATED = {
    "SetMeshOutputCounts": validator_rule(
        "InstrMultipleSetMeshOutputCounts",
        "SetMeshOutputCounts cannot be called multiple times",
        "A mesh shader has one call of `SetMeshOutputCounts`, even where only one of several would run.",
        f"; ms_6_5\n{_COUNTS}«\n{_COUNTS}|»",
    ),
    "GetMeshPayload": validator_rule(
        "InstrMultipleGetMeshPayload",
        "GetMeshPayload cannot be called multiple times",
        "A mesh shader gets its payload once.",
        f"; ms_6_5\n%Payload = type {{ float }}\n%payload = {_PAYLOAD}«\n%again = {_PAYLOAD}|»",
    ),
    "DispatchMesh": validator_rule(
        "InstrNotOnceDispatchMesh",
        "DispatchMesh must be called exactly once",
        "An amplification shader has exactly one call of `DispatchMesh`.",
        f"; as_6_5\n%Payload = type {{ float }}\n%payload = alloca %Payload«|\n{_DISPATCH}»",
    ),
}
NO_COUNTS = validator_rule(
    "InstrMissingSetMeshOutputCounts",
    "Missing SetMeshOutputCounts call",
    "A mesh shader must set its output counts before it writes vertices, primitives or indices.",
    f"; ms_6_5\n«|{_COUNTS}\n»{_INDICES}",
)
BYPASSED_COUNTS = validator_rule(
    "InstrNonDominatingSetMeshOutputCounts",
    "Non-Dominating SetMeshOutputCounts call",
    "Every path to a mesh shader's outputs must go through `SetMeshOutputCounts`.",
    f"""; ms_6_5
    br «i1 %flag, label %set, label %emit|label %set»
    set:
    {_COUNTS}
    br label %emit
    emit:
    {_INDICES}""",
)
BYPASSED_DISPATCH = validator_rule(
    "InstrNonDominatingDispatchMesh",
    "Non-Dominating DispatchMesh call",
    "Every path through an amplification shader must call `DispatchMesh`, if only for 0 groups.",
    f"""; as_6_5
%Payload = type {{ float }}
%payload = alloca %Payload
br «i1 %flag, label %draw, label %end|label %draw»
draw:
{_DISPATCH}
br label %end
end:""",
)
COMPLETED_RECORD = validator_rule(
    "InstrNodeRecordHandleUseAfterComplete",
    "Invalid use of completed record handle",
    "`OutputComplete` hands a node's output records over, and their handle may not be used again.",
    "; lib_6_8\n%output = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)"
    + example_call(
        "NodeRecordHandle",
        "allocateNodeOutputRecords",
        "i32 238, %dx.types.NodeHandle %output, i32 1, i1 true",
    )
    + f"\n«{_COMPLETE}\n{_FENCE}|{_FENCE}\n{_COMPLETE}»"
    + "\n!0 = !{i32 8, i32 15, i32 13, i32 1, i32 4, !{i32 1, i32 1, i32 1}}",
)


@memoized
def _places(function: Function) -> dict[Instruction, tuple[int, int]]:
    """Each instruction's block, and its position there."""
    return {each: (block.index, n) for block in function.blocks for n, each in enumerate(block.instructions)}


def _dominates(function: Function, first: Instruction, later: Instruction) -> bool:
    """As in LLVM, code that nothing reaches comes after everything."""
    (above, before), (below, after) = _places(function)[first], _places(function)[later]
    tree = function.flow.dominators
    return not tree.covers(0, below) or (before < after if above == below else tree.covers(above, below))


@on_function(*_REPEATED)
def single_calls(function: Function, target: Target) -> Findings:
    for name, rule in _REPEATED.items():
        for call in list(calls_in(function, target, name))[1:]:
            yield call.fault(rule, None, f"{function.title} already has a call of {name}.")


@on_function(ENTRY, "DispatchMesh")
def mesh_dispatch(function: Function, target: Target) -> Findings:
    if target.own_entry is None or target.own_entry.stage is not Stage.AMPLIFICATION:
        return
    calls = list(calls_in(function, target, "DispatchMesh"))
    if not calls:
        yield _REPEATED["DispatchMesh"].at(
            function_span(function), f"{function.title} never calls DispatchMesh."
        )
        return
    last, flow = max(calls, key=lambda call: _places(function)[call.instruction]), function.flow
    if 0 not in flow.endless and not flow.post_dominators.covers(_places(function)[last.instruction][0], 0):
        yield last.fault(BYPASSED_DISPATCH, None, "A path returns without this call of DispatchMesh.")


@on_function("SetMeshOutputCounts", *_MESH_OUTPUTS)
def mesh_outputs(function: Function, target: Target) -> Findings:
    if target.own_entry is None or target.own_entry.stage is not Stage.MESH:
        return
    places = _places(function)
    counts = max(
        (call.instruction for call in calls_in(function, target, "SetMeshOutputCounts")),
        key=places.__getitem__,
        default=None,
    )
    for call in calls_in(function, target, *_MESH_OUTPUTS):
        if counts is None:
            yield call.fault(NO_COUNTS, None, f"{call.name} needs a call of SetMeshOutputCounts before it.")
        # The validator compares blocks here, and not the order within one.
        elif places[counts][0] != places[call.instruction][0] and not _dominates(
            function, counts, call.instruction
        ):
            yield call.fault(
                BYPASSED_COUNTS, None, f"A path reaches {call.name} without SetMeshOutputCounts."
            )


@on_function("OutputComplete")
def completed_records(function: Function, target: Target) -> Findings:
    completions: dict[str, list[Call]] = {}
    for call in calls_in(function, target, "OutputComplete"):
        completions.setdefault(call["output"].text, []).append(call)
    for user in function.instructions:
        for handle in sorted(completions.keys() & user.names):
            earlier = (
                c
                for c in completions[handle]
                if c.instruction is not user and _dominates(function, c.instruction, user)
            )
            if completion := next(earlier, None):
                message = f"{operation_name(user.form) or user.opcode} uses {handle} after OutputComplete."
                note = Note(completion.span(), "The records are completed here.")
                yield COMPLETED_RECORD.at(Site(user, function, target).span(), message, (note,))
