"""What the validator knows about a module and a function before it reads an instruction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from shaderlens.model.data_layout import DataLayout
from shaderlens.model.enums import Dialect, ResourceKind, Stage, Version, member_or
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.shader import Shader, read_declared_flags
from shaderlens.model.symbols import Symbols
from shaderlens.passes.decode.glossary import Glossary, glossary_of
from shaderlens.passes.flags.catalog import Bit
from shaderlens.rules.validator.entries import Entry, Launch, load_entry
from shaderlens.rules.validator.loading import Flaw, flaws
from shaderlens.rules.validator.matrices import Matrix, read_matrices
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import FunctionHeader, GlobalVariable, SeparatorKind
from shaderlens.syntax.types import Type

PREVIEW_MODEL = (6, 10)
OFFLINE_MODEL = (6, 15)
"""`lib_6_x`, which is for linking."""
REQUIRED_METADATA = ("!dx.version", "!dx.shaderModel", "!dx.entryPoints")
_KIND = 6
INVALID_SAMPLER = 3
_FIRST_MINOR = {Stage.LIBRARY: 1, Stage.MESH: 5, Stage.AMPLIFICATION: 5}


class Functions(NamedTuple):
    """What matters of the defined functions, so that adding one rarely changes the facts."""

    last: str | None
    like_operations: frozenset[str]
    """Those whose names start with `dx.op.`, which does not make them operations."""


@dataclass(frozen=True)
class Facts:
    """Compares by value and holds no statement, so it can be the context of a cached query."""

    glossary: Glossary
    """Its shader has no entry points, so that an edit to one leaves the other functions' results valid."""
    is_complete: bool
    """Whether this is a whole module of DXC's with readable metadata. If not, absence proves nothing."""
    matrices: dict[Type, Matrix]
    data_layout: DataLayout
    precision: int
    """The declared flags that say which 16-bit types there are."""
    constants: frozenset[str]
    """The global variables that cannot be written."""
    functions: Functions
    handle_kinds: dict[str, ResourceKind | None]
    """By the node of a resource whose kind is unknown: what a handle keeps of it."""

    @property
    def shader(self) -> Shader:
        return self.glossary.shader

    @property
    def is_library(self) -> bool:
        return self.shader.stage is Stage.LIBRARY

    @property
    def has_native_16_bit(self) -> bool:
        """If not, 16-bit types are minimum precisions."""
        return bool(self.precision & Bit.NativeLowPrecisionMode)

    @property
    def has_dxil_1_6(self) -> bool:
        """By `!dx.version`, where the major version 0 stands for the newest."""
        return not (1, 0) <= (self.shader.dxil_version or (1, 0)) < (1, 6)

    def is_before(self, model: Version) -> bool:
        """False where the shader model is unknown."""
        return self.shader.model is not None and self.shader.model < model


class Target(NamedTuple):
    """The setting in which one function is validated."""

    facts: Facts
    stage: Stage | None
    """Which decides the operations that it may use: the module's, or in a library the entry point's."""
    entries: tuple[Entry, ...] = ()
    """The function's own entry, or the hull shaders whose patch constants it computes."""
    is_patch_function: bool = False

    @property
    def own_entry(self) -> Entry | None:
        return self.entries[0] if self.entries and not self.is_patch_function else None

    @property
    def launch(self) -> Launch:
        return self.entries[0].launch if self.entries else Launch.Invalid


@dataclass(frozen=True, eq=False)
class Targets:
    facts: Facts
    by_function: dict[str, Target]
    """Entry points and patch constant functions."""
    otherwise: Target
    is_loaded: bool = False
    """Whether DXC would be given this text as a whole module, and so tries to load its metadata."""
    flaws: tuple[Flaw, ...] = ()
    """Why it cannot."""

    @property
    def entries(self) -> list[Entry]:
        return [target.own_entry for target in self.by_function.values() if target.own_entry]

    def of(self, function: Function) -> Target:
        if function.header is None:
            return self.otherwise._replace(facts=replace(self.facts, is_complete=False), stage=None)
        return self.by_function.get(function.name, self.otherwise)


