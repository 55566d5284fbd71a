"""Splits lines into units that parse independently of each other.

A unit is an *anchor* line, which can only start a statement, and the lines up to the next anchor.
Whether a line is an anchor depends on it and the line above alone, so an edit re-parses few lines.
"""

import re
from collections.abc import Sequence

from shaderlens.syntax.tokens import BLANK, COMMENT_START, NAME

SEPARATOR = (
    r"(?:(?://|\S)--- +(?P<part>\S.*?)\s*$"
    r"|(?:[;#] )?\*\*\* IR (?P<dump>(?:Dump|Pass|Deleted) .*) \*\*\*"
    r"|\#(?P<header>if 0|endif)\b"
    r"|; <label>:(?P<label>[0-9]{1,18})"
    r"|(?P<truncated>\[truncated)"
    r'|(?P<message>[^;"]{1,300}?:[0-9]{1,9}: (?:warning|error|note): |In file included from '
    r"|error: validation errors|warning: [^;]*\.\s*$))"
)
_ASSIGNMENT = rf"{NAME}[ \t]*+="
_UNNAMED = r"(?:(?:tail )?call|store|br|ret|switch|unreachable|fence)\b(?![-$.:])"
_INSTRUCTION = re.compile(rf"[ \t]*+(?:%{_ASSIGNMENT}(?! type )|{_UNNAMED}|\#dbg_)")
_ANCHOR = re.compile(
    rf"{BLANK}*+(?:[%@!$^]{_ASSIGNMENT}|(?P<may_follow_name>{_UNNAMED})"
    r"|(?:define|declare|attributes|target (?:triple|datalayout)|source_filename)\b(?![-$.:])|\#dbg_"
    rf'|(?:[-\w$.]++|"[^"]*+"):\s*+(?:;|$)|{SEPARATOR})'
)
_AWAITS_INSTRUCTION = re.compile(r"[^;]*(?:=|\btail)\s*(?:;|$)")
_NO_CODE = re.compile(rf"{BLANK}*+(?:{COMMENT_START}|$)")


def unit_start(lines: Sequence[str], row: int, top: int = 0) -> int:
    """The first line of the unit that holds `row`. A unit is known to start at `top`."""
    while row > top and not _is_anchor(lines, row):
        row -= 1
    return row


def unit_end(lines: Sequence[str], row: int) -> int:
    """The line after the unit that holds `row`."""
    row += 1
    while row < len(lines) and not _is_anchor(lines, row):
        row += 1
    return row


def _is_anchor(lines: Sequence[str], row: int) -> bool:
    found = lines[row] and _ANCHOR.match(lines[row])
    if not found:
        return False
    return found.lastgroup != "may_follow_name" or not _AWAITS_INSTRUCTION.match(lines[row - 1])


def starts_instruction(line: str) -> bool:
    """Such a line is an anchor, unless the one above waits for its instruction."""
    return _INSTRUCTION.match(line) is not None


def has_code(line: str) -> bool:
    return _NO_CODE.match(line) is None
