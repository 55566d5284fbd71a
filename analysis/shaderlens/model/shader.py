"""What a module says about itself: target, versions, entry points and resources."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from shaderlens.base.lazy import lazy
from shaderlens.model.entries import EntryPoint, read_dxil_entries, read_llvm_entries
from shaderlens.model.enums import (
    STAGE_BY_NAME,
    STAGE_BY_PROFILE,
    Dialect,
    EntryTag,
    ResourceClass,
    Stage,
    Version,
)
from shaderlens.model.resources import Resource, read_resources
from shaderlens.model.symbols import Node, Symbols
from shaderlens.model.type_table import TypeTable

_TRIPLE = re.compile(
    r"dxil(?:v1\.(?P<dxil>[0-9]{1,4}))?-(?:\w*-)?shadermodel(?:(?P<major>[0-9])(?:\.(?P<minor>[0-9]{1,4}|x))?)?"
)
_LATEST_DXIL = (1, 9)


@dataclass(frozen=True)
class Shader:
    """Compares by value and holds no statement, so it can be the context of a cached query."""

    dialect: Dialect
    triple: str
    types: TypeTable
    stage: Stage | None
    model: Version | None
    dxil_version: Version | None
    validator: Version | None
    """None where the text has no `!dx.valver`."""
    entries: tuple[EntryPoint, ...]
    resources: tuple[Resource, ...] = ()
    """Those of `!dx.resources`; the other dialects bind theirs in code."""
    has_metadata: bool = False
    """Whether `!dx.entryPoints` can be read. Without it, resources and signatures are unknown."""

    @lazy
    def entry_by_function(self) -> dict[str, EntryPoint]:
        return {entry.function: entry for entry in self.entries}

    @lazy
    def entry_by_patch_function(self) -> dict[str, EntryPoint]:
        return {entry.patch_function: entry for entry in self.entries if entry.patch_function}

    @lazy
    def resources_by_class(self) -> dict[ResourceClass, list[Resource]]:
        """`createHandle` names a resource by its position in these lists."""
        return {of: [r for r in self.resources if r.properties.resource_class is of] for of in ResourceClass}

    @lazy
    def resource_by_symbol(self) -> dict[str, Resource]:
        return {resource.symbol: resource for resource in self.resources if resource.symbol}

    @lazy
    def resource_by_binding(self) -> dict[tuple[int, int, int], Resource]:
        """By class, space and lower bound."""
        return {(r.properties.resource_class, r.space, r.lower_bound): r for r in reversed(self.resources)}


def _version(node: Node | None, first: int = 0) -> Version | None:
    major, minor = (node.unsigned(first), node.unsigned(first + 1)) if node else (None, None)
    return None if major is None or minor is None else (major, minor)


def _first(symbols: Symbols, name: str) -> Node | None:
    node = symbols.node(name)
    return node.child(0) if node else None


def read_shader(symbols: Symbols, dialect: Dialect, triple: str, header: Sequence[str]) -> Shader:
    bodies = {s.name: s.type for s in reversed(symbols.type_definitions) if s.name}
    types = TypeTable(bodies, typed_pointers=triple == "dxil-ms-dx")
    validator = _version(_first(symbols, "!dx.valver"))
    stage, model, dxil_version = _from_triple(triple)
    if dialect is not Dialect.DXIL:
        entries = tuple(read_llvm_entries(symbols, stage))
        return Shader(dialect, triple, types, stage, model, dxil_version, validator, entries)
    if profile := _first(symbols, "!dx.shaderModel"):
        stage, model = STAGE_BY_PROFILE.get(profile.string(0) or ""), _version(profile, 1)
    first_entry = _first(symbols, "!dx.entryPoints")
    # DXC reads only the entry point's list; the named one serves where a fragment has nothing else.
    lists = first_entry.child(3) if first_entry else _first(symbols, "!dx.resources")
    return Shader(
        dialect,
        triple,
        types,
        stage,
        model,
        _version(_first(symbols, "!dx.version")) or dxil_version,
        validator,
        tuple(read_dxil_entries(symbols, stage)),
        tuple(read_resources(lists, types, symbols, header)),
        has_metadata=first_entry is not None,
    )


def _from_triple(triple: str) -> tuple[Stage | None, Version | None, Version | None]:
    stage = STAGE_BY_NAME.get(triple.rpartition("-")[2])
    found = _TRIPLE.match(triple)
    if not found:
        return stage, None, None
    model = (
        (int(found["major"]), int(found["minor"] or 0)) if found["major"] and found["minor"] != "x" else None
    )
    implied = (1, model[1]) if model else _LATEST_DXIL if found["minor"] == "x" else None
    return stage, model, (1, int(found["dxil"])) if found["dxil"] else implied


@dataclass(frozen=True)
class DeclaredFlags:
    """The mask in `!dx.entryPoints`, and where it stands or would have to."""

    mask: int
    entry: Node
    properties: Node | None
    index: int | None
    """Of the mask among the properties; None where the tag is absent."""


def read_declared_flags(symbols: Symbols) -> DeclaredFlags | None:
    entry = _first(symbols, "!dx.entryPoints")
    if entry is None:
        return None
    properties = entry.child(4)
    if properties is None:
        written = entry.get(4)
        return DeclaredFlags(0, entry, None, None) if written and written.text == "null" else None
    index = properties.tags().get(EntryTag.ShaderFlags)
    mask = 0 if index is None else properties.unsigned(index)
    return None if mask is None else DeclaredFlags(mask, entry, properties, index)


def module_flag(symbols: Symbols, key: str) -> Node | None:
    """The entry of `!llvm.module.flags` with that key, if it is on."""
    nodes = symbols.listed("!llvm.module.flags")
    return next((node for node in nodes if node.string(1) == key and node.integer(2)), None)
