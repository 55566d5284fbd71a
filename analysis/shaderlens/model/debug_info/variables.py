"""Source variables: the locals that markers name, and the module's globals."""

from dataclasses import dataclass

from shaderlens.model.debug_info.locations import SourceScope, read_scope
from shaderlens.model.debug_info.nodes import kept, kind_of
from shaderlens.model.debug_info.sources import SourceFile, read_file
from shaderlens.model.debug_info.types import Part, SourceType, read_type, whole
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Node, Symbols
from shaderlens.syntax.names import spell

MIRROR_PREFIX = "global."
"""DXC turns a `static` into a local of each function that uses it, and puts this before its name."""


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Variable:
    """There is one object for each. All inlined calls of a function share its variables."""

    node: str
    """Its `!N`, which every marker of it mentions."""
    name: str
    type: SourceType | None
    scope: SourceScope | None
    """None for a global."""
    file: SourceFile
    line: int
    argument: int
    """A parameter's position from 1, else 0."""
    is_static: bool
    storage: str
    """The `@name` of the global that holds it, if the module has one."""

    @property
    def source_name(self) -> str:
        return self.name.removeprefix(MIRROR_PREFIX)

    @property
    def whole(self) -> Part | None:
        return whole(self.type, self.source_name) if self.type else None


def read_variable(node: Node | None, symbols: Symbols) -> Variable | None:
    if node is None or kind_of(node) not in ("DILocalVariable", "DIGlobalVariable"):
        return None
    return kept(node, symbols, lambda: _variable(node, symbols))


def _variable(node: Node, symbols: Symbols) -> Variable:
    name, storage = node.string("name") or "", ""
    if kind_of(node) == "DIGlobalVariable":
        storage = node.global_name("variable") or spell("@", node.string("linkageName") or name)
    return Variable(
        node=node.name,
        name=name,
        type=read_type(node.child("type"), symbols),
        scope=read_scope(node.child("scope"), symbols),
        file=read_file(node.child("file"), symbols),
        line=node.integer("line") or 0,
        argument=node.integer("arg") or 0,
        is_static=bool(node.integer("isLocal")),
        storage=storage if storage in symbols.definitions else "",
    )


@memoized
def global_variables(symbols: Symbols) -> list[Variable]:
    """Each piece of a global that DXC has split is one more, whose type is a `member` at its offset."""
    lists = filter(None, (unit.child("globals") for unit in symbols.listed("!llvm.dbg.cu")))
    nodes = (node.child("var") or node for listed in lists for node in listed.children())
    return list(dict.fromkeys(filter(None, (read_variable(node, symbols) for node in nodes))))


@memoized
def subprograms(symbols: Symbols) -> dict[str, str]:
    """The `!N` that describes each function of DXC's, by the function's `@name`."""
    lists = filter(None, (unit.child("subprograms") for unit in symbols.listed("!llvm.dbg.cu")))
    nodes = [node for listed in lists for node in listed.children()]
    return {name: node.name for node in reversed(nodes) if (name := node.global_name("function"))}
