"""Names the resources behind a handle, in every dialect."""

from shaderlens.model.handles import Handle, resolve_handle
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.resources import target_properties
from shaderlens.model.runs import Run
from shaderlens.model.symbols import base_global
from shaderlens.model.views import Load, Store
from shaderlens.passes.decode.bindings import Origin, bound_origin, dxil_origins, from_heap
from shaderlens.passes.decode.catalog import description_of
from shaderlens.passes.decode.glossary import Naming, naming_in
from shaderlens.passes.decode.pointers import addressed, stored, variable_title
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import Type
from shaderlens.syntax.values import Value, ValueKind

_HANDLE_TYPES = ("dx.", "spirv.Image", "spirv.SignedImage", "spirv.Sampler", "spirv.VulkanBuffer")
_MOST_NAMED = 3


def origins(handle: Value | None, naming: Naming) -> list[Origin]:
    """More than one where a `phi` or `select` chooses."""
    known: dict[Value | None, list[Origin]] = {} if naming.known_origins is None else naming.known_origins
    if handle not in known:
        known[handle] = _traced(handle, naming)
    return known[handle]


def _traced(handle: Value | None, naming: Naming) -> list[Origin]:
    found: list[Origin] = []
    pending = [handle]
    for value in pending:
        for source in resolve_handle(value, naming.scope, naming.glossary.shader):
            if source.creator:
                found += (_with_properties(origin, source) for origin in dxil_origins(source, naming))
            elif earlier := _passed_on(source.value, naming):
                pending += [] if earlier in pending else [earlier]
            elif source.value is None or not source.value.is_undef:
                found.append(_with_properties(_llvm_origin(source.value, naming), source))
    return list(dict.fromkeys(found))


def _with_properties(origin: Origin, source: Handle) -> Origin:
    declared = origin.resource.properties if origin.resource else origin.properties
    return origin._replace(properties=source.properties if source.annotation else declared)


def _passed_on(handle: Value | None, naming: Naming) -> Value | None:
    """The handle that this one is a copy of, or whose counter it is."""
    producer = naming.scope.producer(handle)
    description = description_of(producer.form) if producer else None
    if (
        producer
        and description
        and description.name.startswith(("resource.casthandle", "resource.counterhandle"))
    ):
        return producer.operand(0)
    earlier = handle and stored(handle, naming)
    return None if earlier is handle else earlier


def _llvm_origin(handle: Value | None, naming: Naming) -> Origin:
    producer = naming.scope.producer(handle)
    unknown = Origin("", target_properties(handle.type) if handle else None)
    if producer is None:
        return unknown
    if load := Load.of(producer):
        variable, _ = addressed(load.pointer, naming)
        return unknown._replace(name=variable_title(variable), variable=variable) if variable else unknown
    description = description_of(producer.form)
    if description and description.operation_name == "CreateHandleFromHeap":
        is_sampler = producer.form.type.target_name.endswith(".Sampler")
        return from_heap(producer.operand(0), is_sampler)._replace(properties=unknown.properties)
    if description and description.operation_name == "CreateHandle":
        return bound_origin(producer, description, naming)
    return unknown


def resource_name(handle: Value | None, naming: Naming) -> str:
    """`Albedo`, or `(Day or Night)`; empty unless every origin is known."""
    return joined_name(origins(handle, naming))


def joined_name(found: list[Origin]) -> str:
    names = list(dict.fromkeys(origin.name for origin in found))
    if len(names) < 2 or not all(names):
        return names[0] if len(names) == 1 else ""
    return f"({' or '.join(names[:_MOST_NAMED])}{' or …' if len(names) > _MOST_NAMED else ''})"


def is_handle(of: Type) -> bool:
    return of.text == "%dx.types.Handle" or of.target_name.startswith(_HANDLE_TYPES)


def result_of(instruction: Instruction) -> Value:
    return Value(instruction.form.type, ValueKind.LOCAL, instruction.name or "")


def with_binding(origin: Origin, module: Module) -> Origin:
    """Clang makes a handle in one function, and passes it to the others in a global."""
    if origin.variable is None:
        return origin
    for function in module.functions:
        for call in (call for run in function.runs for call in _handle_sources(run)):
            store = Store.of(call)
            if store and base_global(store.pointer) != origin.variable:
                continue
            for made in origins(store.value if store else result_of(call), naming_in(module, function)):
                if made.binding and (store or made.name == origin.name):
                    return origin._replace(name=made.name, binding=made.binding)
    return origin


@memoized
def _handle_sources(run: Run) -> list[Instruction]:
    """The calls that make handles, and the stores of handles; one of each where they cannot differ."""
    return [
        instruction
        for form, instructions in run.by_form.items()
        if is_handle(store.accessed if (store := Store.of(form)) else form.type) and not Load.of(form)
        for instruction in (instructions if instructions[0].names else instructions[:1])
    ]
