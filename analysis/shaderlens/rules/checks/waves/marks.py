"""The quick fix that marks an index as non-uniform."""

from itertools import count

from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.passes.uniformity.sinks import MARK_ATTACHMENT, Index
from shaderlens.rules.rule import Fix
from shaderlens.syntax.edits import Edit, insert_after
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction, Span


def set_mark(instruction: Instruction, index: Index, module: Module) -> tuple[Fix, ...]:
    found, function = layout(instruction), module.function_of(instruction)
    if index.flag is not None:
        edits = [Edit(found.value_of(index.flag), "true")]
    elif function is None or function.end is None:
        return ()
    elif index.array:
        node, end = f"!{module.symbols.free_node_number()}", found.whole.end
        edits = [
            Edit(Span(instruction, end, end), f", {MARK_ATTACHMENT} {node}"),
            insert_after(module.runs[-1].statements[-1], f"\n{node} = !{{i32 1}}"),
        ]
    else:
        callee = f"@llvm.{'spv' if module.dialect is Dialect.SPIRV else 'dx'}.resource.nonuniformindex"
        # A named value leaves the numbers of unnamed ones alone.
        name = next(name for n in count() if not function.definition(name := f"%marked{n or ''}"))
        value, start = found.value_of(index.operands[0]), found.whole.start
        call = f"{name} = call i32 {callee}(i32 {value.text})\n{instruction.text[:start]}"
        edits = [Edit(Span(instruction, start, start), call), Edit(value, name)]
        if callee not in module.symbols.definitions:
            edits.append(insert_after(function.end, f"\n\ndeclare i32 {callee}(i32)"))
    return (Fix("Mark the index as non-uniform", tuple(edits)),)
