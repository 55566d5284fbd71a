"""Names the steps from something that differs back to its source."""

from typing import NamedTuple

from shaderlens.base.wording import shortened
from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.views import Load
from shaderlens.passes.decode.catalog import description_of
from shaderlens.passes.decode.glossary import Glossary, Naming
from shaderlens.passes.lanes.words import instruction_name
from shaderlens.passes.uniformity.extents import Extent
from shaderlens.passes.uniformity.nodes import Kind, Node
from shaderlens.passes.uniformity.program import Program
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Instruction, Statement

EXTENT_NAMES = {
    Extent.QUAD: "quad",
    Extent.WAVE: "wave",
    Extent.GROUP: "group",
    Extent.DISPATCH: "dispatch or draw",
}


class Step(NamedTuple):
    statement: Statement
    name: str
    """`TEXCOORD0.x`, `WaveReadLaneFirst`, `branch`."""
    is_code: bool = True


def step_of(node: Node, program: Program, glossary: Glossary) -> Step:
    body, function = node.body, node.body.function
    title = shortened(function.title)
    if node.kind is Kind.PARAMETER or node.kind is Kind.ENTRY:
        name = node.place.root if node.place else function.parameter_names[node.at]
        what = "parameter" if name[0] == "%" else "variable"
        return Step(function.start, f"{what} {shortened(name)} of {title}", False)
    if node.kind is Kind.BLOCK:
        return Step(function.start, f"the callers of {title}", False)
    if node.kind is Kind.EXIT:
        return Step(body.instructions[function.numbering.block_offsets[node.at]], "exit from the loop", False)
    if node.at == NO_NODE:
        return Step(function.start, f"missing lines or tangled flow in {title}", False)
    instruction = body.instructions[node.at]
    if instruction.form.is_terminator:
        return Step(instruction, "branch", False)
    return Step(instruction, _name(instruction, node, program, glossary))


def _name(instruction: Instruction, node: Node, program: Program, glossary: Glossary) -> str:
    if load := Load.of(instruction):
        root = program.pointers(node.body).resolve(load.pointer).root
        return shortened(short_name(root)) if root[:1] == "@" else f"load from {shortened(root)}"
    if (description := description_of(instruction.form)) and description.handles:
        return description.name
    return instruction_name(instruction, Naming(glossary, node.body, node.body.function.name))
