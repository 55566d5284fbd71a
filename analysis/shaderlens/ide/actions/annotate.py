"""The source action that writes PIX's annotations into the text."""

from collections.abc import Iterator
from functools import partial

from shaderlens.ide.actions import Action, Selection, providers
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.pix.annotate import CannotAnnotate, annotated
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.edits import TextEdit


def _edits(module: Module) -> list[TextEdit]:
    lines = module.document.lines(module.first_line, module.end_line)
    whole = Range(Position(module.first_line, 0), Position(module.end_line - 1, len(lines[-1])))
    try:
        return [TextEdit(whole, annotated(Source.parse("\n".join(lines)), replace=True))]
    except CannotAnnotate:
        return []


@providers.add(90)
def annotate(module: Module, selection: Selection) -> Iterator[Action]:
    if module.functions and not module.is_broken and (numbering := pix_numbering(module)).gap is None:
        title = (
            "Replace the PIX annotations in the text"
            if numbering.is_recorded
            else "Write PIX annotations into the text"
        )
        yield Action(title, "source.pixAnnotations", partial(_edits, module))
