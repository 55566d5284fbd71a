"""Which values are live at the start and the end of each segment, whatever their types."""

from bisect import bisect_right
from heapq import heappop, heappush
from itertools import chain

from shaderlens.base.cancel import checkpoint
from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pressure.bitsets import Bits, below, bits_of, has, members, union, without
from shaderlens.passes.pressure.segments import SegmentGraph, segment_graph


class Liveness:
    """Only values that cross from one segment to another get a number and appear in the sets."""

    def __init__(self, graph: SegmentGraph) -> None:
        self.graph = graph
        self.flow = FlowGraph(graph.successors)
        segments = graph.segments
        crossing = set(chain(*(segment.exposed for segment in segments), *graph.phi_reads.values()))
        self._exported = [crossing & segment.defined for segment in segments]
        self.names = list(crossing.difference(*self._exported))
        self._defined_before = [0] * len(segments)
        for index in self.flow.full_order:
            self._defined_before[index] = len(self.names)
            self.names += self._exported[index]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        number = self.numbers.__getitem__
        self._reads = [bits_of(map(number, segment.exposed)) for segment in segments]
        self._writes = [bits_of(map(number, names)) for names in self._exported]
        self._phi_reads = {index: bits_of(map(number, names)) for index, names in graph.phi_reads.items()}
        self.live_in: list[Bits] = [{}] * len(segments)
        self.live_out: list[Bits] = [{}] * len(segments)
        self._solve()

    def _solve(self) -> None:
        postorder = self.flow.full_order[::-1]
        for index in postorder:
            self._update(index)
        self._spread_through_loops()
        # One more sweep settles reducible flow. Only irreducible flow or broken SSA revisits a segment.
        ranks = {index: rank for rank, index in enumerate(postorder)}
        pending, queued = list(range(len(postorder))), set(postorder)
        while pending:
            index = postorder[heappop(pending)]
            queued.remove(index)
            before = self.live_in[index]
            if self._update(index) != before:
                for predecessor in set(self.flow.predecessors[index]) - queued:
                    queued.add(predecessor)
                    heappush(pending, ranks[predecessor])

    def _update(self, index: int) -> Bits:
        if not index & 255:
            checkpoint()
        live = self._phi_reads.get(index, {})
        for successor in self.graph.successors[index]:
            live = union(live, self.live_in[successor])
        self.live_out[index] = live
        live = self.live_in[index] = union(without(live, self._writes[index]), self._reads[index])
        return live

    def _spread_through_loops(self) -> None:
        """What is live at a loop's header, and defined before it, is live in the whole loop.

        Plain iteration would find this too, but with a sweep for each level of nesting.
        """
        throughout: dict[int, Bits] = {}
        for index in self.flow.full_order:
            header = self.flow.loops.around[index]
            if header != NO_NODE:
                if header not in throughout:
                    throughout[header] = below(self.live_in[header], self._defined_before[header])
                self.live_in[index] = union(self.live_in[index], throughout[header])

    def outliving(self, index: int) -> frozenset[str]:
        """The values that a segment reads or defines and that are still live at its end."""
        live, numbers = self.live_out[index], self.numbers
        touched = chain(self.graph.segments[index].exposed, self._exported[index])
        return frozenset([name for name in touched if has(live, numbers[name])])

    def named(self, bits: Bits) -> list[str]:
        return [self.names[number] for number in members(bits)]

    def live_after(self, position: int) -> set[str]:
        """`position` counts the function's instructions; -1 is its entry."""
        if position < 0:
            return set(self.named(self.live_in[0])) if self.live_in else set()
        index = bisect_right(self.graph.starts, position) - 1
        live = set(self.named(self.live_out[index]))
        for offset, born, dying in self.graph.segments[index].steps_backward(live):
            if self.graph.starts[index] + offset == position:
                break
            live.difference_update(born)
            live.update(dying)
        return live


@memoized
def liveness(function: Function, types: TypeTable) -> Liveness:
    return Liveness(segment_graph(function, types))
