"""How many lanes are live after each instruction, and how many slots each pool needs."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pressure.bitsets import Bits, bits_of
from shaderlens.passes.pressure.liveness import Liveness, liveness
from shaderlens.passes.pressure.pools import Pool, Pools, nameless_pools, pool_of
from shaderlens.passes.pressure.segments import Segment
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Span, Statement

ENTRY = -1
"""The position before the first instruction, where only parameters are live."""


class Peak(NamedTuple):
    amount: int
    position: int
    """The first among the function's instructions after which that much is live, or `ENTRY`."""


@dataclass(frozen=True)
class Pressure:
    curve: list[int]
    """The 32-bit lanes live after each of `function.instructions`."""
    peak: Peak
    slots: dict[Pool, Peak]
    """The most values of each pool that are live at once; the fullest pool first."""
    pools: Pools
    """Of every value, by name."""

    def samples(self, most: int) -> list[Peak]:
        """The curve in at most that many points: the highest of each stretch, so that no peak is lost."""
        size = len(self.curve)
        count = min(size, most)
        stretches = (range(size * n // count, size * (n + 1) // count) for n in range(count))
        positions = (max(stretch, key=self.curve.__getitem__) for stretch in stretches)
        return [Peak(self.curve[position], position) for position in positions]


def statement_at(function: Function, position: int) -> Statement:
    return function.start if position == ENTRY else function.instructions[position]


def line_number(module: Module, function: Function, position: int) -> int:
    """Counts from 1."""
    return module.document.line_of(statement_at(function, position)) + 1


def span_at(function: Function, position: int) -> Span:
    """The name that is defined there."""
    return layout(statement_at(function, position)).name


class _Trace(NamedTuple):
    """A segment's pressure, relative to what is live at its end."""

    lanes: list[int]
    rises: dict[Pool, Peak]
    """For each pool that it defines a used value in; positions are offsets into the segment."""


@memoized
def _defined_pools(segment: Segment, types: TypeTable) -> Pools:
    checkpoint()
    by_form = {form: pool_of(form, types) for form in {i.form for i in segment.instructions}}
    pairs = zip(segment.results, segment.instructions, strict=True)
    pools: Pools = {}
    for name, instruction in pairs:
        if name in segment.fields:
            pools.update(nameless_pools(name, types.result(instruction.form), types))
        if name:
            pools[name] = by_form[instruction.form]
    return pools


@memoized
def _kept_trace(segment: Segment, context: tuple[frozenset[str], Pools, Pools]) -> _Trace:
    outliving, defined, borrowed = context
    return _trace(segment, outliving, defined | borrowed)


def _trace(segment: Segment, outliving: frozenset[str], pools: Pools) -> _Trace:
    checkpoint()
    lanes, level = [], 0
    counts: dict[Pool, int] = {}
    rises: dict[Pool, tuple[int, int]] = {}
    for offset, born, dying in segment.steps_backward(outliving):
        lanes.append(level)
        for pool in filter(None, map(pools.get, born)):
            live = counts.get(pool, 0)
            if pool.name and (pool not in rises or live >= rises[pool][0]):
                rises[pool] = (live, offset)
            counts[pool] = live - 1
            level -= pool.own_lanes
        for pool in filter(None, map(pools.get, dying)):
            counts[pool] = counts.get(pool, 0) + 1
            level += pool.own_lanes
    return _Trace(lanes[::-1], {pool: Peak(*rise) for pool, rise in rises.items()})


class _Census:
    """Counts a live set by pool without visiting its members."""

    def __init__(self, live: Liveness, pools: Pools) -> None:
        numbers: dict[Pool, list[int]] = {}
        for name, number in live.numbers.items():
            if pool := pools.get(name):
                numbers.setdefault(pool, []).append(number)
        self._masks: dict[int, list[tuple[Pool, int]]] = {}
        for pool, group in numbers.items():
            for word, mask in bits_of(group).items():
                self._masks.setdefault(word, []).append((pool, mask))

    def count(self, bits: Bits) -> dict[Pool, int]:
        counts: dict[Pool, int] = {}
        for word, live in bits.items():
            for pool, mask in self._masks.get(word, ()):
                if common := live & mask:
                    counts[pool] = counts.get(pool, 0) + common.bit_count()
        return counts


def _lanes(counts: dict[Pool, int]) -> int:
    return sum([pool.own_lanes * count for pool, count in counts.items()])


def _value_pools(function: Function, segments: list[Segment], types: TypeTable) -> Pools:
    parameters = function.header.parameters if function.header else ()
    pools: Pools = {}
    for name, parameter in zip(function.parameter_names, parameters, strict=True):
        pools.update(nameless_pools(name, parameter.type, types))
    for segment in segments:
        pools.update(_defined_pools(segment, types))
    return pools


@memoized
def pressure_of(function: Function, types: TypeTable) -> Pressure:
    live, redefines = liveness(function, types), function.has_redefinitions
    pools, traces = _value_pools(function, live.graph.segments, types), []
    for index, segment in enumerate(live.graph.segments):
        # A name that is defined twice must have one pool everywhere, or the counts would not add up.
        shared = chain(segment.exposed, segment.defined if redefines else ())
        borrowed = {name: pools.get(name) for name in shared}
        traces.append(_kept_trace(segment, (live.outliving(index), _defined_pools(segment, types), borrowed)))
    return _joined(live, pools, traces)


def pressure_among(function: Function, types: TypeTable, counts: Callable[[str], bool]) -> Pressure:
    """Of some of the values alone."""
    live = liveness(function, types)
    pools = {name: pool for name, pool in pressure_of(function, types).pools.items() if counts(name)}
    segments = enumerate(live.graph.segments)
    return _joined(live, pools, [_trace(segment, live.outliving(n), pools) for n, segment in segments])


def _joined(live: Liveness, pools: Pools, traces: list[_Trace]) -> Pressure:
    census = _Census(live, pools)
    curve: list[int] = []
    slots: dict[Pool, Peak] = {}
    for index, trace in enumerate(traces):
        counts = census.count(live.live_out[index])
        for pool, (rise, offset) in trace.rises.items():
            needed = counts.get(pool, 0) + rise
            if pool not in slots or needed > slots[pool].amount:
                slots[pool] = Peak(needed, len(curve) + offset)
        curve += map(_lanes(counts).__add__, trace.lanes)
    at_entry = _lanes(census.count(live.live_in[0])) if curve else 0
    highest = max(curve, default=0)
    peak = Peak(highest, curve.index(highest)) if highest and highest >= at_entry else Peak(at_entry, ENTRY)
    return Pressure(curve, peak, dict(sorted(slots.items(), key=lambda s: (-s[1].amount, s[0]))), pools)
