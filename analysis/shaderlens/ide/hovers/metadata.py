"""Field names for DXIL's metadata."""

from collections.abc import Iterator, Sequence
from itertools import islice

from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.ide.phrases.decoding import origin_text
from shaderlens.ide.phrases.root_signatures import root_binding
from shaderlens.model.enums import EntryTag
from shaderlens.model.symbols import Node
from shaderlens.passes.decode.bindings import Origin, resource_title
from shaderlens.passes.decode.constants import literal
from shaderlens.passes.decode.enumerations import Enumeration
from shaderlens.passes.decode.metadata import shapes_of, slots
from shaderlens.passes.decode.schema import LISTED_BY_NAME, PROPERTIES, Shape, Slot
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import MetadataDefinition
from shaderlens.syntax.tokens import Role
from shaderlens.syntax.values import Value, ValueKind

_MOST_ROWS = 24
_MOST_INLINED = 4
_MINUS_ONE = {
    "range size": " unbounded", "array size": " unbounded", "lower bound": " not bound yet",
    "space": " not bound yet", "start row": " takes no register", "start column": " takes no register",
}  # fmt: skip


@sections.add(20)
def metadata_fields(cursor: Cursor) -> Iterator[str]:
    statement, symbol, symbols = cursor.statement, cursor.symbol, cursor.module.symbols
    if not isinstance(statement, MetadataDefinition) or not statement.name or cursor.token is None:
        return
    holder, index = symbols.node(statement.name), cursor.operand_index
    if holder is None or holder.value is not statement.node:
        return
    shapes = shapes_of(statement.name, symbols)
    if index is None:
        yield from (_table(cursor, holder, shape) for shape in shapes)
        if statement.name in LISTED_BY_NAME and len(holder) == 1:
            yield from _tables(cursor, holder.child(0), [LISTED_BY_NAME[statement.name]])
        return
    meant = [LISTED_BY_NAME.get(statement.name)]
    for shape in shapes:
        for at, slot in slots(holder, shape):
            if at == index or (shape.tags and at - 1 == index):
                value = _value(cursor, holder, at, slot)
                yield f"{shape.title}, **{slot.name}**{_tag(holder, shape, at)}: {value}"
                meant.append(slot.holds if isinstance(slot.holds, Shape) else None)
    if symbol and symbol.role is Role.METADATA:
        yield from _tables(cursor, symbols.node(symbol.name), meant)


def _tables(cursor: Cursor, node: Node | None, meant: Sequence[Shape | None]) -> list[str]:
    """A shared node is shown as what this mention means by it."""
    if node is None:
        return []
    shapes = shapes_of(node.name, cursor.module.symbols)
    return [_table(cursor, node, shape) for shape in [each for each in shapes if each in meant] or shapes]


def _table(cursor: Cursor, node: Node, shape: Shape) -> str:
    rows = [
        (slot.name + _tag(node, shape, index), _value(cursor, node, index, slot))
        for index, slot in islice(slots(node, shape), _MOST_ROWS + 1)
    ]
    if len(rows) > _MOST_ROWS:
        rows[-1] = ("…", "")
    subject = _subject(cursor, node.name)
    title = f"**{shape.title}**" + (f" {subject}" if subject else "")
    return f"{title}\n\n{markdown.table(('field', 'value'), rows)}" if rows else f"{title}: none"


def _tag(node: Node, shape: Shape, index: int) -> str:
    return f" (tag {node.integer(index - 1)})" if shape.tags else ""


def _subject(cursor: Cursor, name: str) -> str:
    """The resource, signature element or entry point that a node declares."""
    shader = cursor.module.shader
    for resource in shader.resources:
        if resource.node == name:
            text = origin_text(Origin(resource_title(resource), resource.properties, resource=resource))
            root = root_binding(cursor.module, cursor.settings, resource)
            return text + (root and f"; {root}")
    for entry in shader.entries:
        if entry.node == name:
            return markdown.code(short_name(entry.function))
        for element in (*entry.inputs, *entry.outputs, *entry.patch_constants):
            if element.node == name:
                return markdown.code(element.semantic())
    return ""


def _value(cursor: Cursor, node: Node, index: int, slot: Slot) -> str:
    value, child = node.value.elements[index], node.child(index)
    if child:
        name = markdown.code(value.text) if value.kind is ValueKind.REFERENCE else ""
        return f"{name} {_subject(cursor, value.text) or _inlined(cursor, child, slot)}".strip()
    if value.kind is ValueKind.NULL:
        return "none"
    text = markdown.code(_written(value), 60)
    if value.unsigned is None:
        return text
    if isinstance(slot.holds, Enumeration):
        return f"{text} {markdown.text(slot.holds.name(value.unsigned) or 'is no valid choice')}"
    if slot is PROPERTIES.tags[EntryTag.ShaderFlags]:
        return f"`0x{value.unsigned:08x}`"
    return text + (_MINUS_ONE.get(slot.name, "") if value.integer == -1 else "")


def _inlined(cursor: Cursor, node: Node, slot: Slot) -> str:
    """The gist of a node that a field refers to."""
    named = list(islice(slots(node, slot.holds), _MOST_ROWS)) if isinstance(slot.holds, Shape) else []
    if name := next((node.string(index) for index, inner in named if inner.name == "name"), None):
        return markdown.code(name)
    if not 0 < len(node) <= _MOST_INLINED or any(element.integer is None for element in node.value.elements):
        return ""
    if isinstance(slot.holds, Shape) and slot.holds.tags:
        return f"({', '.join(f'{inner.name} {_value(cursor, node, at, inner)}' for at, inner in named)})"
    return f"({', '.join(map(literal, node.value.elements))})"


def _written(value: Value) -> str:
    if value.kind is ValueKind.STRING:
        return f'"{value.text[:100]}"'
    return value.type.text if value.is_undef else literal(value)
