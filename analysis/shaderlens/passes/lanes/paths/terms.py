"""What a value is on one path, as a formula over the shader's inputs."""

from collections.abc import Hashable
from dataclasses import dataclass

from shaderlens.model.operations import is_dxil_call, operation_of
from shaderlens.model.views import (
    Atomic,
    Compare,
    ExtractElement,
    ExtractValue,
    InsertElement,
    Load,
    Select,
    view,
)
from shaderlens.passes.decode.catalog import lowered_name
from shaderlens.passes.lanes.arithmetic import arithmetic_of
from shaderlens.passes.lanes.folding import Number, fold, number_in, rule_name
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import I1, Type, TypeKind
from shaderlens.syntax.values import Value

_LARGEST = 48


@dataclass(eq=False, slots=True)
class Term:
    """A number, a formula, or else an unknown. Equal ones are one object."""

    type: Type
    number: Number | None = None
    form: Form | None = None
    operands: tuple["Term", ...] = ()
    is_formula: bool = False
    is_opaque: bool = False
    """Whether it rests on something that is not followed, and so cannot be chosen freely like an input."""
    size: int = 1
    constant: Value | None = None
    limit: int | None = None
    """What an unknown stays below."""


class Terms:
    def __init__(self) -> None:
        self._made: dict[Hashable, Term] = {}

    def constant(self, value: Value) -> Term:
        if value.is_undef:
            return Term(value.type)
        number = number_in(value)
        return (
            self._made.setdefault(value, Term(value.type, constant=value))
            if number is None
            else self._number(number, value.type)
        )

    def _number(self, number: Number, of: Type) -> Term:
        return self._made.setdefault((number, of), Term(of, number))

    def result(self, form: Form, of: Type, operands: tuple[Term, ...], turn: int) -> Term:
        """Two reads of one place in the same turn count as equal, as unoptimised code needs."""
        operation = operation_of(form)
        attribute = operation.attribute if operation else "readonly" if Load.of(form) else None
        if form.calls_own_function or attribute == "" or Atomic.of(form):
            return self._result(form, of, operands)
        is_fixed = attribute != "readonly" or lowered_name(form).startswith(("CBuffer", "CreateHandle"))
        key = (form.opcode, form.callee_name, form.keywords, form.indices, of, operands, is_fixed or turn)
        return self._made.get(key) or self._made.setdefault(key, self._result(form, of, operands))

    def _result(self, form: Form, of: Type, operands: tuple[Term, ...]) -> Term:
        kind = view(form)
        if isinstance(kind, Select) and operands[0].number is not None:
            return operands[1 if operands[0].number else 2]
        if isinstance(kind, ExtractElement) and (lane := self._lane(*operands)):
            return lane
        arguments = operands[is_dxil_call(form) :]
        is_opaque, size = any(each.is_opaque for each in arguments), sum(each.size for each in arguments) + 1
        if rule_name(form) and of.bits and arguments and size <= _LARGEST:
            numbers = [each.number for each in arguments if each.number is not None]
            if len(numbers) < len(arguments):
                return Term(of, None, form, arguments, True, is_opaque, size)
            number = fold(form, numbers)
            return Term(of, is_opaque=True) if number is None else self._number(number, of)
        is_read = isinstance(kind, Load | Atomic) or (
            form.callee and not (arithmetic_of(form) or form.calls_own_function)
        )
        is_free = not is_opaque and (
            of.scalar.kind is TypeKind.FLOAT or isinstance(kind, ExtractElement | ExtractValue)
        )
        return Term(of, None, form, operands, is_opaque=not (is_read or is_free))

    def _lane(self, vector: Term, index: Term) -> Term | None:
        while (
            index.number is not None
            and InsertElement.of(vector.form)
            and vector.operands[2].number is not None
        ):
            if vector.operands[2].number == index.number:
                return vector.operands[1]
            vector = vector.operands[0]
        found = (
            vector.constant.lane(int(index.number)) if vector.constant and index.number is not None else None
        )
        return self.constant(found) if found else None


def question_in(condition: Term) -> tuple[Hashable, bool]:
    """One key for all spellings of a test, such as `a < b` and `!(b <= a)`, and whether it is negated."""
    is_negated = False
    while condition.form and condition.is_formula:
        compare, opcode, (first, *rest) = (
            Compare.of(condition.form),
            condition.form.opcode,
            condition.operands,
        )
        is_truth = first.type is I1 or (
            first.form and first.form.opcode == "zext" and first.operands[0].type is I1
        )
        if is_truth and (opcode in ("zext", "trunc") or (opcode == "xor" and rest[0].number == 1)):
            condition, is_negated = first, is_negated ^ (opcode == "xor")
        elif compare and is_truth and rest[0].number == 0 and compare.predicate in ("eq", "ne"):
            condition, is_negated = first, is_negated ^ (compare.predicate == "eq")
        elif compare and opcode == "icmp":
            sign, relation = compare.predicate[:-2], compare.predicate[-2:]
            if not sign:
                return frozenset(condition.operands), is_negated ^ (relation == "ne")
            pair = (rest[0], first) if relation in ("gt", "le") else (first, rest[0])
            return (sign, *pair), is_negated ^ (relation in ("ge", "le"))
        else:
            break
    return condition, is_negated
