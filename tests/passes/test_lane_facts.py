"""Facts about conditions, against trying every value of a four-bit integer."""

import operator
from random import Random

from shaderlens.passes.lanes.paths.facts import Facts, can_hold, consequences, equal
from shaderlens.syntax.types import I1
from shaderlens.syntax.values import Value, ValueKind
from tests.support import module_of

ARITHMETIC = {"add": operator.add, "sub": operator.sub, "and": operator.and_, "urem": operator.mod}
LOGIC = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
PREDICATES = ["eq", "ne", *(sign + order for sign in "us" for order in ("lt", "le", "gt", "ge"))]


def compared(predicate, left, right):
    bias = 8 * predicate.startswith("s")
    return int(getattr(operator, predicate[-2:])(left ^ bias, right ^ bias))


def random_conditions(random):
    """The lines, and each boolean's value for every `%i`."""
    lines, numbers, booleans = [], {"%i": list(range(16))}, {}
    for n in range(2):
        opcode, source, term = (
            random.choice([*ARITHMETIC]),
            random.choice([*numbers]),
            random.randrange(1, 16),
        )
        lines.append(f"%n{n} = {opcode} i4 {source}, {term}")
        numbers[f"%n{n}"] = [ARITHMETIC[opcode](each, term) % 16 for each in numbers[source]]
    for n in range(3):
        predicate, bound = random.choice(PREDICATES), random.randrange(16)
        left, right = random.sample([random.choice([*numbers.items()]), (bound, [bound] * 16)], 2)
        lines.append(f"%c{n} = icmp {predicate} i4 {left[0]}, {right[0]}")
        booleans[f"%c{n}"] = [compared(predicate, *pair) for pair in zip(left[1], right[1], strict=True)]
    for n in range(2):
        opcode, left = random.choice([*LOGIC]), random.choice([*booleans])
        right, values = random.choice([*booleans.items(), ("true", [1] * 16), ("false", [0] * 16)])
        lines.append(f"%l{n} = {opcode} i1 {left}, {right}")
        booleans[f"%l{n}"] = list(map(LOGIC[opcode], booleans[left], values))
    return lines, booleans


def test_only_what_cannot_happen_is_ruled_out():
    impossible = ruled_out = 0
    for seed in range(600):
        random = Random(seed)
        lines, booleans = random_conditions(random)
        (function,) = module_of("\n".join(["define void @f(i4 %i) {", *lines, "ret void", "}"])).functions
        wanted = {name: random.randrange(2) for name in random.sample([*booleans], 3)}
        given = (equal(Value(I1, ValueKind.LOCAL, name), truth) for name, truth in wanted.items())
        facts = Facts(fact for each in given for fact in consequences(each, function))
        happens = any(all(booleans[name][i] == truth for name, truth in wanted.items()) for i in range(16))
        is_allowed = all(can_hold(fact.value, facts, function) for fact in facts)
        assert is_allowed or not happens, seed
        impossible += not happens
        ruled_out += not is_allowed
    assert ruled_out > impossible * 0.7
