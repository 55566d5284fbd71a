"""Where the members of a constant or structured buffer lie, and which one is at a byte offset."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import groupby
from math import prod
from typing import NamedTuple

from shaderlens.base.wording import lane_name
from shaderlens.model.data_layout import aligned
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.decode.fields import Field, Matrix
from shaderlens.syntax.types import Type, TypeKind

ROW_BYTES = 16
MOST_LANES_NAMED = 16
_DEEPEST_STRUCT = 24
_MOST_MEMBERS = 20_000


class Member(NamedTuple):
    name: str
    offset: int
    """From the start of its struct."""
    size: int
    """Of one element, if it is an array."""
    stride: int
    lengths: tuple[int, ...]
    """An array's dimensions."""
    scalar_bytes: int
    """For a struct, those of its widest scalar."""
    lanes: int = 0
    """Of a vector, or of one stored row or column of a matrix."""
    matrix: Matrix | None = None
    members: tuple["Member", ...] = ()
    scalar: Type | None = None
    """None for a struct."""

    @property
    def end(self) -> int:
        count = prod(self.lengths)
        return self.offset + (count - 1) * self.stride + self.size if count else self.offset


class Packing(NamedTuple):
    """What it takes to lay out a buffer."""

    types: TypeTable
    annotations: dict[Type, tuple[Field, ...]]
    narrowest_bytes: int
    """4 under minimum precision, where a `half` is stored as a float."""
    in_rows: bool
    """In a constant buffer, array elements and the vectors of a matrix each start a row."""


