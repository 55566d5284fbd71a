"""A module's top-level names: globals, types, attribute groups and metadata."""

from collections.abc import Iterator
from itertools import chain

from shaderlens.base.lazy import lazy
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run, RunKind, merge_definitions
from shaderlens.syntax.names import number_of
from shaderlens.syntax.statements import (
    AttributeGroup,
    Directive,
    FunctionHeader,
    Memo,
    MetadataDefinition,
    Statement,
    TypeDefinition,
)
from shaderlens.syntax.values import Value, ValueKind

_DEFINE = RunKind.DEFINE


class Node:
    """A metadata node. Its readers take any index or field and give None for what is absent or malformed."""

    __slots__ = ("_symbols", "name", "value")

    def __init__(self, symbols: "Symbols", name: str, value: Value) -> None:
        self._symbols = symbols
        self.name = name
        """Of the definition that holds it: its own, unless it is written inline."""
        self.value = value

    def __len__(self) -> int:
        return len(self.value.elements)

    def __bool__(self) -> bool:
        return True

    def get(self, key: int | str) -> Value | None:
        if isinstance(key, str):
            return self.value.field(key)
        return self.value.elements[key] if 0 <= key < len(self) else None

    def integer(self, key: int | str) -> int | None:
        return value.integer if (value := self.get(key)) else None

    def unsigned(self, key: int | str) -> int | None:
        return value.unsigned if (value := self.get(key)) else None

    def string(self, key: int | str) -> str | None:
        value = self.get(key)
        return value.text if value and value.kind is ValueKind.STRING else None

    def global_name(self, key: int | str) -> str | None:
        return base_global(self.get(key))

    def child(self, key: int | str) -> "Node | None":
        return self._symbols.node(self.get(key), self.name)

    def children(self) -> Iterator["Node"]:
        return filter(None, map(self.child, range(len(self))))

    def integers(self) -> tuple[int, ...]:
        return tuple(element.integer or 0 for element in self.value.elements)

    def tags(self) -> dict[int, int]:
        """For DXIL's lists of tag and value: the index of each tag's value."""
        pairs = ((self.integer(index), index + 1) for index in range(0, len(self) - 1, 2))
        return {tag: index for tag, index in pairs if tag is not None}


def base_global(value: Value | None) -> str | None:
    """The global that a constant names, seen through casts and `getelementptr`."""
    while value and value.kind is ValueKind.EXPRESSION and value.elements:
        value = value.elements[0]
    return value.text if value and value.kind is ValueKind.GLOBAL else None


@memoized
def _apart_from_numbered_metadata(run: Run) -> list[Statement]:
    return [s for s in run.statements if not (s.name and s.name[0] == "!" and s.name[1:].isdecimal())]


class Symbols:
    """The same object in every version of the file until a top-level line changes."""

    def __init__(self, runs: tuple[Run, ...]) -> None:
        self.runs = runs
        self.memo: Memo = {}
        self.pdb_sources: tuple[tuple[str, str], ...] = ()
        """Set before any query, for a module that was read from a PDB."""

    @lazy
    def definitions(self) -> dict[str, Statement]:
        return merge_definitions(self.runs)

    @lazy
    def declarations(self) -> list[Statement]:
        """Every top-level statement but numbered metadata, in text order."""
        parts = [r.statements if r.kind is _DEFINE else _apart_from_numbered_metadata(r) for r in self.runs]
        return list(chain.from_iterable(parts))

    @lazy
    def undefined(self) -> set[str]:
        """What top-level statements mention and none defines."""
        statements = [statement for run in self.runs for statement in run.statements]
        used = {name for statement in statements for name in statement.names}
        return used.union(*[statement.mentions for statement in statements]).difference(self.definitions)

    @lazy
    def directives(self) -> dict[str, Directive]:
        return {s.keyword: s for s in self.declarations if isinstance(s, Directive)}

    @lazy
    def type_definitions(self) -> list[TypeDefinition]:
        return [s for s in self.declarations if isinstance(s, TypeDefinition)]

    def node(self, reference: Value | str | None, holder: str = "") -> Node | None:
        """The node behind a name such as `!dx.valver`, a reference, or an inline node."""
        if isinstance(reference, Value):
            if reference.kind is ValueKind.NODE:
                return Node(self, holder, reference)
            reference = reference.text if reference.kind is ValueKind.REFERENCE else None
        found = self.definitions.get(reference) if reference else None
        return (
            Node(self, reference, found.node) if reference and isinstance(found, MetadataDefinition) else None
        )

    def listed(self, name: str) -> list[Node]:
        """The nodes that named metadata lists."""
        node = self.node(name)
        return list(node.children()) if node else []

    def free_node_number(self) -> int:
        """One above every numbered node's."""
        numbers = (number_of(name) for name in self.definitions if name[0] == "!")
        return max((number for number in numbers if number is not None), default=-1) + 1

    def attributes(self, header: FunctionHeader) -> set[str]:
        """A function's keywords and attributes, those of its groups included."""
        groups = (self.definitions.get(word) for word in header.attributes if word[0] == "#")
        listed = (group.attributes for group in groups if isinstance(group, AttributeGroup))
        return set(header.keywords).union(header.attributes, *listed)
