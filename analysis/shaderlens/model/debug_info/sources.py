"""The source files that debug info names, and the copies of them that a module embeds."""

import posixpath
from typing import NamedTuple

from shaderlens.model.debug_info.nodes import kept, kind_of, nodes_of_kind, word
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Node, Symbols
from shaderlens.syntax.document import split_lines


class SourceFile(NamedTuple):
    """Compares by value: one file often has several nodes. Both parts have forward slashes."""

    name: str
    """As the compiler was given it, without a leading `./`."""
    directory: str = ""
    """The compiler's working folder. DXC leaves it empty."""

    @property
    def path(self) -> str:
        return self.name if is_absolute(self.name) else normal_path(posixpath.join(self.directory, self.name))

    @property
    def base_name(self) -> str:
        return posixpath.basename(self.name)


NO_FILE = SourceFile("")


class Checksum(NamedTuple):
    algorithm: str
    """As `hashlib` names it."""
    digest: str


def is_absolute(path: str) -> bool:
    """On the machine that recorded it, which may run another system."""
    return path[:1] == "/" or path[1:3] == ":/"


def normal_path(path: str | None) -> str:
    return posixpath.normpath(path.replace("\\", "/")) if path else ""


def read_file(node: Node | None, symbols: Symbols) -> SourceFile:
    if node is None or kind_of(node) != "DIFile":
        return NO_FILE
    file = kept(node, symbols, lambda: _as_written(node))
    if not is_absolute(file.name):
        return file
    return _relative_spellings(symbols).get(file.name) or SourceFile(file.name)


def _as_written(node: Node) -> SourceFile:
    return SourceFile(normal_path(node.string("filename")), normal_path(node.string("directory")))


@memoized
def _relative_spellings(symbols: Symbols) -> dict[str, SourceFile]:
    """Given a whole path, Clang records it for the unit, and splits it at its working folder for the code."""
    files = map(_as_written, nodes_of_kind("DIFile", symbols))
    return {file.path: file for file in files if not is_absolute(file.name)}


def _file_nodes(symbols: Symbols) -> list[tuple[SourceFile, Node]]:
    return [(read_file(node, symbols), node) for node in nodes_of_kind("DIFile", symbols)]


@memoized
def main_file(symbols: Symbols) -> SourceFile:
    """The one that the compiler was given."""
    return next((read_file(unit.child("file"), symbols) for unit in symbols.listed("!llvm.dbg.cu")), NO_FILE)


@memoized
def embedded_sources(symbols: Symbols) -> dict[SourceFile, str]:
    """The main file first. DXC embeds every file that it read; Clang does with `-gembed-source`."""
    listed = symbols.listed("!dx.source.contents") or symbols.listed("!llvm.dbg.contents")
    by_name = {normal_path(node.string(0)): node.string(1) or "" for node in listed}
    by_name = {normal_path(name): text for name, text in symbols.pdb_sources} or by_name
    nodes = _file_nodes(symbols)
    named = {file.name: file for file, _ in nodes}
    texts = {named.get(name, SourceFile(name)): text for name, text in by_name.items()}
    return texts | {file: text for file, node in nodes if (text := node.string("source"))}


@memoized
def source_files(symbols: Symbols) -> list[SourceFile]:
    """Every file that is named or embedded."""
    return list(dict.fromkeys([*embedded_sources(symbols), *(file for file, _ in _file_nodes(symbols))]))


@memoized
def checksums(symbols: Symbols) -> dict[SourceFile, Checksum]:
    """Of the bytes that the compiler read. Clang records them from DWARF 5 on."""
    return {
        file: Checksum(word(node, "checksumkind").removeprefix("CSK_").lower(), digest.lower())
        for file, node in _file_nodes(symbols)
        if (digest := node.string("checksum"))
    }


@memoized
def _split_sources(symbols: Symbols) -> dict[SourceFile, list[str]]:
    return {}


def line_text(file: SourceFile, line: int, symbols: Symbols) -> str | None:
    """A line of the embedded copy, counted from 1, without its indentation."""
    known = _split_sources(symbols)
    if file not in known:
        text = embedded_sources(symbols).get(file)
        known[file] = split_lines(text) if text else []
    return known[file][line - 1].strip() if 0 < line <= len(known[file]) else None
