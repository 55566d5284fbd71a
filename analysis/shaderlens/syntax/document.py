"""An immutable text, stored as chunks of parsed lines. An edit makes a new document that shares the rest."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.lazy import lazy
from shaderlens.syntax.implicit_names import give_names, has_implicit_names
from shaderlens.syntax.parser import parse_lines
from shaderlens.syntax.shapes import Shapes
from shaderlens.syntax.statements import Broken, Span, Statement
from shaderlens.syntax.units import unit_end, unit_start

CHUNK_LINES = 256
_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_SEARCHES_BEFORE_INDEXING = 200


class Position(NamedTuple):
    """Both count from 0; the column counts characters."""

    line: int
    column: int


class Range(NamedTuple):
    start: Position
    end: Position


def split_lines(text: str) -> list[str]:
    """As editors do. `str.splitlines` also breaks at form feeds and U+2028."""
    return _LINE_BREAK.split(text) if "\r" in text else text.split("\n")


class Chunk:
    """Whole units. `rows` gives each statement's first line within the chunk."""

    __slots__ = ("lines", "rows")

    def __init__(self, lines: list[str], rows: dict[Statement, int]) -> None:
        self.lines, self.rows = lines, rows


def _cuts(lines: list[str]) -> Iterator[tuple[int, int]]:
    """The first line and the end of each chunk. Chunks may double before they are cut again."""
    top = 0
    while top < len(lines):
        end = unit_end(lines, top + CHUNK_LINES - 1) if len(lines) - top > 2 * CHUNK_LINES else len(lines)
        yield top, end
        top = end


