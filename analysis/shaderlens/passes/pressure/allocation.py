"""Gives each used result the lowest free slot of its pool.

In SSA, every value that is live at a definition was defined on the way there. So one walk in depth-first
order never needs more slots than there are values live at once.
"""

from shaderlens.base.cancel import checkpoint
from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pressure.bitsets import count, without
from shaderlens.passes.pressure.curve import pressure_of
from shaderlens.passes.pressure.liveness import Liveness, liveness
from shaderlens.passes.pressure.pools import Pools

_Taken = dict[str, int]
"""By prefix, a bit for each slot that is in use."""


class _Allocator:
    def __init__(self, live: Liveness, pools: Pools) -> None:
        self._live = live
        self._pools = pools
        self._taken_at_end: dict[int, _Taken] = {}
        self.slots: dict[str, tuple[str, int]] = {}

    def allocate(self, index: int) -> None:
        taken = self._taken_at_end[index] = self._taken_at_start(index)
        steps = list(self._live.graph.segments[index].steps_backward(self._live.outliving(index)))
        for _, born, dying in reversed(steps):
            self._release(dying, taken)
            pool = self._pools.get(born[0]) if born else None
            if pool and pool.name:
                mask = taken.get(pool.prefix, 0)
                lowest_free = ~mask & (mask + 1)
                taken[pool.prefix] = mask | lowest_free
                self.slots[born[0]] = (pool.prefix, lowest_free.bit_length() - 1)

    def _taken_at_start(self, index: int) -> _Taken:
        """From the values that die on the way here or from those that survive, whichever are fewer."""
        live, parent = self._live, self._live.flow.search.parents[index]
        surviving = live.live_in[index]
        if parent != NO_NODE and count(dead := without(live.live_out[parent], surviving)) < count(surviving):
            taken = self._taken_at_end[parent].copy()
            self._release(live.named(dead), taken)
            return taken
        taken = {}
        for prefix, slot in filter(None, map(self.slots.get, live.named(surviving))):
            taken[prefix] = taken.get(prefix, 0) | 1 << slot
        return taken

    def _release(self, names: list[str], taken: _Taken) -> None:
        for name in names:
            if name in self.slots:
                prefix, slot = self.slots[name]
                taken[prefix] = taken.get(prefix, 0) & ~(1 << slot)


@memoized
def allocated_variables(function: Function, types: TypeTable) -> dict[str, str]:
    """Each value's variable, in text order. Parameters, and results that nothing uses, have none."""
    live, pools = liveness(function, types), pressure_of(function, types).pools
    allocator = _Allocator(live, pools)
    for index in live.flow.full_order:
        checkpoint()
        allocator.allocate(index)
    return {name: f"{slot[0]}{slot[1]}" for name in pools if (slot := allocator.slots.get(name))}
