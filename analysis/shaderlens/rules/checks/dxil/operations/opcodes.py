"""Whether a `dx.op` call is a real operation, with the right function, in a shader that may use it."""

from shaderlens.base.wording import listed
from shaderlens.model.enums import Stage, version_text
from shaderlens.model.operations import is_dxil_call, operations
from shaderlens.rules.rule import Finding
from shaderlens.rules.validator.dispatch import admission, on_opcode, on_operation
from shaderlens.rules.validator.entries import GROUP_STAGES, Launch
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.facts import PREVIEW_MODEL
from shaderlens.rules.validator.operands import NOT_CONSTANT, WRONG_FUNCTION
from shaderlens.rules.validator.overloads import (
    has_its_name,
    is_renamed,
    overload_fault,
    overload_types,
    signature_fault,
)
from shaderlens.rules.validator.sites import Call, Findings, Site, a_shader
from shaderlens.rules.validator.stages import FIRST_DERIVATIVES
from shaderlens.syntax.types import HALF, I64

ILLEGAL_OPCODE = validator_rule(
    "InstrIllegalDXILOpCode",
    "DXILOpCode must be",
    "The first operand of a `dx.op` call is its opcode, and no operation has this one.",
    "%sine = call float @dx.op.unary.f32(i32 «1300|13», float 1.0)",
)
EXPERIMENTAL = validator_rule(
    "InstrExpDXILOpCodeRequiresExpSM",
    "requires an experimental shader model",
    "Opcodes with the top bit set are experimental, and need the preview shader model 6.10.",
    """; cs_6_«9|10»
    call void @dx.op.nop(i32 -2147483648)""",
)
OVERLOAD = validator_rule(
    "InstrOload",
    "intrinsic overload must be valid",
    "The operation does not exist for this type, or the function's parameters are not the operation's.",
    "%sine = call «double @dx.op.unary.f64(i32 13, double|float @dx.op.unary.f32(i32 13, float» 1.0)",
)
OTHER_SIGNATURE = validator_rule(
    "InstrCallOload",
    "does not match an allowed overload signature",
    "The opcode belongs to an operation whose function has other parameters. Usually the opcode is wrong.",
    "%larger = call float @dx.op.binary.f32(i32 «13|35», float 1.0, float 2.0)",
)
OTHER_FUNCTION = validator_rule(
    "InstrIllegalDXILOpFunction",
    "is not a DXILOpFunci?tion",
    "Each operation is called through one function, named after its class and its overload type.",
    "%sine = call float @dx.op.«sin|unary».f32(i32 13, float 1.0)",
)
NOT_IN_PROFILE = validator_rule(
    "SmOpcode",
    "Opcode .* not valid in shader model",
    "The operation needs a later shader model, or another stage.",
    """; «vs|ps»_6_0
    call void @dx.op.discard(i32 82, i1 true)""",
)
WIDE_RAW_ACCESS = validator_rule(
    "Sm64bitRawBufferLoadStore",
    "i64/f64 rawBufferLoad/Store overloads",
    "Raw buffers hold 64-bit values from shader model 6.3. Before that, load two `i32` lanes.",
    "; ps_6_«2|3»"
    + example_call(
        "ResRet.i64", "rawBufferLoad.i64", "i32 139, handle %bytes, i32 0, i32 undef, i8 1, i32 8"
    ),
)
SPECIAL_HALF = validator_rule(
    "SmIsSpecialFloat",
    "16 bit IsSpecialFloat overloads require",
    "`IsNaN`, `IsInf`, `IsFinite` and `IsNormal` take `half` from shader model 6.9.",
    """; ps_6_«8|9»
    %nan = call i1 @dx.op.isSpecialFloat.f16(i32 8, half 0xH3C00)""",
)
WRONG_LAUNCH = validator_rule(
    "InstrSVConflictingLaunchMode",
    "is not allowed in node shader launch type",
    "Only a broadcasting node has a dispatch grid, and a thread-launch node has no group either.",
    """; lib_6_8
    %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
    !0 = !{i32 8, i32 15, i32 13, i32 «3|1», i32 4, !{i32 1, i32 1, i32 1}} ; Tag 13 is the launch type.""",
)

_FIRST_EXPERIMENTAL = 1 << 31
_SYSTEM_VALUES = {
    "ThreadId": ("SV_DispatchThreadID", [Launch.Broadcasting]),
    "GroupId": ("SV_GroupID", [Launch.Broadcasting]),
    "ThreadIdInGroup": ("SV_GroupThreadID", [Launch.Broadcasting, Launch.Coalescing]),
    "FlattenedThreadIdInGroup": ("SV_GroupIndex", [Launch.Broadcasting, Launch.Coalescing]),
}


@admission
def real_operation(site: Site) -> Findings:
    if isinstance(site, Call):
        yield from _wrong_function(site) or _wrong_profile(site)
    elif (
        is_dxil_call(site.form)
        and site.form.operands
        and site.form.callee_name not in site.facts.functions.like_operations
    ):
        yield _wrong_opcode(site)


