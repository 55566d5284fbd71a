"""What a condition tells about integer values, and whether several such facts can hold together."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shaderlens.model.function import Function
from shaderlens.model.handles import choices
from shaderlens.model.views import Compare
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import I1, TypeKind
from shaderlens.syntax.values import Value

_MOST_DERIVED, _MOST_CHOICES = 16, 64
_MIRRORED = str.maketrans("lg", "gl")


class Fact(NamedTuple):
    """A value is one of `length` numbers from `first` on, counting round past the largest to 0."""

    value: Value
    first: int
    length: int
    mask: int = -1
    """The bits of the value that are meant."""

    def allows(self, number: int) -> bool:
        return ((number & self.mask) - self.first) % _modulus(self.value) < self.length

    def negated(self) -> "Fact":
        return self._replace(first=self.first + self.length, length=_modulus(self.value) - self.length)


Facts = frozenset[Fact]


def _modulus(value: Value) -> int:
    return 1 << min(value.type.bits, 128)


def equal(value: Value, number: int) -> Fact:
    return Fact(value, number, 1)


def consequences(fact: Fact, function: Function) -> list[Fact]:
    """The fact, and what follows for the values that its value is computed from."""
    found = [fact] if fact.value.type.kind is TypeKind.INTEGER else []
    for each in found:
        if len(found) < _MOST_DERIVED and (producer := function.producer(each.value)):
            found += (new for new in _of_operands(each, producer) if new.value.type.kind is TypeKind.INTEGER)
    return found


def _of_operands(fact: Fact, producer: Instruction) -> Iterator[Fact]:
    opcode, operands = producer.opcode, producer.operands
    truths = [truth for truth in (0, 1) if fact.allows(truth)]
    constant = operands[-1].unsigned if operands and fact.value.type is not I1 else None
    if opcode in ("add", "sub") and constant is not None and fact.mask == -1:
        yield Fact(operands[0], fact.first + (constant if opcode == "sub" else -constant), fact.length)
    elif opcode == "and" and constant is not None:
        yield fact._replace(value=operands[0], mask=fact.mask & constant)
    elif len(truths) != 1:
        return
    elif opcode == "icmp" and (comparison := Compare.of(producer)):
        for compared in _compared(comparison):
            yield compared if truths[0] else compared.negated()
    elif opcode in ("zext", "xor", "and", "or") and operands[0].type is I1:
        yield from _of_booleans(opcode, operands, truths[0])


def _of_booleans(opcode: str, operands: tuple[Value, ...], truth: int) -> Iterator[Fact]:
    if opcode == "zext" or truth == {"and": 1, "or": 0}.get(opcode):
        yield from (equal(operand, truth) for operand in operands)
    elif (constant := operands[1].unsigned) is not None and (opcode == "xor" or constant != truth):
        yield equal(operands[0], truth ^ constant if opcode == "xor" else truth)


def _compared(comparison: Compare) -> Iterator[Fact]:
    """What holds where a comparison with a constant is true."""
    value, bound, predicate = comparison.left, comparison.right, comparison.predicate
    if not value.is_local:
        value, bound, predicate = bound, value, predicate.translate(_MIRRORED)
    if bound.unsigned is None:
        return
    if predicate in ("eq", "ne"):
        fact = equal(value, bound.unsigned)
    else:
        smallest = _modulus(value) // 2 if predicate.startswith("s") else 0
        below = (bound.unsigned - smallest) % _modulus(value)
        fact = Fact(value, smallest, below + predicate.endswith(("le", "gt")))
    yield fact.negated() if predicate.endswith(("ne", "gt", "ge")) else fact


def can_hold(value: Value, facts: Iterable[Fact], function: Function) -> bool:
    """Whether some number meets all the facts about a value. If ranges overlap, one starts in the others."""
    own = [fact for fact in facts if fact.value == value]
    numbers = _constants(value, function)
    if not numbers:
        own = [fact for fact in own if fact.mask == -1]
        numbers = [0, *(fact.first for fact in own)]
    return any(all(fact.allows(number) for fact in own) for number in numbers)


def _constants(value: Value, function: Function) -> list[int]:
    """All that a value can be, if that is a few numbers: constants, choices among them, small remainders."""
    numbers, values = [], [value]
    for each in values:
        producer = function.producer(each)
        if each.unsigned is not None:
            numbers.append(each.unsigned)
        elif producer and 0 < (count := remainder_count(producer)) <= _MOST_CHOICES:
            numbers += range(count)
        elif producer and (picks := choices(producer)) and len(values) + len(picks) <= _MOST_CHOICES:
            values += [pick for pick in dict.fromkeys(picks) if pick not in values]
        else:
            return []
    return numbers


def remainder_count(producer: Instruction) -> int:
    """4 for `i & 3` and for `i % 4`; 0 for other instructions."""
    bound = producer.form.operands[1].unsigned if producer.opcode in ("and", "urem") else None
    return 0 if bound is None else bound + (producer.opcode == "and")
