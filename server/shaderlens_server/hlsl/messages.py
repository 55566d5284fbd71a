"""The errors and warnings that a compiler prints."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from shaderlens.syntax.document import split_lines

_MESSAGE = re.compile(
    r"(?:(?P<file>\S.*?):(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?: |[-\w.]+: )?"
    r"(?:fatal )?(?P<severity>error|warning|note): (?P<text>.*)"
)


class Message(NamedTuple):
    severity: str
    text: str
    path: Path | None = None
    line: int = 0
    column: int = 0
    """From 1, in bytes."""
    notes: tuple["Message", ...] = ()

    def as_line(self) -> str:
        if self.path is None:
            return f"{self.severity}: {self.text}"
        shown = os.path.relpath(self.path) if self.path.is_relative_to(Path.cwd()) else self.path
        return f"{shown}:{self.line}:{self.column or 1}: {self.severity}: {self.text}"


def read_messages(output: str, folder: Path) -> list[Message]:
    """`folder` is where the compiler ran."""
    messages: list[Message] = []
    for found in filter(None, (_MESSAGE.fullmatch(line[:4000]) for line in split_lines(output))):
        is_file = found["file"] and not found["file"].startswith("<")  # `<built-in>`, `<command line>`
        path = Path(os.path.normpath(folder / found["file"])) if is_file else None
        line, column = int(found["line"] or 0), int(found["column"] or 0)
        message = Message(found["severity"], found["text"], path, line, column)
        if message.severity != "note":
            messages.append(message)
        elif messages:
            messages[-1] = messages[-1]._replace(notes=(*messages[-1].notes, message))
    return messages
