"""The attributes of functions, results and parameters."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from shaderlens.binary.bitcode.bitstream import Block, BlockId
from shaderlens.binary.bitcode.reading import Reading
from shaderlens.binary.errors import Malformed
from shaderlens.binary.spelling import characters, unquoted

RESULT, FUNCTION = 0, 0xFFFFFFFF
"""Positions in a list of attributes. Parameters count from 1."""

# By code, in the order in which LLVM prints them.
_NAMES = {
    1: "align", 2: "alwaysinline", 35: "builtin", 3: "byval", 38: "inalloca", 36: "cold", 43: "convergent",
    4: "inlinehint", 5: "inreg", 40: "jumptable", 6: "minsize", 7: "naked", 8: "nest", 9: "noalias",
    10: "nobuiltin", 11: "nocapture", 12: "noduplicate", 13: "noimplicitfloat", 14: "noinline",
    15: "nonlazybind", 39: "nonnull", 41: "dereferenceable", 42: "dereferenceable_or_null", 16: "noredzone",
    17: "noreturn", 18: "nounwind", 19: "optsize", 37: "optnone", 20: "readnone", 21: "readonly",
    45: "argmemonly", 22: "returned", 23: "returns_twice", 24: "signext", 25: "alignstack", 26: "ssp",
    27: "sspreq", 28: "sspstrong", 44: "safestack", 29: "sret", 30: "sanitize_address",
    31: "sanitize_thread", 32: "sanitize_memory", 33: "uwtable", 34: "zeroext",
}  # fmt: skip
_RANKS = {code: rank for rank, code in enumerate(_NAMES)}
_WORD, _NUMBER, _STRING, _PAIR = 0, 1, 3, 4
_LIST_OF_GROUPS = 2
_NO_CAPTURE, _NO_UNWIND, _READ_NONE = 11, 18, 20


class Attributes(NamedTuple):
    """Those of one position."""

    inline: str = ""
    """With a space before each."""
    in_group: str = ""
    words: str = ""
    """Without those that are strings."""


NONE = Attributes()
AttributeList = dict[int, Attributes]


def read_attribute_lists(module: Block, reading: Reading) -> list[AttributeList]:
    """By their number in records, where 0 is the empty list."""
    groups = {
        operands[0]: (operands[1], _group(operands[2:]))
        for _, operands in reading.each(module.records_in(BlockId.ATTRIBUTE_GROUPS))
    }
    lists = reading.each(module.records_in(BlockId.ATTRIBUTE_LISTS))
    return [
        {},
        *(
            dict(groups[n] for n in numbers if n in groups)
            for code, numbers in lists
            if code == _LIST_OF_GROUPS
        ),
    ]


def _group(operands: list[int]) -> Attributes:
    words, numbers, strings = set(), set(), {}
    rest = iter(operands)
    for kind in rest:
        if kind in (_STRING, _PAIR):
            key = _string(rest)
            strings[key] = _string(rest) if kind == _PAIR else ""
        elif (code := next(rest)) not in _NAMES or kind not in (_WORD, _NUMBER):
            raise Malformed(f"attribute {code} is not one of LLVM 3.7's")
        elif kind == _WORD:
            words.add(code)
        else:
            numbers.add((next(rest), _NAMES[code]))
    plain = [_NAMES[code] for code in sorted(words, key=_RANKS.__getitem__)]
    inline = [f"align {value}" if name == "align" else f"{name}({value})" for value, name in sorted(numbers)]
    grouped = [f"{name}={value}" for value, name in sorted(numbers)]
    pairs = [f'"{key}"="{value}"' if value else f'"{key}"' for key, value in sorted(strings.items())]
    return Attributes(
        "".join(f" {text}" for text in plain + inline + pairs),
        " ".join(plain + grouped + pairs),
        " ".join(plain + inline),
    )


def _string(codes: Iterator[int]) -> str:
    return unquoted(characters(list(takewhile(bool, codes))))


def calling_convention(number: int) -> str:
    """With a space after it; nothing for C's."""
    return {0: "", 8: "fastcc ", 9: "coldcc ", 75: "spir_func ", 76: "spir_kernel "}.get(
        number, f"cc{number} "
    )


def of_intrinsic(name: str) -> AttributeList:
    """DXC gives the intrinsics that it knows their own attributes, whatever the file says. Else empty."""
    if name in ("llvm.dbg.declare", "llvm.dbg.value"):
        return {FUNCTION: _group([_WORD, _NO_UNWIND, _WORD, _READ_NONE])}
    if name.startswith(("llvm.lifetime.start", "llvm.lifetime.end")) and name.count(".") == 2:
        return {FUNCTION: _group([_WORD, _NO_UNWIND]), 2: _group([_WORD, _NO_CAPTURE])}
    return {}
