"""Writes PIX's annotations into the text, after adding the code that its passes add."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.pix.added_code import debugger_edits, split_stores
from shaderlens.passes.pix.entry import (
    ALLOCA,
    CONSTANT_INDEX,
    INSTRUCTION,
    INSTRUCTION_INDEX,
    NODE_IDS,
    REGISTER,
    WRITE,
    PixEntry,
)
from shaderlens.passes.pix.nodes import Nodes
from shaderlens.passes.pix.numbering import PixNumbering, pix_numbering
from shaderlens.passes.pix.slots import Unknowable
from shaderlens.syntax.edits import Edit, TextEdit, apply_edits, located
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction, Span
from shaderlens.syntax.tokens import code_end

Step = Callable[[Source], list[TextEdit]]


class CannotAnnotate(ValueError):
    """Its message says why."""


class AlreadyAnnotated(CannotAnnotate):
    pass


def annotated(source: Source, replace: bool = False) -> str:
    """The whole text, with LF line ends."""
    for step in annotation_steps(source, replace):
        if edits := step(source):
            source = Source.parse(apply_edits(source.document, edits))
    return source.document.text


def annotation_steps(source: Source, replace: bool) -> list[Step]:
    """Each is for the text that the one before leaves.

    Annotations that a module has may be PIX's own, with another first number, so only `replace` changes them.
    """
    chosen = [replace or not _is_annotated(module) for module in source.modules]
    for module in (module for module, is_chosen in zip(source.modules, chosen, strict=True) if is_chosen):
        if obstacle := _obstacle(module):
            raise CannotAnnotate(obstacle)
    return [partial(_edits, write, chosen) for write in (_debugger_code, _lane_stores, _annotations)]


def _obstacle(module: Module) -> str:
    """Why its numbers cannot be known, or nothing."""
    for broken in (statement for run in module.runs for statement in run.broken):
        return f"line {module.document.line_of(broken) + 1} does not parse: {broken.message}"
    numbering = PixNumbering(module, read_annotations=False)
    if numbering.gap is not None:
        return f"line {numbering.gap + 1} leaves lines out, so the numbers cannot be known"
    if any(function.header is None or function.end is None for function in module.functions):
        return "a function lacks its start or its end, so the numbers cannot be known"
    return numbering.unknowable and f"{numbering.unknowable}, so the numbers cannot be known"


def _is_annotated(module: Module) -> bool:
    """Raises `AlreadyAnnotated` where only some of it is."""
    recorded = pix_numbering(module)
    if not recorded.is_recorded:
        return False
    numbered = {instruction for instruction, _ in recorded.entries()}
    for instruction, _ in PixNumbering(module, read_annotations=False).entries():
        if instruction not in numbered:
            line = module.document.line_of(instruction) + 1
            raise AlreadyAnnotated(f"it has PIX annotations already, though not on line {line}")
    return True


def _edits(
    write: Callable[[Module], Iterable[TextEdit]], chosen: list[bool], source: Source
) -> list[TextEdit]:
    modules = (module for module, is_chosen in zip(source.modules, chosen, strict=True) if is_chosen)
    try:
        return [edit for module in modules for edit in write(module)]
    except Unknowable as error:
        raise CannotAnnotate(str(error)) from error


def _debugger_code(module: Module) -> Iterable[TextEdit]:
    additions = PixNumbering(module, read_annotations=False).additions
    return debugger_edits(module, additions) if additions else ()


def _lane_stores(module: Module) -> Iterable[TextEdit]:
    return located(module.document, split_stores(module))


def _node(nodes: Nodes, kind: str, *elements: int | str) -> str:
    written = (f"i32 {_signed(e)}" if isinstance(e, int) else e for e in (NODE_IDS[kind], *elements))
    return nodes.named("!{" + ", ".join(written) + "}")


def _signed(word: int) -> int:
    return (word + (1 << 31)) % (1 << 32) - (1 << 31)


def _attachments(entry: PixEntry, nodes: Nodes) -> Iterator[str]:
    if entry.register is not None:
        yield f", {REGISTER} {_node(nodes, REGISTER, entry.register)}"
    if entry.alloca:
        yield f", {ALLOCA} {_node(nodes, ALLOCA, *entry.alloca)}"
    if entry.instruction is not None:
        yield f", {INSTRUCTION} {_node(nodes, INSTRUCTION, entry.instruction)}"
    if write := entry.write:
        index_kind = INSTRUCTION_INDEX if write.is_dynamic else CONSTANT_INDEX
        alloca = _node(nodes, ALLOCA, *write.registers)
        yield f", {WRITE} {_node(nodes, WRITE, alloca, index_kind, write.offset)}"


def _removals(instruction: Instruction) -> Iterator[Edit]:
    if not any(kind in NODE_IDS for kind, _ in instruction.form.attachments):
        return
    tokens = layout(instruction).tokens
    kinds = {kind for kind, _ in instruction.form.attachments}
    starts = [index for index, token in enumerate(tokens) if token.text in kinds]
    for start, following in zip(starts, [*starts[1:], len(tokens) + 1], strict=True):
        if tokens[start].text in NODE_IDS:
            yield Edit(Span(instruction, tokens[start - 1].start, tokens[following - 2].end), "")


def _annotations(module: Module) -> Iterable[TextEdit]:
    nodes, entries = Nodes(module), dict(PixNumbering(module, read_annotations=False).entries())
    edits: list[Edit] = []
    for instruction in (each for function in module.functions for each in function.instructions):
        edits += _removals(instruction)
        if entry := entries.get(instruction):
            end = code_end(instruction.text)
            edits.append(Edit(Span(instruction, end, end), "".join(_attachments(entry, nodes))))
    return located(module.document, [*edits, *nodes.edits()])
