"""Barriers: their flags, and the stages that can honour them."""

from shaderlens.model.enums import Stage
from shaderlens.passes.flags.barriers import requires_group, requires_node
from shaderlens.rules.validator.dispatch import on_operation
from shaderlens.rules.validator.entries import GROUP_STAGES
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.operands import not_constant
from shaderlens.rules.validator.sites import Call, Findings, a_shader


def _barrier(profile: str, mode: str) -> str:
    return f"; {profile}_6_0\ncall void @dx.op.barrier(i32 80, i32 {mode})"


def _by_type(memory: str, semantics: str) -> str:
    return f"; cs_6_8\ncall void @dx.op.barrierByMemoryType(i32 244, i32 {memory}, i32 {semantics})"


NO_GROUP = validator_rule(
    "InstrBarrierModeForNonCS",
    "sync in a non-Compute",
    "A stage without thread groups can only fence UAVs across the device: `DeviceMemoryBarrier`, mode 2.",
    _barrier("«ps|cs»", "9"),
)
BOTH_FENCES = validator_rule(
    "InstrBarrierModeUselessUGroup",
    "sync can't specify both _ugroup and _uglobal",
    "The UAV fence for the device (2) includes the one for the group (4), and a mode may not have both.",
    _barrier("cs", "«6|2»"),
)
NO_FENCE = validator_rule(
    "InstrBarrierModeNoMemory",
    "sync must include some form of memory barrier",
    "Besides waiting for the group (1), a barrier must fence UAVs (2 or 4) or group-shared memory (8).",
    _barrier("cs", "«1|9»"),
)
UNKNOWN_FLAG = validator_rule(
    "InstrBarrierFlagInvalid",
    "Invalid (memory type|semantic) flags on DXIL operation",
    "Memory types have four bits. Semantics have three, and from shader model 6.9 the reorder scope (8).",
    _by_type("1", "«16|4»"),
)
VARIABLE_FLAGS = validator_rule(
    "InstrBarrierNonConstantFlagArgument",
    "Memory type, access, or sync flag is not constant",
    "A barrier's memory types and semantics must be literals.",
    _by_type("«%n|1»", "4"),
)
NO_RECORDS = validator_rule(
    "InstrBarrierRequiresNode",
    "sync in a non-Node Shader must not sync node record memory",
    "Only a node has input (4) and output (8) records to fence. All memory (15) is valid everywhere.",
    _by_type("«5|1»", "4"),
)

_DEVICE_FENCE, _GROUP_FENCE, _SHARED_FENCE = 2, 4, 8


def _may_have_group(call: Call) -> bool:
    return call.target.stage in (*GROUP_STAGES, Stage.LIBRARY, None)


@on_operation("Barrier")
def barrier_mode(call: Call) -> Findings:
    mode = call["barrierMode"].unsigned
    if mode is None:
        yield not_constant(call, "barrierMode")
    elif not _may_have_group(call):
        if mode != _DEVICE_FENCE:
            message = (
                f"barrierMode is {mode}, but {a_shader(call.target.stage)} has no group and allows only 2."
            )
            yield call.fault(NO_GROUP, "barrierMode", message)
    elif mode & _DEVICE_FENCE and mode & _GROUP_FENCE:
        fix = call.fix("Drop the group's UAV fence", {"barrierMode": str(mode & ~_GROUP_FENCE)})
        message = f"barrierMode {mode} fences UAVs for both the device (2) and the group (4)."
        yield call.fault(BOTH_FENCES, "barrierMode", message, fix)
    elif not mode & (_DEVICE_FENCE | _GROUP_FENCE | _SHARED_FENCE):
        yield call.fault(NO_FENCE, "barrierMode", f"barrierMode {mode} fences no memory.")


@on_operation("BarrierByMemoryType", "BarrierByMemoryHandle", "BarrierByNodeRecordHandle")
def barrier_flags(call: Call) -> Findings:
    defined_bits = {"MemoryTypeFlags": 15, "SemanticFlags": 7 if call.facts.is_before((6, 9)) else 15}
    for operand, bits in defined_bits.items():
        if operand not in call.operation.positions:
            continue
        flags = call[operand].unsigned
        if flags is None:
            yield call.fault(
                VARIABLE_FLAGS, operand, f"{operand} must be a constant, not {call.written(operand)}."
            )
        elif flags & ~bits:
            message = f"{operand} has the bits {flags & ~bits:#x}, which this shader model does not define."
            yield call.fault(UNKNOWN_FLAG, operand, message)
    stage = call.target.stage
    if stage not in (Stage.NODE, Stage.LIBRARY, None) and requires_node(call.name, call.form.operands):
        yield call.fault(
            NO_RECORDS, call.operand_name(1), f"{a_shader(stage).capitalize()} has no node records to fence."
        )
    if not _may_have_group(call) and requires_group(call.name, call.form.operands):
        yield call.fault(
            NO_GROUP, None, f"This barrier needs a thread group, and {a_shader(stage)} has none."
        )
