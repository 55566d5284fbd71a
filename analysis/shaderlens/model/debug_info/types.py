"""Source types, and the members, elements and lanes that they consist of. All sizes are in bits."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from shaderlens.base.limits import MAX_NESTING
from shaderlens.base.wording import lane_name
from shaderlens.model.debug_info.nodes import kept, kind_of, word
from shaderlens.model.symbols import Node, Symbols

QUALIFIERS = frozenset(("typedef", "const_type", "restrict_type", "reference_type", "volatile_type"))
RECORDS = frozenset(("structure_type", "class_type"))
_TRANSPARENT = QUALIFIERS | {"pointer_type", "member", "inheritance", "enumeration_type"}
_KINDS = ("DIBasicType", "DIDerivedType", "DICompositeType")


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class SourceType:
    """A type node as it is written. A member is one too, with its own type as `base`."""

    tag: str
    """DWARF's, without `DW_TAG_`: `base_type`, `typedef`, `member`, `array_type`, `class_type`."""
    name: str = ""
    bits: int = 0
    alignment: int = 0
    offset: int = 0
    encoding: str = ""
    """Of a base type, without `DW_ATE_`: `float`, `signed`, `unsigned`, `boolean`."""
    base: "SourceType | None" = None
    members: tuple["SourceType", ...] = ()
    """Data members and base classes."""
    is_opaque: bool = False
    """Whether it lists nothing at all, not even a method, as DXC's resources do."""
    lengths: tuple[int, ...] = ()
    """An array's dimensions."""
    is_vector: bool = False
    """DXC describes a vector as a class, and Clang as an array."""
    depth: int = 0

    @property
    def underlying(self) -> "SourceType":
        """The base type, array or record behind typedefs, qualifiers, references, members and enums."""
        of = self
        while of.base and of.tag in _TRANSPARENT:
            of = of.base
        return of

    @property
    def title(self) -> str:
        """As the source spells it: `float4`, `Light[2]`."""
        if self.base is None or (self.name and self.tag != "member"):
            return self.name
        if self.is_vector:
            return f"{self.base.title}{prod(self.lengths)}"
        return self.base.title + "".join(f"[{length}]" for length in self.lengths)


class Part(NamedTuple):
    """A variable, or a member, element or lane at any depth in one."""

    path: str
    """From the variable: `.lights[1].color.y`."""
    type: SourceType
    offset: int
    """From the variable's start."""
    bits: int
    """Fewer than its type's for a bit field."""

    @property
    def is_scalar(self) -> bool:
        return self.type.underlying.tag == "base_type"

    def parts(self) -> Iterator["Part"]:
        """One level down; lazy, since an array can be very long. A base class gives its members."""
        of = self.type.underlying
        if of.lengths:
            yield from filter(None, map(self.element, range(of.lengths[0])))
        for member in of.members:
            part = Part(self.path, member, self.offset + member.offset, member.bits or member.underlying.bits)
            if member.tag == "inheritance":
                yield from part.parts()
            else:
                yield part._replace(path=f"{self.path}.{member.name}")

    def element(self, index: int) -> "Part | None":
        of = self.type.underlying
        if of.base is None or not 0 <= index < of.lengths[0]:
            return None
        stride, inner = _stride(of), of.lengths[1:]
        element = SourceType(of.tag, bits=stride, base=of.base, lengths=inner) if inner else of.base
        label = lane_name(index, of.lengths[0]) if of.is_vector else f"[{index}]"
        return Part(self.path + label, element, self.offset + index * stride, element.underlying.bits)

    def holding(self, offset: int) -> "Part | None":
        """The part one level down that has that bit of the variable."""
        of = self.type.underlying
        if of.lengths:
            return self.element((offset - self.offset) // (_stride(of) or 1))
        return next((part for part in self.parts() if 0 <= offset - part.offset < part.bits), None)

    def descent(self, offset: int) -> Iterator["Part"]:
        """Itself, then each smaller part that has that bit, down to a scalar."""
        part: Part | None = self
        while part:
            yield part
            part = part.holding(offset)


def whole(of: SourceType, name: str = "") -> Part:
    return Part(name, of, 0, of.underlying.bits)


def _stride(array: SourceType) -> int:
    """Of the first dimension. An element's own size leaves out the padding of a `min16float`."""
    if array.is_vector and array.base:  # Clang rounds a vector's size up to a power of two.
        return array.base.underlying.bits
    return array.bits // array.lengths[0] if array.lengths[0] > 0 else 0


def read_type(node: Node | None, symbols: Symbols, depth: int = 0) -> SourceType | None:
    """What lies more than `MAX_NESTING` deep is left out, so callers may recurse."""
    if node is None or kind_of(node) not in _KINDS or depth > MAX_NESTING:
        return None
    of = kept(node, symbols, lambda: _type(node, symbols, depth + 1))
    return of if of.depth <= MAX_NESTING else None


def _type(node: Node, symbols: Symbols, depth: int) -> SourceType:
    listed = node.child("elements")
    elements = list(listed.children()) if listed else []
    base = read_type(node.child("baseType"), symbols, depth)
    data = (each for each in elements if "DIFlagStaticMember" not in word(each, "flags"))
    members = tuple(filter(None, [read_type(each, symbols, depth) for each in data]))
    name = node.string("name") or ""
    return SourceType(
        tag=word(node, "tag").removeprefix("DW_TAG_") or "base_type",
        name=name,
        bits=node.unsigned("size") or 0,
        alignment=node.unsigned("align") or 0,
        offset=node.unsigned("offset") or 0,
        encoding=word(node, "encoding").removeprefix("DW_ATE_"),
        base=base,
        members=members,
        is_opaque=not elements,
        lengths=tuple(each.integer("count") or 0 for each in elements if kind_of(each) == "DISubrange"),
        is_vector="DIFlagVector" in word(node, "flags") or (name.startswith("vector<") and base is None),
        depth=1 + max((each.depth for each in (base, *members) if each), default=0),
    )
