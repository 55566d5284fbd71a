"""Where in the source an instruction comes from."""

from collections.abc import Iterator

from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.model.debug_info.frames import SourceFrame, location_frames, source_frames
from shaderlens.model.debug_info.locations import read_location
from shaderlens.syntax.statements import Formed, MetadataDefinition
from shaderlens.syntax.tokens import Role

_MOST_CALLERS = 8


@sections.add(75)
def source_position(cursor: Cursor) -> Iterator[str]:
    statement, symbol, symbols = cursor.statement, cursor.symbol, cursor.module.symbols
    callers = _MOST_CALLERS
    if symbol and symbol.role is Role.METADATA:
        frames = location_frames(read_location(symbols.node(symbol.name), symbols), symbols)
    elif isinstance(statement, MetadataDefinition) and cursor.token:
        frames = location_frames(read_location(symbols.node(statement.name), symbols), symbols)
    elif isinstance(statement, Formed) and cursor.token and cursor.token.text == "!dbg":
        frames = source_frames(statement, symbols)
    else:
        frames, callers = source_frames(cursor.instruction, symbols) if cursor.instruction else [], 0
    if frames:
        inlined = [f"- inlined at {_frame(cursor, frame)}" for frame in frames[1 : callers + 1]]
        yield "\n".join([f"Source: {_frame(cursor, frames[0])}", *inlined])


def _frame(cursor: Cursor, frame: SourceFrame) -> str:
    # Line 0 marks code that the compiler made, or merged from several lines.
    numbers = (frame.line, frame.column) if frame.column else (frame.line,)
    name = frame.file.replace("\\", "/").rpartition("/")[2] or "line"
    label = markdown.text(":".join([name, *map(str, numbers)]) if frame.line else f"no one line of {name}")
    uri = cursor.find_source(frame.source_file) if cursor.find_source and frame.line > 0 else ""
    text = markdown.link(label, uri, frame.line - 1)
    text += f" in {markdown.code(frame.function)}" if frame.function else ""
    return text + (f": {markdown.code(frame.source)}" if frame.source else "")
