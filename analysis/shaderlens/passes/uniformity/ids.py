"""Arithmetic on a thread's ID in which the ID cancels out, such as `id / 64` in a group of 64."""

from math import gcd
from typing import NamedTuple

from shaderlens.model.memo import memoized
from shaderlens.model.views import Binary, Cast, Compare, Phi, view
from shaderlens.passes.threads import id_count, id_limit
from shaderlens.passes.uniformity.body import Body
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.values import Value

_DEEPEST = 6


class _Spread(NamedTuple):
    """Across a group, a value is one multiple of `step` plus something below `width`."""

    step: int
    width: int = 1
    shared: tuple[Value, ...] = ()
    """If these are the same across the group."""


@memoized
def grain(form: Form) -> int:
    """N if the instruction gives one result for all first operands from one multiple of N to the next."""
    match step := view(form):
        case Compare(right=bound) if (bound.integer or 0) > 0 and step.predicate[1:] in (
            "lt",
            "ge",
            "le",
            "gt",
        ):
            return (bound.integer or 0) + (step.predicate[1:] in ("le", "gt"))
        case Binary(opcode="udiv" | "sdiv", right=divisor):
            return max(divisor.integer or 0, 0)
        case Binary(opcode="lshr" | "ashr", right=shift) if (shift.unsigned or 64) < 64:
            return 1 << (shift.unsigned or 0)
        case Binary(opcode="and", right=mask) if mask.unsigned and not mask.unsigned & 1:
            return mask.unsigned & -mask.unsigned
    return 0


def without_id(body: Body, instruction: Instruction) -> tuple[Value, ...] | None:
    """What the result still depends on, if the ID cancels out."""
    found = _spread(body, instruction.operands[0], _DEEPEST)
    return found.shared if 1 < found.width <= gcd(found.step, grain(instruction.form)) else None


def _spread(body: Body, value: Value, depth: int) -> _Spread:
    producer = body.producer(value)
    if value.integer is not None:
        return _Spread(abs(value.integer))
    if producer is None or not depth:
        return _Spread(1, 1, (value,))
    if count := id_count(producer.form, body.entry):
        return _Spread(0 if id_limit(producer.form, body.entry) else count, count)
    match step := view(producer):
        case Binary(opcode="add" | "or", left=left, right=right):
            one, other = _spread(body, left, depth - 1), _spread(body, right, depth - 1)
            whole = _Spread(gcd(one.step, other.step), one.width + other.width - 1, one.shared + other.shared)
            if step.opcode == "add" or (whole.step.bit_count() == 1 and whole.width <= whole.step):
                return whole
        case Binary(opcode="mul" | "shl", left=left, right=right) if 0 < (right.integer or 0) < 1 << 16:
            factor = (right.integer or 0) if step.opcode == "mul" else 1 << min(right.integer or 0, 64)
            one = _spread(body, left, depth - 1)
            return _Spread(one.step * factor, (one.width - 1) * factor + 1, one.shared)
        case Cast(opcode="zext" | "sext", value=narrow):
            return _spread(body, narrow, depth - 1)
        case Phi(incoming=[one_way, other_way]):
            # `for (i = id; i < 256; i += 64)`
            for start, later in ((one_way.value, other_way.value), (other_way.value, one_way.value)):
                advance = Binary.of(body.producer(later))
                if advance and advance.opcode == "add" and advance.left == value and advance.right.integer:
                    first = _spread(body, start, depth - 1)
                    return first._replace(step=gcd(first.step, advance.right.integer))
    return _Spread(1, 1, (value,))
