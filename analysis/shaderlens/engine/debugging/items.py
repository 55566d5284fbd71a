"""A value in a debugger's tree, whose parts are made only when someone looks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from shaderlens.base.wording import lane_name
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.history.showing import UNDEFINED, number_text, parts_of, taint_kind
from shaderlens.engine.history.showing import shown as shown_value
from shaderlens.engine.history.timeline import History
from shaderlens.engine.scalars import HANDLE
from shaderlens.engine.values import Value, bare
from shaderlens.syntax.types import Type, TypeKind

_PREVIEWED_PARTS, _LONGEST_PREVIEW = 16, 80


class Signless(int):
    """An integer of LLVM: unsigned, but equal to the negative number with the same bits."""

    bits: int


Number = int | float | np.floating


class Item(NamedTuple):
    name: str
    text: str = ""
    """Empty for one that its parts describe."""
    type: str = ""
    number: Number | None = None
    size: int = 0
    """How many parts it has."""
    part: "Callable[[int], Item] | None" = None
    is_indexed: bool = False

    def at(self, index: int) -> "Item":
        assert self.part
        return self.part(index)

    def named(self, name: str) -> "Item | None":
        parts = map(self.at, range(self.size if self.size <= 4 or not self.is_indexed else 0))
        return next((part for part in parts if part.name == name), None)

    def preview(self, room: int = _LONGEST_PREVIEW) -> str:
        if self.text or not self.size:
            return self.text or "{}"
        texts: list[str] = []
        while len(texts) < min(self.size, _PREVIEWED_PARTS) and room > 0:
            texts.append(self.at(len(texts)).preview(room))
            room -= len(texts[-1]) + 2
        if (
            len(texts) == self.size
            and len(set(texts)) == 1
            and texts[0][0].isalpha()
            and self.at(0).number is None
        ):
            return texts[0]
        return "{" + ", ".join(texts + ["…"] * (len(texts) < self.size)) + "}"


def listing(name: str, makers: Sequence[Callable[[], Item]], type: str = "") -> Item:
    return Item(name, type=type, size=len(makers), part=lambda index: makers[index]())


def array_item(name: str, type: str, size: int, element: Callable[[str, int], Item]) -> Item:
    return Item(name, type=type, size=size, part=lambda index: element(f"[{index}]", index), is_indexed=True)


def vector_item(name: str, type: str, size: int, lane: Callable[[str, int], Item]) -> Item:
    def part(index: int) -> Item:
        return lane(lane_name(index, size).removeprefix("."), index)

    return Item(name, type=type, size=size, part=part, is_indexed=size > 4)


def number_item(name: str, type: str, number: np.generic, taint: Taint | None, has_sign: bool = True) -> Item:
    """One without a sign is shown both ways if its top bit is set."""
    text = number_text(number, taint)
    if text == UNDEFINED:
        return Item(name, text, type)
    if isinstance(number, np.floating):
        return Item(name, text, type, number)
    if has_sign:
        return Item(name, text, type, number.item())
    signless = Signless(number.item())
    signless.bits = number.itemsize * 8
    negative = f" ({signless - (1 << signless.bits)})" if signless >> signless.bits - 1 else ""
    return Item(name, text + negative, type, signless)


def value_item(name: str, value: Value, of: Type, history: History) -> Item:
    """Of one thread's register."""
    program = history.program
    if parts := parts_of(value, of, program):
        make = vector_item if of.kind is TypeKind.VECTOR else array_item
        return make(name, of.text, len(parts), lambda label, n: value_item(label, *parts[n], history))
    text = shown_value(value, of, program, history.recorder.descriptors)
    if isinstance(value, tuple) or of.text == HANDLE:
        return Item(name, text, of.text)
    return number_item(name, of.text, bare(value)[0], taint_kind(value), has_sign=False)._replace(text=text)
