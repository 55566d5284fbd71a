"""Reads the annotations that a text already carries."""

from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Node, Symbols
from shaderlens.passes.pix.entry import (
    ALLOCA,
    CONSTANT_INDEX,
    INSTRUCTION,
    INSTRUCTION_INDEX,
    NODE_IDS,
    REGISTER,
    WRITE,
    PixEntry,
    Registers,
    Write,
)
from shaderlens.syntax.statements import Form, Instruction

NODE_LENGTHS = {REGISTER: 2, ALLOCA: 3, WRITE: 4, INSTRUCTION: 2}


def is_annotated(form: Form) -> bool:
    return any(kind in NODE_IDS for kind, _ in form.attachments)


@memoized
def annotated_instructions(run: Run) -> list[Instruction]:
    forms = {form for form in run.by_form if form.attachments and is_annotated(form)}
    return [instruction for instruction in run.instructions if instruction.form in forms] if forms else []


def _shaped(node: Node | None, kind: str) -> Node | None:
    return node if node and len(node) == NODE_LENGTHS[kind] and node.integer(0) == NODE_IDS[kind] else None


def read_number(node: Node | None, kind: str) -> int | None:
    node = _shaped(node, kind)
    return node.unsigned(1) if node else None


def read_registers(node: Node | None) -> Registers | None:
    node = _shaped(node, ALLOCA)
    base, size = (node.unsigned(1), node.unsigned(2)) if node else (None, None)
    return None if base is None or size is None else Registers(base, size)


def read_write(node: Node | None) -> Write | None:
    node = _shaped(node, WRITE)
    if node is None or node.integer(2) not in (CONSTANT_INDEX, INSTRUCTION_INDEX):
        return None
    registers, offset = read_registers(node.child(1)), node.unsigned(3)
    if registers is None or offset is None:
        return None
    return Write(registers, offset, node.integer(2) == INSTRUCTION_INDEX)


def recorded_entry(instruction: Instruction, symbols: Symbols) -> PixEntry | None:
    """As PIX reads them, a malformed annotation counts as absent."""
    nodes = {kind: symbols.node(instruction.attachment(kind)) for kind in NODE_IDS}
    entry = PixEntry(
        read_number(nodes[INSTRUCTION], INSTRUCTION),
        read_number(nodes[REGISTER], REGISTER),
        read_registers(nodes[ALLOCA]),
        read_write(nodes[WRITE]),
    )
    return None if entry == PixEntry() else entry


@memoized
def recorded_range(function: Function, symbols: Symbols) -> range | None:
    """From the lowest of its instruction numbers to the highest."""
    nodes = (
        symbols.node(i.attachment(INSTRUCTION)) for run in function.runs for i in annotated_instructions(run)
    )
    numbers = [number for node in nodes if (number := read_number(node, INSTRUCTION)) is not None]
    return range(min(numbers), max(numbers) + 1) if numbers else None
