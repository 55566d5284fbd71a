"""Checks that ten times the input costs at most twelve times the time and memory, and that many
functions cost at most three times one long block.

usage: python -m benchmarks.scaling [LINES]     (default 10000; exits 1 if a shape misses)
"""

import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

from benchmarks.shapes import SHAPES, module_text
from shaderlens.base.settings import Settings
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hints import hints
from shaderlens.ide.hovers import hover
from shaderlens.ide.lenses import lenses
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.document import Position
from shaderlens_server.cli import tune_process

_MOST_GROWTH = 12
_MOST_BESIDE_ONE_BLOCK = 3
_OF_FUNCTIONS = ("many functions", "long call chain")
_REPEATS = 5
_SCREEN_LINES = 60


def _open(text: str) -> None:
    """What an editor asks for on opening a file, scrolled to `main`."""
    source, settings = Source.parse(text), Settings()
    diagnose(source, settings)
    top = text.count("\n", 0, text.index("define void @main"))
    for lens in lenses(source, settings):
        if callable(lens.title) and source.document.line_of(lens.statement) == top:
            lens.title()
    list(hints(source, top, top + _SCREEN_LINES, settings))
    for position in (Position(top, 14), Position(top + 2, 3)):
        hover(Cursor(source, position))


def _cost(shape: str, lines: int, of_memory: bool) -> float:
    """Seconds of CPU time, or the peak of allocated bytes; after a small warm-up, so imports do not count."""
    tune_process()
    _open(module_text(shape, 100))
    text = module_text(shape, lines)
    if of_memory:
        tracemalloc.start()
    start = time.process_time()
    _open(text)
    return tracemalloc.get_traced_memory()[1] if of_memory else time.process_time() - start


def main() -> bool:
    sizes = [int(sys.argv[1]) * factor if sys.argv[1:] else 10_000 * factor for factor in (1, 10)]
    print(f"| shape | {sizes[0]:,} lines | {sizes[1]:,} lines | time | memory | beside one block |")
    print("| --- " * 6 + "|")
    missed, one_block = False, list[float]()
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for shape in SHAPES:
            # A machine's speed drifts, so each large run is compared with the small one just before it.
            pairs = [[fresh.submit(_cost, shape, n, False).result() for n in sizes] for _ in range(_REPEATS)]
            times = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
            peaks = [fresh.submit(_cost, shape, n, True).result() for n in sizes]
            costs = (
                f"{seconds:.2f} s, {peak / 2**20:.0f} MB" for seconds, peak in zip(times, peaks, strict=True)
            )
            growths = times[1] / times[0], peaks[1] / peaks[0]
            one_block = one_block or [times[1], peaks[1]]
            beside = [times[1] / one_block[0], peaks[1] / one_block[1]] if shape in _OF_FUNCTIONS else []
            cells = [shape, *costs, *(f"{growth:.1f}×" for growth in growths)]
            print(f"| {' | '.join(cells)} | {', '.join(f'{ratio:.1f}×' for ratio in beside)} |", flush=True)
            missed |= max(beside, default=0) > _MOST_BESIDE_ONE_BLOCK
            missed |= max(growths) > _MOST_GROWTH
    return missed


if __name__ == "__main__":
    sys.exit(main())
