"""What the readers of debug info share. Records hold no `Node`, so keeping them forms no cycle."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Node, Symbols
from shaderlens.syntax.values import Value

T = TypeVar("T")


def has_debug_info(symbols: Symbols) -> bool:
    return "!llvm.dbg.cu" in symbols.definitions


def kind_of(node: Node | None) -> str:
    """Such as `DILocation`."""
    return node.value.text if node else ""


@memoized
def _names_by_kind(run: Run) -> dict[str, list[str]]:
    return {}


def nodes_of_kind(kind: str, symbols: Symbols) -> Iterator[Node]:
    """Few of the many nodes are of it, so only those are parsed."""
    for run in symbols.runs:
        known, opening = _names_by_kind(run), f"!{kind}("
        if kind not in known:
            known[kind] = [each.name for each in run.statements if each.name and opening in each.text[:60]]
        yield from (node for node in map(symbols.node, known[kind]) if node and kind_of(node) == kind)


def word(node: Node, field: str) -> str:
    """An enumerator such as `DW_TAG_member`, or flags with bars between them."""
    return value.text if (value := node.get(field)) else ""


@memoized
def _records(symbols: Symbols) -> dict[int, tuple[Value, Any]]:
    """By the `id` of a parsed node, since one written inline has no name. The entry keeps the node alive."""
    return {}


def kept(node: Node, symbols: Symbols, build: Callable[[], T]) -> T:
    """The one record of a node, so that records compare by identity."""
    known, key = _records(symbols), id(node.value)
    record: T = (known.get(key) or known.setdefault(key, (node.value, build())))[1]
    return record


def linked(
    node: Node | None,
    symbols: Symbols,
    kinds: tuple[str, ...],
    link: str,
    build: Callable[[Node, T | None, Symbols], T],
) -> T | None:
    """The record of a node that points to another of its kinds, as scopes do. Such chains can be long."""
    known = _records(symbols)
    unread: dict[int, Node] = {}
    record: T | None = None
    while node and kind_of(node) in kinds and (key := id(node.value)) not in unread:
        if key in known:
            record = known[key][1]
            break
        unread[key] = node
        node = node.child(link)
    for key, each in reversed(unread.items()):
        record = known.setdefault(key, (each.value, build(each, record, symbols)))[1]
    return record
