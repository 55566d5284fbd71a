"""The names that a module gives to its resources and their members."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from shaderlens.model.enums import ResourceKind
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.resources import Resource, header_names
from shaderlens.model.shader import Shader
from shaderlens.model.symbols import Symbols
from shaderlens.passes.decode.fields import Field, annotated_fields, header_fields
from shaderlens.passes.decode.members import Layouts, Member, Packing
from shaderlens.passes.decode.variables import Variables
from shaderlens.syntax.statements import GlobalVariable
from shaderlens.syntax.types import HALF, Type
from shaderlens.syntax.values import Value, ValueKind

_LONGEST_NAME = 256


@dataclass(frozen=True)
class Glossary:
    """Compares by value and holds no statement, so it can be the context of a cached query."""

    shader: Shader
    layouts: dict[str, Member]
    """Of constant buffers and of structured buffers' elements, by the resource's metadata node."""
    header_names: dict[tuple[int, int], str]
    """By class and ID, for text that has lost its metadata."""
    strings: dict[str, str]
    """The string constants, with which Clang names resources."""
    narrowest_bytes: int


class Naming(NamedTuple):
    """Everything that it takes to name the values of one function."""

    glossary: Glossary
    scope: Definitions
    function: str
    """With its `@`."""
    variables: Variables | None = None
    """Absent in a cached query, which must not depend on debug info."""
    known_origins: dict[Value | None, Any] | None = None
    """A screen of hints asks about the same few handles again and again."""


def glossary_of(module: Module) -> Glossary:
    return _glossary(
        module.symbols, (module.shader, module.header_comments, module.data_layout.size_of(HALF))
    )


def naming_in(module: Module, function: Function) -> Naming:
    return Naming(glossary_of(module), function, function.name, Variables(function, module.symbols), {})


@memoized
def _glossary(symbols: Symbols, context: tuple[Shader, tuple[str, ...], int]) -> Glossary:
    shader, header, narrowest = context
    annotations, commented = annotated_fields(symbols), header_fields(header)
    by_rows = {rows: Layouts(Packing(shader.types, annotations, narrowest, rows)) for rows in (True, False)}
    layouts = {}
    for resource in shader.resources:
        if contents := _contents(resource, shader):
            in_rows = resource.properties.kind is not ResourceKind.StructuredBuffer
            # An element that is no struct is described as the one field of the buffer's type.
            wrapped = () if in_rows else annotations.get(resource.type, ())
            field = wrapped[0] if wrapped else commented.get(resource.name, Field("", 0))
            root = by_rows[in_rows].member(field._replace(offset=0), contents)
            # `ConstantBuffer<T> name` is a buffer with one member, which has the buffer's name.
            is_wrapper = in_rows and [member.name for member in root.members] == [resource.name]
            layouts[resource.node] = root.members[0] if is_wrapper else root
    strings = {
        variable.name: text.text.removesuffix("\0")
        for variable in symbols.declarations
        if isinstance(variable, GlobalVariable) and variable.name
        if (text := variable.initializer) and text.kind is ValueKind.BYTES and len(text.text) <= _LONGEST_NAME
    }
    return Glossary(shader, layouts, {} if shader.resources else header_names(header), strings, narrowest)


def _contents(resource: Resource, shader: Shader) -> Type | None:
    if resource.properties.kind is ResourceKind.StructuredBuffer:
        return shader.types.member(resource.type, [0])
    return resource.type if resource.properties.kind in (ResourceKind.CBuffer, ResourceKind.TBuffer) else None
