"""Applies edits to a file's bytes. All that they do not touch stays: encoding, byte-order mark, line ends."""

import codecs
import re
from collections.abc import Iterable

from shaderlens.syntax.edits import TextEdit
from shaderlens.syntax.terminal import without_colours
from shaderlens_server.encoding import encoding_of

_LINE_END = re.compile(r"\r\n?|\n")
# The mark of UTF-32LE starts with that of UTF-16LE.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Rewriter:
    """Raises `UnicodeError` for UTF-16 or UTF-32 that is damaged."""

    def __init__(self, data: bytes) -> None:
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        self._encoding = _MARKS.get(self._mark) or encoding_of(data)
        self.text = without_colours(data[len(self._mark) :].decode(self._encoding, "surrogateescape"))
        """Edits count their columns in this text, where a byte that is no UTF-8 is one character."""

    def edited(self, edits: Iterable[TextEdit]) -> bytes:
        """They must not overlap. A new line ends like the line that it is put into."""
        ends = list(_LINE_END.finditer(self.text))
        starts = [0, *(end.end() for end in ends)]
        pieces, done = [], 0
        for (start, end), inserted in sorted(edits, key=lambda edit: edit.range):
            line_end = ends[min(start.line, len(ends) - 1)][0] if ends else "\n"
            pieces += [self.text[done : starts[start.line] + start.column], inserted.replace("\n", line_end)]
            done = starts[end.line] + end.column
        return self._mark + "".join([*pieces, self.text[done:]]).encode(self._encoding, "surrogateescape")
