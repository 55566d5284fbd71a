"""What the header needs from a module's metadata. It is read here because `STAT` is never printed."""

from typing import NamedTuple

from shaderlens.binary.bitcode.constants import Value
from shaderlens.binary.bitcode.metadata import Node
from shaderlens.binary.bitcode.module import Module
from shaderlens.binary.bitcode.types import Kind, Type
from shaderlens.model.enums import STAGE_BY_PROFILE, ResourceClass, ResourceKind, member_or

_NATIVE_LOW_PRECISION, _VIEW_ID = 23, 21


class Declared(NamedTuple):
    resource_class: ResourceClass
    node: Node

    @property
    def name(self) -> str:
        return self.node.string(2)

    @property
    def kind(self) -> ResourceKind:
        """Of an SRV or UAV."""
        return member_or(self.node.number(6), ResourceKind.Invalid)

    @property
    def hlsl_type(self) -> Type | None:
        """Without any array around it."""
        symbol = self.node.get(1)
        found = symbol.type if isinstance(symbol, Value) else None
        while found and found.kind in (Kind.POINTER, Kind.ARRAY):
            found = found.element
        return found if found and found.kind is Kind.STRUCT else None


class Reflection:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.entry = module.metadata.first("dx.entryPoints")
        self.stage = STAGE_BY_PROFILE.get(module.metadata.first("dx.shaderModel").string(0))
        properties = self.entry.child(4)
        flags = properties.number(properties.position(0))
        self.uses_min_precision = not flags >> _NATIVE_LOW_PRECISION & 1
        self.uses_view_id = bool(flags >> _VIEW_ID & 1)
        listed = module.metadata.named.get("dx.typeAnnotations")
        self.annotations = {
            value.type: node.child(index + 1)
            for node in (listed.children()[:2] if listed else ())
            if node.number(0) == 0
            for index, value in enumerate(node.operands)
            if index % 2 and isinstance(value, Value)
        }
        """Of structs: the size in a constant buffer, then a node for each field."""

    def resources(self, *classes: ResourceClass) -> list[Declared]:
        return [
            Declared(each, node) for each in classes for node in self.entry.child(3).child(each).children()
        ]
