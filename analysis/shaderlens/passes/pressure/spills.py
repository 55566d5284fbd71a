"""Finds the pools that spill. A cheap ceiling on live values spares most functions their liveness."""

from shaderlens.model.function import Function
from shaderlens.model.memo import once
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pressure.curve import Peak, pressure_of
from shaderlens.passes.pressure.pools import POOL_SLOTS, Pool
from shaderlens.passes.pressure.segments import segment_graph


def spilling_pools(function: Function, types: TypeTable) -> dict[Pool, Peak]:
    if function.size <= POOL_SLOTS or most_live_values(function, types) <= POOL_SLOTS:
        return {}
    return {
        pool: peak for pool, peak in pressure_of(function, types).slots.items() if peak.amount > POOL_SLOTS
    }


@once
def most_live_values(function: Function, types: TypeTable) -> int:
    """Sweeps up the text with the values that are read below and not yet defined. Valid SSA lets a
    definition end a value's life only once the sweep has left every stretch that a backward edge spans.

    The number varies with how the text is cut into runs, so it must never be shown.
    """
    graph = segment_graph(function, types)
    awaited: set[str] = set()
    most, top, bottom = 0, len(graph.segments), len(graph.segments)
    for index in reversed(range(bottom)):
        awaited.update(graph.segments[index].exposed, graph.phi_reads.get(index, ()))
        top = min(top, index, *graph.successors[index])
        if top == index:
            crossing = len(awaited)
            for segment in graph.segments[top:bottom]:
                most = max(most, crossing + len(segment.defined))
                awaited -= awaited & segment.defined
            bottom = top
    return most
