"""A function's control-flow graph as plain data."""

from typing import NamedTuple

from shaderlens.model.flow.blocks import Block
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.views import Branch, Switch, view
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.uniformity.analysis import VARIES, uniformity_of
from shaderlens.syntax.statements import Statement
from shaderlens.syntax.values import Value


class FlowBlock(NamedTuple):
    name: str
    start: Statement
    """The label, DXC's label comment, or else the first instruction."""
    size: int
    """In instructions."""
    successors: tuple[int, ...]
    """Indices into the graph."""
    conditions: tuple[str, ...]
    """For each successor, when it is taken: `true`, `default`, `1, 2`; empty for a plain jump."""
    flags: tuple[str, ...]
    """The names of the flags that its own instructions cause."""
    is_divergent: bool
    """Whether part of a wave can run it without the rest."""


def flow_graph(module: Module, function: Function) -> list[FlowBlock]:
    """In text order, so the entry block comes first."""
    caused: dict[Statement | None, list[str]] = {}
    found_flags = module_flags(module).function(function)
    for cause in found_flags.own_causes():
        if cause.flag.mask & found_flags.mask:  # An older validator drops some bits.
            caused.setdefault(cause.statement, []).append(cause.flag.name_in(module.dialect))
    graph, analysis = [], uniformity_of(module)
    for block in function.blocks:
        taken = _conditions(block)
        conditions = tuple(", ".join(taken.get(function.blocks[i].name, ())) for i in block.successors)
        flags = dict.fromkeys(name for found in block.instructions for name in caused.get(found, ()))
        size = block.size
        is_divergent = analysis.cause(analysis.block(function, block.index), VARIES) is not None
        successors = tuple(block.successors)
        graph.append(
            FlowBlock(block.name, block.start, size, successors, conditions, (*flags,), is_divergent)
        )
    return graph


def _conditions(block: Block) -> dict[str, list[str]]:
    """By the name of the block that they lead to."""
    match block.terminator and view(block.terminator):
        case Branch(condition=Value(), targets=targets):
            ways = list(zip(("true", "false"), targets, strict=False))
        case Switch(default=default, cases=cases):
            ways = [("default", default), *((case.value.text, case.label) for case in cases)]
        case _:
            ways = []
    taken: dict[str, list[str]] = {}
    for word, target in ways:
        taken.setdefault(target.text, []).append(word)
    return taken
