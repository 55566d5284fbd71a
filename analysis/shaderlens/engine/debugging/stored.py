"""Variables and resources as they are at some time, in their declared layout."""

from collections.abc import Callable, Iterator
from functools import partial
from math import prod

import numpy as np

from shaderlens.base.wording import plural
from shaderlens.engine.debugging.items import Item, array_item, listing, number_item, vector_item
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.history.contents import Contents
from shaderlens.engine.program import Program
from shaderlens.engine.resources.bindings import Bindings
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.textures import Texture
from shaderlens.engine.values import DType
from shaderlens.model.enums import ResourceKind
from shaderlens.model.resources import Resource
from shaderlens.passes.decode.glossary import glossary_of
from shaderlens.passes.decode.members import Member
from shaderlens.syntax.types import Type, TypeKind

Read = Callable[[int, DType], tuple[np.generic, Taint | None] | None]
"""The number at a byte offset; None outside."""


def scalar_item(name: str, type: str, read: Read, offset: int, dtype: DType, has_sign: bool = False) -> Item:
    found = read(offset, dtype)
    return number_item(name, type, *found, has_sign) if found else Item(name, "outside the data", type)


def _scalar_type(scalar: Type, size: int) -> DType:
    return np.dtype(f"{'f' if scalar.kind is TypeKind.FLOAT else 'u'}{size if size in (2, 4, 8) else 1}")


def typed_item(name: str, of: Type, read: Read, offset: int, program: Program) -> Item:
    """By its LLVM type."""
    types, layout = program.module.types, program.module.data_layout
    count, parts = types.parts(of)

    def part(label: str, index: int) -> Item:
        return typed_item(
            label, types.member(of, [index]), read, offset + layout.offset_of(of, [index]), program
        )

    if not parts:
        return scalar_item(name, of.text, read, offset, _scalar_type(of, of.bits // 8))
    return (vector_item if of.kind is TypeKind.VECTOR else array_item)(
        name, of.text, count * len(parts), part
    )


def _member_item(name: str, member: Member, read: Read, start: int) -> Item:
    if member.lengths:
        length, inner = member.lengths[0], member._replace(lengths=member.lengths[1:])
        stride = member.stride * prod(inner.lengths)
        return array_item(
            name, "", length, lambda label, n: _member_item(label, inner, read, start + n * stride)
        )
    start += member.offset
    if member.scalar is None:
        return listing(
            name, [partial(_member_item, inner.name, inner, read, start) for inner in member.members]
        )
    scalar, width = member.scalar.text, member.scalar_bytes
    dtype = _scalar_type(member.scalar, width)

    def lanes(label: str, count: int, first: int, step: int) -> Item:
        return vector_item(
            label, f"{scalar}{count}" if dtype.kind == "f" else f"<{count} x {scalar}>", count,
            lambda lane, n: scalar_item(lane, scalar, read, first + n * step, dtype),
        )  # fmt: skip

    if matrix := member.matrix:
        pitch = (member.size - member.lanes * width) // max(1, matrix.vector_count - 1)
        down, across = (pitch, width) if matrix.is_row_major else (width, pitch)
        return array_item(
            name, "", matrix.rows, lambda row, n: lanes(row, matrix.columns, start + n * down, across)
        )
    return (
        lanes(name, member.lanes, start, width)
        if member.lanes
        else scalar_item(name, scalar, read, start, dtype)
    )


def _is_known(member: Member) -> bool:
    return member.scalar is not None or (bool(member.members) and all(map(_is_known, member.members)))


def _format_knows_more(buffer: Buffer, member: Member) -> bool:
    """The pipeline's format tells the sign of an integer, and LLVM's type does not."""
    is_integer = member.scalar is not None and member.scalar.kind is TypeKind.INTEGER and not member.matrix
    return is_integer and not buffer.format.is_float and buffer.format.size == member.scalar_bytes


def _element_item(name: str, buffer: Buffer, read: Read, index: int) -> Item:
    """In the format that the pipeline gives it."""
    format, start = buffer.format, index * buffer.stride

    def channel(label: str, n: int) -> Item:
        if format.is_normalized and (found := read(start + n * format.size, format.dtype)):
            return number_item(
                label, format.name, format.decode(np.array([found[0]]), np.dtype("f4"))[0], None
            )
        return scalar_item(label, format.name, read, start + n * format.size, format.dtype, has_sign=True)

    channels = buffer.stride // format.size
    return (
        vector_item(name, f"{channels} × {format.name}", channels, channel)
        if channels > 1
        else channel(name, 0)
    )


def _texture_item(name: str, texture: Texture, read: Read) -> Item:
    """Indexed by level, slice, row and column, of which those that it has only one of are left out."""

    def along(label: str, sizes: list[int], first: int) -> Item:
        if not sizes:
            return _element_item(label, texture, read, first)
        step = prod(sizes[1:])
        return array_item(label, "", sizes[0], lambda inner, n: along(inner, sizes[1:], first + n * step))

    def level(label: str, n: int) -> Item:
        shape = texture.shape
        return along(
            label, list(shape.size(n)[: 3 if shape.depth > 1 else shape.axes])[::-1], shape.texels_before(n)
        )

    levels = texture.shape.levels
    return listing(name, [partial(array_item, "mips", "", levels, level)]) if levels > 1 else level(name, 0)


def buffer_item(name: str, buffer: Buffer, declared: Resource | None, contents: Contents, time: int) -> Item:
    read = partial(contents.number, buffer, time)
    layout = glossary_of(contents.program.module).layouts.get(declared.node) if declared else None
    kind, layout = declared and declared.properties.kind, layout if layout and _is_known(layout) else None
    if isinstance(buffer, Texture):
        item = _texture_item(name, buffer, read)._replace(
            text=" × ".join(map(str, buffer.shape[:2])) + " texels"
        )
    elif layout and kind is not ResourceKind.StructuredBuffer:
        item = _member_item(name, layout, read, 0)
    else:

        def element(label: str, index: int) -> Item:
            if layout is None or _format_knows_more(buffer, layout):
                return _element_item(label, buffer, read, index)
            return _member_item(label, layout, read, index * buffer.stride)

        item = array_item(name, "", buffer.count, element)._replace(text=plural(buffer.count, "element"))
    return item._replace(type=declared.properties.hlsl_type if declared else "")


def bound_buffers(program: Program, bindings: Bindings) -> Iterator[tuple[str, Buffer, Resource | None]]:
    """Each with its name in the shader, and then those of the heap with theirs in the pipeline."""
    others = dict.fromkeys(bindings.buffers())
    for resource in program.module.shader.resources:
        of = resource.properties.resource_class
        for member in range(min(resource.range_size, len(bindings.descriptors))):
            found = bindings.descriptors[bindings.handle(of, resource.space, resource.lower_bound + member)]
            if isinstance(found, Buffer):
                others.pop(found, None)
                suffix = f"[{member}]" if resource.range_size > 1 else ""
                yield resource.name + suffix if resource.name else found.name, found, resource
    yield from ((buffer.name, buffer, None) for buffer in others)
