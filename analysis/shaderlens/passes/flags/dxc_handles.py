"""DXC's rules that depend on which resource a handle stands for.

DXC follows a handle less far than `model.handles` does, and its answer is the one that counts here.
"""

from collections.abc import Callable, Iterator

from shaderlens.model.function import Definitions
from shaderlens.model.handles import annotation_of, choices, created_resource, first_choice, resolve_handle
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_name
from shaderlens.model.resources import Properties, Resource, constant_fields
from shaderlens.model.shader import Shader
from shaderlens.model.views import Load
from shaderlens.passes.flags.catalog import Bit
from shaderlens.passes.flags.results import Reason
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.types import I64
from shaderlens.syntax.values import ValueKind

LATEST_VALIDATOR = (1, 10)


def validator_of(shader: Shader) -> tuple[int, int]:
    """DXC takes a module without `!dx.valver` for 1.0. A fragment is more likely to be recent."""
    if shader.validator and shader.validator[0] == 0:  # DXC compares such a version as the newest.
        return LATEST_VALIDATOR
    return shader.validator or ((1, 0) if shader.has_metadata else LATEST_VALIDATOR)


@memoized
def _whole_global(form: Form) -> str:
    """The variable that a load reads. An element of an array is lost."""
    load = Load.of(form)
    return load.pointer.text if load and load.pointer.kind is ValueKind.GLOBAL else ""


def _resource(creator: Instruction | None, scope: Definitions, shader: Shader) -> Resource | None:
    if creator and operation_name(creator.form) == "CreateHandleForLib":
        load = scope.maker(creator, 1)
        # DXC sees through the metadata's cast of a handle variable only from shader model 6.6.
        if load is None or (load.form.type is creator.form.type and (shader.model or (6, 6)) < (6, 6)):
            return None
        return shader.resource_by_symbol.get(_whole_global(load.form))
    return created_resource(creator, scope, shader) if creator else None


def _properties(call: Instruction | None, scope: Definitions, shader: Shader) -> Properties | None:
    name = operation_name(call.form) if call else ""
    if call and name == "AnnotateHandle":
        return annotation_of(call.form)
    resource = _resource(call, scope, shader) if name in ("CreateHandle", "CreateHandleForLib") else None
    return resource.properties if resource else None


def _handle_call(access: Instruction, scope: Definitions) -> Instruction | None:
    maker = scope.maker(access, 1)
    return scope.producer(first_choice(access.operand(1), scope)) if maker and choices(maker) else maker


def _load(load: Instruction, scope: Definitions, shader: Shader) -> Iterator[Reason]:
    properties = _properties(_handle_call(load, scope), scope, shader)
    if properties is None:
        found = (_wide_load(handle.properties) for handle in resolve_handle(load.operand(1), scope, shader))
        if text := next(filter(None, found), None):
            yield Reason(0, text, "DXC cannot trace the handle to its resource", Bit.TypedUavLoads)
    elif text := _wide_load(properties):
        yield Reason(Bit.TypedUavLoads, text)
    elif properties.is_uav and validator_of(shader) == (1, 0):
        quirk = "validator 1.0 counts every load from a UAV"
        yield Reason(Bit.TypedUavLoads, f"a load from a `{properties.hlsl_type}`", quirk)


def _wide_load(source: Properties | None) -> str:
    if source and source.is_uav and source.kind.is_typed and source.component_count > 1:
        return f"a load from a `{source.hlsl_type}` of {source.component_count} components"
    return ""


def _atomic(atomic: Instruction, scope: Definitions, shader: Shader) -> Iterator[Reason]:
    if atomic.form.type is not I64:
        return
    call = _handle_call(atomic, scope)
    properties = _properties(call, scope, shader)
    if properties and properties.kind.is_typed:
        yield Reason(Bit.Atomic64Typed, f"a 64-bit atomic on a `{properties.hlsl_type}`")
    is_annotated = call is not None and operation_name(call.form) == "AnnotateHandle"
    creator = scope.producer(call.operand(1)) if call and is_annotated else None
    origin = operation_name(creator.form) if creator else ""
    if origin == "CreateHandleFromHeap":
        yield Reason(Bit.Atomic64Heap, "a 64-bit atomic on a resource from the heap")
    elif shader.has_metadata:
        resource = _resource(creator, scope, shader) if origin != "CreateHandle" else None
        if resource is None or not (resource.properties.is_uav and _has_its_range(creator, resource)):
            quirk = "DXC takes any handle that it cannot trace to one binding for a heap resource"
            yield Reason(Bit.Atomic64Heap, "a 64-bit atomic", quirk)


def _has_its_range(creator: Instruction | None, resource: Resource) -> bool:
    """DXC looks a binding up by its last register too."""
    is_bound = creator is not None and operation_name(creator.form) == "CreateHandleFromBinding"
    binding = constant_fields(creator.operand(1), 4) if creator and is_bound else None
    return binding is None or binding[1] == resource.last_register


def _creation(creator: Instruction, scope: Definitions, shader: Shader) -> Iterator[Reason]:
    resource = _resource(creator, scope, shader) if validator_of(shader) >= (1, 8) else None
    if resource and resource.properties.is_uav:
        bits = Bit.MayNotAlias | (Bit.WriteableMsaa if resource.properties.kind.is_multisampled else 0)
        yield Reason(bits, f"a handle to a `{resource.properties.hlsl_type}`")


HANDLE_RULES: dict[str, Callable[[Instruction, Definitions, Shader], Iterator[Reason]]] = {
    "BufferLoad": _load,
    "TextureLoad": _load,
    "AtomicBinOp": _atomic,
    "AtomicCompareExchange": _atomic,
    "CreateHandle": _creation,
    "CreateHandleForLib": _creation,
}
