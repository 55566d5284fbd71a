"""What a run uses and does not define."""

from typing import NamedTuple

from shaderlens.model.flow.blocks import label_slots
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.views import Phi, Terminator

_NAMES_BLOCKS = Terminator.opcodes | Phi.opcodes


class Needs(NamedTuple):
    values: tuple[str, ...]
    labels: tuple[str, ...]
    """All that it names, its own too."""
    nodes: tuple[str, ...]


@memoized
def needs_of(run: Run) -> Needs:
    labels = {
        instruction.names[slot]
        for form, instructions in run.by_form.items()
        if form.opcode in _NAMES_BLOCKS
        for slot in label_slots(form)
        for instruction in instructions
    }
    defined = run.definitions
    used = {name for statement in run.statements for name in statement.names if name not in defined} - labels
    nodes = tuple([name for name in used if name[0] == "!"])
    return Needs(tuple(used.difference(nodes) if nodes else used), tuple(labels), nodes)
