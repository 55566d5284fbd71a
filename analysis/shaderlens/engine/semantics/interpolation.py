"""What a vertex or pixel shader learns from its draw, besides plain inputs. A pixel has one sample."""

from collections.abc import Callable

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.graphics.pixels import PixelThreads
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Register
from shaderlens.engine.table import operation
from shaderlens.engine.values import Value


def _input(call: Call, read: Callable[[PixelThreads, Register], Array]) -> Array:
    result, rows = np.zeros(call.count, call.dtype), call.address("inputRowIndex")
    for row in np.unique(rows).tolist():
        key = call.constant("inputSigId"), row, call.constant("inputColIndex")
        if isinstance(call.stage, PixelThreads) and key in call.stage.inputs:
            result[rows == row] = read(call.stage, key)[call.indices[rows == row]]
    return result


@operation("EvalCentroid", "EvalSampleIndex")
def _at_centre(call: Call) -> Value:
    return _input(call, lambda pixels, key: pixels.evaluate(key))


@operation("EvalSnapped")
def _at_offset(call: Call) -> Value:
    def read(pixels: PixelThreads, key: Register) -> Array:
        offsets = np.zeros((2, len(pixels.is_covered)))
        # Each is four bits with a sign, in sixteenths of a pixel.
        offsets[:, call.indices] = [((call[name] + 8) % 16) / 16 - 0.5 for name in ("offsetX", "offsetY")]
        return pixels.evaluate(key, *offsets)

    return _input(call, read)


@operation("AttributeAtVertex")
def _at_corner(call: Call) -> Value:
    return _input(call, lambda pixels, key: pixels.at_corner(key, call.constant("VertexID")))


@operation("Coverage", "InnerCoverage")
def _coverage(call: Call) -> Value:
    covered = call.stage.is_covered[call.indices] if isinstance(call.stage, PixelThreads) else [0]
    return np.asarray(covered, np.uint32)


@operation("SampleIndex", "ViewID", "StartVertexLocation", "StartInstanceLocation")
def _first(call: Call) -> Value:
    return np.zeros(1, np.uint32)
