"""Phrases that many messages share."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

LOG_COMMAND = re.compile(r"#(?=#(?:vso|teamcity)?\[)", re.IGNORECASE)
"""The first character of what GitHub, Azure Pipelines and TeamCity obey anywhere in a line of a log."""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *head, last = list(items) or [""]
    return f"{', '.join(head)} {conjunction} {last}" if head else last


def suggestion(word: str, valid: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest valid words; or nothing."""
    by_lower = {name.lower(): name for name in valid}
    near = get_close_matches(word.lower()[:80], by_lower)
    return f" Did you mean {listed((by_lower[name] for name in near), 'or')}?" if near else ""


def printable(text: str) -> str:
    """Text from the user's file, safe for a terminal or a CI log: what they obey is in LLVM's `\\XX` form."""
    if "##" in text:
        text = LOG_COMMAND.sub(r"\\23", text)
    if text.lstrip().startswith("::"):  # GitHub obeys such a line.
        text = text.replace(":", "\\3A", 1)
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() else "".join(f"\\{byte:02X}" for byte in char.encode(errors="replace"))
        for char in text
    )


def shortened(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def lane_letters(mask: int) -> str:
    """`xz` for 0b0101."""
    return "".join(letter for bit, letter in enumerate("xyzw") if mask >> bit & 1)


def lane_name(lane: int, lane_count: int = 4) -> str:
    """`.z` in a vector of up to four lanes, `[7]` in a longer one."""
    return "." + "xyzw"[lane] if lane_count <= 4 and 0 <= lane < 4 else f"[{lane}]"