def _wrong_opcode(site: Site) -> Finding:
    opcode = site.form.operands[0].unsigned
    if opcode is None:
        return NOT_CONSTANT.at(site.span(0), f"The opcode of {site.form.callee_name} must be a constant.")
    table = [known for known in operations() if known // _FIRST_EXPERIMENTAL == opcode // _FIRST_EXPERIMENTAL]
    if opcode < max(table, default=0):
        return OTHER_FUNCTION.at(site.span(0), f"Opcode {opcode} is reserved, and has no function.")
    return ILLEGAL_OPCODE.at(site.span(0), f"No operation has the opcode {opcode}.")


def _wrong_function(call: Call) -> list[Finding]:
    model, callee = call.facts.shader.model, call.form.callee_name
    if call.operation.opcode >= _FIRST_EXPERIMENTAL and model not in (None, PREVIEW_MODEL):
        return [EXPERIMENTAL.at(call.span(0), f"{call.name} is experimental, and needs shader model 6.10.")]
    other_function = f"{callee} is not the function of opcode {call.form.operands[0].text}, {call.name}."
    # Where the name does not fit either, the opcode is the likelier mistake.
    hint = "" if has_its_name(call) else f" {other_function}"
    if fault := overload_fault(call):
        return [call.fault(OVERLOAD, None, fault + hint)]
    if fault := signature_fault(call):
        return [call.fault(OTHER_SIGNATURE if hint else OVERLOAD, None, fault + hint)]
    is_misnamed = hint and call.facts.is_complete and not is_renamed(call)
    return [call.fault(OTHER_FUNCTION, None, other_function)] if is_misnamed else []


def _wrong_profile(call: Call) -> Findings:
    operation, stage, model = call.operation, call.target.stage, call.facts.shader.model
    if model and model < operation.model:
        needed, given = version_text(operation.model), version_text(model)
        yield call.fault(
            NOT_IN_PROFILE, None, f"{call.name} needs shader model {needed}, and this is {given}."
        )
    elif (stage or call.target.entries) and operation.stages and stage not in operation.stages:
        stages = listed(s for s in Stage if s in operation.stages and s is not Stage.LIBRARY)
        yield call.fault(
            NOT_IN_PROFILE, None, f"{call.name} is for {stages} shaders, not for {a_shader(stage)}."
        )


@on_operation(*FIRST_DERIVATIVES, "SampleCmpBias")
def early_derivative(call: Call) -> Findings:
    stage = call.facts.shader.stage
    if stage in GROUP_STAGES and call.facts.is_before((6, 6)):
        yield call.fault(
            WRONG_FUNCTION,
            None,
            f"{call.name} takes derivatives, which {stage} shaders have only from shader model 6.6.",
        )


@on_operation("AtomicBinOp", "AtomicCompareExchange")
@on_opcode("atomicrmw", "cmpxchg")
def early_wide_atomic(site: Site) -> Findings:
    if site.form.operands[-1].type is I64 and site.facts.is_before((6, 6)):
        yield WRONG_FUNCTION.at(site.span(), "64-bit atomic operations need shader model 6.6.")


@on_operation("CreateHandle", "CreateHandleForLib")
def handle_of_other_profile(call: Call) -> Findings:
    if not call.facts.is_complete:
        return
    if call.facts.is_library != (call.name == "CreateHandleForLib"):
        place = "outside" if call.facts.is_library else "in"
        yield call.fault(WRONG_FUNCTION, None, f"{call.name} is only valid {place} libraries.")
    elif call.name == "CreateHandle" and call.facts.has_dxil_1_6:
        message = "From shader model 6.6, CreateHandleFromBinding and AnnotateHandle replace CreateHandle."
        yield call.fault(WRONG_FUNCTION, None, message)


@on_operation("RawBufferLoad", "RawBufferStore")
def early_wide_raw_access(call: Call) -> Findings:
    if call.facts.is_before((6, 3)) and any(overload.bits > 32 for overload in overload_types(call)):
        yield call.fault(WIDE_RAW_ACCESS, None, f"{call.name} of 64-bit values needs shader model 6.3.")


@on_operation("IsNaN", "IsInf", "IsFinite", "IsNormal")
def early_special_half(call: Call) -> Findings:
    if call["value"].type.scalar is HALF and call.facts.is_before((6, 9)):
        yield call.fault(SPECIAL_HALF, "value", f"{call.name} of a half needs shader model 6.9.")


@on_operation(*_SYSTEM_VALUES)
def system_value_of_other_launch(call: Call) -> Findings:
    semantic, launches = _SYSTEM_VALUES[call.name]
    if call.target.stage is Stage.NODE and call.target.launch not in launches:
        message = f"A node with the launch type {call.target.launch.name} has no {semantic} ({call.name})."
        yield call.fault(WRONG_LAUNCH, None, message)
