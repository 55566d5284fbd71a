"""Containers written as C arrays, by `dxc -Fh`, `xxd -i` and the like."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.binary.errors import Corrupt
from shaderlens.binary.magic import EMBEDDED_CONTAINER

_COMMENT = re.compile(r"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_LIST = re.compile(r"[-\w\s,]*+")
_NUMBER = re.compile(r"(-?)(0[xX][0-9a-fA-F]{1,8}|0[0-7]{0,11}|[1-9][0-9]{0,9})[uUlL]*")
_NAME = re.compile(r"(\w+)\s*(?:\[[^\[\]]*\]\s*)?(?:=\s*)?\{[\s{]*\Z")
_LONGEST_DECLARATION = 300


class CArray(NamedTuple):
    name: str
    data: bytes


def c_arrays(text: str) -> Iterator[CArray]:
    """Those that start as a container does."""
    code, start, at, count = _COMMENT.sub(" ", text), re.compile(EMBEDDED_CONTAINER), 0, 0
    while found := start.search(code, at):
        before = code[max(found.start() - _LONGEST_DECLARATION, at) : found.start()]
        listed = _LIST.match(code, found.start())
        at = listed.end() if listed else found.end()
        if before.rstrip().endswith(",") or before[-1:].isalnum():  # The middle of some other data.
            continue
        count += 1
        declared = _NAME.search(before)
        name = declared[1] if declared else f"array{count}"
        yield CArray(name, _bytes(name, code[found.start() : at], 1 if "," in found[0] else 4))


def _bytes(name: str, listed: str, width: int) -> bytes:
    words = listed.replace(",", " ").split()
    known = {}
    for word in dict.fromkeys(words):
        number = _NUMBER.fullmatch(word)
        if number is None:
            raise Corrupt(f"the array {name}", width * words.index(word), f"`{word[:20]}` is not a number")
        digits = number[2]
        value = int(number[1] + digits, 8 if digits.isdecimal() and digits[0] == "0" else 0)
        known[word] = (value % (1 << 8 * width)).to_bytes(width, "little")
    return b"".join(map(known.__getitem__, words))
