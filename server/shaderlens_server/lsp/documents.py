"""One version of an open document, with the conversions between its positions and the client's."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from lsprotocol import types

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens.ide.cursor import Cursor
from shaderlens.model.source import Source
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.edits import TextEdit
from shaderlens.syntax.statements import Span
from shaderlens_server.lsp.sources import likely_source

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

Json = dict[str, Any]


def length_in(encoding: str, text: str) -> int:
    """In the client's units."""
    codec, width = _CODECS[encoding]
    return len(text.encode(codec, "replace")) // width


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Immutable, so a request or a background job keeps the text that it was asked about."""

    uri: str
    version: int
    source: Source
    settings: Settings
    encoding: str
    refusal: str = ""
    """Why the text is not analysed, if it is not."""

    def position(self, position: types.Position) -> Position:
        line = self.source.document.line(position.line)
        column = position.character
        if not line.isascii():
            codec, width = _CODECS[self.encoding]
            column = len(line.encode(codec, "replace")[: column * width].decode(codec, "ignore"))
        return self.source.document.clamp(Position(position.line, column))

    def range(self, where: types.Range) -> Range:
        return Range(self.position(where.start), self.position(where.end))

    def cursor(self, position: types.Position) -> Cursor:
        where = self.position(position)
        find_source = partial(likely_source, self.uri, self.source.module_at(where.line), self.settings)
        return Cursor(self.source, where, self.settings, self.uri, find_source)

    def character(self, position: Position) -> int:
        """The column in the client's units."""
        line = self.source.document.line(position.line) if position.column else ""
        return position.column if line.isascii() else self.length(line[: position.column])

    def length(self, text: str) -> int:
        return length_in(self.encoding, text)

    def lsp_position(self, position: Position) -> types.Position:
        return types.Position(position.line, self.character(position))

    def json_position(self, position: Position) -> Json:
        """For long answers on the typing path, where lsprotocol's classes would cost most of the time."""
        return {"line": position.line, "character": self.character(position)}

    def json_range(self, where: Range | Span) -> Json:
        start, end = self.source.document.range_of(where) if isinstance(where, Span) else where
        return {"start": self.json_position(start), "end": self.json_position(end)}

    def lsp_range(self, where: Range | Span) -> types.Range:
        start, end = self.source.document.range_of(where) if isinstance(where, Span) else where
        return types.Range(self.lsp_position(start), self.lsp_position(end))

    def location(self, where: Range | Span) -> types.Location:
        return types.Location(self.uri, self.lsp_range(where))

    def place(self, label: str, where: Range | Span) -> Json:
        """As commands give it to a client that offers a list to jump from."""
        return {"label": printable(label), "uri": self.uri, "range": self.lsp_range(where)}

    def workspace_edit(self, edits: list[TextEdit], versioned: bool) -> types.WorkspaceEdit:
        """With a version, the client refuses it if the text has changed since."""
        changes = [types.TextEdit(self.lsp_range(edit.range), edit.text) for edit in edits]
        if versioned:
            document = types.OptionalVersionedTextDocumentIdentifier(self.uri, self.version)
            return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, changes)])
        return types.WorkspaceEdit(changes={self.uri: changes})
