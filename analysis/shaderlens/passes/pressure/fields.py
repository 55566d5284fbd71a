"""A small struct, such as a resource result, fills a lane for each field only while that field is needed.

So each field is a value of its own for liveness, whose name is the struct's and a suffix.
"""

from shaderlens.model.type_table import TypeTable
from shaderlens.syntax.types import Type, TypeKind

_MOST_FIELDS = 16
_SEPARATOR = "\n"
"""No name holds it."""


def field_types(of: Type, types: TypeTable) -> dict[str, Type]:
    """By suffix. Empty for what is live as a whole."""
    body = types.resolve(of)
    members = body.members if body.kind is TypeKind.STRUCT and len(body.members) <= _MOST_FIELDS else ()
    return {f"{_SEPARATOR}{index}": member for index, member in enumerate(members)}


def split_field(name: str) -> tuple[str, int | None]:
    """The value, and the index if the name is that of a field."""
    value, _, index = name.partition(_SEPARATOR)
    return value, int(index) if index else None
