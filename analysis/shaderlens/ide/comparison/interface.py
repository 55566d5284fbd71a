"""What a module tells the runtime, as phrases by name: its target, entry points, signatures and resources."""

from collections.abc import Iterator
from zlib import crc32

from shaderlens.ide.overview.bound_resources import bound_resources
from shaderlens.ide.reports.survey import compiler_of
from shaderlens.model.entries import EntryPoint
from shaderlens.model.entry_properties import properties_node
from shaderlens.model.enums import EntryTag, ResourceKind, version_text
from shaderlens.model.module import Module
from shaderlens.model.resources import UNBOUNDED, Properties
from shaderlens.model.symbols import Node
from shaderlens.passes.decode.enumerations import Enumeration
from shaderlens.passes.decode.metadata import slots
from shaderlens.passes.decode.schema import PROPERTIES, SIGNATURE_ELEMENT, Shape, Slot
from shaderlens.passes.flags.catalog import mask_text
from shaderlens.passes.signatures.rows import signatures_of

_INTERPOLATION = next(slot for slot in SIGNATURE_ELEMENT.fixed if slot.name == "interpolation mode")


def target(module: Module) -> dict[str, str]:
    shader, declared = module.shader, module.declared_flags
    known = {
        "dialect": module.dialect,
        "stage": shader.stage,
        "shader model": shader.model and version_text(shader.model),
        "DXIL version": shader.dxil_version and version_text(shader.dxil_version),
        "validator": shader.validator and version_text(shader.validator),
        "compiler": compiler_of(module),
        "declared flags": declared and mask_text(declared.mask),
    }
    return {key: str(value) for key, value in known.items() if value}


def _owner(module: Module, entry: EntryPoint) -> str:
    return f"{entry.name}, " if len(module.shader.entries) > 1 else ""


def entry_properties(module: Module) -> dict[str, str]:
    entries = module.shader.entries
    found = {"name": entries[0].name} if len(entries) == 1 else {}
    for entry in entries:
        found |= {_owner(module, entry) + name: value for name, value in _properties(module, entry)}
    return found


def _properties(module: Module, entry: EntryPoint) -> Iterator[tuple[str, str]]:
    if node := properties_node(module.symbols, entry):
        for index, slot in slots(node, PROPERTIES):
            if node.integer(index - 1) != EntryTag.ShaderFlags:
                yield from _fields(node, index, slot, slot.name)
    elif (function := module.function_by_name.get(entry.function)) and function.header:
        attributes = (
            word.replace('"', "").partition("=") for word in module.symbols.attributes(function.header)
        )
        yield from sorted((name, value) for name, _, value in attributes if name.startswith("hlsl."))


def _fields(node: Node, index: int, slot: Slot, name: str) -> Iterator[tuple[str, str]]:
    child, value, shape = node.child(index), node.get(index), slot.holds
    if child and isinstance(shape, Shape) and [each.name for each in shape.fixed] != ["x", "y", "z"]:
        for position, inner in slots(child, shape):
            yield from _fields(
                child, position, inner, f"{name}, {inner.name}" + f" {position}" * bool(shape.repeated)
            )
    elif child and isinstance(shape, Shape):
        yield name, " × ".join(map(str, child.integers()))
    elif child:
        yield name, f"checksum {crc32(repr(child.value.elements).encode(errors='replace')):08x}"
    elif value:
        yield name, _named(slot, value.integer) or (value.text if value.real is None else f"{value.real:g}")


def _named(slot: Slot, number: int | None) -> str:
    if number is None or not isinstance(slot.holds, Enumeration):
        return ""
    return slot.holds.name(number) or ""


def signatures(module: Module) -> dict[str, str]:
    found = {}
    for entry in module.shader.entries:
        for side, rows in signatures_of(module, entry).rows.items():
            for row in rows:
                element = row.element
                stream = f" of stream {element.stream}" * bool(element.stream)
                mode = _named(_INTERPOLATION, element.interpolation) if element.interpolation else ""
                details = (row.type, row.location and f"register {row.location}", mode)
                found[f"{_owner(module, entry)}{side} {row.semantic}{stream}"] = ", ".join(
                    filter(None, details)
                )
    return found


def resources(module: Module) -> dict[str, str]:
    found = {
        resource.title: _described(resource.properties, resource.binding, resource.range_size)
        for resource in module.shader.resources
    }
    for _, origin in bound_resources(module):
        if origin.binding:
            found[origin.name.partition("[")[0]] = _described(origin.properties, origin.binding)
    return found


def _described(properties: Properties | None, binding: str, slots: int = 1) -> str:
    if properties is None:
        return f"a resource at {binding}"
    size_word = "stride" if properties.kind is ResourceKind.StructuredBuffer else "size"
    details = {
        f"{properties.component_count} × {properties.component_type.name}": properties.component_count,
        f"{size_word} {properties.size}": properties.size,
        "globally coherent": properties.is_globally_coherent,
        "with a counter": properties.has_counter,
        "unbounded" if slots == UNBOUNDED else f"{slots} slots": slots != 1,
    }
    return (
        ", ".join([properties.hlsl_type, *(text for text, holds in details.items() if holds)])
        + f" at {binding}"
    )
