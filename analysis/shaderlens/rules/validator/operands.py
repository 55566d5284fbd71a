"""The faults that an operand of any operation can have."""

from shaderlens.base.wording import plural
from shaderlens.rules.rule import Finding
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.sites import Call, Findings

UNINITIALIZED = validator_rule(
    "InstrNoReadingUninitialized",
    "should not read uninitialized value",
    """An instruction reads a literal `undef`, which is what a variable that was never assigned becomes.
    Only a `phi`, a stored value, the vector of `insertelement` and the second vector of `shufflevector`
    may be `undef`. Handles and the operands of hit objects and matrices may not.""",
    "%sum = fadd float «undef|0.0», 1.0",
)
NOT_CONSTANT = validator_rule(
    "InstrOpConst",
    "must be an immediate constant",
    "Opcodes, masks, modes, signature IDs and columns must be literal integers: no value and no `undef`.",
    "%u = call float @dx.op.loadInput.f32(i32 4, i32 «%n|0», i32 0, i8 0, i32 undef)",
)
OUT_OF_RANGE = validator_rule(
    "InstrOperandRange",
    r"expect \w+ between",
    "A constant row, column, vertex, stream or component lies outside what is declared.",
    """; Input 0 has one row.
    %u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 «1|0», i8 0, i32 undef)""",
)
NO_SUCH_ENTRY = validator_rule(
    "InstrOpConstRange",
    "Constant values must be in-range for operation",
    """An operand names a signature element, a resource range, a register or a resource kind that does not
    exist. The index of a handle counts from register 0, not from the start of its range.""",
    """; The shader has one input.
    %u = call float @dx.op.loadInput.f32(i32 4, i32 «1|0», i32 0, i8 0, i32 undef)""",
)
NOT_MULTIPLE = validator_rule(
    "InstrParamMultiple",
    r"parameter '\w+' must be a multiple of",
    "An offset into a local root table is a multiple of 4, and a matrix's alignment a multiple of 128.",
    "; lib_6_9\n%hit = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)"
    + example_call(
        "i32", "hitObject_LoadLocalRootTableConstant", "i32 288, %dx.types.HitObject %hit, i32 «6|8»"
    ),
)
WRONG_FUNCTION = validator_rule(
    "SmOpcodeInInvalidFunction",
    "opcode '.*' should only be used in",
    """The operation exists in this shader model, but not in this form or function: 64-bit atomics and
    derivatives outside pixel shaders need 6.6, `createHandle` ends with 6.5, `createHandleForLib` is for
    libraries, and a hull shader's two functions each have operations of their own.""",
    """; cs_6_«5|6»
    %slope = call float @dx.op.unary.f32(i32 83, float 1.0)""",
)

DERIVATIVES = ("DerivCoarseX", "DerivCoarseY", "DerivFineX", "DerivFineY")


def not_constant(call: Call, operand: str) -> Finding:
    return call.fault(
        NOT_CONSTANT, operand, f"{operand} of {call.name} must be a constant, not {call.written(operand)}."
    )


def out_of_range(call: Call, operand: str, owner: str, count: int, noun: str) -> Finding:
    message = f"{operand} is {call.written(operand)}, but {owner} has {plural(count, noun)}, counted from 0."
    return call.fault(OUT_OF_RANGE, operand, message)


def not_multiple(call: Call, operand: str, factor: int) -> Findings:
    if (call[operand].unsigned or 0) % factor:
        yield call.fault(
            NOT_MULTIPLE, operand, f"{operand} is {call.written(operand)}, which is no multiple of {factor}."
        )


def undefined(call: Call, operand: str) -> Finding:
    return call.fault(
        UNINITIALIZED,
        operand,
        f"{operand} of {call.name} is {call.written(operand)}, so it was never initialized.",
    )
