"""Numbers in metadata, with where they stand."""

from enum import IntEnum
from typing import NamedTuple

from shaderlens.model.symbols import Node, Symbols
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Span

WORD = 0xFFFFFFFF
"""The validator counts in 32 bits, and its verdict on absurd numbers follows from how they wrap round."""


class Field(NamedTuple):
    """Holds no statement, so it can be in the context of a cached query."""

    value: int
    node: str
    place: int | None
    """Among the node's elements; None for the whole node."""


def whole(node: str) -> Field:
    return Field(0, node, None)


def field_of(symbols: Symbols, node: Node, index: int) -> Field:
    holder = symbols.node(node.name)
    is_inline = holder is None or holder.value is not node.value
    return Field((node.unsigned(index) or 0) & WORD, node.name, None if is_inline else index)


def record_field(symbols: Symbols, name: str, index: int) -> Field:
    """Of a signature element or a resource. Both start with an ID, which a list that holds one inline
    lacks.
    """
    node = symbols.node(name)
    return field_of(symbols, node, index) if node and node.integer(0) is not None else whole(name)


def field_span(symbols: Symbols, field: Field) -> Span:
    parts = layout(symbols.definitions[field.node])
    return parts.name if field.place is None else parts.operand(field.place)


class Part(IntEnum):
    """The places in an element's node."""

    NAME = 1
    TYPE = 2
    KIND = 3
    INDICES = 4
    INTERPOLATION = 5
    ROWS = 6
    COLUMNS = 7
    ROW = 8
    COLUMN = 9
    EXTRA = 10
