"""The registers that PIX's debugger gives a source variable: one for each scalar, where DXC's pass sees it.

The pass (`DxilDbgValueToDbgDeclare`) does not take members' offsets from the debug info. It adds up sizes,
with padding (*aligned*) and without (*packed*), and so does this.
"""

from itertools import product
from typing import NamedTuple

from shaderlens.base.limits import MAX_VARIABLE_PARTS
from shaderlens.model.debug_info.markers import Piece
from shaderlens.model.debug_info.types import QUALIFIERS, RECORDS, SourceType
from shaderlens.model.debug_info.variables import Variable
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Symbols
from shaderlens.syntax import types
from shaderlens.syntax.types import Type

_INTEGERS = {16: types.I16, 32: types.I32, 64: types.I64}
_SCALARS = {
    "float": {16: types.HALF, 32: types.FLOAT, 64: types.DOUBLE},
    **dict.fromkeys(("boolean", "signed", "unsigned"), _INTEGERS),
}
_RESOURCES = frozenset((
    "Texture1D", "Texture2D", "Texture2DMS", "Texture3D", "TextureCube", "Texture1DArray", "Texture2DArray",
    "Texture2DMSArray", "TextureCubeArray", "StructuredBuffer", "FeedbackTexture2D", "FeedbackTexture2DArray",
))  # fmt: skip
"""The pass looks for DXIL's names of resource kinds, and only these are also HLSL's."""


class Unknowable(Exception):
    """The debugger's numbers cannot be computed. The message says why, as the end of a sentence."""


class Slot(NamedTuple):
    """One added alloca, which is one register."""

    path: str
    """From the variable: `.color.x`."""
    type: Type
    piece: Piece
    """As the pass declares it."""


class Slots:
    """Of one type, which many variables share."""

    def __init__(self, of: SourceType) -> None:
        self.slots: list[Slot] = []
        self.packed_offsets: dict[int, int] = {}
        """By aligned offset."""
        self.indices: dict[int, int] = {}
        """Into `slots`, by aligned offset."""
        self._aligned_offsets: dict[int, int] = {}
        self._aligned = self._packed = self._steps = 0
        self._add(of, "")

    def index_at(self, packed: int, of: Type) -> int | None:
        """The slot that takes a scalar of that type."""
        index = self.indices.get(self._aligned_offsets.get(packed, -1))
        return index if index is not None and self.slots[index].type is of else None

    def _add(self, of: SourceType | None, path: str) -> None:
        self._steps += 1
        if self._steps > MAX_VARIABLE_PARTS:
            raise Unknowable(f"a variable has more than {MAX_VARIABLE_PARTS:,} parts, shaderlens's limit")
        if of is None:
            return
        if of.tag == "base_type":
            self._add_scalar(of, path)
        elif of.tag == "member" and (holder := _bit_field_holder(of)):
            self._add_scalar(holder, path, of.bits)
        elif of.tag == "array_type" and of.lengths and all(length > 0 for length in of.lengths):
            self._add_elements(of, path)
        elif of.tag in RECORDS and not of.is_opaque:
            self._add_members(of, path)
        elif of.base and (of.tag in QUALIFIERS or of.tag in ("pointer_type", "member", "enumeration_type")):
            self._add(of.base, path)
        else:
            self._align(of)
            self._advance(of.bits)

    def _add_scalar(self, of: SourceType, path: str, field_bits: int = 0) -> None:
        if scalar := _SCALARS.get(of.encoding, {}).get(of.bits):
            piece = Piece(self._packed, field_bits) if field_bits else Piece(self._aligned, of.bits)
            self.indices[self._aligned] = len(self.slots)
            self.slots.append(Slot(path, scalar, piece))
            self._mark(piece.bits)

    def _add_elements(self, array: SourceType, path: str) -> None:
        lengths = (range(min(length, MAX_VARIABLE_PARTS)) for length in array.lengths)
        for indices in product(*lengths):
            self._align(array.base)
            self._add(array.base, path + "".join(f"[{index}]" for index in indices))

    def _add_members(self, record: SourceType, path: str) -> None:
        self._align(record)
        for member in _by_offset(record):
            self._align(member)
            inner = f"{path}.{member.name}" if member.name else path
            if _bit_field_holder(member):
                self._add(member, inner)
            elif _is_resource(member.base):
                self._mark(member.bits)
            else:
                self._add(member.base, inner)

    def _align(self, of: SourceType | None) -> None:
        if alignment := _alignment(of):
            self._aligned += -self._aligned % alignment

    def _mark(self, bits: int) -> None:
        self.packed_offsets[self._aligned], self._aligned_offsets[self._packed] = self._packed, self._aligned
        self._advance(bits)

    def _advance(self, bits: int) -> None:
        self._aligned, self._packed = self._aligned + bits, self._packed + bits


@memoized
def _known(symbols: Symbols) -> dict[SourceType, Slots]:
    return {}


def slots_of(variable: Variable, symbols: Symbols) -> Slots | None:
    """None where the pass gives the variable no registers at all."""
    of = variable.type
    if of and of.tag == "member":  # Its base is the type that holds it.
        of = _member_at(of.base, of.offset, of.bits)
    known = _known(symbols)
    return known.get(of) or known.setdefault(of, Slots(of)) if of else None


def _member_at(of: SourceType | None, offset: int, bits: int) -> SourceType | None:
    while of and (of.tag in QUALIFIERS or of.tag == "member"):
        of = of.base
    if of is None or of.tag not in RECORDS:
        return of if of and of.tag == "base_type" and (offset, bits) == (0, of.bits) else None
    for member in _by_offset(of):
        inner = member.base if member.tag == "inheritance" else member
        if inner and 0 <= offset - member.offset < inner.bits:
            return _member_at(inner, offset - member.offset, bits)
    return of if of.is_opaque else None


def _by_offset(record: SourceType) -> list[SourceType]:
    """Of two at one offset only the first counts, even where that is an empty base class."""
    members = {each.offset: each for each in reversed(record.members) if each.bits or each.tag != "member"}
    return [members[offset] for offset in sorted(members)]


def _bit_field_holder(of: SourceType) -> SourceType | None:
    holder: SourceType | None = of
    while holder and (holder.tag in QUALIFIERS or holder.tag in ("pointer_type", "member")):
        holder = holder.base
    return holder if holder and holder.tag == "base_type" and 0 < of.bits < holder.bits else None


def _alignment(of: SourceType | None) -> int:
    if of is None or _bit_field_holder(of):
        return 0
    if of.tag in QUALIFIERS and not of.alignment:
        return _alignment(of.base)
    # DXC writes some members' alignment in bytes.
    return 32 if (of.tag, of.alignment, of.bits) == ("member", 4, 32) else of.alignment


def _is_resource(of: SourceType | None) -> bool:
    return of is not None and of.is_opaque and "<" in of.name and of.name.partition("<")[0] in _RESOURCES
