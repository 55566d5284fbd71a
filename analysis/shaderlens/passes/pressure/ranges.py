"""Where each value is live, as one stretch of the text from the first such place to the last."""

from collections.abc import Iterable
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pressure.bitsets import Bits, union, without
from shaderlens.passes.pressure.curve import ENTRY
from shaderlens.passes.pressure.liveness import Liveness, liveness


class LiveRange(NamedTuple):
    """Positions among the function's instructions. With branches, a value may be dead in between."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first


def _first_sightings(live: Liveness, sets: Iterable[tuple[int, Bits]]) -> dict[str, int]:
    seen: Bits = {}
    found: dict[str, int] = {}
    for position, bits in sets:
        if new := without(bits, seen):
            seen = union(seen, new)
            found.update(dict.fromkeys(live.named(new), position))
    return found


@memoized
def live_ranges(function: Function, types: TypeTable) -> dict[str, LiveRange]:
    """Of every value that is used."""
    live = liveness(function, types)
    starts, segments = live.graph.starts, live.graph.segments
    ends = [start + len(segment.instructions) - 1 for start, segment in zip(starts, segments, strict=True)]
    firsts = _first_sightings(live, zip([ENTRY, *starts[1:]], live.live_in, strict=False))
    lasts = _first_sightings(live, zip(reversed(ends), reversed(live.live_out), strict=True))
    for index, (start, segment) in enumerate(zip(starts, segments, strict=True)):
        checkpoint()
        for offset, born, dying in segment.steps_backward(live.outliving(index)):
            position = start + offset
            for name in born:
                if position < firsts.setdefault(name, position):
                    firsts[name] = position
            for name in dying:
                if position > lasts.setdefault(name, position):
                    lasts[name] = position
    return {name: LiveRange(first, lasts[name]) for name, first in firsts.items()}
