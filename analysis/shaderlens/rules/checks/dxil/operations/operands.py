"""Operands that must be defined, constant or in range."""

import math

from shaderlens.base.wording import plural
from shaderlens.rules.rule import Finding, Rule
from shaderlens.rules.validator.dispatch import EVERY, on_opcode, on_operation
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.sites import Call, Findings, Site
from shaderlens.syntax.values import Value, ValueKind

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
_BY_ZERO = {
    "sdiv": validator_rule(
        "InstrNoIDivByZero",
        "No signed integer division by zero",
        "The divisor of `sdiv` is the constant 0.",
        "%quotient = sdiv i32 %n, «0|2»",
    ),
    "udiv": validator_rule(
        "InstrNoUDivByZero",
        "No unsigned integer division by zero",
        "The divisor of `udiv` is the constant 0.",
        "%quotient = udiv i32 %n, «0|2»",
    ),
}


def _indefinite(name: str, noun: str, opcode: int) -> Rule:
    return validator_rule(
        name,
        f"No indefinite {noun}",
        f"The {noun} of an infinite constant is indefinite. Look for a division by zero that was folded.",
        f"%result = call float @dx.op.unary.f32(i32 {opcode}, float «0x7FF0000000000000|1.0»)",
    )


DERIVATIVES = ("DerivCoarseX", "DerivCoarseY", "DerivFineX", "DerivFineY")
_INDEFINITE = {
    "Asin": _indefinite("InstrNoIndefiniteAsin", "arcsine", 16),
    "Acos": _indefinite("InstrNoIndefiniteAcos", "arccosine", 15),
    "Log": _indefinite("InstrNoIndefiniteLog", "logarithm", 23),
    **dict.fromkeys(DERIVATIVES, _indefinite("InstrNoIndefiniteDsxy", "derivative", 83)),
}
_MAY_BE_UNDEF = {"insertelement": 0, "shufflevector": 1, "store": 0}
# The validator refuses the last two outright, and does not look at their operands.
_OPERANDS_UNCHECKED = ("phi", "call", "insertvalue", "freeze")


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


def _holds_undef(operand: Value) -> bool:
    return operand.kind is ValueKind.EXPRESSION and any(element.is_undef for element in operand.elements)


@on_opcode(EVERY)
def undefined_operands(site: Site) -> Findings:
    opcode, operands = site.form.opcode, site.form.operands
    if opcode in _OPERANDS_UNCHECKED:
        return
    # There is one `undef` of each type, so the validator excuses every operand that equals the permitted one.
    permitted = operands[_MAY_BE_UNDEF[opcode]] if opcode in _MAY_BE_UNDEF else None
    for index, operand in enumerate(operands):
        if (operand.is_undef and operand != permitted) or _holds_undef(operand):
            yield UNINITIALIZED.at(
                site.span(index), f"Operand {index + 1} of {opcode} is undef, so it was never initialized."
            )


@on_opcode(*_BY_ZERO)
def division_by_zero(site: Site) -> Findings:
    if site.form.operands[1].integer == 0:
        yield _BY_ZERO[site.form.opcode].at(site.span(1), f"The divisor of {site.form.opcode} is 0.")


@on_operation(*_INDEFINITE)
def infinite_argument(call: Call) -> Findings:
    if math.isinf(call["value"].real or 0):
        yield call.fault(_INDEFINITE[call.name], "value", f"{call.name} of infinity is indefinite.")
