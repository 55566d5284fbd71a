"""A function's control-flow graph as plain data."""

from typing import NamedTuple

from shaderlens.model.flow.blocks import Block
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.flags.masks import module_flags
from shaderlens.syntax.statements import Statement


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


def flow_graph(module: Module, function: Function) -> list[FlowBlock]:
    """In text order, so the entry block comes first."""
    caused: dict[Statement | None, list[str]] = {}
    found_flags = module_flags(module).function(function)
    for cause in found_flags.own_causes():
        if cause.flag.mask & found_flags.mask:  # An older validator drops some bits.
            caused.setdefault(cause.statement, []).append(cause.flag.name_in(module.dialect))
    graph = []
    for block in function.blocks:
        taken = _conditions(block)
        conditions = tuple(", ".join(taken.get(function.blocks[i].name, ())) for i in block.successors)
        flags = dict.fromkeys(name for found in block.instructions for name in caused.get(found, ()))
        size = len(block.instructions)
        graph.append(FlowBlock(block.name, block.start, size, (*block.successors,), conditions, (*flags,)))
    return graph


def _conditions(block: Block) -> dict[str, list[str]]:
    """By the name of the block that they lead to."""
    terminator = block.terminator
    if terminator is None or terminator.opcode not in ("br", "switch"):
        return {}
    operands = [operand.text for operand in terminator.operands[1:]]
    words, targets = (["true", "false"], operands)
    if terminator.opcode == "switch":
        words, targets = ["default", *operands[1::2]], operands[::2]
    taken: dict[str, list[str]] = {}
    for word, target in zip(words, targets, strict=False):
        taken.setdefault(target, []).append(word)
    return taken
