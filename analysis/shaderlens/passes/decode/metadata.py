"""Which of DXIL's records each metadata node is, found by following the named metadata down."""

from collections.abc import Iterator

from shaderlens.base.cancel import checkpoint
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Node, Symbols
from shaderlens.passes.decode.schema import LISTED_BY_NAME, Shape, Slot
from shaderlens.syntax.values import ValueKind


def slots(node: Node, shape: Shape) -> Iterator[tuple[int, Slot]]:
    """Each element that has a name, with its index. In a list of tags, these are the values."""
    if shape.tags:
        for index in range(1, len(node), 2):
            tag = node.integer(index - 1)
            yield index, shape.tags.get(-1 if tag is None else tag, Slot("unknown tag"))
        return
    yield from enumerate(shape.fixed[: len(node)])
    for index in range(len(shape.fixed), len(node)) if shape.repeated else ():
        yield index, shape.repeated[(index - len(shape.fixed)) % len(shape.repeated)]


def shapes_of(name: str, symbols: Symbols) -> list[Shape]:
    """LLVM merges equal nodes, so one node can be several things."""
    node = symbols.node(name)
    if node is None or node.value.kind is not ValueKind.NODE or node.value.text.startswith("DI"):
        return []
    return _shapes(symbols).get(name, [])


@memoized
def _shapes(symbols: Symbols) -> dict[str, list[Shape]]:
    found: dict[str, list[Shape]] = {}
    pending = [(node, shape) for name, shape in LISTED_BY_NAME.items() for node in symbols.listed(name)]
    for node, shape in pending:
        checkpoint()
        key = node.integer(len(shape.fixed) - 1) if shape.variants else None
        shape = shape if key is None else shape.variants.get(key, shape)
        if node.value is _definition(node, symbols):
            if shape in found.setdefault(node.name, []):
                continue
            found[node.name].append(shape)
        for index, slot in slots(node, shape):
            if isinstance(slot.holds, Shape) and (child := node.child(index)):
                pending.append((child, slot.holds))
    return found


def _definition(node: Node, symbols: Symbols) -> object:
    """What the node's name stands for: another node, if this one is written inline."""
    named = symbols.node(node.name)
    return named and named.value
