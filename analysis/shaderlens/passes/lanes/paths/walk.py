"""Runs one path through a function on unknown inputs. Only what a branch asks for is worked out."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.shader import Shader
from shaderlens.model.views import Branch, Load, Phi, Switch, view
from shaderlens.passes.lanes.accesses import Access, Effect, variables
from shaderlens.passes.lanes.paths.facts import remainder_count
from shaderlens.passes.lanes.paths.inputs import Condition, Inputs
from shaderlens.passes.lanes.paths.terms import Term, Terms, question_in
from shaderlens.passes.threads import entry_of, id_limit
from shaderlens.syntax.statements import Instruction, Statement
from shaderlens.syntax.types import TypeKind
from shaderlens.syntax.values import Value

_DEEPEST = 24
_FLOAT_COST = 6
"""Float arithmetic comes in long chains, and seldom ties one branch to another."""
_ZERO = frozenset([0])


class Terrain:
    """What all walks through a function share."""

    def __init__(self, function: Function, shader: Shader) -> None:
        self.function, self.types, self.entry = function, shader.types, entry_of(function.name, shader)
        self.block_named = {block.name: block.index for block in function.blocks}

    @lazy
    def block_of(self) -> dict[Statement | None, int]:
        found: dict[Statement | None, int] = {}
        for block in self.function.blocks:
            found.update(dict.fromkeys(block.instructions, block.index))
        return found

    @lazy
    def accesses(self) -> dict[Instruction, tuple[Instruction | None, Access]]:
        """Each with its `alloca`, if that is followed."""
        return {
            access.instruction: (variable.alloca if variable.is_exact else None, access)
            for variable in variables(self.function, self.types).values()
            for access in variable.accesses
        }


class _Way(NamedTuple):
    outcome: int
    condition: Condition
    answers: dict[Hashable, bool]
    """What taking it says about each question."""


class Walk:
    def __init__(self, terrain: Terrain, choices: Sequence[int]) -> None:
        """`choices` are the outcomes of its first decisions."""
        self._terrain, self._given = terrain, choices
        self.choices: list[int] = []
        self.alternatives: list[tuple[int, int]] = []
        """The outcomes that it passed over after those, each with the index of its decision."""
        self.is_shown = True
        """Whether inputs were found that lead this way."""
        self._terms, self._inputs = Terms(), Inputs()
        self._answers: dict[Hashable, bool] = {}
        self._values: dict[tuple[str, int], Term] = {}
        self._memory: dict[Instruction, dict[int, Term]] = {}
        self._turns: dict[int | None, int] = {}
        self._steps = 0

    @property
    def steps(self) -> int:
        return self._steps + self._inputs.steps

    def spend(self, steps: int) -> None:
        self._steps += steps

    def enter(self, block: int, source: int | None) -> None:
        terrain = self._terrain
        instructions, phis = terrain.function.blocks[block].instructions, {}
        label = None if source is None else terrain.function.blocks[source].name
        for instruction in instructions:
            if not (phi := Phi.of(instruction)):
                break
            if value := phi.value_from(label):
                phis[instruction.name or ""] = self.term(value)
        turn = self._turns[block] = self._turns.get(block, 0) + 1
        self._values.update(((name, turn), term) for name, term in phis.items())
        self._steps += 4 + len(phis)
        for instruction in filter(terrain.accesses.__contains__, instructions if terrain.accesses else ()):
            self._access(instruction, turn)

    def _access(self, instruction: Instruction, turn: int) -> None:
        alloca, (_, effect, lanes, _) = self._terrain.accesses[instruction]
        held = self._memory.setdefault(alloca, {}) if alloca else {}
        self._steps += 1
        if effect is Effect.LOAD:
            unknown = Term(instruction.form.type, is_opaque=instruction.form.type.kind is not TypeKind.FLOAT)
            self._values[instruction.name or "", turn] = held.setdefault(lanes, unknown)
        elif alloca:
            for stale in [each for each in held if each & lanes or not lanes]:
                del held[stale]
            if effect is Effect.STORE:
                held[lanes] = self.term(instruction.operands[0])

    def term(self, value: Value, depth: int = _DEEPEST) -> Term:
        """In SSA, no operand has changed since the instruction ran, so it can be worked out late."""
        if not value.is_local:
            return self._terms.constant(value)
        producer = self._terrain.function.producer(value)
        key = (value.text, self._turns.get(self._terrain.block_of.get(producer), 0))
        if key not in self._values:
            self._steps += 1
            load = Load.of(producer)
            if producer is None or Phi.of(producer) or producer in self._terrain.accesses:
                term = Term(value.type)  # From before the walk started.
            elif depth <= 0 or (load and not load.pointer.type.address_space and not self._is_given(load)):
                term = Term(value.type, is_opaque=value.type.kind is TypeKind.INTEGER)
            else:
                depth -= _FLOAT_COST if value.type.kind is TypeKind.FLOAT else 1
                operands = tuple(self.term(operand, depth) for operand in producer.operands)
                term = self._terms.result(producer.form, value.type, operands, key[1])
                term.limit = term.limit or id_limit(producer.form, self._terrain.entry)
                term.limit = term.limit or remainder_count(producer) or None
            self._values[key] = term
        return self._values[key]

    def _is_given(self, load: Load) -> bool:
        """Whether it reads what a caller or a resource supplies, rather than a global or a table."""
        pointer = load.pointer
        for _ in range(_DEEPEST):
            producer = self._terrain.function.producer(pointer)
            if producer is None or producer.form.callee or not producer.form.operands:
                break
            pointer = producer.operands[0]
        return pointer.is_local

    def is_true(self, condition: Value, wish: bool) -> bool:
        term = self.term(condition)
        return bool(self._decide(self._truths(term, [1, 0]), lambda outcome: outcome != wish, True))

    def next_block(self, block: int, rank: Callable[[int], float], matters: bool) -> int | None:
        """Of the ways that are open, that of the lowest rank. None where the function ends."""
        end, named = self._terrain.function.blocks[block].terminator, self._terrain.block_named
        match end and view(end):
            case Branch(condition=None, targets=[target]):
                return named.get(target.text)
            case Branch(condition=Value() as condition, targets=targets) if all(
                t.text in named for t in targets
            ):
                ways = self._truths(self.term(condition), [named[target.text] for target in targets])
            case Switch(targets=targets) as switch if all(target.text in named for target in targets):
                ways = self._cases(self.term(switch.condition), switch)
            case _:
                return None
        return self._decide(ways, rank, matters)

    @staticmethod
    def _truths(term: Term, outcomes: list[int]) -> list[_Way]:
        question, is_negated = question_in(term)
        pairs = zip(outcomes, (True, False), strict=False)
        return [
            _Way(to, Condition(term, _ZERO, not truth), {question: truth ^ is_negated}) for to, truth in pairs
        ]

    def _cases(self, term: Term, switch: Switch) -> list[_Way]:
        named, cases = self._terrain.block_named, switch.cases
        self._steps += len(cases)
        questions = [frozenset((term, self._terms.constant(case.value))) for case in cases]
        numbers = [case.value.unsigned or 0 for case in cases]
        default = Condition(term, frozenset(numbers), False)
        if (
            known := next((n for n, each in enumerate(questions) if self._answers.get(each)), None)
        ) is not None:
            return [_Way(named[cases[known].label.text], default._replace(is_among=True), {})]
        ways = [
            _Way(named[case.label.text], Condition(term, frozenset([number]), True), {question: True})
            for case, number, question in zip(cases, numbers, questions, strict=True)
        ]
        return [*ways, _Way(named[switch.default.text], default, dict.fromkeys(questions, False))]

    def _is_open(self, way: _Way) -> bool:
        term, numbers, is_among = way.condition
        if term.number is not None:
            return (term.number in numbers) == is_among
        if term.limit and sum(number < term.limit for number in numbers) == (0 if is_among else term.limit):
            return False
        return all(self._answers.get(question, answer) == answer for question, answer in way.answers.items())

    def _decide(self, ways: list[_Way], rank: Callable[[int], float], matters: bool) -> int | None:
        ways = sorted(filter(self._is_open, ways), key=lambda way: rank(way.outcome))
        if len(ways) < 2:
            return ways[0].outcome if ways else None
        decision = len(self.choices)
        tried = self._given[decision : decision + 1] or range(len(ways))
        found = next((n for n in tried if self._inputs.find(ways[n].condition)), None)
        self.choices.append(choice := tried[0] if found is None else found)
        if decision >= len(self._given):
            self.alternatives += [(decision, n) for n in range(len(ways)) if n != choice]
        way = ways[choice]
        self.is_shown &= found is not None and not (matters and way.condition.term.is_opaque)
        self._inputs.require(way.condition)
        self._answers.update(way.answers)
        return way.outcome
