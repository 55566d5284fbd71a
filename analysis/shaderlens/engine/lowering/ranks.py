"""The order in which blocks run, which decides what threads a wave operation sees together."""

from collections.abc import Collection

from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.flow.search import NO_NODE


class Ranks:
    """Reverse postorder, with each loop's blocks together and a place after them for its back edges."""

    def __init__(
        self, flow: FlowGraph, wave_blocks: Collection[int], barrier_blocks: Collection[int]
    ) -> None:
        around = list(flow.loops.around)
        for header, region in _side_exits(flow) if wave_blocks else ():
            if not region.isdisjoint(wave_blocks) and region.isdisjoint(barrier_blocks):
                for block in region:
                    around[block] = around[block] if around[block] in region else header
        inside: dict[int, list[int]] = {}
        for block in flow.order:
            inside.setdefault(around[block], []).append(block)
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        pending = [(block, False) for block in reversed(inside[NO_NODE])]
        while pending:
            block, is_end = pending.pop()
            (self._ends if is_end else self._starts)[block] = len(self._starts) + len(self._ends)
            if not is_end and block in flow.loops.headers:
                pending += [(block, True), *((inner, False) for inner in reversed(inside.get(block, ())))]

    def of(self, source: int, target: int) -> int:
        is_back = target in self._ends and self._starts[target] <= self._starts[source] < self._ends[target]
        return self._ends[target] if is_back else self._starts[target]


def _side_exits(flow: FlowGraph) -> list[tuple[int, set[int]]]:
    """Code such as `if (found) { ...; return; }` is part of its iteration in HLSL, and outside the loop here.

    DXC leaves such blocks among those of the loop in the text. Each comes with the loop's header.
    """
    loops, found = flow.loops, []
    for header in sorted(loops.headers.intersection(flow.order), key=loops.depth):
        body = {block for block in flow.order if loops.holds(header, block)}
        exits = {target for block in body for target in flow.successors[block]} - body
        for target in sorted(exits) if len(exits) > 1 else ():
            sources = flow.predecessors[target]
            is_own = all(source in body and header not in flow.successors[source] for source in sources)
            if is_own and target < max(body):
                found.append((header, {b for b in flow.order if flow.dominators.covers(target, b)}))
    return found
