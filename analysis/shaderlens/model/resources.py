"""Resources: as `!dx.resources` declares them, as `annotateHandle` states them, and as target types."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shaderlens.model.enums import ComponentType, ResourceClass, ResourceKind, member_or
from shaderlens.model.symbols import Node, Symbols
from shaderlens.model.type_table import TypeTable
from shaderlens.syntax.names import short_name
from shaderlens.syntax.types import OPAQUE, Type, TypeKind
from shaderlens.syntax.values import Value

UNBOUNDED = 0xFFFFFFFF
_REGISTER_LETTERS = "tubs"
# A wide column runs into its neighbour, as in `UAVunorm_f32`.
_HEADER_ROW = re.compile(
    r"\s*;\s(\S++)\s++(?:texture|tbuffer|UAV|ROV|cbuffer|sampler).{0,80}?\s(T|U|CB|S)([0-9]{1,9})(?![0-9])"
)
_HEADER_CLASSES = dict(zip(("T", "U", "CB", "S"), ResourceClass, strict=True))


class Properties(NamedTuple):
    resource_class: ResourceClass
    kind: ResourceKind
    component_type: ComponentType = ComponentType.Invalid
    component_count: int = 0
    sample_count: int = 0
    size: int = 0
    """In bytes: a structured buffer's stride, a constant buffer's size."""
    is_rov: bool = False
    is_globally_coherent: bool = False
    has_counter: bool = False
    is_comparison: bool = False
    is_reorder_coherent: bool = False

    @property
    def is_uav(self) -> bool:
        return self.resource_class is ResourceClass.UAV

    @property
    def hlsl_type(self) -> str:
        """`RWTexture2D`, `SamplerComparisonState`."""
        if self.kind is ResourceKind.Sampler:
            return "SamplerComparisonState" if self.is_comparison else "SamplerState"
        base = _HLSL_KINDS.get(self.kind, self.kind.name)
        if not self.is_uav or base.startswith("Feedback"):
            return base
        return ("RasterizerOrdered" if self.is_rov else "RW") + base


_HLSL_KINDS = {
    ResourceKind.Invalid: "Resource",
    ResourceKind.TypedBuffer: "Buffer",
    ResourceKind.RawBuffer: "ByteAddressBuffer",
    ResourceKind.CBuffer: "cbuffer",
    ResourceKind.TBuffer: "tbuffer",
    ResourceKind.RTAccelerationStructure: "RaytracingAccelerationStructure",
}


class Resource(NamedTuple):
    properties: Properties
    id: int
    name: str
    """Empty where neither the metadata nor the comment header has one."""
    space: int
    lower_bound: int
    range_size: int
    symbol: str | None
    """The global that stands for it in a library."""
    type: Type
    """The HLSL type's struct, without any array around it."""
    node: str
    is_array: bool = False
    """Whether its variable is declared as one. An opaque pointer may be."""

    @property
    def binding(self) -> str:
        return binding_text(self.properties.resource_class, self.lower_bound, self.space)

    @property
    def title(self) -> str:
        return self.name or self.binding

    @property
    def last_register(self) -> int:
        """DXC's sum has 32 bits, so an empty range at register 0 has no end."""
        size = self.range_size
        return UNBOUNDED if size == UNBOUNDED else (self.lower_bound + size - 1) & UNBOUNDED


def binding_text(resource_class: ResourceClass, register: int, space: int) -> str:
    """`t3, space1`."""
    letter = _REGISTER_LETTERS[resource_class]
    if register == UNBOUNDED:
        return f"unbound {resource_class.name}"
    return f"{letter}{register}" + (f", space{space}" if space else "")


def header_names(header: Sequence[str]) -> dict[tuple[int, int], str]:
    """By class and ID, from the table of bindings in DXC's comment header."""
    rows = filter(None, map(_HEADER_ROW.match, header))
    return {(_HEADER_CLASSES[row[2]], int(row[3])): row[1] for row in rows}


def read_resources(
    lists: Node | None, types: TypeTable, symbols: Symbols, header: Sequence[str]
) -> Iterator[Resource]:
    names = header_names(header)
    for resource_class in ResourceClass:
        declared = lists.child(resource_class) if lists else None
        for node in declared.children() if declared else ():
            number, symbol, variable = node.unsigned(0) or 0, node.global_name(1), node.get(1)
            name = node.string(2) or names.get((resource_class, number))
            pointee = variable.type.element if variable else None
            hlsl_type = _without_arrays(pointee, symbols, symbol)
            yield Resource(
                _declared_properties(resource_class, node, types.scalar_count(types.member(hlsl_type, [0]))),
                number,
                name or (short_name(symbol) if symbol else ""),
                node.unsigned(3) or 0,
                node.unsigned(4) or 0,
                node.unsigned(5) or 0,
                symbol,
                hlsl_type,
                node.name,
                pointee is None or pointee.kind is TypeKind.ARRAY,
            )


