"""Which threads agree on a value, take a branch together or run a block together, and why not more."""

from collections.abc import Iterator

from shaderlens.base.wording import shortened
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.model.function import Function
from shaderlens.model.views import Alloca, Terminator
from shaderlens.passes.decode.glossary import glossary_of
from shaderlens.passes.uniformity.analysis import VARIES, Uniformity, ready_uniformity
from shaderlens.passes.uniformity.extents import Extent, Question
from shaderlens.passes.uniformity.nodes import Kind, Node
from shaderlens.passes.uniformity.search import Cause
from shaderlens.passes.uniformity.words import EXTENT_NAMES, Step, step_of
from shaderlens.syntax.statements import Label, LabelComment
from shaderlens.syntax.tokens import Role
from shaderlens.syntax.types import TypeKind

# What to say where the threads of some extent agree, where those of a wave differ, and where they may.
_VALUE = ("Same across the {}", "**Varies** across the wave", "May vary across the wave")
_BRANCH = ("The whole {} goes one way", "**Divergent**: a wave can split here", "A wave may split here")
_BLOCK = (
    "The whole {} runs it, or none",
    "**Divergent**: part of a wave can skip it",
    "Part of a wave may skip it",
)


@sections.add(48)
def uniformity(cursor: Cursor) -> Iterator[str]:
    function, analysis = cursor.function, ready_uniformity(cursor.module)
    subject = function and analysis and _subject(cursor, function, analysis)
    if not (analysis and subject):
        return
    node, name, (same, varies, may_vary) = subject
    extent = analysis.extent(node)
    if extent is Extent.DISPATCH:
        yield same.format(EXTENT_NAMES[extent])
        return
    wider = max(Extent(extent + 1), Extent.WAVE)
    certain = analysis.cause(node, Question(wider))
    if extent >= Extent.WAVE:
        verdict = f"{same.format(EXTENT_NAMES[extent])}, but{'' if certain else ' perhaps'} no wider"
    else:
        in_quad = ", but not within a quad" if extent is Extent.QUAD else ""
        verdict = (varies if analysis.cause(node, VARIES) else may_vary) + in_quad
    if cause := certain or analysis.cause(node, Question(wider, is_cautious=True)):
        yield f"{verdict}: {' ← '.join(_chain(cursor, analysis, node, name, cause))}"


def _subject(
    cursor: Cursor, function: Function, analysis: Uniformity
) -> tuple[Node, str, tuple[str, str, str]] | None:
    symbol, instruction, body = cursor.symbol, cursor.instruction, analysis.program.body(function)
    if isinstance(cursor.statement, Label | LabelComment):
        block = next((block for block in function.blocks if block.start is cursor.statement), None)
        return (analysis.block(function, block.index), "", _BLOCK) if block else None
    if instruction and (end := Terminator.of(instruction)) and len(end.targets) > 1:
        position = body.position_of.get(instruction)
        return None if position is None else (Node(body, Kind.VALUE, position), "", _BRANCH)
    name = symbol.name if symbol and symbol.role is Role.VALUE else instruction and instruction.name
    is_variable = Alloca.of(instruction)
    is_token = instruction and instruction.form.type.kind is TypeKind.OTHER and not instruction.form.operands
    if not name or is_variable or is_token or function.definition(name) is None:
        return None
    return analysis.value(function, name), name, _VALUE


def _chain(cursor: Cursor, analysis: Uniformity, start: Node, name: str, cause: Cause) -> Iterator[str]:
    def shown(node: Node) -> str:
        return _linked(cursor, step_of(node, analysis.program, glossary_of(cursor.module)))

    if name and not (start == cause.source and start.kind is Kind.PARAMETER):
        yield markdown.code(shortened(name))
    yield from (shown(node) for node in cause.steps if node != start or name)
    if cause.is_abridged:
        yield "…"
    yield shown(cause.source)


def _linked(cursor: Cursor, step: Step) -> str:
    if step.is_code:
        return cursor.link(markdown.code(step.name), step.statement)
    return f"{markdown.text(step.name)} at {cursor.line_link(step.statement)}"
