"""Follows a DXIL handle back to its resource."""

from typing import NamedTuple

from shaderlens.model.enums import ResourceClass
from shaderlens.model.function import Definitions
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_name
from shaderlens.model.resources import Properties, Resource, annotated_properties, constant_fields
from shaderlens.model.shader import Shader
from shaderlens.model.symbols import base_global
from shaderlens.model.views import ElementPointer, Load, Phi, Select, view
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.values import Value

_MOST_STEPS = 4096
_CHOOSING = Phi.opcodes | Select.opcodes
_ADDRESSING = Load.opcodes | ElementPointer.opcodes | {"bitcast"}


class Handle(NamedTuple):
    """One place that a handle can come from."""

    creator: Instruction | None
    """The `createHandle...` call; None where the handle is a parameter, is loaded, or is undefined."""
    annotation: Instruction | None
    """The `annotateHandle` nearest to the use."""
    resource: Resource | None
    properties: Properties | None
    """The annotation's, else the resource's."""
    value: Value | None
    """Where the search ended: the creator's result, a parameter, a load or a constant."""


@memoized
def annotation_of(form: Form) -> Properties | None:
    """What an `annotateHandle` call states."""
    return annotated_properties(form.operands[2] if len(form.operands) > 2 else None)


def choices(instruction: Instruction) -> tuple[Value, ...]:
    """The values that a `phi` or `select` picks from; nothing for other instructions."""
    match view(instruction) if instruction.form.opcode in _CHOOSING else None:
        case Phi(incoming=incoming):
            return tuple(each.value for each in incoming)
        case Select(if_true=if_true, if_false=if_false):
            return if_true, if_false
    return ()


def first_choice(value: Value | None, scope: Definitions) -> Value | None:
    """Follows `phi` and `select` along their first choice, as DXC does."""
    seen = set()
    while (producer := scope.producer(value)) and (values := choices(producer)):
        if producer in seen:
            return None
        seen.add(producer)
        value = values[0]
    return value


def resolve_handle(value: Value | None, scope: Definitions, shader: Shader) -> list[Handle]:
    """Every origin of a handle, through `annotateHandle`, `phi` and `select`; the first choice first."""
    found: list[Handle] = []
    seen: set[Instruction] = set()
    pending: list[tuple[Value | None, Instruction | None]] = [(value, None)]
    while pending and len(seen) < _MOST_STEPS:
        value, annotation = pending.pop()
        producer = scope.producer(value)
        if producer in seen:
            continue
        name = operation_name(producer.form) if producer else ""
        if producer:
            seen.add(producer)
            if name == "AnnotateHandle":
                pending.append((producer.operand(1), annotation or producer))
                continue
            if values := choices(producer):
                pending += [(choice, annotation) for choice in reversed(values)]
                continue
        creator = producer if name.startswith("CreateHandle") else None
        resource = created_resource(creator, scope, shader) if creator else None
        annotated = annotation_of(annotation.form) if annotation else None
        properties = annotated or (resource.properties if resource else None)
        found.append(Handle(creator, annotation, resource, properties, value))
    return found


def created_resource(creator: Instruction, scope: Definitions, shader: Shader) -> Resource | None:
    name, first = operation_name(creator.form), creator.operand(1)
    if name == "CreateHandleFromBinding":
        binding = constant_fields(first, 4)
        return shader.resource_by_binding.get((binding[3], binding[2], binding[0])) if binding else None
    if name == "CreateHandleForLib":
        return shader.resource_by_symbol.get(loaded_global(first, scope) or "")
    if name != "CreateHandle" or first is None or first.unsigned not in range(len(ResourceClass)):
        return None
    declared = shader.resources_by_class[ResourceClass(first.unsigned or 0)]
    range_id = first_choice(creator.operand(2), scope)
    position = range_id.unsigned if range_id else None
    return declared[position] if position is not None and position < len(declared) else None


def loaded_global(value: Value | None, scope: Definitions) -> str | None:
    for _ in range(_MOST_STEPS):
        producer = scope.producer(first_choice(value, scope))
        if producer is None or producer.opcode not in _ADDRESSING:
            break
        value = producer.operand(0)
    return base_global(first_choice(value, scope))
