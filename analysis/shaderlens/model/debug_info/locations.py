"""Where in the source an instruction comes from: its scope, and the calls that it was inlined at."""

from collections.abc import Iterator
from dataclasses import dataclass

from shaderlens.model.debug_info.nodes import kind_of, linked, nodes_of_kind, word
from shaderlens.model.debug_info.sources import NO_FILE, SourceFile, read_file
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Node, Symbols
from shaderlens.syntax.names import spell
from shaderlens.syntax.statements import Formed

_SCOPES = ("DISubprogram", "DILexicalBlock", "DILexicalBlockFile")


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class SourceScope:
    """A source function, or a block in one. There is one object for each."""

    function: str
    """The name of the function that it is, or is in."""
    file: SourceFile
    line: int
    parent: "SourceScope | None"
    """None for a function."""

    def outwards(self) -> Iterator["SourceScope"]:
        """Itself first and its function last: the scopes whose variables are visible in it."""
        scope: SourceScope | None = self
        while scope:
            yield scope
            scope = scope.parent


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Location:
    """There is one object for each node, so `inlined_at` tells apart two calls of one function."""

    line: int
    """From 1. Line 0 marks code that the compiler made, or merged from several lines."""
    column: int
    """From 1, in bytes of UTF-8; 0 if unknown."""
    scope: SourceScope | None
    inlined_at: "Location | None"

    @property
    def file(self) -> SourceFile:
        return self.scope.file if self.scope else NO_FILE

    @property
    def function(self) -> str:
        return self.scope.function if self.scope else ""

    def frames(self) -> Iterator["Location"]:
        """Itself first, then each call that it was inlined at: a call stack."""
        location: Location | None = self
        while location:
            yield location
            location = location.inlined_at

    @property
    def place(self) -> "Location | None":
        """The innermost frame that has a line."""
        return next((frame for frame in self.frames() if frame.line > 0), None)


def _scope(node: Node, parent: SourceScope | None, symbols: Symbols) -> SourceScope:
    file, line = read_file(node.child("file"), symbols), node.integer("line") or 0
    if parent is None or kind_of(node) == "DISubprogram":
        return SourceScope(node.string("name") or "", file, line, None)
    return SourceScope(parent.function, parent.file if file is NO_FILE else file, line, parent)


def read_scope(node: Node | None, symbols: Symbols) -> SourceScope | None:
    return linked(node, symbols, _SCOPES, "scope", _scope)


@memoized
def defined_functions(symbols: Symbols) -> dict[str, SourceScope]:
    """By the `@name` in the IR. Clang's entry point is a wrapper that only shares the source's name."""
    found: dict[str, SourceScope] = {}
    for node in nodes_of_kind("DISubprogram", symbols):
        is_definition = node.integer("isDefinition") or "DISPFlagDefinition" in word(node, "spFlags")
        if is_definition and (scope := read_scope(node, symbols)):
            found.setdefault(spell("@", scope.function), scope)
            if name := node.global_name("function") or node.string("linkageName"):
                found[name if name[0] == "@" else spell("@", name)] = scope
    return found


def _location(node: Node, inlined_at: Location | None, symbols: Symbols) -> Location:
    scope = read_scope(node.child("scope"), symbols)
    return Location(node.integer("line") or 0, node.integer("column") or 0, scope, inlined_at)


def read_location(node: Node | None, symbols: Symbols) -> Location | None:
    return linked(node, symbols, ("DILocation",), "inlinedAt", _location)


def location_of(statement: Formed, symbols: Symbols) -> Location | None:
    """From an instruction's `!dbg`. A debug record has it as its last operand."""
    form = statement.form
    last = statement.operand(len(form.operands) - 1) if form.opcode[0] == "#" and form.operands else None
    reference = last or statement.attachment("!dbg")
    return read_location(symbols.node(reference), symbols) if reference else None
