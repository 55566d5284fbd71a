"""Constant indices that lie outside their array."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.model.data_layout import DataLayout
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import ElementPointer
from shaderlens.syntax.types import OPAQUE, Type, TypeKind
from shaderlens.syntax.values import Value

_WORD = 0xFFFFFFFF


class StrayIndex(NamedTuple):
    place: int
    """Among the operands."""
    value: int
    of: Type


def signed(index: Value) -> int | None:
    bits, number = index.type.bits, index.unsigned
    return number - (number >> bits - 1 << bits) if number is not None and bits else None


def stray_indices(step: ElementPointer, types: TypeTable) -> Iterator[StrayIndex]:
    of = step.accessed
    for place, index in enumerate(step.indices[1:], 2):
        body, number = types.resolve(of), signed(index)
        # An array of no elements stands for one of unknown length.
        if (
            body.kind in (TypeKind.ARRAY, TypeKind.VECTOR)
            and body.length
            and number is not None
            and not 0 <= number < body.length
        ):
            yield StrayIndex(place, number, body)
        of = types.member(of, [number])


def leaves_object(step: ElementPointer, layout: DataLayout) -> bool:
    """The validator's test: all indices are constant, and the result ends beyond the object, counted in 32
    bits.
    """
    numbers = [number for index in step.indices if (number := signed(index)) is not None]
    reached = layout.types.member(step.accessed, numbers[1:])
    if not numbers or len(numbers) != len(step.indices) or reached is OPAQUE:
        return False
    size = layout.size_of(step.accessed)
    offset = numbers[0] * size + layout.offset_of(step.accessed, numbers[1:])
    return (offset + layout.size_of(reached)) & _WORD > size & _WORD
