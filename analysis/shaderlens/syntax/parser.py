"""Parses lines into statements, a unit at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from shaderlens.base.limits import MAX_LINE_LENGTH
from shaderlens.syntax.grammar.statements import parse_line, parse_statement
from shaderlens.syntax.grammar.values import parse_node
from shaderlens.syntax.recovery import recover
from shaderlens.syntax.shapes import Shapes, known_header, known_instructions
from shaderlens.syntax.statements import (
    Broken,
    FunctionEnd,
    Label,
    LabelComment,
    MetadataDefinition,
    Omission,
    Separator,
    SeparatorKind,
    Statement,
)
from shaderlens.syntax.tokens import BLANK, END, ParseError, Tokens
from shaderlens.syntax.types import I32, METADATA
from shaderlens.syntax.units import SEPARATOR, has_code, unit_end, unit_start
from shaderlens.syntax.values import Value, ValueKind

_MARKER = re.compile(rf"{BLANK}*+{SEPARATOR}")
_BLOCK_START = re.compile(
    r"(?:([a-zA-Z_.][\w.]*+):|; <label>:([0-9]{1,18}+))(?: ++; preds = [%\w., ]*+)?$", re.ASCII
)
_PLAIN_FIELD = r'[a-z]\w*+: (?:![0-9]++|-?[0-9]{1,20}+|"[^"!]*+"|DW_\w++|true|false|null)'
_PLAIN_ELEMENT = r'(?:![0-9]++|i32 -?[0-9]{1,20}+|!"[^"!]*+"|null)'
_PLAIN_METADATA = re.compile(
    rf"(![0-9]++) = (?:distinct )?(?:!DI\w++\({_PLAIN_FIELD}(?:, {_PLAIN_FIELD})*+\)"
    rf"|!\{{{_PLAIN_ELEMENT}(?:, {_PLAIN_ELEMENT})*+\}})",
    re.ASCII,
)
_NUMBERS_NODE = re.compile(r"![0-9]+ = !\{i32 (-?[0-9]+(?:, i32 -?[0-9]+)*)\}")
_METADATA_NUMBER = re.compile(r"![0-9]+")


def parse_lines(lines: Sequence[str], shapes: Shapes) -> dict[Statement, int]:
    """The statements of whole units, each with the index of its first line."""
    known = known_instructions(lines, shapes)
    rows: dict[Any, int] = {}
    stored = done = 0
    for row in [row for row, found in enumerate(known) if found is None and lines[row]]:
        if row < done:
            continue
        if row + 1 < len(lines) and known[row + 1] and (label := _block_start(lines[row])):
            known[row], done = label, row + 1
            continue
        start, done = unit_start(lines, row, done), unit_end(lines, row)
        last = done - 1
        while last > start and not has_code(lines[last]):
            last -= 1
        if known[start] and last == start:
            continue
        if known[start] and last == start + 1 and lines[last] == "}":
            known[last] = FunctionEnd("}", 0, None, ())
        elif last == start and (
            statement := known_header(lines[start], shapes) or _parse_single(lines[start])
        ):
            known[start] = statement
        else:
            rows.update(zip(known[stored:start], range(stored, start), strict=True))
            rows.update((statement, start + row) for statement, row in _parse_unit(lines[start : last + 1]))
            stored = done
    rows.update(zip(known[stored:], range(stored, len(lines)), strict=True))
    rows.pop(None, None)
    return rows


def _block_start(line: str) -> Statement | None:
    """A label as compilers print it. Above an instruction, such a line is a unit."""
    found = _BLOCK_START.match(line) if len(line) <= MAX_LINE_LENGTH else None
    if found is None:
        return None
    return Label(line, 0, f"%{found[1]}", ()) if found[1] else LabelComment(line, 0, None, (), int(found[2]))


def _parse_single(line: str) -> Statement | None:
    if len(line) > MAX_LINE_LENGTH:
        return None
    if line[:1] == "!" and (plain := _PLAIN_METADATA.fullmatch(line)):
        names = tuple(_METADATA_NUMBER.findall(line, plain.end(1)))
        return MetadataDefinition(line, 0, plain[1], names, (), _parse_plain_metadata)
    marker = _MARKER.match(line)
    return parse_line(line) if marker is None else None if marker["message"] else _marker_statement(marker)


def _parse_plain_metadata(text: str) -> Value:
    if numbers := _NUMBERS_NODE.fullmatch(text):  # PIX writes two of these for each instruction.
        elements = tuple([Value(I32, ValueKind.INTEGER, number) for number in numbers[1].split(", i32 ")])
        return Value(METADATA, ValueKind.NODE, "", elements)
    tokens = Tokens(text)
    tokens.index = 2
    return parse_node(tokens)


def _parse_unit(lines: Sequence[str]) -> Iterator[tuple[Statement, int]]:
    if any(len(line) > MAX_LINE_LENGTH for line in lines):
        message = f"A line here has more than {MAX_LINE_LENGTH:,} characters, which is shaderlens's limit."
        yield Broken(lines[0][:1], 0, None, (), "LimitExceeded", message, 0, len(lines[0][:1]), False), 0
        return
    if marker := _MARKER.match(lines[0]):
        if marker["message"]:  # The compiler's messages and the source that they quote share a dump's stream.
            return
        yield _marker_statement(marker), 0
        if marker["header"] == "endif":  # What follows is the C array.
            return
        lines = ["", *lines[1:]]
    yield from _parse_text("\n".join(lines))


def _marker_statement(marker: re.Match[str]) -> Statement:
    line = marker.string
    if marker["label"]:
        return LabelComment(line, 0, None, (), int(marker["label"]))
    if marker["truncated"]:
        return Omission(line, 0, None, ())
    if marker["part"]:
        return Separator(line, 0, None, (), SeparatorKind.PART, marker["part"])
    if marker["dump"]:
        return Separator(line, 0, None, (), SeparatorKind.DUMP, marker["dump"])
    kind = SeparatorKind.HEADER_END if marker["header"] == "endif" else SeparatorKind.HEADER_START
    return Separator(line, 0, None, (), kind, "")


def _parse_text(text: str) -> Iterator[tuple[Statement, int]]:
    """The general case: statements that span lines, share one, or are broken."""
    tokens = Tokens(text)
    row = line_start = counted = 0
    while tokens.peek() != END:
        first = tokens.index
        try:
            statements = [parse_statement(tokens)]
        except ParseError as error:
            statements = recover(tokens, first, error)
        start, end = tokens.offsets[first][0], tokens.offsets[tokens.index - 1][1]
        if line_breaks := text.count("\n", counted, start):
            row, line_start = row + line_breaks, text.rfind("\n", counted, start) + 1
        counted = start
        if tokens.starts_line(first):
            start = line_start
        if tokens.peek() == END or tokens.starts_line(tokens.index):
            end = line_end if (line_end := text.find("\n", end)) >= 0 else len(text)
        for statement in statements:
            statement.text, statement.column = text[start:end], start - line_start
            if isinstance(statement, Broken):
                statement.start, statement.end = statement.start - start, statement.end - start
            yield statement, row
