"""Code lenses. Each file here adds a kind."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shaderlens.base.registry import Registry
from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.spirv.target import has_spirv_triple
from shaderlens.syntax.statements import Span, Statement

JUMP = "shaderlens.jump"


class Destination(NamedTuple):
    label: str
    span: Span


class Lens(NamedTuple):
    statement: Statement
    kind: str
    """Tells the lenses of one line apart."""
    title: str | Callable[[], str]
    """A function where it is slow: it is called off the request path, and only for visible lenses."""
    targets: Callable[[], Sequence[Destination]] = tuple
    """Where a click offers to go."""
    command: str = JUMP
    """The same for all of a kind. It is called with the URI, the kind and the line."""


providers: Registry[[Module, Settings], Lens] = Registry(__name__)


def lenses(source: Source, settings: Settings) -> list[Lens]:
    return [lens for module in source.modules for lens in providers.collect(module, settings)]


def module_anchor(module: Module) -> Statement | None:
    """The statement that carries lenses about the whole module."""
    return module.symbols.directives.get("triple") or (module.runs[0].statements[0] if module.runs else None)


def spirv_anchor(module: Module) -> Statement | None:
    """The statement whose lens and hover tell what SPIR-V requires."""
    return module_anchor(module) if has_spirv_triple(module) else None
