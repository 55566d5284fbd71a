"""A location as plain values, for messages: it compares by value and needs no module to be shown."""

from typing import NamedTuple

from shaderlens.model.debug_info.locations import Location, location_of
from shaderlens.model.debug_info.sources import SourceFile, line_text
from shaderlens.model.symbols import Symbols
from shaderlens.syntax.statements import Formed


class SourceFrame(NamedTuple):
    file: str
    directory: str
    line: int
    column: int
    function: str
    source: str | None
    """The text of that line, where the module embeds its source."""

    @property
    def source_file(self) -> SourceFile:
        return SourceFile(self.file, self.directory)


def source_frames(statement: Formed, symbols: Symbols) -> list[SourceFrame]:
    """Where an instruction comes from: its own position first, then each call that it was inlined at."""
    return location_frames(location_of(statement, symbols), symbols)


def location_frames(location: Location | None, symbols: Symbols) -> list[SourceFrame]:
    return [
        SourceFrame(
            *each.file, each.line, each.column, each.function, line_text(each.file, each.line, symbols)
        )
        for each in (location.frames() if location else ())
    ]
