"""Basic blocks and the edges between them."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from shaderlens.base.lazy import lazy
from shaderlens.model.memo import memoized
from shaderlens.model.numbering import Numbering
from shaderlens.model.runs import Run
from shaderlens.syntax.keywords import TERMINATORS
from shaderlens.syntax.statements import Form, Instruction, Statement
from shaderlens.syntax.types import LABEL


class _Code:
    """A function's instructions by position, without a list of them all."""

    def __init__(self, runs: tuple[Run, ...]) -> None:
        self._lists = [run.instructions for run in runs if run.instructions]
        self.starts = list(accumulate(map(len, self._lists), initial=0))

    def at(self, position: int) -> Instruction:
        index = bisect_right(self.starts, position) - 1
        return self._lists[index][position - self.starts[index]]

    def between(self, first: int, end: int) -> list[Instruction]:
        found: list[Instruction] = []
        for index in range(bisect_right(self.starts, first) - 1, bisect_left(self.starts, end)):
            found += self._lists[index][max(first - self.starts[index], 0) : end - self.starts[index]]
        return found


class Block:
    """Edges are indices into `Function.blocks`, each listed once."""

    def __init__(self, index: int, name: str, start: Statement, code: _Code, first: int, end: int) -> None:
        self.index, self.name, self.start = index, name, start
        """`start` is the label, DXC's label comment, or else the first instruction."""
        self._code, self._first, self._end = code, first, end
        last = code.at(end - 1) if first < end else None
        self.terminator = last if last and last.form.opcode in TERMINATORS else None
        self.successors: list[int] = []
        self.predecessors: list[int] = []

    @property
    def size(self) -> int:
        return self._end - self._first

    @lazy
    def instructions(self) -> list[Instruction]:
        """Most edits need only the edges, and listing a long function's code would double their cost."""
        return self._code.between(self._first, self._end)


@memoized
def label_slots(form: Form) -> tuple[int, ...]:
    """Which of an instruction's names are labels."""
    return tuple(operand.slot for operand in form.operands if operand.type is LABEL)


def build_blocks(numbering: Numbering, runs: tuple[Run, ...]) -> list[Block]:
    code = _Code(runs)
    bounds = [*numbering.block_offsets, code.starts[-1]]
    blocks = [
        Block(index, name, start, code, bounds[index], bounds[index + 1])
        for index, (name, start) in enumerate(numbering.blocks)
    ]
    indices = {block.name: block.index for block in reversed(blocks)}
    for block in blocks:
        if terminator := block.terminator:
            for slot in label_slots(terminator.form):
                target = indices.get(terminator.names[slot])
                # Blocks come in order, so a repeated edge is the last that its target has.
                if target is not None and blocks[target].predecessors[-1:] != [block.index]:
                    block.successors.append(target)
                    blocks[target].predecessors.append(block.index)
    return blocks
