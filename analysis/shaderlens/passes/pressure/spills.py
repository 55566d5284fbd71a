"""Finds the pools that spill. A cheap ceiling on live values spares most functions their liveness."""

from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple

from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, Phi
from shaderlens.passes.pressure.curve import Peak, pressure_of
from shaderlens.passes.pressure.pools import POOL_SLOTS, Pool
from shaderlens.syntax.statements import Instruction, Label, LabelComment
from shaderlens.syntax.types import LABEL

_NAME, _NAMES = attrgetter("name"), attrgetter("names")
_LONGEST_PIECE = 128
"""Blocks are cut into pieces, and all of a piece's values count as live within it."""


def spilling_pools(function: Function, types: TypeTable) -> dict[Pool, Peak]:
    if most_live_values(function) <= POOL_SLOTS:
        return {}
    return {
        pool: peak for pool, peak in pressure_of(function, types).slots.items() if peak.amount > POOL_SLOTS
    }


class _Crossings(NamedTuple):
    read: set[str]
    """What it reads from other runs."""
    own: int
    """How many of its own values it reads in another piece."""
    targets: set[str]
    labels: set[str]
    variables: set[str]
    """Its `alloca`s, which live long and fill no register."""


@memoized
def _crossings(run: Run) -> _Crossings:
    found, instructions = _Crossings(set(), 0, set(), set(), set()), run.instructions
    cuts = [*range(0, len(instructions), _LONGEST_PIECE), len(instructions)]
    for form, group in run.by_form.items():
        if form.opcode in Phi.opcodes:
            slots = [value.slot for value in form.operands if value.is_local and value.type is not LABEL]
            found.read.update([phi.names[slot] for phi in group for slot in slots])
        elif form.opcode in Alloca.opcodes:
            found.variables.update(map(_NAME, group))
        elif form.is_terminator:
            slots = [value.slot for value in form.operands if value.is_local and value.type is LABEL]
            found.targets.update([end.names[slot] for end in group for slot in slots])
            cuts += [instructions.index(end) + 1 for end in group]
    for start, end in pairwise(sorted(cuts)):
        piece = instructions[start:end]
        names = set(chain.from_iterable(map(_NAMES, piece))).difference(map(_NAME, piece))
        found.read.update([name for name in names if name[0] == "%"])
    if len(instructions) < len(run.statements):
        others = [each for each in run.statements if type(each) is not Instruction]
        found.labels.update(f"%{each.number}" for each in others if type(each) is LabelComment)
        found.labels.update(each.name or "" for each in others if type(each) is Label)
    own = found.read.intersection(run.definitions)
    return found._replace(
        read=found.read - own - found.targets - found.labels, own=len(own - found.variables)
    )


@memoized
def most_live_values(function: Function) -> int:
    """Sweeps up the text with the values that are read below and not yet defined. Valid SSA lets a
    definition end a value's life only once the sweep has left every stretch that a backward edge spans.

    The number varies with how the text is cut into runs, so it must never be shown.
    """
    crossings = list(map(_crossings, function.runs))
    ignored = set[str]().union(*(each.variables for each in crossings), *(each.labels for each in crossings))
    awaited, passed, open_targets = set[str](), set[str](), set[str]()
    most, own, stretch = 0, 0, list[Run]()
    for run, each in zip(reversed(function.runs), reversed(crossings), strict=True):
        awaited |= each.read - ignored
        passed |= each.labels
        open_targets = (open_targets | each.targets) - passed
        own += each.own
        stretch.append(run)
        if not open_targets or run is function.runs[0]:
            crossing, own = len(awaited) + own, 0
            for inside in stretch:
                most = max(most, crossing + min(len(inside.instructions), _LONGEST_PIECE))
                awaited -= inside.definitions.keys() & awaited
            stretch.clear()
    return most
