"""Marks the values that vary across a wave, and the branches that split one. Off by default."""

from collections.abc import Iterator, Sequence

from shaderlens.base.settings import Settings
from shaderlens.ide.hints import Hint, providers
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.decode.glossary import glossary_of
from shaderlens.passes.uniformity.analysis import MAY_VARY, VARIES, uniformity_of
from shaderlens.passes.uniformity.nodes import Kind, Node
from shaderlens.passes.uniformity.words import step_of
from shaderlens.syntax.layout import first_token
from shaderlens.syntax.statements import Instruction


@providers.add(55)
def varying_hints(
    module: Module, function: Function, visible: Sequence[Instruction], settings: Settings
) -> Iterator[Hint]:
    if not settings.varying_hints:
        return
    analysis = uniformity_of(module)
    body = analysis.program.body(function)
    for position in body.positions_of({i for i in visible if i.name or i.opcode in ("br", "switch")}):
        node, instruction = Node(body, Kind.VALUE, position), body.instructions[position]
        certain = analysis.cause(node, VARIES)
        if cause := certain or analysis.cause(node, MAY_VARY):
            label = ("varies" if instruction.name else "divergent") + ("" if certain else "?")
            source = step_of(cause.source, analysis.program, glossary_of(module)).name
            yield Hint(first_token(instruction), label, f"Can differ across a wave, because of {source}")
