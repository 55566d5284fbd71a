"""Sizes, alignments and offsets in memory, as a module's `target datalayout` gives them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.type_table import TypeFold, TypeTable, repeated
from shaderlens.syntax.types import Type, TypeKind


class Extent(NamedTuple):
    """In bytes."""

    size: int
    alignment: int
    offsets: tuple[int, ...] = ()
    """Of a struct's members."""


def aligned(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


@dataclass(frozen=True)
class DataLayout:
    """As DirectX lays memory out: a vector is an array of its elements, with no padding of its own."""

    types: TypeTable
    description: str = ""
    """Without one, each scalar takes its own width, as in a structured buffer with 16-bit types."""

    @lazy
    def _entries(self) -> dict[str, list[int]]:
        """The bytes in each entry, by its key: `[4]` for `i16:32`."""
        entries = (entry.split(":") for entry in self.description.split("-"))
        return {key: [int(n[:4]) // 8 for n in numbers if n.isdecimal()] for key, *numbers in entries}

    @lazy
    def extent(self) -> TypeFold[Extent]:
        entries = self._entries  # The fold must not hold its owner, which would be a cycle.
        return TypeFold(self.types, lambda of: _leaf(of, entries), _aggregate)

    def size_of(self, of: Type) -> int:
        """With the padding that follows it in an array."""
        return self.extent(of).size

    def offset_of(self, of: Type, indices: Iterable[int]) -> int:
        """Of the member that the indices reach. One that a struct lacks counts as its end."""
        offset = 0
        for index in indices:
            member, (size, _, offsets) = self.types.member(of, [index]), self.extent(of)
            if self.types.resolve(of).kind is TypeKind.STRUCT:
                offset += offsets[index] if 0 <= index < len(offsets) else size
            else:
                offset += index * self.size_of(member)
            of = member
        return offset


def _leaf(of: Type, entries: dict[str, list[int]]) -> Extent:
    scalar = of.scalar
    if scalar.kind is TypeKind.POINTER:
        size = alignment = next(iter(entries.get("p", ())), 0) or 4
    else:
        size = (scalar.bits + 7) // 8
        stated = entries.get(f"{'f' if scalar.kind is TypeKind.FLOAT else 'i'}{scalar.bits}", ())
        alignment = next(iter(stated), 0) or 1 << max(size - 1, 0).bit_length()
    return Extent(repeated(of.lanes, aligned(size, alignment)), alignment)


def _aggregate(of: Type, repeat: int, parts: list[Extent]) -> Extent:
    size, widest, offsets = 0, 1, []
    for part in parts:
        alignment = 1 if of.is_packed else part.alignment
        offsets.append(aligned(size, alignment))
        size, widest = offsets[-1] + part.size, max(widest, alignment)
    return Extent(repeated(repeat, aligned(size, widest)), widest, tuple(offsets))
