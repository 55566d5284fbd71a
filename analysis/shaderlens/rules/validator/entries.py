"""Entry points as the validator loads them."""

from enum import IntEnum
from typing import NamedTuple

from shaderlens.model.entries import EntryPoint
from shaderlens.model.entry_properties import properties_node
from shaderlens.model.enums import RAY_STAGES, STAGE_BY_KIND, EntryTag, Stage, member_or
from shaderlens.model.semantics import STREAMS, Signature, load_signatures
from shaderlens.model.symbols import Node, Symbols
from shaderlens.passes.flags.catalog import Bit
from shaderlens.rules.validator.fields import WORD, Field, field_of, whole

GROUP_STAGES = (Stage.COMPUTE, Stage.MESH, Stage.AMPLIFICATION, Stage.NODE)
PRIMITIVE_VERTICES = {1: 1, 2: 2, 3: 3, 6: 4, 7: 6} | {7 + points: points for points in range(1, 33)}

RAY_PARAMETERS: dict[Stage | None, tuple[str, ...]] = {
    Stage.ANY_HIT: ("payload", "attributes"),
    Stage.CLOSEST_HIT: ("payload", "attributes"),
    Stage.MISS: ("payload",),
    Stage.CALLABLE: ("parameter",),
}

_KIND_BY_STAGE = {stage: kind for kind, stage in STAGE_BY_KIND.items()}
# DXC keeps the state of every stage in the same few words, so what one stage's tag writes is what another
# stage reads. These are the words of each stage, and then the words that each tag's fields go to.
_WORDS: dict[Stage | None, str] = {
    Stage.GEOMETRY: "primitive vertices instances topology0 topology1 topology2 topology3",
    Stage.HULL: "function upper_half domain partitioning output input_points output_points max_factor",
    Stage.DOMAIN: "domain input_points",
    Stage.MESH: "vertices primitives topology payload",
    Stage.AMPLIFICATION: "payload",
    **dict.fromkeys(RAY_STAGES, "payload attributes"),
}
_DESTINATIONS: dict[int, dict[int, int]] = {
    EntryTag.GSState: {0: 0, 1: 1, 4: 2},
    EntryTag.HSState: {0: 0, 1: 5, 2: 6, 3: 2, 4: 3, 5: 4, 6: 7},
    EntryTag.DSState: {0: 0, 1: 1},
    EntryTag.MSState: {1: 0, 2: 1, 3: 2, 4: 3},
    EntryTag.ASState: {1: 0},
}
_SCALAR_DESTINATIONS: dict[int, int] = {EntryTag.RayPayloadSize: 0, EntryTag.RayAttribSize: 1}
_STREAM_MASK, _FIRST_TOPOLOGY_WORD, _MAX_FACTOR = 2, 3, 6


class Launch(IntEnum):
    Invalid = 0
    Broadcasting = 1
    Coalescing = 2
    Thread = 3
    Unknown = 4


class Entry(NamedTuple):
    """Compares by value and holds no statement. A number that the metadata leaves out is 0."""

    point: EntryPoint
    kind: int
    """The stage's number, which need not be valid."""
    properties: str
    """The node that lists them; failing that, the entry point's own."""
    signatures: tuple[Signature, ...]
    scalars: dict[int, Field]
    """By tag."""
    state: dict[str, Field]
    """By the names in `_WORDS`."""
    threads: tuple[Field, ...]
    """X, Y and Z, or nothing."""
    wave_sizes: tuple[Field, ...]
    """The least, the greatest and the preferred."""
    max_factor: float

    @property
    def stage(self) -> Stage | None:
        return STAGE_BY_KIND.get(self.kind)

    @property
    def launch(self) -> Launch:
        found = self.scalars.get(EntryTag.NodeLaunchType)
        return member_or(found.value, Launch.Unknown) if found else Launch.Invalid

    @property
    def is_node(self) -> bool:
        return self.stage is Stage.NODE or self.launch is not Launch.Invalid

    @property
    def input_vertices(self) -> int:
        if self.stage is Stage.GEOMETRY:
            return PRIMITIVE_VERTICES.get(self.number("primitive"), 0)
        return self.number("input_points")

    @property
    def streams(self) -> list[int]:
        """Those that a geometry shader may emit to."""
        return [stream for stream in STREAMS if self.number(f"topology{stream}")]

    @property
    def topology(self) -> int:
        return next((self.number(f"topology{stream}") for stream in self.streams), 0)

    def number(self, name: str) -> int:
        return self.state[name].value if name in self.state else 0


