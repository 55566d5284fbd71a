"""How a shader uses its resources, as far as that tells what data suits them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from shaderlens.engine.resources.bindings import HEAP
from shaderlens.model.enums import ResourceKind
from shaderlens.model.function import Function
from shaderlens.model.handles import Handle, resolve_handle
from shaderlens.model.module import Module
from shaderlens.model.operations import Operation, operation_name, operation_of
from shaderlens.model.resources import UNBOUNDED, Resource
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import OPAQUE, Type

_ROW_BYTES = 16


@dataclass
class Usage:
    is_read: bool = False
    scalars: dict[int | None, Type] = field(default_factory=dict)
    """What is read or written at each byte of an element; under None, at computed places."""


def resource_usage(module: Module) -> dict[Resource, Usage]:
    """Those of the descriptor heaps too, in the space `HEAP`; one with a computed index is unbounded."""
    usage = {resource: Usage() for resource in module.shader.resources}
    for function in module.functions:
        for instruction in function.instructions:
            for call, operation, lanes in _accesses(instruction, function, module):
                handles = (operation.argument(call, o.name) for o in operation.operands if o.type == "res")
                for handle in (
                    found for h in handles for found in resolve_handle(h, function, module.shader)
                ):
                    if resource := handle.resource or _from_heap(handle):
                        _note(usage.setdefault(resource, Usage()), resource, call, operation, lanes)
    return usage


def _accesses(
    instruction: Instruction, function: Function, module: Module
) -> Iterator[tuple[Instruction, Operation, dict[int, Type]]]:
    """A call, with the type of each lane that is known to be used."""
    form = instruction.form
    if form.opcode == "extractvalue" and (call := function.producer(instruction.operand(0))):
        if operation := operation_of(call.form):
            is_status = operation.result == "$r" and form.indices[0] == 4
            yield call, operation, {} if is_status else {form.indices[0]: module.types.result(form).scalar}
    elif (operation := operation_of(form)) and "Handle" not in operation.name:
        values = (operation.argument(instruction, f"value{lane}") for lane in range(4))
        stored = {n: value.type.scalar for n, value in enumerate(values) if value and value.text != "undef"}
        yield instruction, operation, stored


def _note(
    usage: Usage, resource: Resource, call: Instruction, operation: Operation, lanes: dict[int, Type]
) -> None:
    usage.is_read |= "Load" in operation.name
    start = None
    if resource.properties.kind is ResourceKind.CBuffer and (row := operation.argument(call, "regIndex")):
        start = None if row.unsigned is None else row.unsigned * _ROW_BYTES
    elif resource.properties.kind is ResourceKind.StructuredBuffer:
        start = offset.unsigned if (offset := call.operand(3)) else None
    for lane, scalar in lanes.items():
        usage.scalars.setdefault(None if start is None else start + lane * scalar.bits // 8, scalar)


def _from_heap(handle: Handle) -> Resource | None:
    if not (
        handle.creator and handle.properties and operation_name(handle.creator.form) == "CreateHandleFromHeap"
    ):
        return None
    slot = index.unsigned if (index := handle.creator.operand(1)) else None
    name = f"{handle.properties.hlsl_type}{'' if slot is None else slot}"
    return Resource(
        handle.properties, 0, name, HEAP, slot or 0, UNBOUNDED if slot is None else 1, None, OPAQUE, ""
    )
