"""The threads of a draw's vertex shader, and what they hand to the pixel shader."""

import numpy as np

from shaderlens.base.wording import shortened
from shaderlens.engine.graphics.signatures import is_float, rows_of, semantic_key
from shaderlens.engine.pipeline.description import Attribute, Draw
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Invocations, Register
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import SemanticKind


def vertex_threads(entry: EntryPoint, draw: Draw) -> Invocations:
    numbers = np.arange(draw.vertex_count, dtype=np.uint32)
    attributes = {semantic_key(attribute.name): attribute for attribute in draw.attributes}
    inputs: dict[Register, Array] = {}
    for element, row, keys in rows_of(entry.inputs):
        if element.kind is not SemanticKind.Arbitrary:
            components = [numbers * (element.kind is SemanticKind.VertexID)] * 4
        elif attribute := attributes.get(semantic_key(element.semantic(row))):
            components = _fetched(attribute, draw, np.dtype(np.float32 if is_float(element) else np.uint32))
        else:
            name = shortened(element.semantic(row))
            raise PipelineError(f"'VertexAttributes' lacks the vertex shader's input {name}.", draw.line)
        inputs |= zip(keys, components, strict=False)
    return Invocations(len(numbers), inputs, np.outer(numbers, [1, 0, 0]), "vertex")


def _fetched(attribute: Attribute, draw: Draw, wanted: np.dtype[np.generic]) -> list[Array]:
    """Past the buffer's end, a vertex is zero."""
    stride = sum(each.format.size * each.channels for each in draw.attributes)
    size = attribute.format.size * attribute.channels
    data = draw.vertices.members[0] if draw.vertices else np.zeros(0, np.uint8)
    starts = np.arange(draw.vertex_count) * stride + attribute.offset
    inside = starts + size <= len(data)
    packed = data[starts[inside, None] + np.arange(size)].ravel()
    buffer = Buffer(attribute.name, packed, attribute.format, attribute.channels, size)
    return buffer.load(np.arange(len(starts)), inside, wanted)


class Primitives:
    """The vertex shader's outputs, each by primitive and corner."""

    def __init__(self, entry: EntryPoint, threads: Invocations, draw: Draw) -> None:
        self._entry, self._outputs, self._draw = entry, threads.outputs, draw
        self.count = draw.vertex_count // draw.corners

    def _values(self, key: Register) -> Array:
        values = self._outputs.get(key, np.zeros(self._draw.vertex_count, np.float32))
        return values[: self.count * self._draw.corners].reshape(self.count, self._draw.corners)

    def system_values(self, kind: SemanticKind) -> Array:
        """All of that kind, along a third axis."""
        elements = (element for element in self._entry.outputs if element.kind is kind)
        values = [self._values(key) for _, _, keys in rows_of(elements) for key in keys]
        return np.stack(values, axis=2) if values else np.zeros((self.count, self._draw.corners, 0))

    def varyings(self, links: dict[Register, Register]) -> dict[Register, Array]:
        return {key: self._values(output) for key, output in links.items()}


_GENERATED = (
    SemanticKind.Position, SemanticKind.PrimitiveID, SemanticKind.IsFrontFace, SemanticKind.SampleIndex,
    SemanticKind.Barycentrics, SemanticKind.RenderTargetArrayIndex, SemanticKind.ViewPortArrayIndex,
    SemanticKind.ShadingRate,
)  # fmt: skip


def link(vertex: EntryPoint, pixel: EntryPoint, draw: Draw) -> dict[Register, Register]:
    """For each input of the pixel shader, the output that feeds it."""
    outputs = {semantic_key(element.semantic(row)): keys for element, row, keys in rows_of(vertex.outputs)}
    if len(outputs.get("SV_POSITION0", ())) != 4:
        raise PipelineError("The vertex shader has no SV_Position to draw with.", draw.line)
    links: dict[Register, Register] = {}
    for element, row, keys in rows_of(pixel.inputs):
        name = element.semantic(row)
        if semantic_key(name) not in outputs and element.kind not in _GENERATED:
            raise PipelineError(
                f"The vertex shader lacks the pixel shader's input {shortened(name)}.", draw.line
            )
        links |= zip(keys, outputs.get(semantic_key(name), ()), strict=False)
    return links