def listed_properties(symbols: Symbols) -> list[Node]:
    """Of all that `!dx.entryPoints` lists, with a library's first entry, which is no entry point."""
    return [properties for node in symbols.listed("!dx.entryPoints") if (properties := node.child(4))]


def tag_places(properties: Node, *tags: EntryTag) -> list[int]:
    """A tag may be repeated."""
    return [place for place in range(0, len(properties), 2) if properties.integer(place) in tags]


def load_entry(point: EntryPoint, symbols: Symbols, module_stage: Stage) -> Entry:
    properties = properties_node(symbols, point)
    holder = properties.name if properties else point.node
    absent, max_factor = whole(holder), 0.0
    scalars, words, threads, waves = dict[int, Field](), dict[int, Field](), list[Field](), [absent] * 3

    def fields(node: Node, count: int) -> list[Field]:
        return [field_of(symbols, node, index) for index in range(count)]

    for index in range(1, len(properties), 2) if properties else ():
        assert properties
        tag, node = properties.unsigned(index - 1) or 0, properties.child(index)
        if node is None:
            scalars[tag] = field_of(symbols, properties, index)
            words |= {_SCALAR_DESTINATIONS[tag]: scalars[tag]} if tag in _SCALAR_DESTINATIONS else {}
            continue
        words |= {word: field_of(symbols, node, at) for at, word in _DESTINATIONS.get(tag, {}).items()}
        match tag:
            case EntryTag.NumThreads:
                threads = fields(node, 3)
            case EntryTag.MSState | EntryTag.ASState:
                threads = fields(node.child(0) or node, 3)
            case EntryTag.WaveSize:
                waves[:1] = fields(node, 1)
            case EntryTag.RangedWaveSize:
                waves = fields(node, 3)
            case EntryTag.GSState:
                words |= _topologies(*fields(node, 4)[_STREAM_MASK:])
            case EntryTag.HSState:
                words[1] = words[0]._replace(value=WORD)  # The function's address takes two words.
                max_factor = node.value.elements[_MAX_FACTOR].real or 0.0
    flags = scalars.get(EntryTag.ShaderFlags, absent)
    if flags.value & Bit.ForceEarlyDepthStencil:
        # A pixel shader keeps this option in the first byte of the state, and DXC writes it for any stage.
        words[0] = flags._replace(value=words.get(0, absent).value & ~0xFF | 1)
    kind = _KIND_BY_STAGE[module_stage] if properties or module_stage is not Stage.LIBRARY else len(Stage)
    kind = scalars[EntryTag.ShaderKind].value if EntryTag.ShaderKind in scalars else kind
    stage = STAGE_BY_KIND.get(kind)
    state = {name: words.get(word, absent) for word, name in enumerate(_WORDS.get(stage, "").split())}
    signatures = load_signatures(point, stage)
    return Entry(point, kind, holder, signatures, scalars, state, tuple(threads), tuple(waves), max_factor)


def _topologies(mask: Field, topology: Field) -> dict[int, Field]:
    """One word for each stream. That of an inactive stream is 0, and stands at the mask."""
    return {
        _FIRST_TOPOLOGY_WORD + stream: topology if mask.value >> stream & 1 else mask._replace(value=0)
        for stream in STREAMS
    }
