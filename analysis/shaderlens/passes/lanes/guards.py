"""Rules out paths that contradict themselves, as in `if (c) x = 1; if (c) use(x);`.

A search goes backward from a use and carries the facts that must hold for control to get there.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from shaderlens.base.lazy import lazy
from shaderlens.model.flow.blocks import Block
from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.function import Function
from shaderlens.passes.lanes.facts import Fact, Facts, can_hold, consequences, equal
from shaderlens.syntax.statements import Instruction, Statement

_MOST_FACTS, _MOST_DOMINATORS = 96, 256


class Guards:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._facts: dict[Block, Facts] = {}
        self._edge_facts: dict[tuple[Block, Block], list[Fact]] = {}

    @lazy
    def _block_of(self) -> dict[Statement | None, Block]:
        """Empty where lines are missing or broken, so that no path is ruled out."""
        blocks = self._function.blocks if self._function.is_whole else ()
        return {found: block for block in blocks for found in block.instructions}

    @lazy
    def _block_named(self) -> dict[str, Block]:
        return {block.name: block for block in self._function.blocks}

    def facts_at(self, use: Instruction) -> Facts:
        return self._facts_in(self._block_of[use]) if use in self._block_of else Facts()

    def facts_before(self, holder: Instruction, operand: int, facts: Facts) -> Facts | None:
        """Takes `facts` back through `holder` to that operand. None if no path goes that way."""
        if holder.opcode == "phi" and holder in self._block_of:
            return self._before_phi(holder.operands[operand + 1].text, self._block_of[holder], facts)
        if holder.opcode == "select" and operand:
            return self._joined(facts, consequences(equal(holder.operands[0], operand == 1), self._function))
        # A store may be from an earlier turn of a loop, when the same names held other values.
        return Facts() if holder.opcode == "store" else facts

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
            elif producer and home is target and producer.opcode == "phi":
                # Compilers turn an early exit into a flag that is chosen together with the value.
                for value, came_from in zip(producer.operands[::2], producer.operands[1::2], strict=True):
                    if came_from.text == label and not value.is_undef:
                        new += consequences(fact._replace(value=value), self._function)
        return self._joined(Facts(kept), new)

    def _joined(self, known: Facts, new: Iterable[Fact]) -> Facts | None:
        facts = known.union(new)
        values = {fact.value for fact in facts - known}
        return facts if all(can_hold(value, facts, self._function) for value in values) else None

    def _facts_in(self, block: Block) -> Facts:
        """From the branches that every path to the block has taken."""
        if block not in self._facts:
            facts: list[Fact] = []
            later, nearest = block, self._function.flow.dominators.parents
            for _ in range(_MOST_DOMINATORS):
                if len(later.predecessors) == 1 and len(facts) < _MOST_FACTS:
                    facts += self._on_edge(self._function.blocks[later.predecessors[0]], later)
                if nearest[later.index] == NO_NODE:
                    break
                later = self._function.blocks[nearest[later.index]]
            self._facts[block] = Facts(facts)
        return self._facts[block]

    def _on_edge(self, source: Block, target: Block) -> list[Fact]:
        if (source, target) not in self._edge_facts:
            direct = islice(_branch_facts(source, target), _MOST_FACTS)
            self._edge_facts[source, target] = [
                f for fact in direct for f in consequences(fact, self._function)
            ]
        return self._edge_facts[source, target]


def _branch_facts(source: Block, target: Block) -> Iterator[Fact]:
    branch = source.terminator
    if branch is None or branch.opcode not in ("br", "switch") or len(source.successors) < 2:
        return
    condition, first, *rest = branch.operands
    if branch.opcode == "br":
        yield equal(condition, first.text == target.name)
        return
    cases = [
        (equal(condition, case.unsigned or 0), label.text)
        for case, label in zip(rest[::2], rest[1::2], strict=True)
    ]
    taken = [fact for fact, label in cases if label == target.name]
    if first.text == target.name:
        yield from (fact.negated() for fact, label in cases if label != target.name)
    elif len(taken) == 1:
        yield taken[0]
