"""Finds the pools that spill. A cheap ceiling on live values spares most functions their liveness."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, filterfalse, pairwise
from operator import attrgetter

from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.needs import needs_of
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, Phi, Terminator
from shaderlens.passes.pressure.curve import Peak, pressure_of
from shaderlens.passes.pressure.pools import POOL_SLOTS, Pool

_NAME, _NAMES = attrgetter("name"), attrgetter("names")
_LONGEST_PIECE = 128
"""Blocks are cut into pieces, and all of a piece's values count as live within it."""


def spilling_pools(function: Function, types: TypeTable) -> dict[Pool, Peak]:
    if most_live_values(function, POOL_SLOTS) <= POOL_SLOTS:
        return {}
    return {
        pool: peak for pool, peak in pressure_of(function, types).slots.items() if peak.amount > POOL_SLOTS
    }


@memoized
def _variables(run: Run) -> tuple[str, ...]:
    """Its `alloca`s, which live long and fill no register."""
    groups = (group for form, group in run.by_form.items() if form.opcode in Alloca.opcodes)
    return tuple(map(_NAME, chain.from_iterable(groups)))


@memoized
def _crossing_count(run: Run) -> int:
    """How many of its own values it reads in another piece."""
    instructions, read = run.instructions, set[str]()
    ends = [n for n, each in enumerate(instructions, 1) if each.form.opcode in Terminator.opcodes]
    for start, end in pairwise(
        sorted([*range(0, len(instructions), _LONGEST_PIECE), *ends, len(instructions)])
    ):
        piece = instructions[start:end]
        read |= set(chain.from_iterable(map(_NAMES, piece))).difference(map(_NAME, piece))
    phis = (phi for form, group in run.by_form.items() if form.opcode in Phi.opcodes for phi in group)
    read.update(*map(_NAMES, phis))
    return len(read.intersection(run.definitions).difference(needs_of(run).labels, _variables(run)))


def _own_live_values(stretch: list[Run], room: int) -> int:
    """Of those that only their own run reads. Counting them is dear, so it waits until they may not fit."""
    sizes = [len(run.instructions) for run in stretch]
    if sum(sizes) <= room:
        return sum(sizes)
    return sum(map(_crossing_count, stretch)) + min(max(sizes), _LONGEST_PIECE)


def _stretches(function: Function) -> Iterator[list[Run]]:
    """From the last to the first, cut only where no value from below can be live above.

    In valid SSA, that takes a backward edge across the cut, or an unreachable block above it.
    """
    offsets, earliest = function.numbering.block_offsets, function.flow.earliest_targets
    position, stretch = sum(len(run.instructions) for run in function.runs), list[Run]()
    for run in (run for run in reversed(function.runs) if run.instructions):
        stretch.append(run)
        position -= len(run.instructions)
        block = min(earliest[bisect_right(offsets, position) - 1], function.flow.first_unreachable)
        if block == len(offsets) or offsets[block] >= position:
            yield stretch
            stretch = []


@memoized
def most_live_values(function: Function, enough: int) -> int:
    """A ceiling, which is made no tighter than `enough`.

    It sweeps up the text with the values that are read below and not yet defined. The number varies with how
    the text is cut into runs, so it must never be shown.
    """
    variables = set(chain.from_iterable(map(_variables, function.runs)))
    awaited, most = set[str](), 0
    for stretch in _stretches(function):
        for run in stretch:
            awaited.update(filterfalse(variables.__contains__, needs_of(run).values))
        most = max(most, len(awaited) + _own_live_values(stretch, enough - len(awaited)))
        for run in stretch:
            awaited -= run.definitions.keys() & awaited
    return most
