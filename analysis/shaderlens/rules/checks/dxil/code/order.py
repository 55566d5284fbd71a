"""Control flow: loops must end, and mesh outputs and node records have an order."""

from collections.abc import Callable

from shaderlens.base.cancel import checkpoint
from shaderlens.model.enums import Stage
from shaderlens.model.function import Function
from shaderlens.model.operations import operation_name
from shaderlens.rules.rule import Note
from shaderlens.rules.validator.dispatch import calls_in, on_function
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.facts import Target
from shaderlens.rules.validator.sites import Findings, Site, function_span
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import LABEL

_COUNTS = "call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)"
_INDICES = "call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)"
_PAYLOAD = "call %Payload* @dx.op.getMeshPayload.Payload(i32 170)"
_DISPATCH = "call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload* %payload)"
_RECORD = "%dx.types.NodeRecordHandle"
_COMPLETE = f"call void @dx.op.outputComplete(i32 241, {_RECORD} %result)"
_FENCE = f"call void @dx.op.barrierByNodeRecordHandle(i32 246, {_RECORD} %result, i32 4)"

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
ENDLESS_LOOP = validator_rule(
    "FlowDeadLoop",
    "Loop must have break",
    "No branch leaves this loop. Often the optimiser has proved that its condition always holds.",
    "br label %again\nagain:\nbr «label %again|i1 %flag, label %again, label %done»\ndone:",
)


def _reached(starts: list[int], edges: list[list[int]], avoided: int = -1) -> set[int]:
    checkpoint()
    seen, queue = {avoided, *starts}, [start for start in starts if start != avoided]
    for node in queue:
        for neighbour in edges[node]:
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append(neighbour)
    return set(queue)


@on_function
def endless_loop(function: Function, target: Target) -> Findings:
    blocks = function.blocks
    ends = [block.index for block in blocks if not block.successors]
    ending = _reached(ends, [block.predecessors for block in blocks])
    if len(ending) == len(blocks):
        return
    trapped = [
        blocks[index] for index in sorted(_reached([0], [block.successors for block in blocks]) - ending)
    ]
    branches = [block.terminator for block in trapped if block.terminator]
    labels = (operand.text for branch in branches for operand in branch.operands if operand.type is LABEL)
    # A label that is still being typed may be the way out.
    if branches and all(map(function.label, labels)):
        note = Note(layout(branches[-1]).whole, "No path from here leaves the loop.")
        yield ENDLESS_LOOP.at(
            function_span(function), f"{function.title} has a loop with no way out.", (note,)
        )


class _Order:
    """Where a function's instructions stand, for questions of dominance."""

    def __init__(self, function: Function) -> None:
        self._successors = [block.successors for block in function.blocks]
        self.block_of = {each: block.index for block in function.blocks for each in block.instructions}
        self.position = {each: number for number, each in enumerate(function.instructions)}

    def dominated_by(self, first: Instruction) -> Callable[[Instruction], bool]:
        """Whether every path to an instruction's block goes through `first`'s."""
        bypassing = _reached([0], self._successors, avoided=self.block_of[first])
        return lambda later: self.block_of[later] not in bypassing


@on_function
def single_calls(function: Function, target: Target) -> Findings:
    for name, rule in _REPEATED.items():
        for call in list(calls_in(function, target, name))[1:]:
            yield call.fault(rule, None, f"{function.title} already has a call of {name}.")


@on_function
def mesh_dispatch(function: Function, target: Target) -> Findings:
    if target.own_entry is None or target.stage is not Stage.AMPLIFICATION:
        return
    calls = list(calls_in(function, target, "DispatchMesh"))
    if not calls:
        message = f"{function.title} never calls DispatchMesh."
        yield _REPEATED["DispatchMesh"].at(function_span(function), message)
    elif len(calls) == 1:
        is_dispatched = _Order(function).dominated_by(calls[0].instruction)
        if not all(is_dispatched(each) for each in function.instructions if each.opcode == "ret"):
            yield calls[0].fault(BYPASSED_DISPATCH, None, "A path returns without calling DispatchMesh.")


@on_function
def mesh_outputs(function: Function, target: Target) -> Findings:
    if target.own_entry is None or target.stage is not Stage.MESH:
        return
    counts = [call.instruction for call in calls_in(function, target, "SetMeshOutputCounts")]
    is_counted = _Order(function).dominated_by(counts[-1]) if counts else None
    for call in calls_in(function, target, "StoreVertexOutput", "StorePrimitiveOutput", "EmitIndices"):
        if is_counted is None:
            yield call.fault(NO_COUNTS, None, f"{call.name} needs a call of SetMeshOutputCounts before it.")
        elif not is_counted(call.instruction):
            yield call.fault(
                BYPASSED_COUNTS, None, f"A path reaches {call.name} without SetMeshOutputCounts."
            )


@on_function
def completed_records(function: Function, target: Target) -> Findings:
    """Only uses that stand later in the text are looked at, which in DXC's output is all of them."""
    completions = [call for call in calls_in(function, target, "OutputComplete") if call["output"].is_local]
    if not completions:
        return
    order, users = _Order(function), {call["output"].text: list[Instruction]() for call in completions}
    for instruction in function.instructions:
        for name in users.keys() & instruction.names if instruction.form.callee else ():
            users[name].append(instruction)
    for call in completions:
        handle, position = call["output"].text, order.position[call.instruction]
        later = [user for user in users[handle] if order.position[user] > position]
        for user in filter(order.dominated_by(call.instruction), later) if later else ():
            message = f"{operation_name(user.form) or 'This call'} uses {handle} after OutputComplete."
            note = Note(call.span(), "The records are completed here.")
            yield COMPLETED_RECORD.at(Site(user, function, target).span(), message, (note,))
