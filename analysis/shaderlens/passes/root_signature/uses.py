"""The first instruction that uses each declared resource."""

from collections.abc import Collection

from shaderlens.base.cancel import checkpoint
from shaderlens.model.function import Definitions
from shaderlens.model.handles import resolve_handle
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_of
from shaderlens.model.resources import Resource
from shaderlens.model.runs import Run
from shaderlens.model.shader import Shader
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction, Span


def first_uses(module: Module, resources: Collection[Resource]) -> dict[Resource, Span]:
    """Its declaration, for one that no code uses."""
    found: dict[Resource, Span] = {}
    for function, run in ((each, run) for each in module.functions for run in each.runs):
        if len(found) == len(resources):
            break
        checkpoint()
        for resource, (call, index) in function.on_run(run, _uses_in, module.shader).items():
            if resource in resources and resource not in found:
                found[resource] = layout(call).operands[index]
    return {each: found.get(each) or layout(module.symbols.definitions[each.node]).name for each in resources}


def _uses_in(run: Run, scope: Definitions, shader: Shader) -> dict[Resource, tuple[Instruction, int]]:
    found: dict[Resource, tuple[Instruction, int]] = {}
    for call in run.instructions:
        operation = operation_of(call.form)
        if operation is None or operation.result == "res":
            continue
        for index, operand in enumerate(operation.operands, 1):
            for handle in resolve_handle(call.operand(index), scope, shader) if operand.type == "res" else ():
                if handle.resource:
                    found.setdefault(handle.resource, (call, index))
    return found
