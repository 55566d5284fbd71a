"""The size of a constant buffer, and the layout that `!dx.typeAnnotations` gives its members."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.wording import shortened
from shaderlens.model.data_layout import aligned
from shaderlens.model.enums import ComponentType, ResourceClass, member_or
from shaderlens.model.symbols import Node, Symbols
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_metadata
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Targets
from shaderlens.rules.validator.fields import WORD, Field, field_of, field_span, record_field
from shaderlens.rules.validator.ranges import Ranges
from shaderlens.rules.validator.sites import Findings
from shaderlens.syntax.types import Type, TypeKind


def _laid_out(members: str, size: object, second_offset: object) -> str:
    return f"""%Frame = type {{ {members} }}
!1 = !{{null, null, !{{!3}}, null}}
!3 = !{{i32 0, %Frame* undef, !"Frame", i32 0, i32 0, i32 1, i32 32, null}}
!dx.typeAnnotations = !{{!4}}
!4 = !{{i32 0, %Frame undef, !{{i32 {size}, !5, !6}}}} ; The size, and then each member.
!5 = !{{i32 6, !"tint", i32 3, i32 0, i32 7, i32 9}} ; Tag 3 is the offset.
!6 = !{{i32 6, !"time", i32 3, i32 {second_offset}, i32 7, i32 9}}"""


LARGE_CBUFFER = validator_rule(
    "SmCBufferSize",
    "exceeding maximum of 65536 bytes",
    "A constant buffer has at most 4096 rows of 16 bytes.",
    """!1 = !{null, null, !{!3}, null}
    !3 = !{i32 0, %Resource* undef, !"Bones", i32 0, i32 0, i32 1, i32 «65552|65536», null}""",
)
NO_STRUCT = validator_rule(
    "SmCBufferTemplateTypeMustBeStruct",
    "buffer template element can only be a struct",
    """The variable of a constant buffer is a struct, or an array of structs if the range has several
    registers.""",
    """!1 = !{null, null, !{!3}, null}
    !3 = !{i32 0, «float|%Resource»* undef, !"Frame", i32 0, i32 0, i32 1, i32 4, null}""",
)
OVERLAP = validator_rule(
    "SmCBufferOffsetOverlap",
    "CBuffer .* has offset overlaps at",
    "Two members of a constant buffer share bytes, usually through `packoffset`.",
    _laid_out("<3 x float>, float", 16, "«8|12»"),
)
OVERFLOW = validator_rule(
    "SmCBufferElementOverflow",
    "CBuffer .* size insufficient for element at offset",
    "A member ends beyond the size that the annotation of its struct states.",
    _laid_out("<3 x float>, float", "«12|16»", 12),
)
UNALIGNED_ARRAY = validator_rule(
    "SmCBufferArrayOffsetAlignment",
    "CBuffer .* has unaligned array offset at",
    "In a constant buffer, an array starts a row: its offset is a multiple of 16.",
    _laid_out("<3 x float>, [1 x float]", 32, "«12|16»"),
)

_VARIABLE, _SIZE = 1, 6
_MATRIX_TAG, _OFFSET_TAG, _NAME_TAG, _TYPE_TAG = 2, 3, 6, 7
_LARGEST, _ROW, _COLUMN_MAJOR = 65536, 16, 2
_MOST_STRUCTS = 1 << 16
"""More than fit in a buffer. It stops a type that holds itself."""


class _Member(NamedTuple):
    name: str
    offset: Field
    size: int
    """Of one element, if it is an array."""
    length: int | None
    """None unless it is an array."""
    type: Type


class _Layouts:
    """The annotated structs."""

    def __init__(self, symbols: Symbols, facts: Facts) -> None:
        self._symbols, self._facts = symbols, facts
        self._annotations = {
            listing.value.elements[index].type: annotation
            for listing in symbols.listed("!dx.typeAnnotations")
            if listing.integer(0) == 0
            for index in range(1, len(listing), 2)
            if (annotation := listing.child(index + 1))
        }
        self._members: dict[Type, list[_Member]] = {}

    def size_of(self, struct: Type) -> int:
        return self._annotations[struct].unsigned(0) or 0

    def members(self, struct: Type) -> list[_Member]:
        if struct not in self._members:
            annotation, types = (
                self._annotations.get(struct),
                self._facts.shader.types.resolve(struct).members,
            )
            nodes = annotation.children() if annotation and self.size_of(struct) else ()
            self._members[struct] = list(map(self._member, nodes, types))
        return self._members[struct]

    def _member(self, node: Node, of: Type) -> _Member:
        tags, count = node.tags(), None
        while of.kind is TypeKind.ARRAY and of.element:
            count, of = (1 if count is None else count) * of.length, of.element
        scalar = member_or(node.integer(tags.get(_TYPE_TAG, -1)), ComponentType.Invalid).name
        is_narrow = scalar.endswith("16") and scalar != "BFloat16" and self._facts.has_native_16_bit
        size = of.lanes * (8 if scalar.endswith("64") else 2 if is_narrow else 4)
        if of in self._annotations:
            size = self.size_of(of)
        elif matrix := of.kind is TypeKind.NAMED and node.child(tags.get(_MATRIX_TAG, -1)):
            rows, columns, order = matrix.integers()
            size = (
                (columns - 1) * _ROW + rows * 4 if order == _COLUMN_MAJOR else (rows - 1) * _ROW + columns * 4
            )
        elif of.kind in (TypeKind.NAMED, TypeKind.STRUCT):
            size = 0
        offset = (
            field_of(self._symbols, node, tags[_OFFSET_TAG])
            if _OFFSET_TAG in tags
            else Field(WORD, node.name, None)
        )
        return _Member(
            shortened(node.string(tags.get(_NAME_TAG, -1)) or "A member"), offset, size & WORD, count, of
        )

    def faults(self, root: Type) -> Iterator[tuple[Rule, _Member, str]]:
        taken, pending = Ranges[_Member](), [(root, 0)]
        for struct, base in pending:
            checkpoint()
            for member in self.members(struct):
                offset, stride = member.offset.value, aligned(member.size, _ROW)
                size = (
                    member.size
                    if member.length is None
                    else ((member.length - 1) * stride + member.size) & WORD
                )
                first = (base + offset) & WORD
                if member.length is not None and offset % _ROW:
                    yield (
                        UNALIGNED_ARRAY,
                        member,
                        f"is an array, so its offset must be a multiple of {_ROW}, not {offset}",
                    )
                elif (offset + size) & WORD > self.size_of(struct):
                    yield (
                        OVERFLOW,
                        member,
                        f"ends at byte {offset + size:,}, but its struct has {self.size_of(struct):,}",
                    )
                elif member.type in self._annotations:
                    count = min(member.length or 1, _MOST_STRUCTS - len(pending)) if member.size else 0
                    pending += [(member.type, first + index * stride) for index in range(count)]
                elif size and (other := taken.claim(first, (first + size - 1) & WORD, member)):
                    yield OVERLAP, member, f"overlaps {other.name}. Give one of them another offset"


@on_metadata
def constant_buffers(symbols: Symbols, targets: Targets) -> Findings:
    layouts = _Layouts(symbols, targets.facts)
    for buffer in targets.facts.shader.resources_by_class[ResourceClass.CBuffer]:
        if buffer.type.kind not in (TypeKind.NAMED, TypeKind.STRUCT) or (
            buffer.range_size != 1 and not buffer.is_array
        ):
            needed = (
                "a struct"
                if buffer.range_size == 1
                else "an array of structs, as its range is not 1 register"
            )
            yield NO_STRUCT.at(
                field_span(symbols, record_field(symbols, buffer.node, _VARIABLE)),
                f"The variable of {buffer.title} must be {needed}.",
            )
        elif buffer.properties.size > _LARGEST:
            message = f"{buffer.title} has {buffer.properties.size:,} bytes, and the limit is {_LARGEST:,}."
            yield LARGE_CBUFFER.at(field_span(symbols, record_field(symbols, buffer.node, _SIZE)), message)
        else:
            for rule, member, fault in dict.fromkeys(layouts.faults(buffer.type)):
                yield rule.at(
                    field_span(symbols, member.offset), f"In {buffer.title}, {member.name} {fault}."
                )
