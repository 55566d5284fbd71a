"""Joins very many small edits into few, since editors take minutes over 100,000."""

from shaderlens.syntax.document import Document, Position, Range
from shaderlens.syntax.edits import TextEdit, apply_edits

_MOST_EDITS = 5000


def compacted(document: Document, edits: list[TextEdit], cursor_line: int) -> list[TextEdit]:
    """Those on the cursor's line stay small: an editor moves the cursor out of text that is replaced."""
    if len(edits) <= _MOST_EDITS:
        return edits
    above = [edit for edit in edits if edit.range.end.line < cursor_line]
    below = [edit for edit in edits if edit.range.start.line > cursor_line]
    beside = [edit for edit in edits if edit.range.start.line <= cursor_line <= edit.range.end.line]
    return [*_joined(document, above), *beside, *_joined(document, below)]


def _joined(document: Document, edits: list[TextEdit]) -> list[TextEdit]:
    if not edits:
        return []
    start, end = min(edit.range.start for edit in edits), max(edit.range.end for edit in edits)
    before = TextEdit(Range(Position(0, 0), start), "")
    last = document.line_count - 1
    after = TextEdit(Range(end, Position(last, len(document.line(last)))), "")
    return [TextEdit(Range(start, end), apply_edits(document, [before, *edits, after]))]
