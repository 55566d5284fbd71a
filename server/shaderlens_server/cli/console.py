"""Exit statuses, complaints and tables."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO

from shaderlens.base.wording import LOG_COMMAND, printable

CLEAN, FOUND_ERRORS, FAILED = 0, 1, 2


class CommandError(Exception):
    """The call is wrong or a file cannot be used. Its message is one line for the user."""


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise CommandError("standard input is closed")
    return sys.stdin.buffer


def complain(message: str) -> None:
    tell(f"shaderlens: {printable(message)}")


def tell(line: str) -> None:
    """On standard error, after all that was printed before it."""
    sys.stdout.flush()
    with suppress(OSError):  # There is nowhere left to say so, and the exit status still counts.
        print(line, file=sys.stderr, flush=True)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        sys.stdout.flush()
        print(f"\r{text:30}\r{text}", end="", file=sys.stderr, flush=True)


def json_text(data: object, indent: int | None = None) -> str:
    """The same JSON, spelled so that no CI server finds a command in a name from the user's file."""
    return LOG_COMMAND.sub(r"\\u0023", json.dumps(data, indent=indent))


def table(rows: Iterable[Sequence[str]], indent: str = "  ") -> str:
    """Left-aligned columns. Control characters in the cells are made harmless."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
