"""Sizes and offsets of the bitcode's types, from the model's data layout."""

from shaderlens.binary.bitcode.module import Module
from shaderlens.binary.bitcode.types import Kind, Type
from shaderlens.model.data_layout import DataLayout
from shaderlens.model.type_table import TypeTable
from shaderlens.syntax import types


class Sizes:
    def __init__(self, module: Module) -> None:
        self._modelled: dict[Type, types.Type] = {}
        bodies = {}
        for of in module.types.table:  # Each follows the types that it holds.
            if of.body:
                bodies[of.text] = self._unnamed(of)
            self._modelled[of] = types.named(of.text) if of.body else self._unnamed(of)
        self._layout = DataLayout(TypeTable(bodies), module.data_layout)

    def size_of(self, of: Type) -> int:
        return self._layout.size_of(self._modelled[of])

    def offset_of(self, struct: Type, index: int) -> int:
        return self._layout.offset_of(self._modelled[struct], [index])

    def _unnamed(self, of: Type) -> types.Type:
        match of.kind:
            case Kind.STRUCT:
                return types.struct(tuple(self._modelled[member] for member in of.members), of.is_packed)
            case Kind.ARRAY:
                return types.array(of.size, self._modelled[of.element])
            case Kind.VECTOR:
                return types.vector(of.size, self._modelled[of.element])
            case Kind.INTEGER:
                return types.integer(of.size)
        return types.KEYWORD_TYPES.get(of.text, types.PTR)
