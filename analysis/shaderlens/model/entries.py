"""Entry points and their signatures."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.model.enums import (
    STAGE_BY_KIND,
    STAGE_BY_NAME,
    ComponentType,
    EntryTag,
    SemanticKind,
    Stage,
    member_or,
)
from shaderlens.model.symbols import Node, Symbols
from shaderlens.syntax.names import plain_name
from shaderlens.syntax.statements import FunctionHeader

_THREADS_ATTRIBUTE = '"hlsl.numthreads"='
_STAGE_ATTRIBUTE = '"hlsl.shader"='


class Element(NamedTuple):
    """One element of a signature. Operations name it by its position in the signature."""

    id: int
    name: str
    component_type: ComponentType
    kind: SemanticKind
    semantic_indices: tuple[int, ...]
    interpolation: int
    rows: int
    columns: int
    start_row: int
    """-1 where it takes no register."""
    start_column: int
    stream: int
    node: str

    def semantic(self, row: int = 0) -> str:
        """`TEXCOORD1`; a system value's index only where it is not 0."""
        index = self.semantic_indices[row] if 0 <= row < len(self.semantic_indices) else 0
        return self.name + (str(index) if index or self.kind is SemanticKind.Arbitrary else "")


class EntryPoint(NamedTuple):
    function: str
    """With its `@`."""
    name: str
    stage: Stage | None
    inputs: tuple[Element, ...] = ()
    outputs: tuple[Element, ...] = ()
    patch_constants: tuple[Element, ...] = ()
    """A mesh shader's primitive outputs are here too."""
    patch_function: str | None = None
    thread_group: tuple[int, ...] = ()
    wave_size: tuple[int, ...] = ()
    """One size, or minimum, maximum and preferred."""
    node: str = ""
    """Its node in `!dx.entryPoints`, whose element 4 lists its properties."""


def _elements(nodes: Node | None, lowered: bool) -> tuple[Element, ...]:
    def stream(node: Node) -> int | None:
        extra = node.child(10)
        return (extra.integer(extra.tags().get(0, -1)) if extra else 0) if lowered else node.integer(12)

    return tuple(
        Element(
            node.integer(0) or 0,
            node.string(1) or "",
            member_or(node.integer(2), ComponentType.Invalid),
            member_or(node.integer(3), SemanticKind.Invalid),
            indices.integers() if (indices := node.child(4)) else (),
            node.integer(5) or 0,
            node.unsigned(6) or 0,
            node.unsigned(7) or 0,
            node.integer(8) or 0,
            node.integer(9) or 0,
            stream(node) or 0,
            node.name,
        )
        for node in (nodes.children() if nodes else ())
    )


def read_dxil_entries(symbols: Symbols, module_stage: Stage | None) -> Iterator[EntryPoint]:
    for node in symbols.listed("!dx.entryPoints"):
        function, signatures, properties = node.global_name(0), node.child(2), node.child(4)
        if function is None:  # A library's first entry only carries the module's flags and resources.
            continue
        tags = properties.tags() if properties else {}
        states = {
            tag: state for tag, index in tags.items() if properties and (state := properties.child(index))
        }
        kind = properties.integer(tags.get(EntryTag.ShaderKind, -1)) if properties else None
        hull = states.get(EntryTag.HSState)
        mesh = states.get(EntryTag.MSState) or states.get(EntryTag.ASState)
        threads = mesh.child(0) if mesh else states.get(EntryTag.NumThreads)
        waves = states.get(EntryTag.RangedWaveSize) or states.get(EntryTag.WaveSize)
        inputs, outputs, patch = (_elements(signatures and signatures.child(n), True) for n in range(3))
        yield EntryPoint(
            function,
            node.string(1) or "",
            module_stage if kind is None else STAGE_BY_KIND.get(kind),
            inputs,
            outputs,
            patch,
            hull.global_name(0) if hull else None,
            threads.integers() if threads else (),
            waves.integers() if waves else (),
            node.name,
        )


def _thread_group(attributes: set[str]) -> tuple[int, ...]:
    written = next((word for word in sorted(attributes) if word.startswith(_THREADS_ATTRIBUTE)), "")
    sizes = written.removeprefix(_THREADS_ATTRIBUTE).strip('"').split(",")
    return tuple(map(int, sizes)) if all(size.isdecimal() and len(size) < 10 for size in sizes) else ()


def read_llvm_entries(symbols: Symbols, module_stage: Stage | None) -> Iterator[EntryPoint]:
    """Before lowering, an entry point has an `"hlsl.shader"` attribute or a listed signature."""
    signatures = {node.global_name(0): node for node in symbols.listed("!dx.semantic.signatures")}
    for header in symbols.declarations:
        if not (isinstance(header, FunctionHeader) and header.is_definition and header.name):
            continue
        stages = (word for word in sorted(symbols.attributes(header)) if word.startswith(_STAGE_ATTRIBUTE))
        stage = next(stages, "").removeprefix(_STAGE_ATTRIBUTE).strip('"')
        node = signatures.get(header.name)
        if stage or node:
            yield EntryPoint(
                header.name,
                plain_name(header.name),
                STAGE_BY_NAME.get(stage) if stage else module_stage,
                _elements(node and node.child(1), False),
                _elements(node and node.child(2), False),
                thread_group=_thread_group(symbols.attributes(header)),
            )