def targets_of(module: Module) -> Targets | None:
    """None for what the validator never sees: other dialects, DXC's high-level IR, and passes' output."""
    if module.dialect is not Dialect.DXIL or "!dx.options" in module.symbols.definitions:
        return None
    is_dump = module.separator is not None and module.separator.kind is SeparatorKind.DUMP
    # Compilers write the entry points last, and until then a later pass may repair anything.
    if (is_dump and not module.shader.has_metadata) or module.calls_any("dx.hl."):
        return None
    return _targets(module.symbols, (glossary_of(module), module.data_layout, module.is_fragment))


def is_known_profile(shader: Shader) -> bool:
    if shader.stage is None or shader.model is None:
        return False
    is_offline = shader.stage is Stage.LIBRARY and shader.model == OFFLINE_MODEL
    return is_offline or (6, _FIRST_MINOR.get(shader.stage, 0)) <= shader.model <= PREVIEW_MODEL


@memoized
def _targets(symbols: Symbols, context: tuple[Glossary, DataLayout, bool]) -> Targets:
    glossary, data_layout, is_fragment = context
    shader, declared = glossary.shader, read_declared_flags(symbols)
    is_loaded = _is_dxc(shader, symbols) and not is_fragment and _is_intact(symbols)
    flawed = tuple(flaws(symbols, shader)) if is_loaded else ()
    variables = (s for s in symbols.declarations if isinstance(s, GlobalVariable))
    defined = [
        s.name or "" for s in symbols.declarations if isinstance(s, FunctionHeader) and s.is_definition
    ]
    facts = Facts(
        replace(glossary, shader=replace(shader, entries=())),
        is_loaded and not flawed and shader.has_metadata and is_known_profile(shader),
        read_matrices(symbols),
        data_layout,
        (declared.mask if declared else 0) & (Bit.LowPrecision | Bit.NativeLowPrecisionMode),
        frozenset(variable.name or "" for variable in variables if "constant" in variable.keywords),
        Functions(
            defined[-1] if defined else None,
            frozenset(name for name in defined if has_prefix(name, "dx.op.")),
        ),
        dict(_odd_kinds(symbols, shader)),
    )
    if not (facts.is_complete and shader.stage):
        return Targets(
            facts, {}, Target(facts, None if facts.is_library else shader.stage), is_loaded, flawed
        )
    # A library's first entry only carries the module's flags and resources.
    carrier = symbols.listed("!dx.entryPoints")[0].name if facts.is_library else None
    entries = [load_entry(point, symbols, shader.stage) for point in shader.entries if point.node != carrier]
    return Targets(facts, _by_function(entries, facts), Target(facts, shader.stage), is_loaded)


def _is_dxc(shader: Shader, symbols: Symbols) -> bool:
    """LLVM's back end names a shader model in its triple, and still rewrites the text's types and
    metadata.
    """
    if "shadermodel" not in shader.triple:
        return shader.triple != "" or shader.model is not None
    functions = (node.get(0) for node in symbols.listed("!dx.entryPoints"))
    producers = (node.string(0) or "" for node in symbols.listed("!llvm.ident"))
    return any(f and f.type.element for f in functions) or any(name.startswith("dxc") for name in producers)


def _by_function(entries: list[Entry], facts: Facts) -> dict[str, Target]:
    def stage(entry: Entry) -> Stage | None:
        return entry.stage if facts.is_library else facts.shader.stage

    hulls: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.stage is Stage.HULL and entry.point.patch_function:
            hulls.setdefault(entry.point.patch_function, []).append(entry)
    patches = {name: Target(facts, stage(users[0]), tuple(users), True) for name, users in hulls.items()}
    return patches | {entry.point.function: Target(facts, stage(entry), (entry,)) for entry in entries}


def _is_intact(symbols: Symbols) -> bool:
    return not any(run.broken for run in symbols.runs) and all(name[0] != "!" for name in symbols.undefined)


def _odd_kinds(symbols: Symbols, shader: Shader) -> Iterator[tuple[str, ResourceKind | None]]:
    """A view keeps the lowest byte. None makes no handle; `Invalid`, beyond the last kind, does."""
    for resource in shader.resources:
        if resource.properties.kind not in (ResourceKind.Invalid, ResourceKind.Sampler):
            continue
        node = symbols.node(resource.node)
        number = (node and node.unsigned(_KIND)) or 0
        if resource.properties.kind is ResourceKind.Invalid:
            yield resource.node, member_or(number & 0xFF, ResourceKind.Invalid) if number & 0xFF else None
        elif number == INVALID_SAMPLER:
            yield resource.node, None
