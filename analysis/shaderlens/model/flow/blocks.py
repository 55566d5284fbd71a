"""Basic blocks and the edges between them."""

from bisect import bisect_left
from itertools import chain, pairwise

from shaderlens.base.lazy import lazy
from shaderlens.model.memo import memoized
from shaderlens.model.numbering import Numbering
from shaderlens.model.runs import Run
from shaderlens.syntax.keywords import TERMINATORS
from shaderlens.syntax.statements import Form, Instruction, Statement
from shaderlens.syntax.types import LABEL


class Block:
    """Edges are indices into `Function.blocks`, each listed once."""

    def __init__(self, index: int, name: str, start: Statement, pieces: list[tuple[Run, int, int]]) -> None:
        self.index, self.name, self.start, self._pieces = index, name, start, pieces
        """`start` is the label, DXC's label comment, or else the first instruction."""
        last = pieces[-1][0].instructions[pieces[-1][2] - 1] if pieces else None
        self.terminator = last if last and last.form.opcode in TERMINATORS else None
        self.successors: list[int] = []
        self.predecessors: list[int] = []

    @lazy
    def instructions(self) -> list[Instruction]:
        """Most edits need only the edges, and listing a long function's code would double their cost."""
        return list(chain.from_iterable([run.instructions[first:end] for run, first, end in self._pieces]))


@memoized
def label_slots(form: Form) -> tuple[int, ...]:
    """Which of an instruction's names are labels."""
    return tuple(operand.slot for operand in form.operands if operand.type is LABEL)


def _pieces(offsets: list[int], runs: tuple[Run, ...]) -> list[list[tuple[Run, int, int]]]:
    """For each block, the stretches of runs that hold its instructions."""
    found: list[list[tuple[Run, int, int]]] = [[] for _ in offsets]
    block, before = 0, 0
    for run in runs if offsets else ():
        after = before + len(run.instructions)
        last = bisect_left(offsets, after, block)
        cuts = [max(offset - before, 0) for offset in offsets[block:last]]
        for index, (first, end) in enumerate(pairwise([*cuts, after - before]), block):
            if first < end:
                found[index].append((run, first, end))
        block, before = max(last - 1, block), after
    return found


def build_blocks(numbering: Numbering, runs: tuple[Run, ...]) -> list[Block]:
    pieces = _pieces(numbering.block_offsets, runs)
    blocks = [
        Block(index, name, start, pieces[index]) for index, (name, start) in enumerate(numbering.blocks)
    ]
    by_name = {block.name: block for block in reversed(blocks)}
    for block in blocks:
        if terminator := block.terminator:
            for name in dict.fromkeys([terminator.names[slot] for slot in label_slots(terminator.form)]):
                if target := by_name.get(name):
                    block.successors.append(target.index)
                    target.predecessors.append(block.index)
    return blocks
