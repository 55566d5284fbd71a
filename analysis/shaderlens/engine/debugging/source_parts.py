"""A variable of the source as a tree of items, by its type in the debug info."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from shaderlens.engine.debugging.items import Item, array_item, listing, number_item, vector_item
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.values import bits
from shaderlens.model.debug_info.types import Part

OPTIMISED_AWAY, NOT_ASSIGNED = "optimised away", "not assigned yet"
Scalar = tuple[np.generic, int, Taint | None]
"""A number that holds a part, the bit at which the part starts in it, and its taint."""


class Tree(NamedTuple):
    """How to show the parts of one variable."""

    leaf: Callable[[str, Part], Item]
    is_by_rows: Callable[[Part], bool]

    def item(self, name: str, part: Part) -> Item:
        of, title = part.type.underlying, part.type.title

        def element(label: str, index: int) -> Item:
            inner = part.element(index)
            return self.item(label, inner) if inner else Item(label, OPTIMISED_AWAY)

        if of.lengths:
            return (vector_item if of.is_vector else array_item)(name, title, max(of.lengths[0], 0), element)
        if part.is_scalar or of.is_opaque or not of.members:
            return self.leaf(name, part)
        inside = {inner.path[len(part.path) :].removeprefix("."): inner for inner in part.parts()}
        if of.name.startswith("matrix<") and (columns := sum(label.startswith("_1") for label in inside)):
            return self._matrix(name, part, list(inside.values()), columns)
        return listing(name, [partial(self.item, *pair) for pair in inside.items()], title)

    def _matrix(self, name: str, matrix: Part, cells: list[Part], columns: int) -> Item:
        rows = len(cells) // columns
        down, across = (columns, 1) if self.is_by_rows(matrix) else (1, rows)

        def row(label: str, index: int) -> Item:
            return vector_item(
                label, "", columns, lambda lane, n: self.leaf(lane, cells[index * down + n * across])
            )

        return array_item(name, matrix.type.title, rows, row)


def scalar_item(name: str, part: Part, found: Scalar | str) -> Item:
    title, of = part.type.title, part.type.underlying
    if isinstance(found, str):
        return Item(name, found, title)
    number, shift, taint = found
    if of.encoding == "float":
        is_float = isinstance(number, np.floating) or number.itemsize == 1
        return number_item(name, title, number if is_float else number.view(f"f{number.itemsize}"), taint)
    width = min(part.bits or 64, number.itemsize * 8)
    field = int(bits(np.array([number]))[0]) >> shift & (1 << width) - 1
    if of.encoding == "boolean":
        return number_item(name, title, np.bool_(field), taint)
    is_negative = of.encoding.startswith("signed") and field >> width - 1
    return number_item(
        name, title, np.int64(field - (1 << width)) if is_negative else np.uint64(field), taint
    )
