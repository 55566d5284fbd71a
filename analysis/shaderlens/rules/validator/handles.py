"""Handles as the validator sees them: it reads the call that makes one, and looks no further."""

from typing import NamedTuple

from shaderlens.model.enums import ComponentType, ResourceClass, ResourceKind
from shaderlens.model.function import Definitions
from shaderlens.model.handles import annotation_of, loaded_global
from shaderlens.model.memo import memoized
from shaderlens.model.operations import is_dxil_call, operation_name
from shaderlens.model.resources import UNBOUNDED, Properties, Resource, constant_fields
from shaderlens.rules.validator.facts import Facts
from shaderlens.syntax.statements import Broken, Form, Instruction
from shaderlens.syntax.types import named

HANDLE = named("%dx.types.Handle")
CLASS_NUMBERS = "0 (SRV), 1 (UAV), 2 (CBuffer) or 3 (Sampler)"
NO_RESOURCE = Properties(ResourceClass.SRV, ResourceKind.Invalid, size=-1)
"""For a handle that the validator cannot tie to a resource. It fails every test of class or kind."""

CUBES = (ResourceKind.TextureCube, ResourceKind.TextureCubeArray)
TEXEL_GRIDS = tuple(kind for kind in ResourceKind if kind.name.startswith("Texture") and kind not in CUBES)
"""The textures that whole coordinates address, so that a texel can be loaded or stored."""
TYPED_BUFFERS = (ResourceKind.TypedBuffer, ResourceKind.TBuffer)
BUFFERS = (*TYPED_BUFFERS, ResourceKind.RawBuffer, ResourceKind.StructuredBuffer)
_CLASS_BY_KIND = {ResourceKind.CBuffer: ResourceClass.CBuffer, ResourceKind.Sampler: ResourceClass.Sampler}


def class_of(properties: Properties) -> ResourceClass | None:
    """The validator goes by the kind, and not by the list that declares the resource."""
    view = ResourceClass.UAV if properties.is_uav else ResourceClass.SRV
    return None if properties == NO_RESOURCE else _CLASS_BY_KIND.get(properties.kind, view)


def handle_properties(name: str | None, scope: Definitions, facts: Facts) -> Properties | None:
    """Of the local `name`, or of a constant. None where the text does not tell."""
    maker = scope.definition(name) if name else None
    if type(maker) is not Instruction:
        is_unreadable = name is not None and (maker is None or type(maker) is Broken)
        return NO_RESOURCE if facts.is_complete and not is_unreadable else None
    loads_global = operation_name(maker.form) == "CreateHandleForLib" and maker.form.operands[-1].is_local
    if facts.is_library and loads_global:
        variable = loaded_global(maker.operands[-1], scope) if facts.is_complete else None
        if variable is None:
            return None
        resource = facts.shader.resource_by_symbol.get(variable)
        return _declared(resource, facts) if resource else NO_RESOURCE
    return _made_by(maker.form, facts)


def _declared(resource: Resource, facts: Facts) -> Properties:
    if resource.node not in facts.handle_kinds:
        return resource.properties
    kind = facts.handle_kinds[resource.node]
    if kind is None:
        return NO_RESOURCE
    return resource.properties._replace(kind=kind, component_type=ComponentType.Invalid)


@memoized
def _made_by(form: Form, facts: Facts) -> Properties | None:
    operation = operation_name(form)
    if operation == "AnnotateHandle":
        stated = form.operands[2] if len(form.operands) > 2 else None
        words = constant_fields(stated, 2)
        return NO_RESOURCE if words and not words[0] & 0xFF else annotation_of(form)
    # A call with a wrong opcode has its own error, and its users need none.
    if not facts.is_complete or (is_dxil_call(form) and not operation.startswith("CreateHandle")):
        return None
    if operation == "CreateHandle" and not facts.is_library and len(form.operands) > 3:
        created = created_range(form, facts)
        return _declared(created, facts) if isinstance(created, Resource) else NO_RESOURCE
    return NO_RESOURCE


class Refusal(NamedTuple):
    operand: str
    reason: str


def created_range(form: Form, facts: Facts) -> Resource | Refusal:
    """The resource of a `createHandle`."""
    number, position, index = (operand.unsigned for operand in form.operands[1:4])
    if number is None or number >= len(ResourceClass):
        return Refusal("resourceClass", f"resourceClass must be a constant: {CLASS_NUMBERS}.")
    of = ResourceClass(number)
    declared = facts.shader.resources_by_class[of]
    if position is None:
        return Refusal("rangeId", "rangeId must be a constant.")
    if position >= len(declared):
        return Refusal("rangeId", f"There is no {of.name} range {position}: the module has {len(declared)}.")
    resource = declared[position]
    if index is None:
        refusal = Refusal("index", f"{resource.title} is no array, so index must be a constant.")
        return resource if resource.is_array else refusal
    first, last = resource.lower_bound, resource.last_register
    if first <= index <= last:
        return resource
    return Refusal("index", f"index {index} is outside {resource.title}, which has {registers(first, last)}.")


def registers(first: int, last: int) -> str:
    if first == last:
        return f"register {first}"
    return f"registers {first} and up" if last == UNBOUNDED else f"registers {first} to {last}"
