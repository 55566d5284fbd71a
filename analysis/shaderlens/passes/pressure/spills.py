"""Finds the pools that spill. A cheap ceiling on live values spares most functions their liveness."""

from itertools import chain, filterfalse, pairwise
from operator import attrgetter
from typing import NamedTuple

from shaderlens.model.flow.blocks import label_slots
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.needs import needs_of
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, Phi, Terminator
from shaderlens.passes.pressure.curve import Peak, pressure_of
from shaderlens.passes.pressure.pools import POOL_SLOTS, Pool
from shaderlens.syntax.statements import Label, LabelComment

_NAME, _NAMES = attrgetter("name"), attrgetter("names")
_LONGEST_PIECE = 128
"""Blocks are cut into pieces, and all of a piece's values count as live within it."""


def spilling_pools(function: Function, types: TypeTable) -> dict[Pool, Peak]:
    if most_live_values(function, POOL_SLOTS) <= POOL_SLOTS:
        return {}
    return {
        pool: peak for pool, peak in pressure_of(function, types).slots.items() if peak.amount > POOL_SLOTS
    }


class _Edges(NamedTuple):
    targets: tuple[str, ...]
    labels: tuple[str, ...]
    variables: tuple[str, ...]
    """Its `alloca`s, which live long and fill no register."""


@memoized
def _edges(run: Run) -> _Edges:
    targets, variables = set[str](), list[str]()
    for form, group in run.by_form.items():
        if form.opcode in Terminator.opcodes:
            targets.update([end.names[slot] for slot in label_slots(form) for end in group])
        elif form.opcode in Alloca.opcodes:
            variables += map(_NAME, group)
    others = run.statements if len(run.instructions) < len(run.statements) else ()
    labels = [
        f"%{each.number}" if type(each) is LabelComment else each.name or ""
        for each in others
        if type(each) is LabelComment or type(each) is Label
    ]
    return _Edges(tuple(targets.difference(labels)), tuple(labels), tuple(variables))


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
    return len(read.intersection(run.definitions).difference(_edges(run).labels, _edges(run).variables))


def _own_live_values(stretch: list[Run], room: int) -> int:
    """Of those that only their own run reads. Counting them is dear, so it waits until they may not fit."""
    sizes = [len(run.instructions) for run in stretch]
    if sum(sizes) <= room:
        return sum(sizes)
    return sum(map(_crossing_count, stretch)) + min(max(sizes), _LONGEST_PIECE)


@memoized
def most_live_values(function: Function, enough: int) -> int:
    """A ceiling, which is made no tighter than `enough`.

    It sweeps up the text with the values that are read below and not yet defined. Valid SSA lets a definition
    end a value's life only once the sweep has left every stretch that a backward edge spans. The number
    varies with how the text is cut into runs, so it must never be shown.
    """
    edges = list(map(_edges, function.runs))
    variables = {name for each in edges for name in each.variables}
    awaited, passed, open_targets = set[str](), set[str](), set[str]()
    most, stretch = 0, list[Run]()
    for run, (targets, labels, _) in zip(reversed(function.runs), reversed(edges), strict=True):
        awaited.update(filterfalse(variables.__contains__, needs_of(run).values))
        passed.update(labels)
        open_targets = open_targets.union(targets) - passed
        stretch.append(run)
        if not open_targets or run is function.runs[0]:
            most = max(most, len(awaited) + _own_live_values(stretch, enough - len(awaited)))
            for inside in stretch:
                awaited -= inside.definitions.keys() & awaited
            stretch.clear()
    return most
