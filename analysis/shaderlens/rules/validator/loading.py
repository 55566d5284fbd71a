"""Whether DXC can load a module's metadata: each node must have the shape that the schema gives it."""

from collections.abc import Iterator
from dataclasses import replace

from shaderlens.base.cancel import checkpoint
from shaderlens.base.wording import listed, plural
from shaderlens.model.enums import Stage
from shaderlens.model.shader import Shader
from shaderlens.model.symbols import Node, Symbols
from shaderlens.passes.decode.metadata import slots
from shaderlens.passes.decode.schema import LISTED_BY_NAME, Shape, Slot, Takes
from shaderlens.rules.validator.fields import Field, field_of, whole
from shaderlens.syntax.statements import GlobalVariable
from shaderlens.syntax.types import I8, I32, TypeKind
from shaderlens.syntax.values import Value, ValueKind

Flaw = tuple[Field, str]
"""Where, and a sentence."""

_SINGLE = ("!dx.version", "!dx.valver", "!dx.shaderModel", "!dx.viewIdState", "!dx.rootSignature")
_MOST_LISTED = dict.fromkeys(_SINGLE, 1) | {"!dx.typeAnnotations": 2}
_LOADED = (*_MOST_LISTED, "!dx.entryPoints", "!dx.dxrPayloadAnnotations", "!dx.subobjects")
_METADATA = (ValueKind.NODE, ValueKind.REFERENCE, ValueKind.STRING)


def _ignoring(shape: Shape, name: str) -> Shape:
    unread = Slot(name, takes=Takes.ANYTHING, may_be_null=True)
    return replace(shape, fixed=tuple(unread if slot.name == name else slot for slot in shape.fixed))


_ENTRY = LISTED_BY_NAME["!dx.entryPoints"]
_CARRIER, _EXPORT = _ignoring(_ENTRY, "signatures"), _ignoring(_ENTRY, "resources")
"""DXC reads a library's resources from its first entry, and signatures from the others."""


def flaws(symbols: Symbols, shader: Shader) -> Iterator[Flaw]:
    most_listed = _MOST_LISTED | ({} if shader.stage is Stage.LIBRARY else {"!dx.entryPoints": 1})
    for name, most in most_listed.items():
        listing = symbols.node(name)
        if listing and (len(listing) > most or (name in _SINGLE and not len(listing))):
            yield whole(name), f"{name} lists {plural(len(listing), 'node')}, and DXC takes {most}."
    pending = [(node, LISTED_BY_NAME[name]) for name in _LOADED for node in symbols.listed(name)]
    if shader.stage is Stage.LIBRARY:
        carrier = next((node for node, shape in pending if shape is _ENTRY), None)
        pending = [
            (node, shape if shape is not _ENTRY else _CARRIER if node is carrier else _EXPORT)
            for node, shape in pending
        ]
    seen = set[tuple[int, Shape]]()
    for node, shape in pending:
        if (id(node.value), shape) in seen:
            continue
        seen.add((id(node.value), shape))
        checkpoint()
        key = node.unsigned(len(shape.fixed) - 1)
        if key not in (None, *shape.variants) and shape.other_variant is not None:
            key = shape.other_variant
        if shape.variants and key is not None and key not in shape.variants:
            yield (
                field_of(symbols, node, len(shape.fixed) - 1),
                f"{shape.title}: no {shape.fixed[-1].name} is {key}.",
            )
            continue
        shape = shape if key is None else shape.variants.get(key, shape)
        if flawed := list(_length_flaws(symbols, node, shape)):
            yield from flawed
            continue
        for index, slot in slots(node, shape):
            value, child = node.value.elements[index], node.child(index)
            if value.kind is ValueKind.NULL and value.type.kind is not TypeKind.POINTER and slot.may_be_null:
                continue
            if isinstance(slot.holds, Shape) and child:
                pending.append((child, slot.holds))
            elif isinstance(slot.holds, Shape) or not _fits(value, slot.takes, symbols):
                wanted = "a node" if isinstance(slot.holds, Shape) else slot.takes.value
                yield field_of(symbols, node, index), f"{shape.title}: {slot.name} must be {wanted}."


def _length_flaws(symbols: Symbols, node: Node, shape: Shape) -> Iterator[Flaw]:
    surplus = len(node) - len(shape.fixed)
    if shape.tags:
        if len(node) % 2:
            yield whole(node.name), f"{shape.title}: tags and values come in pairs, and one is left over."
        for index in range(0, len(node) - 1, 2):
            if node.unsigned(index) not in shape.tags:
                message = f"{shape.title}: a tag is an integer from 0 to {max(shape.tags):d}."
                yield field_of(symbols, node, index), message
    elif surplus < 0 or (
        surplus % len(shape.repeated) if shape.repeated else surplus and not shape.may_be_longer
    ):
        names = listed(slot.name for slot in shape.fixed)
        repeats = f", then each {listed(slot.name for slot in shape.repeated)}" if shape.repeated else ""
        yield whole(node.name), f"{shape.title} has {plural(len(node), 'field')}, but needs {names}{repeats}."


def _fits(value: Value, takes: Takes, symbols: Symbols) -> bool:
    match takes:
        case Takes.INTEGER:
            return value.integer is not None
        case Takes.REAL:
            return value.real is not None
        case Takes.TEXT:
            return value.kind is ValueKind.STRING
        case Takes.FUNCTION:
            # An undefined name has its own error.
            return value.kind is ValueKind.GLOBAL and not isinstance(
                symbols.definitions.get(value.text), GlobalVariable
            )
        case Takes.POINTER:
            return value.type.kind is TypeKind.POINTER
        case Takes.STRUCT:
            return value.type.kind in (TypeKind.NAMED, TypeKind.STRUCT)
        case Takes.CONSTANT:
            return value.kind not in _METADATA
        case Takes.BYTES | Takes.WORDS:
            element = I8 if takes is Takes.BYTES else I32
            return value.type.kind is TypeKind.ARRAY and value.type.element is element and not value.is_undef
    return True
