"""One draw, in the state that the offload suite sets: no culling or blending, and the nearer pixel wins."""

from collections.abc import Callable, Iterator

import numpy as np

from shaderlens.base.cancel import checkpoint
from shaderlens.engine.execution import Execution
from shaderlens.engine.graphics.pixels import RasterisedPixels
from shaderlens.engine.graphics.rasteriser import Pixels, Rasteriser
from shaderlens.engine.graphics.vertices import Primitives, link, vertex_threads
from shaderlens.engine.pipeline.description import Draw
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.textures import Texture
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import SemanticKind

_THREADS_AT_ONCE = 1 << 16
_EARLY_DEPTH = 1 << 3
_DEPTHS = (SemanticKind.Depth, SemanticKind.DepthLessEqual, SemanticKind.DepthGreaterEqual)


@np.errstate(all="ignore")
def run_draw(
    draw: Draw,
    vertex: Execution,
    pixel: Execution,
    target: Texture,
    progress: Callable[[int, int], None] | None,
) -> None:
    entry, module = pixel.program.entry, pixel.program.module
    links = link(vertex.program.entry, entry, draw)
    vertices = vertex_threads(vertex.program.entry, draw)
    vertex.run(vertices)
    primitives = Primitives(vertex.program.entry, vertices, draw)
    positions, distances = map(primitives.system_values, (SemanticKind.Position, SemanticKind.ClipDistance))
    rasteriser = Rasteriser(positions[..., :4], distances, target.shape.width, target.shape.height)
    is_culled = (primitives.system_values(SemanticKind.CullDistance).max(axis=1) < 0).any(axis=1)
    varyings, merger = primitives.varyings(links), _Merger(rasteriser, target)
    tests_early = bool(module.declared_flags and module.declared_flags.mask & _EARLY_DEPTH)

    def covered() -> Iterator[Pixels]:
        for primitive in np.flatnonzero(rasteriser.is_visible & ~is_culled).tolist():
            checkpoint()
            for pixels in rasteriser.pixels(primitive):
                yield merger.nearest(pixels, merger.depth(pixels)) if tests_early else pixels

    is_ordered = any(resource.properties.is_rov for resource in module.shader.resources)
    for pixels in covered() if is_ordered else _batches(covered()):
        threads = RasterisedPixels(entry, pixels, rasteriser, varyings)
        pixel.run(threads)
        merger.merge(entry, pixels, threads, tests_early)
        if progress:
            progress(int(pixels.primitive[-1]) + 1, primitives.count)


def _batches(parts: Iterator[Pixels]) -> Iterator[Pixels]:
    waiting: list[Pixels] = []
    count = 0
    for part in parts:
        waiting.append(part)
        count += len(part.x)
        if count >= _THREADS_AT_ONCE:
            yield Pixels(*map(np.concatenate, zip(*waiting, strict=True)))
            waiting, count = [], 0
    if waiting:
        yield Pixels(*map(np.concatenate, zip(*waiting, strict=True)))


class _Merger:
    def __init__(self, rasteriser: Rasteriser, target: Texture) -> None:
        self._rasteriser, self._target = rasteriser, target
        self._depths = np.ones(rasteriser.width * rasteriser.height, np.float32)

    def depth(self, pixels: Pixels) -> Array:
        return self._rasteriser.depth_and_w(pixels.primitive, pixels.x + 0.5, pixels.y + 0.5)[0]

    def nearest(self, pixels: Pixels, depth: Array) -> Pixels:
        """Leaves covered the first of the nearest at each place, if it is nearer than all before."""
        threads = np.flatnonzero(pixels.is_covered)
        threads = threads[np.argsort(depth[threads], kind="stable")]
        places, first = np.unique(self._places(pixels, threads), return_index=True)
        threads = threads[first][depth[threads[first]] < self._depths[places]]
        self._depths[self._places(pixels, threads)] = depth[threads]
        return pixels._replace(is_covered=np.bincount(threads, minlength=len(depth)) > 0)

    def merge(self, entry: EntryPoint, pixels: Pixels, threads: RasterisedPixels, is_tested: bool) -> None:
        written = {
            (element.kind, column): values
            for element in entry.outputs
            for column in range(element.columns)
            if element.semantic_indices[:1] == (0,)
            and (values := threads.outputs.get((element.id, 0, column))) is not None
        }
        has_samples = written.get((SemanticKind.Coverage, 0), np.uint32(1)) & 1 == 1
        pixels = pixels._replace(is_covered=pixels.is_covered & ~threads.discarded & has_samples)
        if not is_tested:
            own = next((written[kind, 0] for kind in _DEPTHS if (kind, 0) in written), None)
            pixels = self.nearest(pixels, self.depth(pixels) if own is None else np.clip(own, 0, 1))
        kept = np.flatnonzero(pixels.is_covered)
        for channel in range(self._target.channels):
            if (values := written.get((SemanticKind.Target, channel))) is not None:
                self._target.elements[self._places(pixels, kept), channel] = self._target.format.encode(
                    values[kept]
                )

    def _places(self, pixels: Pixels, threads: Array) -> Array:
        return np.asarray(pixels.y[threads] * self._rasteriser.width + pixels.x[threads])