class Document:
    def __init__(self, chunks: Sequence[Chunk], guesses: dict[Statement, int] | None = None) -> None:
        self.chunks = tuple(chunks)
        *self.first_lines, self.line_count = accumulate([len(chunk.lines) for chunk in chunks], initial=0)
        self._has_implicit_names = False
        self._last_found = 0
        self._far_found: dict[Statement, int] = {}
        self._guesses = guesses or {}
        """The chunks in which an earlier version found statements; an edit rarely moves them."""

    @classmethod
    def parse(cls, text: str) -> "Document":
        lines = split_lines(text)
        chunks, shapes = [], Shapes()
        for top, end in _cuts(lines):
            checkpoint()
            part = lines[top:end]
            chunks.append(Chunk(part, parse_lines(part, shapes)))
        document = cls(chunks)
        if has_implicit_names(text, chain.from_iterable(chunk.rows for chunk in chunks)):
            give_names(text, [statement for chunk in chunks for statement in chunk.rows])
            document._has_implicit_names = True
        return document

    @property
    def text(self) -> str:
        """With LF line ends."""
        return "\n".join(chain.from_iterable(chunk.lines for chunk in self.chunks))

    def _chunk_index(self, line: int) -> int:
        return max(bisect_right(self.first_lines, line) - 1, 0)

    def line(self, number: int) -> str:
        """Empty past the end."""
        if not 0 <= number < self.line_count:
            return ""
        index = self._chunk_index(number)
        return self.chunks[index].lines[number - self.first_lines[index]]

    def lines(self, first: int, end: int) -> list[str]:
        found: list[str] = []
        for index in range(self._chunk_index(first), self._chunk_index(end) + 1):
            top = self.first_lines[index]
            found += self.chunks[index].lines[max(first - top, 0) : max(end - top, 0)]
        return found

    def clamp(self, position: Position) -> Position:
        if position.line >= self.line_count:
            return Position(self.line_count - 1, len(self.line(self.line_count - 1)))
        return Position(position.line, min(position.column, len(self.line(position.line))))

    def edited(self, where: Range, text: str) -> "Document":
        start, end = sorted(map(self.clamp, where))
        inserted = split_lines(
            self.line(start.line)[: start.column] + text + self.line(end.line)[end.column :]
        )
        # The edit can join its first line to the unit above, and the line after it to its last.
        above, below = max(start.line - 1, 0), min(end.line + 1, self.line_count - 1)
        low, high = self._chunk_index(above), self._chunk_index(below)
        old, base = self._joined(low, high), self.first_lines[low]
        top, bottom = unit_start(old.lines, above - base), unit_end(old.lines, below - base)

        fresh = old.lines[top : start.line - base] + inserted + old.lines[end.line - base + 1 : bottom]
        shift = len(fresh) - (bottom - top)
        lines = old.lines[:top] + fresh + old.lines[bottom:]
        replaced = [statement for statement, row in old.rows.items() if top <= row < bottom]
        parsed = list(_reusing(replaced, fresh))
        rows = [
            *((statement, row) for statement, row in old.rows.items() if row < top),
            *((statement, top + row) for statement, row in parsed),
            *((statement, row + shift) for statement, row in old.rows.items() if row >= bottom),
        ]
        chunks = [*self.chunks[:low], *_rechunked(lines, rows), *self.chunks[high + 1 :]]
        document = Document(chunks, self._far_found or self._guesses)
        if self._has_implicit_names or has_implicit_names("\n".join(fresh), dict(parsed)):
            return Document.parse(document.text)
        return document

    def _joined(self, low: int, high: int) -> Chunk:
        if low == high:
            return self.chunks[low]
        joined = Chunk([], {})
        for chunk in self.chunks[low : high + 1]:
            top = len(joined.lines)
            joined.rows.update((statement, top + row) for statement, row in chunk.rows.items())
            joined.lines += chunk.lines
        return joined

    @lazy
    def _chunk_indices(self) -> dict[Statement, int]:
        indices: dict[Statement, int] = {}
        for index, chunk in enumerate(self.chunks):
            indices.update(dict.fromkeys(chunk.rows, index))
        return indices

    def line_of(self, statement: Statement) -> int:
        """Cheap when statements are asked for in order, and for a few in any order."""
        index = self._last_found
        if statement not in self.chunks[index].rows:
            if (known := self._far_found.get(statement)) is None:
                known = self._last_found = self._search(statement, index)
            index = known
        return self.first_lines[index] + self.chunks[index].rows[statement]

    def _search(self, statement: Statement, near: int) -> int:
        for chunk in self.chunks[near + 1 : near + 8]:
            near += 1
            if statement in chunk.rows:
                return near
        if len(self._far_found) < _SEARCHES_BEFORE_INDEXING:
            guess = min(self._guesses.get(statement, 0), len(self.chunks) - 1)
            for index in chain([guess], range(len(self.chunks))):
                if statement in self.chunks[index].rows:
                    self._far_found[statement] = index
                    return index
        return self._chunk_indices[statement]

    def range_of(self, span: Span) -> Range:
        line = self.line_of(span.statement)
        return Range(_position(span.statement, line, span.start), _position(span.statement, line, span.end))

    def statements_between(self, first: int, last: int) -> Iterator[tuple[Statement, int]]:
        """The statements that start on lines `first` to `last`, each with its line."""
        for index in range(self._chunk_index(first), self._chunk_index(last) + 1):
            top = self.first_lines[index]
            for statement, row in self.chunks[index].rows.items():
                if first <= top + row <= last:
                    yield statement, top + row

    def statement_at(self, position: Position) -> tuple[Statement, int] | None:
        """The statement under a position, with the position's offset into its text."""
        index = self._chunk_index(position.line)
        row = position.line - self.first_lines[index]
        for statement, first in reversed(self.chunks[index].rows.items()):
            if (first, statement.column) <= (row, position.column):
                lines = statement.text.split("\n")
                if row - first >= len(lines):
                    return None
                before = sum(len(line) + 1 for line in lines[: row - first])
                column = position.column - (statement.column if row == first else 0)
                return statement, before + min(column, len(lines[row - first]))
        return None


def _position(statement: Statement, line: int, offset: int) -> Position:
    line_start = statement.text.rfind("\n", 0, offset) + 1
    if not line_start:
        return Position(line, statement.column + offset)
    return Position(line + statement.text.count("\n", 0, offset), offset - line_start)


def _reusing(old: list[Statement], lines: list[str]) -> Iterator[tuple[Statement, int]]:
    """Parses `lines`, but keeps the old object for each unchanged statement: caches go by identity."""
    unchanged = {(type(s), s.text, s.column): s for s in old if not isinstance(s, Broken)}
    for statement, row in parse_lines(lines, Shapes()).items():
        yield unchanged.pop((type(statement), statement.text, statement.column), statement), row


def _rechunked(lines: list[str], rows: list[tuple[Statement, int]]) -> Iterator[Chunk]:
    first_lines = [row for _, row in rows]
    for top, end in _cuts(lines):
        inside = rows[bisect_left(first_lines, top) : bisect_left(first_lines, end)]
        yield Chunk(lines[top:end], {statement: row - top for statement, row in inside})
