"""One invocation of a vertex or pixel shader, on the pipeline's `Inputs`."""

from collections.abc import Sequence

import numpy as np

from shaderlens.base.wording import plural, shortened, suggestion
from shaderlens.engine.execution import Execution
from shaderlens.engine.graphics.pixels import PixelThreads
from shaderlens.engine.graphics.rasteriser import QUAD_X, QUAD_Y
from shaderlens.engine.graphics.signatures import is_float, rows_of, semantic_key
from shaderlens.engine.pipeline.description import Input
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Invocations, Register
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import SemanticKind, Stage

Plane = tuple[float, float, float]
"""A value, and how it grows with each pixel to the right and down."""


@np.errstate(all="ignore")
def run_alone(execution: Execution, inputs: Sequence[Input], line: int) -> dict[str, Array] | None:
    """The outputs by semantic; None where the pixel is discarded."""
    entry = execution.program.entry
    planes = _planes(entry, inputs, line)
    if entry.stage is Stage.PIXEL:
        threads: Invocations = _OnePixel(entry, planes)
    else:
        values = {key: _typed(entry, key, np.array(plane[:1])) for key, plane in planes.items()}
        threads = Invocations(1, values, np.zeros((1, 3), int), "vertex")
    execution.run(threads)
    if threads.discarded[0]:
        return None
    outputs = {}
    for element, row, keys in rows_of(entry.outputs):
        if written := [threads.outputs[key] for key in keys if key in threads.outputs]:
            found = np.array([threads.outputs.get(key, np.zeros_like(written[0]))[0] for key in keys])
            is_signed = element.component_type.name.startswith("I")
            outputs[element.semantic(row)] = found.view(f"i{found.itemsize}") if is_signed else found
    return outputs


class _OnePixel(PixelThreads):
    """The first of a quad. Three helpers give it derivatives."""

    def __init__(self, entry: EntryPoint, planes: dict[Register, Plane]) -> None:
        self._entry, self._planes = entry, planes
        super().__init__(entry, QUAD_X, QUAD_Y, QUAD_X + QUAD_Y == 0)

    def evaluate(self, key: Register, right: Array | float = 0, down: Array | float = 0) -> Array:
        value, ddx, ddy = self._planes[key]
        return _typed(self._entry, key, value + ddx * (QUAD_X + right) + ddy * (QUAD_Y + down))


def _typed(entry: EntryPoint, key: Register, values: Array) -> Array:
    holds_floats = any(is_float(element) for element in entry.inputs if element.id == key[0])
    return values.astype(np.float32 if holds_floats else np.int64)


def _planes(entry: EntryPoint, inputs: Sequence[Input], line: int) -> dict[Register, Plane]:
    given = {semantic_key(each.name): each for each in inputs}
    rows = {element.semantic(row): (element, keys) for element, row, keys in rows_of(entry.inputs)}
    for each in inputs:
        if semantic_key(each.name) not in map(semantic_key, rows):
            message = f"The shader has no input '{shortened(each.name)}'.{suggestion(each.name, rows)}"
            raise PipelineError(message, each.line)
    planes: dict[Register, Plane] = {}
    for name, (element, keys) in rows.items():
        found = given.get(semantic_key(name))
        if found is None and element.kind is SemanticKind.Arbitrary:
            raise PipelineError(f"'Inputs' lacks the shader's input {shortened(name)}.", line)
        found = found or Input(name, system_default(element.kind)[: len(keys)], (), (), line)
        if len(found.values) != len(keys):
            raise PipelineError(
                f"'Data' of {shortened(name)} needs {plural(len(keys), 'value')}.", found.line
            )
        is_position = element.kind is SemanticKind.Position
        ddx, ddy = found.ddx or (is_position,), found.ddy or (0, is_position)
        planes |= zip(keys, zip(found.values, (*ddx, 0, 0, 0), (*ddy, 0, 0, 0), strict=False), strict=False)
    return planes


def system_default(kind: SemanticKind) -> tuple[float, ...]:
    defaults = {SemanticKind.Position: (0.5, 0.5, 0.5, 1.0), SemanticKind.IsFrontFace: (1,)}
    return defaults.get(kind, (0, 0, 0, 0))
