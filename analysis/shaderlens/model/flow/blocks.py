"""Basic blocks and the edges between them."""

from dataclasses import dataclass, field

from shaderlens.model.memo import memoized
from shaderlens.model.numbering import Numbering
from shaderlens.syntax.statements import Form, Instruction, Statement
from shaderlens.syntax.types import LABEL


@dataclass(eq=False, slots=True, repr=False)
class Block:
    """Edges are indices into `Function.blocks`, each listed once."""

    index: int
    name: str
    start: Statement
    """The label, DXC's label comment, or else the first instruction."""
    instructions: list[Instruction]
    successors: list[int] = field(default_factory=list)
    predecessors: list[int] = field(default_factory=list)

    @property
    def terminator(self) -> Instruction | None:
        return (
            self.instructions[-1] if self.instructions and self.instructions[-1].form.is_terminator else None
        )


@memoized
def label_slots(form: Form) -> tuple[int, ...]:
    """Which of an instruction's names are labels."""
    return tuple(operand.slot for operand in form.operands if operand.type is LABEL)


def build_blocks(numbering: Numbering, instructions: list[Instruction]) -> list[Block]:
    bounds = [*numbering.block_offsets, len(instructions)]
    blocks = [
        Block(index, name, start, instructions[bounds[index] : bounds[index + 1]])
        for index, (name, start) in enumerate(numbering.blocks)
    ]
    by_name = {block.name: block for block in reversed(blocks)}
    for block in blocks:
        if terminator := block.terminator:
            for name in dict.fromkeys([terminator.names[slot] for slot in label_slots(terminator.form)]):
                if target := by_name.get(name):
                    block.successors.append(target.index)
                    target.predecessors.append(block.index)
    return blocks
