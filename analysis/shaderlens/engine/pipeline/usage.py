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
from shaderlens.model.views import ExtractValue
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import OPAQUE, Type

_ROW_BYTES = 16


@dataclass
class Usage:
    is_read: bool = False
    is_wide: bool = False
    """Whether a typed resource holds 64-bit numbers, which its properties give as 32-bit ones."""
    scalars: dict[int | None, Type] = field(default_factory=dict)
    """What is read or written at each byte of an element; under None, at computed places."""


def resource_usage(module: Module) -> dict[Resource, Usage]:
    """Those of the descriptor heaps too, in the space `HEAP`; one with a computed index is unbounded."""
    usage = {resource: Usage() for resource in module.shader.resources}
    for resource, own in usage.items():
        own.is_wide = module.types.member(resource.type, [0]).scalar.bits == 64
    for function in module.functions:
        for instruction in function.instructions:
            for call, operation, lanes in _accesses(instruction, function, module):
                for resource in _resources(call, operation, function, module):
                    _note(usage.setdefault(resource, Usage()), resource, call, operation, lanes)
    return usage


def fixed_heap_slots(module: Module) -> list[Resource]:
    """What the shader takes from a descriptor heap at a constant index."""
    if not any("@dx.op.createHandleFromHeap" in function.callees for function in module.functions):
        return []
    return [found for found in resource_usage(module) if found.space == HEAP and found.range_size == 1]


def _resources(
    call: Instruction, operation: Operation, function: Function, module: Module
) -> Iterator[Resource]:
    for operand in operation.operands:
        if operand.type == "res":
            handles = resolve_handle(operation.argument(call, operand.name), function, module.shader)
            yield from filter(None, (handle.resource or _from_heap(handle) for handle in handles))


def _accesses(
    instruction: Instruction, function: Function, module: Module
) -> Iterator[tuple[Instruction, Operation, dict[int, Type]]]:
    """A call, with the type of each lane that is known to be used."""
    form = instruction.form
    if (member := ExtractValue.of(instruction)) and (call := function.producer(member.aggregate)):
        if operation := operation_of(call.form):
            is_status = operation.result == "$r" and form.indices[0] == 4
            yield call, operation, {} if is_status else {form.indices[0]: module.types.result(form).scalar}
    elif (operation := operation_of(form)) and "Handle" not in operation.name:
        values = (operation.argument(instruction, f"value{lane}") for lane in range(4))
        stored = {n: value.type.scalar for n, value in enumerate(values) if value and value.text != "undef"}
        yield instruction, operation, {0: form.type} if "Atomic" in operation.name else stored


def _note(
    usage: Usage, resource: Resource, call: Instruction, operation: Operation, lanes: dict[int, Type]
) -> None:
    usage.is_read |= "Load" in operation.name
    usage.is_wide |= "Atomic" in operation.name and call.form.type.bits == 64
    start = None
    if resource.properties.kind is ResourceKind.CBuffer and (row := operation.argument(call, "regIndex")):
        start = None if row.unsigned is None else row.unsigned * _ROW_BYTES
    elif resource.properties.kind is ResourceKind.StructuredBuffer:
        start = offset.unsigned if (offset := call.operand(3)) else None
    for lane, scalar in lanes.items():
        usage.scalars.setdefault(None if start is None else start + lane * scalar.bits // 8, scalar)


def _from_heap(handle: Handle) -> Resource | None:
    creator, properties = handle.creator, handle.properties
    if not (creator and properties and operation_name(creator.form) == "CreateHandleFromHeap"):
        return None
    slot = index.unsigned if (index := creator.operand(1)) else None
    name, size = (properties.hlsl_type, UNBOUNDED) if slot is None else (f"{properties.hlsl_type}{slot}", 1)
    return Resource(properties, 0, name, HEAP, slot or 0, size, None, OPAQUE, "")
