"""Metadata: its table, its numbering in a listing, and its text."""

from collections.abc import Callable
from dataclasses import dataclass, field

from shaderlens.binary.bitcode import debug_nodes
from shaderlens.binary.bitcode.bitstream import Record
from shaderlens.binary.bitcode.constants import Value, meet_constant
from shaderlens.binary.bitcode.reading import Reading
from shaderlens.binary.bitcode.types import Types
from shaderlens.binary.errors import Malformed
from shaderlens.binary.spelling import characters, metadata_identifier, quoted

_STRING, _VALUE, _TUPLE, _NAME, _DISTINCT_TUPLE, _KIND, _NAMED = 1, 2, 3, 4, 5, 6, 10
# An instruction's attachments are printed in this order, and then in that of the module's own kinds.
_FIXED_KINDS = (
    "dbg", "tbaa", "prof", "fpmath", "range", "tbaa.struct", "invariant.load", "alias.scope", "noalias",
    "nontemporal", "llvm.mem.parallel_loop_access", "nonnull", "dereferenceable", "dereferenceable_or_null",
)  # fmt: skip


@dataclass(eq=False, slots=True)
class Node:
    code: int
    record: list[int]
    operands: list["Item"] = field(default_factory=list)
    """In LLVM's order, which decides the numbering."""
    at: int = 0
    name: str = ""
    """`!7`, once it has a number."""
    is_new: bool = True

    def get(self, index: int) -> "Item":
        return self.operands[index] if 0 <= index < len(self.operands) else None

    def child(self, index: int) -> "Node":
        """An empty node stands in for anything else."""
        found = self.get(index)
        return found if isinstance(found, Node) else Node(_TUPLE, [])

    def children(self) -> list["Node"]:
        return [found for found in self.operands if isinstance(found, Node)]

    def number(self, index: int) -> int:
        found = self.get(index)
        return (found.number or 0) & (1 << 64) - 1 if isinstance(found, Value) else 0

    def string(self, index: int) -> str:
        found = self.get(index)
        return found if isinstance(found, str) else ""

    def position(self, tag: int) -> int:
        """In a list of tags and values, that of the tag's value; -1 if it is absent."""
        return next((at + 1 for at in range(0, len(self.operands), 2) if self.number(at) == tag), -1)

    def labelled(self, label: str) -> "Item":
        """Of a node of debug info."""
        return self.get(debug_nodes.operand_index(self.code, label))


Item = Node | Value | str | None


class Metadata:
    def __init__(self, types: Types, reading: Reading) -> None:
        self._types, self._reading = types, reading
        self.table: list[Item] = []
        self.named: dict[str, Node] = {}
        self.kinds: dict[int, tuple[int, str]] = {}
        """By the module's number for it, a kind's rank and name."""
        self._ranks = {name: rank for rank, name in enumerate(_FIXED_KINDS)}
        self._locations: dict[tuple[int, int, Item, Item], Node] = {}
        self._numbered: list[Node] = []

    def first(self, name: str) -> Node:
        return self.named.get(name, Node(_TUPLE, [])).child(0)

    def read(self, records: list[Record], value: Callable[[int, int], Value]) -> None:
        """`value` gives one from the numbers of its type and of itself."""
        nodes, name = [], ""
        for code, operands in self._reading.each(records):
            if code == _STRING:
                self.table.append(characters(operands))
            elif code == _VALUE:
                self.table.append(value(operands[0], operands[1]))
            elif code in (_TUPLE, _DISTINCT_TUPLE) or code in debug_nodes.LAYOUTS:
                nodes.append(Node(code, operands, at=self._reading.at))
                self.table.append(nodes[-1])
            elif code == _NAME:
                name = characters(operands)
            elif code == _NAMED:
                nodes.append(Node(_TUPLE, [number + 1 for number in operands], at=self._reading.at))
                self.named[name] = nodes[-1]
            elif code == _KIND:
                kind = characters(operands[1:])
                self.kinds[operands[0]] = (
                    self._ranks.setdefault(kind, len(self._ranks)),
                    metadata_identifier(kind),
                )
            else:
                raise Malformed(f"metadata has the code {code}, which DXIL does not use")
        for node in nodes:
            self._resolve(node)

    def _resolve(self, node: Node) -> None:
        self._reading.at = node.at
        is_debug = node.code in debug_nodes.LAYOUTS
        numbers = debug_nodes.references(node.code, node.record) if is_debug else node.record
        node.operands = [self.table[number - 1] if number else None for number in numbers]
        if node.code == debug_nodes.LOCATION and not node.record[0]:
            self._locations[node.record[1], node.record[2], node.operands[0], node.operands[1]] = node

    def location(self, record: list[int]) -> Node | None:
        """Equal locations are one node."""
        line, column, scope, inlined_at = record[:4]
        if not scope:
            return None
        column = column if column < 1 << 16 else 0
        key = line, column, self.table[scope - 1], self.table[inlined_at - 1] if inlined_at else None
        if key not in self._locations:
            self._locations[key] = Node(debug_nodes.LOCATION, [0, line, column, 0, 0], list(key[2:]))
        return self._locations[key]

    def text_of(self, item: Item) -> str:
        """As an operand. When a node is first printed, it and those that it reaches get their numbers."""
        if isinstance(item, Node):
            return item.name or self._number(item)
        return "null" if item is None else f"!{quoted(item)}" if isinstance(item, str) else item.typed

    def _number(self, first: Node) -> str:
        waiting: list[Item] = [first]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Node) and not node.name:
                node.name = f"!{len(self._numbered)}"
                self._numbered.append(node)
                waiting += reversed(node.operands)
        return first.name

    def meet(self, first: Item) -> None:
        """Shows the table of types every constant that the item reaches."""
        waiting = [first]
        while waiting:
            item = waiting.pop()
            if isinstance(item, Value):
                meet_constant(self._types, item)
            elif isinstance(item, Node) and item.is_new:
                item.is_new = False
                waiting += reversed(item.operands)

    def named_lines(self) -> list[str]:
        return [
            self._paid(f"!{metadata_identifier(name)} = {self._body(node)}")
            for name, node in self.named.items()
        ]

    def numbered_lines(self) -> list[str]:
        return [self._paid(f"{node.name} = {self._body(node)}") for node in self._numbered]

    def _paid(self, line: str) -> str:
        self._reading.budget.spend(len(line))
        return line

    def _body(self, node: Node) -> str:
        self._reading.at = node.at
        if node.code in debug_nodes.LAYOUTS:
            return debug_nodes.node_text(node.code, node.record, list(map(self.text_of, node.operands)))
        distinct = "distinct " if node.code == _DISTINCT_TUPLE else ""
        return f"{distinct}!{{{self._reading.budget.join(map(self.text_of, node.operands))}}}"