class Layouts:
    """Joins the fields' names to their LLVM types, which alone tell the lengths of arrays reliably."""

    def __init__(self, packing: Packing) -> None:
        self._packing = packing
        self._budget = _MOST_MEMBERS

    def member(self, field: Field, of: Type, depth: int = 0) -> Member:
        self._budget -= 1
        lengths = []
        while of.kind is TypeKind.ARRAY and of.element:
            lengths.append(of.length)
            of = of.element
        body = self._packing.types.resolve(of)
        if field.matrix:
            # A lowered matrix is an array of vectors, or its only vector; before that it is a struct.
            is_lowered = body.kind is not TypeKind.STRUCT
            scalar = body if is_lowered else self._packing.types.member(body, [0, 0])
            element = self._matrix(field, field.matrix, scalar.scalar)
            lengths = lengths[:-1] if is_lowered and field.matrix.vector_count > 1 else lengths
        elif body.kind is TypeKind.STRUCT:
            element = self._struct(field, of, depth)
        else:
            width = self._scalar_bytes(body.scalar)
            lanes = body.lanes if body.kind is TypeKind.VECTOR else 0
            size = width * body.lanes if body.scalar.bits else 0
            element = Member(field.name, field.offset, size, 0, (), width, lanes, scalar=body.scalar)
        return element._replace(stride=self._step(element.size, element.scalar_bytes), lengths=tuple(lengths))

    def _scalar_bytes(self, scalar: Type) -> int:
        return 4 if scalar.bits <= 1 else max(scalar.bits // 8, self._packing.narrowest_bytes)

    def _step(self, size: int, scalar_bytes: int) -> int:
        return aligned(size, ROW_BYTES if self._packing.in_rows else scalar_bytes)

    def _matrix(self, field: Field, matrix: Matrix, scalar: Type) -> Member:
        count, lanes = matrix.vector_count, matrix.columns if matrix.is_row_major else matrix.rows
        width = self._scalar_bytes(scalar)
        size = (count - 1) * self._step(lanes * width, width) + lanes * width
        return Member(field.name, field.offset, size, 0, (), width, lanes, matrix, scalar=scalar)

    def _struct(self, field: Field, of: Type, depth: int) -> Member:
        fields, types = (
            self._packing.annotations.get(of) or field.fields,
            self._packing.types.resolve(of).members,
        )
        # Names that do not match the type have gone stale.
        if len(fields) != len(types) or depth > _DEEPEST_STRUCT or self._budget < 0:
            fields = ()
        members: list[Member] = []
        for inner, inner_type in zip(fields, types, strict=False):
            member = self.member(inner, inner_type, depth + 1)
            if not self._packing.in_rows:
                member = member._replace(
                    offset=aligned(members[-1].end if members else 0, member.scalar_bytes)
                )
            members.append(member)
        members.sort(key=lambda member: member.offset)
        widest = max((member.scalar_bytes for member in members), default=1)
        size = max((member.end for member in members), default=0)
        size = size if self._packing.in_rows else aligned(size, widest)
        return Member(field.name, field.offset, size, 0, (), widest, members=tuple(members))


class Offset(NamedTuple):
    """`constant + variable * scale` bytes."""

    constant: int
    variable: str = ""
    scale: int = 0
    is_sum: bool = False
    """Whether the variable adds up other values, and so may hide part of the constant."""


class LaneName(NamedTuple):
    """One scalar: `Frame.tint` and `y`."""

    stem: str
    swizzle: str = ""
    width: int = 1
    """How many lanes the stem has."""

    def __str__(self) -> str:
        return self.stem + ("." if self.swizzle[:1] not in ("", "[") else "") + self.swizzle


def lane_at(root: Member, stem: str, where: Offset) -> LaneName | None:
    """None for padding, and where it is not certain which array a variable indexes."""
    member, later, offset, variable = root, root.members[:0], where.constant, where.variable
    while member.offset <= offset < member.end:
        offset -= member.offset
        if member.lengths:
            index, offset = divmod(offset, member.stride)
            if not variable or where.scale % member.stride or len(member.lengths) > 1:
                stem += subscripts(index, member.lengths)
            elif (index or where.is_sum) and any(other.lengths for other in later):
                # `b[i - 1]` has the same constant part as an element of the array before `b`.
                return None
            else:
                factor = where.scale // member.stride
                variable += f" * {factor}" * (factor != 1) + f" + {index}" * (index != 0)
                stem, variable = f"{stem}[{variable}]", ""
        if not member.members:
            return None if variable or offset >= member.size else _scalar(member, stem, offset)
        position = max(bisect_right(member.members, offset, key=lambda inner: inner.offset), 1)
        member, later = member.members[position - 1], member.members[position:] if variable else ()
        stem += f".{member.name}"
    return None


def subscripts(flat: int, lengths: tuple[int, ...]) -> str:
    text = ""
    for length in reversed(lengths):
        flat, index = divmod(flat, length)
        text = f"[{index}]{text}"
    return text


def _scalar(member: Member, stem: str, offset: int) -> LaneName | None:
    if not member.lanes:
        return LaneName(stem)
    vector, vector_bytes = 0, member.lanes * member.scalar_bytes
    if matrix := member.matrix:
        count = matrix.vector_count
        vector, offset = (
            divmod(offset, (member.size - vector_bytes) // (count - 1)) if count > 1 else (0, offset)
        )
    lane = offset // member.scalar_bytes
    if lane >= member.lanes:
        return None
    if matrix and not matrix.is_row_major:
        return LaneName(stem, f"_m{lane}{vector}", matrix.rows * matrix.columns)
    stem += f"[{vector}]" if matrix else ""
    return LaneName(stem, lane_name(lane, member.lanes).removeprefix("."), member.lanes)


def swizzled(lanes: Iterable[LaneName]) -> list[str]:
    """Joins neighbouring lanes of one vector: `tint.xy`, or `tint` for all of them in order."""
    names: list[str] = []
    for stem, group in groupby(lanes, lambda lane: lane.stem):
        run = list(group)
        swizzle = "".join(lane.swizzle for lane in run)
        if swizzle[:1] in ("", "["):
            is_whole = swizzle.startswith("[0]") and len(run) == min(run[0].width, MOST_LANES_NAMED)
            names += [stem] if is_whole else map(str, run)
        else:
            names.append(stem if swizzle == "xyzw"[: run[0].width] and len(run) > 1 else f"{stem}.{swizzle}")
    return names
