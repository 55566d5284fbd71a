"""Operands that must be defined, constant or in range."""

import math

from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import EVERY, on_opcode, on_operation
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.operands import DERIVATIVES, UNINITIALIZED
from shaderlens.rules.validator.sites import Call, Findings, Site
from shaderlens.syntax.values import Value, ValueKind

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


_INDEFINITE = {
    "Asin": _indefinite("InstrNoIndefiniteAsin", "arcsine", 16),
    "Acos": _indefinite("InstrNoIndefiniteAcos", "arccosine", 15),
    "Log": _indefinite("InstrNoIndefiniteLog", "logarithm", 23),
    **dict.fromkeys(DERIVATIVES, _indefinite("InstrNoIndefiniteDsxy", "derivative", 83)),
}
_MAY_BE_UNDEF = {"insertelement": 0, "shufflevector": 1, "store": 0}
# The validator refuses the last two outright, and does not look at their operands.
_OPERANDS_UNCHECKED = ("phi", "call", "insertvalue", "freeze")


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
