"""The header's "Buffer Definitions": the layout of each constant, texture and structured buffer."""

from collections.abc import Iterator

from shaderlens.base.lazy import lazy
from shaderlens.base.limits import MAX_NESTING
from shaderlens.binary.bitcode.metadata import Node
from shaderlens.binary.bitcode.types import Kind, Type
from shaderlens.binary.errors import Malformed
from shaderlens.binary.header.reflection import Declared, Reflection
from shaderlens.binary.header.sizes import Sizes
from shaderlens.model.enums import ResourceClass, ResourceKind

_MATRIX_TAG, _OFFSET_TAG, _NAME_TAG, _COMPONENT_TAG = 2, 3, 6, 7
_ROW_MAJOR, _COLUMN_MAJOR = 1, 2
_ORIENTATIONS = {_ROW_MAJOR: "row_major ", _COLUMN_MAJOR: "column_major "}
_SCALARS = dict(enumerate((
    "unknown", "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "half", "float", "double",
    "snorm_half", "unorm_half", "snorm_float", "unorm_float", "snorm_double", "unorm_double", "int8_t_packed",
    "uint8_t_packed",
)))  # fmt: skip
_MIN_PRECISION_SCALARS = _SCALARS | {
    2: "min16i",
    3: "min16ui",
    8: "min16float",
    11: "snorm_min16f",
    12: "unorm_min16f",
}
_MISSING = "(type annotation not present)"
_WORD = 0xFFFFFFFF
_INDENT, _OFFSET_COLUMN = 3, 53


def _is_matrix(of: Type) -> bool:
    return of.name.startswith("class.matrix.")


def _placed(indent: int, text: str, offset: int, size: int) -> str:
    return (
        f"{' ' * indent + text:{_OFFSET_COLUMN}}; Offset:{offset & _WORD:5}"
        + f" Size: {size & _WORD:5}" * bool(size)
    )


class Buffers:
    def __init__(self, reflection: Reflection) -> None:
        self._reflection = reflection
        self._annotations = reflection.annotations

    @lazy
    def _sizes(self) -> Sizes:
        return Sizes(self._reflection.module)

    def lines(self) -> Iterator[str]:
        yield from ("", " Buffer Definitions:", "")
        for buffer in self._reflection.resources(ResourceClass.CBuffer, ResourceClass.SRV, ResourceClass.UAV):
            of = buffer.hlsl_type
            if buffer.resource_class is ResourceClass.CBuffer:
                title, body = "cbuffer", self._constants(buffer, of, buffer.node.number(6))
            elif buffer.kind is ResourceKind.TBuffer and buffer.resource_class is ResourceClass.SRV:
                title, body = "tbuffer", self._constants(buffer, of, None)
            elif buffer.kind is ResourceKind.StructuredBuffer and of and of.members:
                title, body = "Resource bind info for", self._element(of)
            else:
                continue
            yield from (f" {title} {buffer.name}", " {", "")
            yield from body
            yield from (" }", "")

    def _constants(self, buffer: Declared, of: Type | None, size: int | None) -> Iterator[str]:
        if of in self._annotations:
            yield from self._struct(
                of, buffer.name, 0, _INDENT, False, self._annotations[of].number(0) if size is None else size
            )
        else:
            yield from (f"   {_MISSING}" if size is None else f"   [{size} x i8] {_MISSING}", "")

    def _element(self, buffer: Type) -> Iterator[str]:
        is_struct = buffer.element.kind is Kind.STRUCT and not _is_matrix(buffer.element)
        described = buffer.element if is_struct else buffer
        size = self._sizes.size_of(described)
        if described not in self._annotations:
            yield f"   [{size} x i8] {_MISSING}"
        elif is_struct:
            yield from self._struct(described, "$Element", 0, _INDENT, True, size)
        else:
            yield from self._field(
                buffer.element, self._annotations[buffer].child(1), "$Element", 0, _INDENT, False, size
            )
        if not is_struct:
            yield ""

    def _struct(
        self, of: Type, name: str, offset: int, indent: int, is_natural: bool, size: int = 0
    ) -> Iterator[str]:
        """Offsets are those of a constant buffer, unless `is_natural`."""
        if indent > 4 * MAX_NESTING:
            raise Malformed("a buffer's struct holds itself, or is nested too deeply")
        margin = " " * indent
        yield from (f"{margin}struct {of.name}", f"{margin}{{", "")
        annotation = self._annotations.get(of)
        if annotation is None:
            yield f"{margin}    " + (f"[{size} x i8] {_MISSING}" if size else "/* empty struct */")
        else:
            for index, member in enumerate(of.members):
                field = annotation.child(index + 1)
                stated = field.position(_OFFSET_TAG)
                start = (
                    self._sizes.offset_of(of, index)
                    if is_natural
                    else field.number(stated)
                    if stated > 0
                    else _WORD
                )
                yield from self._field(
                    member,
                    field,
                    field.string(field.position(_NAME_TAG)),
                    offset + start,
                    indent + 4,
                    is_natural,
                )
        yield from (margin, _placed(indent, f"}} {name};", offset, size), "")

    def _field(
        self, of: Type, field: Node, name: str, offset: int, indent: int, is_natural: bool, size: int = 0
    ) -> Iterator[str]:
        rows, columns, orientation = map(field.child(field.position(_MATRIX_TAG)).number, range(3))
        if of.kind is Kind.STRUCT and not columns:
            yield from self._struct(of, name, offset, indent, is_natural)
            return
        count, depth = 1, 0
        while of.kind is Kind.ARRAY:
            count, depth, of = count * of.size & _WORD, depth + 1, of.element
        if columns:  # A lowered matrix is an array of vectors.
            count //= {_ROW_MAJOR: rows, _COLUMN_MAJOR: columns}.get(orientation) or 1
        name += f"[{count}]" if count and depth > bool(columns) else ""
        if of.kind is Kind.STRUCT and not columns and not _is_matrix(of):
            yield from self._struct(of, f"{name};", offset, indent, is_natural)
            return
        scalars = _MIN_PRECISION_SCALARS if self._reflection.uses_min_precision else _SCALARS
        text = scalars.get(field.number(field.position(_COMPONENT_TAG)), "unknown")
        if columns:
            text = f"{_ORIENTATIONS.get(orientation, '')}{text}{rows}x{columns}"
        elif of.kind is Kind.VECTOR:
            text += str(of.size)
        yield _placed(indent, f"{text} {name};", offset, size)
