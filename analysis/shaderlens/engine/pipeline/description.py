"""What a pipeline says. Each part keeps its line, for messages."""

from collections.abc import Mapping
from typing import NamedTuple

from shaderlens.engine.resources.formats import Array, Format
from shaderlens.engine.resources.samplers import Sampler
from shaderlens.engine.resources.textures import Shape
from shaderlens.model.enums import ResourceClass, ResourceKind, Stage
from shaderlens.model.resources import Properties

_VIEWED = [kind for kind in ResourceKind if kind.is_typed or kind.is_raw_or_structured]
_VIEWS = [Properties(access, kind) for access in (ResourceClass.SRV, ResourceClass.UAV) for kind in _VIEWED]
KINDS = {view.hlsl_type: view for view in _VIEWS if not view.hlsl_type.startswith("RWTextureCube")} | {
    "ConstantBuffer": Properties(ResourceClass.CBuffer, ResourceKind.CBuffer),
    "Sampler": Properties(ResourceClass.Sampler, ResourceKind.Sampler),
}
"""By the word after `Kind`."""


def kind_word(properties: Properties) -> str:
    """What `Kind` must be for a shader's resource."""
    if properties.kind is ResourceKind.TBuffer:
        return "Buffer"
    words = {ResourceClass.CBuffer: "ConstantBuffer", ResourceClass.Sampler: "Sampler"}
    return words.get(properties.resource_class) or properties._replace(is_rov=False).hlsl_type


class ShaderEntry(NamedTuple):
    stage: Stage
    entry: str
    line: int


class BufferData(NamedTuple):
    name: str
    format: Format
    channels: int
    stride: int
    """0 where none is stated."""
    members: Array
    """Read-only bytes, with a row for each member of the array."""
    shape: Shape | None
    line: int

    @property
    def element_size(self) -> int:
        return self.stride or self.format.size * self.channels


class Descriptor(NamedTuple):
    name: str
    kind: str
    line: int
    space: int = 0
    register: int | None = None
    """None for a root parameter, whose register only the root signature knows."""
    has_counter: bool = False
    mapped_tiles: int | None = None

    @property
    def resource_class(self) -> ResourceClass:
        return KINDS[self.kind].resource_class


class Expectation(NamedTuple):
    """An entry of `Results`."""

    name: str
    rule: str
    actual: str
    expected: str
    tolerance: float
    """In ULPs, or the epsilon."""
    zero_tolerance: float
    may_flush: bool
    line: int


class Attribute(NamedTuple):
    name: str
    format: Format
    channels: int
    offset: int
    line: int


class Draw(NamedTuple):
    target: BufferData
    vertices: BufferData | None
    attributes: tuple[Attribute, ...]
    vertex_count: int
    corners: int
    """Of one primitive."""
    line: int


class Input(NamedTuple):
    """One input of a vertex or pixel shader that runs alone."""

    name: str
    values: tuple[float, ...]
    ddx: tuple[float, ...]
    ddy: tuple[float, ...]
    line: int


class Pipeline(NamedTuple):
    shaders: tuple[ShaderEntry, ...]
    buffers: Mapping[str, BufferData]
    samplers: Mapping[str, Sampler]
    tables: tuple[tuple[Descriptor, ...], ...]
    root_parameters: tuple[Descriptor | None, ...]
    """None stands for the next table."""
    expectations: tuple[Expectation, ...]
    groups: tuple[int, int, int]
    draw: Draw | None
    inputs: tuple[Input, ...]
    tables_line: int
