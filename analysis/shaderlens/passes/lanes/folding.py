"""What scalar arithmetic gives for known numbers."""

import operator
from collections.abc import Callable, Sequence
from math import fmod, isfinite

from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_name
from shaderlens.model.views import Compare
from shaderlens.passes.decode.constants import narrowed
from shaderlens.passes.lanes.shapes import first_lanes
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import DOUBLE, FLOAT, HALF, Type, TypeKind
from shaderlens.syntax.values import Value

Number = int | float
"""An integer is kept unsigned."""

_RULES: dict[Callable[..., Number], str] = {
    operator.add: "add fadd",
    operator.sub: "sub fsub",
    operator.mul: "mul fmul",
    operator.neg: "fneg",
    operator.truediv: "fdiv",
    operator.floordiv: "udiv",
    operator.mod: "urem",
    lambda a, b: abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1): "sdiv",
    lambda a, b: int(fmod(a, b)): "srem",
    operator.and_: "and",
    operator.or_: "or",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.rshift: "lshr ashr",
    operator.pos: "zext sext trunc fpext fptrunc uitofp sitofp freeze",
    int: "fptoui fptosi",
    min: "UMin IMin FMin umin smin minnum",
    max: "UMax IMax FMax umax smax maxnum",
    abs: "FAbs fabs",
    lambda a: min(max(a, 0.0), 1.0): "Saturate saturate",
    lambda condition, a, b: a if condition else b: "select",
    **{getattr(operator, relation): relation for relation in ("eq", "ne", "lt", "le", "gt", "ge")},
}
_BY_NAME = {name: rule for rule, names in _RULES.items() for name in names.split()}
_SIGNED = frozenset(("sext", "sitofp", "ashr", "sdiv", "srem", "IMin", "IMax", "smin", "smax"))
_SHIFTS = ("shl", "lshr", "ashr")


@memoized
def rule_name(form: Form) -> str:
    """Empty for what `fold` does not know."""
    compare = Compare.of(form)
    name = compare.predicate[-2:] if compare else operation_name(form) or intrinsic_name(form) or form.opcode
    return name if name in _BY_NAME else ""


def fold(form: Form, numbers: Sequence[Number]) -> Number | None:
    """One lane of the result, from that lane of each operand but a `dx.op` call's opcode."""
    name, bits = rule_name(form), form.operands[-1].type.scalar.bits
    if name in _SHIFTS and numbers[-1] >= bits:
        return None
    if name in _SIGNED or (form.opcode == "icmp" and form.keywords[-1][0] == "s"):
        numbers = [signed(number, bits) if isinstance(number, int) and bits else number for number in numbers]
    try:
        return fitted(_BY_NAME[name](*numbers), form.type.scalar)
    except (ArithmeticError, TypeError, ValueError):  # Division by zero, or operands of the wrong type.
        return None


def signed(number: int, bits: int) -> int:
    return number - (1 << bits) if number >> (bits - 1) else number


def number_in(scalar: Value | None) -> Number | None:
    if scalar is None or not 0 < scalar.type.bits <= 64:
        return None
    return scalar.real if scalar.type.kind is TypeKind.FLOAT else scalar.unsigned


def fitted(number: Number, of: Type) -> Number | None:
    if of.kind is TypeKind.INTEGER:
        return number & first_lanes(of.bits) if isinstance(number, int) and 0 < of.bits <= 64 else None
    return narrowed(float(number), of) if of in (HALF, FLOAT, DOUBLE) and isfinite(number) else None
