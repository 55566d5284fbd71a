"""Rules out paths that contradict themselves, as in `if (c) x = 1; if (c) use(x);`.

A search goes backward from a use and carries the facts that must hold for control to get there.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from shaderlens.base.lazy import lazy
from shaderlens.model.flow.blocks import Block
from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.function import Function
from shaderlens.model.views import Branch, Phi, Select, Store, Switch, view
from shaderlens.passes.lanes.paths.facts import Fact, Facts, can_hold, consequences, equal
from shaderlens.syntax.statements import Instruction, Statement
from shaderlens.syntax.values import Value

_MOST_FACTS, _MOST_DOMINATORS = 96, 256
_FACTS_PER_FUNCTION = 10_000


class Guards:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._facts: dict[Block, Facts] = {}
        self._edge_facts: dict[tuple[Block, Block], list[Fact]] = {}
        self._budget = _FACTS_PER_FUNCTION
        """Once it is spent, nothing more is ruled out."""

    @lazy
    def _block_of(self) -> dict[Statement | None, Block]:
        """Empty where lines are missing or broken, so that no path is ruled out."""
        blocks = self._function.blocks if self._function.is_whole else ()
        return {found: block for block in blocks for found in block.instructions}

    @lazy
    def _block_named(self) -> dict[str, Block]:
        return {block.name: block for block in self._function.blocks}

    def facts_at(self, use: Instruction) -> Facts:
        return self._facts_in(self._block_of[use]) if use in self._block_of and self._budget >= 0 else Facts()

    def facts_before(self, holder: Instruction, operand: int, facts: Facts) -> Facts | None:
        """Takes `facts` back through `holder` to that operand. None if no path goes that way."""
        if self._budget < 0:
            return Facts()
        match view(holder):
            case Phi() as phi if holder in self._block_of:
                return self._before_phi(phi.label_of(operand).text, self._block_of[holder], facts)
            case Select(condition=condition) if operand != Select.condition.index:
                taken = equal(condition, operand == Select.if_true.index)
                return self._joined(facts, consequences(taken, self._function))
            case Store():  # It may be from an earlier turn of a loop, when the same names held other values.
                return Facts()
        return facts

    def _before_phi(self, label: str, target: Block, facts: Facts) -> Facts | None:
        source = self._block_named.get(label)
        if source is None:
            return Facts()
        if source.index and not source.predecessors:
            return None
        dominators = self._function.flow.dominators
        kept, new = [], [*self._facts_in(source), *self._on_edge(source, target)]
        for fact in facts:
            producer = self._function.producer(fact.value)
            home = self._block_of.get(producer)
            # A value from this block or a later one had, on the way in, its value of an earlier turn.
            if home is None or (home is not target and dominators.covers(home.index, target.index)):
                kept.append(fact)
            elif home is target and (phi := Phi.of(producer)) and (value := phi.value_from(label)):
                # Compilers turn an early exit into a flag that is chosen together with the value.
                new += () if value.is_undef else consequences(fact._replace(value=value), self._function)
        return self._joined(Facts(kept), new)

    def _joined(self, known: Facts, new: Iterable[Fact]) -> Facts | None:
        facts = known.union(new)
        self._budget -= len(facts)
        by_value: dict[Value, list[Fact]] = {fact.value: [] for fact in facts - known}
        for fact in facts:
            by_value.get(fact.value, []).append(fact)
        return facts if all(can_hold(*pair, self._function) for pair in by_value.items()) else None

    def _facts_in(self, block: Block) -> Facts:
        """From the branches that every path to the block has taken."""
        if block not in self._facts:
            facts: list[Fact] = []
            later, nearest = block, self._function.flow.dominators.parents
            for _ in range(_MOST_DOMINATORS):
                if len(later.predecessors) == 1:
                    facts += self._on_edge(self._function.blocks[later.predecessors[0]], later)
                if nearest[later.index] == NO_NODE or len(facts) >= _MOST_FACTS:
                    break
                later = self._function.blocks[nearest[later.index]]
            self._facts[block] = Facts(facts)
            self._budget -= _MOST_FACTS // 4
        return self._facts[block]

    def _on_edge(self, source: Block, target: Block) -> list[Fact]:
        if (source, target) not in self._edge_facts:
            direct = islice(_branch_facts(source, target), _MOST_FACTS)
            self._edge_facts[source, target] = [
                f for fact in direct for f in consequences(fact, self._function)
            ]
        return self._edge_facts[source, target]


def _branch_facts(source: Block, target: Block) -> Iterator[Fact]:
    match source.terminator and len(source.successors) > 1 and view(source.terminator):
        case Branch(condition=Value() as condition, targets=[if_true, _]):
            yield equal(condition, if_true.text == target.name)
        case Switch(condition=condition, default=default, cases=cases):
            facts = [(equal(condition, case.value.unsigned or 0), case.label.text) for case in cases]
            taken = [fact for fact, label in facts if label == target.name]
            if default.text == target.name:
                yield from (fact.negated() for fact, label in facts if label != target.name)
            elif len(taken) == 1:
                yield taken[0]