def _without_arrays(pointee: Type | None, symbols: Symbols, symbol: str | None) -> Type:
    found: Type = pointee or getattr(symbols.definitions.get(symbol or ""), "type", OPAQUE)
    while found.kind is TypeKind.ARRAY and found.element:
        found = found.element
    return found


def _declared_properties(resource_class: ResourceClass, node: Node, components: int) -> Properties:
    if resource_class is ResourceClass.CBuffer:
        extra = node.child(7)
        is_tbuffer = bool(extra and extra.integer(extra.tags().get(0, -1)))
        kind = ResourceKind.TBuffer if is_tbuffer else ResourceKind.CBuffer
        return Properties(resource_class, kind, size=node.unsigned(6) or 0)
    if resource_class is ResourceClass.Sampler:
        return Properties(resource_class, ResourceKind.Sampler, is_comparison=node.integer(6) == 1)
    is_uav = resource_class is ResourceClass.UAV
    kind = member_or(node.integer(6), ResourceKind.Invalid)
    extra = node.child(10 if is_uav else 8)
    tagged = {tag: extra.unsigned(index) for tag, index in extra.tags().items()} if extra else {}
    return Properties(
        resource_class,
        kind,
        member_or(tagged.get(0), ComponentType.Invalid),
        components if kind.is_typed else 0,
        0 if is_uav else node.unsigned(7) or 0,
        tagged.get(1) or 0,
        is_rov=is_uav and bool(node.integer(9)),
        is_globally_coherent=is_uav and bool(node.integer(7)),
        has_counter=is_uav and bool(node.integer(8)),
        is_reorder_coherent=is_uav and bool(tagged.get(4)),
    )


def constant_fields(constant: Value | None, count: int) -> tuple[int, ...] | None:
    """The integers of a constant struct such as `%dx.types.ResBind`."""
    if constant is not None and constant.text == "zeroinitializer":
        return (0,) * count
    numbers = tuple(n for e in (constant.elements if constant else ()) if (n := e.unsigned) is not None)
    return numbers if len(numbers) == count else None


def annotated_properties(constant: Value | None) -> Properties | None:
    """Decodes a `%dx.types.ResourceProperties` constant."""
    words = constant_fields(constant, 2)
    if words is None:
        return None
    basic, detail = words
    kind = member_or(basic & 0xFF, ResourceKind.Invalid)
    is_uav, is_rov, is_coherent, has_extra = (bool(basic >> bit & 1) for bit in range(12, 16))
    reorders = bool(basic >> 16 & 1)
    if kind is ResourceKind.Sampler:
        return Properties(ResourceClass.Sampler, kind, is_comparison=has_extra, is_reorder_coherent=reorders)
    if kind is ResourceKind.CBuffer:
        return Properties(ResourceClass.CBuffer, kind, size=detail, is_reorder_coherent=reorders)
    typed = detail if kind.is_typed else 0
    return Properties(
        ResourceClass.UAV if is_uav else ResourceClass.SRV,
        kind,
        member_or(typed & 0xFF, ComponentType.Invalid),
        typed >> 8 & 0xFF,
        typed >> 16 & 0xFF,
        detail if kind in (ResourceKind.StructuredBuffer, ResourceKind.TBuffer) else 0,
        is_rov,
        is_coherent,
        has_extra,
        is_reorder_coherent=reorders,
    )


def target_properties(handle: Type) -> Properties | None:
    """Decodes a handle type of LLVM's DirectX target, such as `target("dx.RawBuffer", i8, 1, 0)`."""
    name, numbers = handle.target_name, (*handle.target_numbers, 0, 0, 0, 0)
    element = handle.members[0] if handle.members else OPAQUE
    access = ResourceClass.UAV if numbers[0] else ResourceClass.SRV
    if name == "dx.CBuffer":
        return Properties(ResourceClass.CBuffer, ResourceKind.CBuffer)
    if name == "dx.Sampler":
        return Properties(ResourceClass.Sampler, ResourceKind.Sampler, is_comparison=numbers[0] == 1)
    if name == "dx.FeedbackTexture":
        return Properties(ResourceClass.UAV, member_or(numbers[1], ResourceKind.FeedbackTexture2D))
    if name == "dx.RawBuffer":
        kind = ResourceKind.RawBuffer if element.text in ("i8", "void") else ResourceKind.StructuredBuffer
        return Properties(access, kind, is_rov=bool(numbers[1]))
    if name not in ("dx.TypedBuffer", "dx.Texture", "dx.MSTexture"):
        return None
    letter = "F" if element.scalar.kind is TypeKind.FLOAT else "I" if numbers[2] else "U"
    return Properties(
        access,
        ResourceKind.TypedBuffer if name == "dx.TypedBuffer" else member_or(numbers[3], ResourceKind.Invalid),
        ComponentType.__members__.get(f"{letter}{element.scalar.bits}", ComponentType.Invalid),
        element.lanes,
        numbers[1] if name == "dx.MSTexture" else 0,
        is_rov=name != "dx.MSTexture" and bool(numbers[1]),
    )
