"""Names the resource that one call makes a handle for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.wording import shortened
from shaderlens.model.enums import ResourceClass
from shaderlens.model.handles import Handle
from shaderlens.model.operations import operation_name
from shaderlens.model.resources import (
    UNBOUNDED,
    Properties,
    Resource,
    binding_text,
    constant_fields,
    target_properties,
)
from shaderlens.model.symbols import base_global
from shaderlens.model.views import Load
from shaderlens.passes.decode.catalog import Description
from shaderlens.passes.decode.constants import literal
from shaderlens.passes.decode.glossary import Naming
from shaderlens.passes.decode.pointers import addressed, constant_last, picks, stored, variable_title
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.values import Value, ValueKind


class Origin(NamedTuple):
    """One resource that a handle can stand for."""

    name: str
    """`Albedo`, `Atlas[%7]`, `ResourceDescriptorHeap[3]`; the register, `t3`, where the name is lost.
    Empty where the handle cannot be followed."""
    properties: Properties | None = None
    binding: str = ""
    """`t3, space1`."""
    resource: Resource | None = None
    variable: str | None = None
    """The global that the handle is loaded from, in LLVM's own targets."""


def dxil_origins(source: Handle, naming: Naming) -> Iterator[Origin]:
    assert source.creator
    name, shader = operation_name(source.creator.form), naming.glossary.shader
    first, second, third = map(source.creator.operand, (1, 2, 3))
    if name == "CreateHandleForLib":
        for loaded in picks(first, naming):
            yield from _library_origins(loaded, naming)
    elif name == "CreateHandleFromHeap":
        yield from_heap(first, bool(second and second.integer))
    elif source.resource and name == "CreateHandleFromBinding":
        yield _declared(source.resource, second, naming)
    elif name == "CreateHandleFromBinding":
        yield _undeclared_range(constant_fields(first, 4), second, naming)
    elif first and first.unsigned is not None and first.unsigned < len(ResourceClass):
        resource_class = ResourceClass(first.unsigned)
        declared = shader.resources_by_class[resource_class]
        for position in (pick.unsigned for pick in picks(second, naming)):
            if position is not None and position < len(declared):
                yield _declared(declared[position], third, naming)
            else:
                yield _undeclared(resource_class, position, third, naming)
    else:
        yield Origin("")


def from_heap(index: Value | None, is_sampler: bool) -> Origin:
    return Origin(
        f"{'Sampler' if is_sampler else 'Resource'}DescriptorHeap[{literal(index) if index else '…'}]"
    )


def register_name(resource_class: ResourceClass, register: int, space: int) -> str:
    """`t3_space1`, which reads as one name in the middle of a call."""
    return re.sub(",? ", "_", binding_text(resource_class, register, space))


def resource_title(resource: Resource) -> str:
    unnamed = register_name(resource.properties.resource_class, resource.lower_bound, resource.space)
    return shortened(resource.name) or unnamed


def _declared(resource: Resource, register: Value | None, naming: Naming) -> Origin:
    index = "" if resource.range_size == 1 else _subscript(register, resource.lower_bound, naming)
    return Origin(resource_title(resource) + index, None, resource.binding, resource)


def _undeclared(of: ResourceClass, position: int | None, register: Value | None, naming: Naming) -> Origin:
    """Without metadata, `createHandle` tells the register but not its space."""
    if naming.glossary.shader.has_metadata or position is None:
        return Origin("")
    number = register.unsigned if register else None
    unnamed = f"{of.name}{position}[…]" if number is None else register_name(of, number, 0)
    return Origin(naming.glossary.header_names.get((of, position), unnamed))


def _undeclared_range(bind: tuple[int, ...] | None, register: Value | None, naming: Naming) -> Origin:
    if bind is None or bind[3] >= len(ResourceClass):
        return Origin("")
    lower, upper, space, of = *bind[:3], ResourceClass(bind[3])
    index = "" if lower == upper else _subscript(register, lower, naming)
    return Origin(register_name(of, lower, space) + index, None, binding_text(of, lower, space))


def _subscript(register: Value | None, lower_bound: int, naming: Naming) -> str:
    """The position in an array. DXC adds the range's first register to it."""
    if register is None:
        return "[…]"
    if register.unsigned is not None:
        return f"[{register.unsigned - lower_bound}]"
    addition = naming.scope.producer(register)
    if addition and addition.opcode == "add":
        index, added = constant_last(addition)
        if added.unsigned == lower_bound:
            return f"[{literal(index)}]"
    return f"[{literal(register)}{f' - {lower_bound}' if lower_bound else ''}]"


def _library_origins(loaded: Value, naming: Naming) -> Iterator[Origin]:
    load = Load.of(naming.scope.producer(loaded))
    if load is None:
        yield Origin("")
        return
    for pointer in picks(load.pointer, naming):
        variable, indices = addressed(pointer, naming)
        subscripts = "".join(f"[{literal(index)}]" for index in indices)
        if resource := naming.glossary.shader.resource_by_symbol.get(variable or ""):
            yield Origin(resource_title(resource) + subscripts, None, resource.binding, resource)
        else:
            yield Origin(variable_title(variable) + subscripts if variable else "")


def bound_origin(call: Instruction, description: Description, naming: Naming) -> Origin:
    def argument(name: str) -> Value | None:
        value = description.argument(call, name)
        return value and stored(value, naming)

    properties = target_properties(call.form.type)
    space, lower, size = (
        value.unsigned if value else None for value in map(argument, ("space", "lowerBound", "rangeSize"))
    )
    name = naming.glossary.strings.get(base_global(argument("name")) or "", "")
    binding = ""
    if space is not None and properties:
        register = UNBOUNDED if lower is None else lower
        name = name or register_name(properties.resource_class, register, space)
        binding = "" if lower is None else binding_text(properties.resource_class, lower, space)
    elif space is not None and lower is not None:
        name, binding = name or f"set{space}_binding{lower}", f"binding {lower}, set {space}"
    index = argument("index")
    is_array = name and index and size != 1 and (size is not None or index.kind is not ValueKind.LOCAL)
    return Origin(
        shortened(name) + (f"[{literal(index)}]" if is_array and index else ""), properties, binding
    )
