"""Signatures as DXC loads them: what a semantic means depends on the stage and the side."""

from enum import Enum, auto
from typing import NamedTuple

from shaderlens.model.entries import Element, EntryPoint
from shaderlens.model.enums import ComponentType, SemanticKind, Stage
from shaderlens.syntax.statements import Form


class Role(Enum):
    REFUSED = auto()
    UNPACKED = auto()
    """In the signature, but in no register."""
    USER = auto()
    SYSTEM = auto()
    GENERATED = auto()
    """A system value that the hardware makes up unless a stage writes it."""
    DISTANCE = auto()
    FACTOR = auto()
    TARGET = auto()


INPUTS, OUTPUTS, PATCH = range(3)
"""The sides of an entry point. The last holds a mesh shader's primitive outputs too."""
STREAMS = range(4)
UNSET, FLAT = 0, 1
INTERPOLATED = range(2, 8)
"""The interpolation modes."""
DEPTHS = (SemanticKind.Depth, SemanticKind.DepthLessEqual, SemanticKind.DepthGreaterEqual)
DISTANCES = (SemanticKind.ClipDistance, SemanticKind.CullDistance)
FACTORS = (SemanticKind.TessFactor, SemanticKind.InsideTessFactor)

_POINTS: dict[Stage | None, str] = {
    Stage.VERTEX: "vs.in vs.out -",
    Stage.HULL: "hs.in hs.out hs.patch",
    Stage.DOMAIN: "ds.in ds.out ds.patch",
    Stage.GEOMETRY: "gs.in gs.out -",
    Stage.PIXEL: "ps.in ps.out -",
    Stage.COMPUTE: "cs.in - -",
    Stage.MESH: "ms.in ms.out ms.primitive",
    Stage.AMPLIFICATION: "as.in - -",
}
_BETWEEN = "vs.out hs.in hs.out ds.in ds.out gs.in gs.out ps.in"
_UNRASTERISED = "vs.in hs.patch ds.patch"
_MEANINGS = (
    ("Arbitrary", Role.USER, f"{_BETWEEN} {_UNRASTERISED} ms.out ms.primitive"),
    ("VertexID InstanceID", Role.SYSTEM, "vs.in"),
    ("InstanceID", Role.USER, _BETWEEN),
    (
        "Position RenderTargetArrayIndex ViewPortArrayIndex ClipDistance CullDistance",
        Role.USER,
        _UNRASTERISED,
    ),
    ("Position", Role.SYSTEM, f"{_BETWEEN} ms.out"),
    ("RenderTargetArrayIndex ViewPortArrayIndex ShadingRate", Role.SYSTEM, f"{_BETWEEN} ms.primitive"),
    ("ClipDistance CullDistance", Role.DISTANCE, f"{_BETWEEN} ms.out"),
    ("TessFactor InsideTessFactor", Role.FACTOR, "hs.patch ds.patch"),
    ("PrimitiveID IsFrontFace", Role.GENERATED, "gs.out ps.in"),
    ("PrimitiveID", Role.SYSTEM, "ms.primitive"),
    ("PrimitiveID", Role.UNPACKED, "gs.in"),
    ("SampleIndex Barycentrics", Role.UNPACKED, "ps.in"),
    ("Coverage Depth DepthLessEqual DepthGreaterEqual StencilRef", Role.UNPACKED, "ps.out"),
    ("CullPrimitive", Role.UNPACKED, "ms.primitive"),
    ("Target", Role.TARGET, "ps.out"),
    # The stage has these, but reads them with an operation.
    ("DomainLocation PrimitiveID ViewID", Role.REFUSED, "ds.patch"),
    ("Coverage InnerCoverage CullPrimitive ViewID", Role.REFUSED, "ps.in"),
    ("DispatchThreadID GroupID GroupIndex GroupThreadID", Role.REFUSED, "cs.in ms.in as.in"),
    ("ViewID StartVertexLocation StartInstanceLocation", Role.REFUSED, "vs.in"),
    ("ViewID", Role.REFUSED, "ms.in"),
)
_ROLES = {
    (SemanticKind[kind], point): role
    for kinds, role, points in _MEANINGS
    for kind in kinds.split()
    for point in points.split()
}
_WORD = 0xFFFFFFFF
_PACKED_TYPES = (ComponentType.PackedS8x32, ComponentType.PackedU8x32)


class Signature(NamedTuple):
    side: int
    point: str
    """Such as `ps.in`, or `-` where the stage has no such signature."""
    elements: tuple[Element, ...]
    """A kind that means nothing here is `Invalid`, and one that is only passed on is `Arbitrary`."""

    @property
    def exists(self) -> bool:
        return self.point != "-"

    @property
    def noun(self) -> str:
        return (
            "primitive output"
            if self.point == "ms.primitive"
            else ("input", "output", "patch constant")[self.side]
        )

    @property
    def scalars(self) -> int:
        return sum(element.rows * element.columns for element in self.elements)

    def role(self, element: Element) -> Role:
        return _ROLES.get((element.kind, self.point), Role.REFUSED)

    def accessed_by(self, call: Form) -> Element | None:
        position = call.operands[1].unsigned
        return self.elements[position] if position is not None and position < len(self.elements) else None

    def by_stream(self, module_stage: Stage | None) -> list[list[Element]]:
        """The groups of elements that share names and registers."""
        has_streams = module_stage is Stage.GEOMETRY and self.exists and self.side == OUTPUTS
        groups: dict[int, list[Element]] = {}
        for element in self.elements:
            groups.setdefault(element.stream if has_streams and element.stream in STREAMS else 0, []).append(
                element
            )
        return list(groups.values())

    def of_kind(self, *kinds: SemanticKind) -> list[Element]:
        return [element for element in self.elements if element.kind in kinds]


def is_placed(element: Element) -> bool:
    return -1 not in (element.start_row, element.start_column)


def load_signatures(point: EntryPoint, stage: Stage | None) -> tuple[Signature, ...]:
    sides = zip(
        _POINTS.get(stage, "- - -").split(), (point.inputs, point.outputs, point.patch_constants), strict=True
    )
    return tuple(
        Signature(side, name, tuple(_loaded(element, name) for element in elements))
        for side, (name, elements) in enumerate(sides)
    )


def _signed(number: int, bits: int) -> int:
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half


def _loaded(element: Element, point: str) -> Element:
    role = _ROLES.get((element.kind, point))
    kind = (
        SemanticKind.Invalid
        if role is None
        else SemanticKind.Arbitrary
        if role is Role.USER
        else element.kind
    )
    is_named = kind in (SemanticKind.Invalid, SemanticKind.Arbitrary)
    return element._replace(
        kind=kind,
        name=element.name if is_named else "SV_" + kind.name.replace("ViewPort", "Viewport"),
        component_type=ComponentType.U32
        if element.component_type in _PACKED_TYPES
        else element.component_type,
        semantic_indices=tuple(index & _WORD for index in element.semantic_indices)
        or (0,) * (kind is not SemanticKind.Arbitrary),
        interpolation=element.interpolation & 0xFF,
        rows=element.rows & _WORD,
        columns=element.columns & 0xFF,
        start_row=_signed(element.start_row, 32),
        start_column=_signed(element.start_column, 8),
        stream=element.stream & _WORD,
    )
