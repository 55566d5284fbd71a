"""Which branches decide how a thread arrives at a block, and in which turn it leaves a loop."""

from collections.abc import Hashable, Iterable
from heapq import heapify, heappop, heappush

from shaderlens.base.lazy import lazy
from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.flow.search import NO_NODE

Arrival = tuple[int, Hashable]
"""A block with an edge to the place in question, and what a thread brings along that edge."""

_PARTS = object()


class Joins:
    def __init__(self, flow: FlowGraph) -> None:
        self._flow = flow
        self._deciders: dict[tuple[Arrival, ...], list[int]] = {}

    @lazy
    def ranks(self) -> dict[int, int]:
        """Of the reachable blocks. Only an edge that closes a loop does not lead to a higher one."""
        return {block: rank for rank, block in enumerate(self._flow.order)}

    def at(self, block: int, arrivals: Iterable[Arrival]) -> list[int]:
        """The branches that can send threads to `block` with different things.

        A turn of a loop ends for all threads before the next begins, so those that enter a loop never meet
        those that come round.
        """
        ranks = self.ranks
        entering: list[Arrival] = []
        returning: list[Arrival] = []
        for arrival in arrivals if block in ranks else ():
            if arrival[0] in ranks:
                (entering if ranks[arrival[0]] < ranks[block] else returning).append(arrival)
        return self.deciders(entering) + self.deciders(returning)

    def of_exit(self, header: int) -> list[int]:
        """The branches that decide whether a thread stays in a loop for another turn."""
        loops, ranks = self._flow.loops, self.ranks
        staying = [
            (b, True) for b in self._flow.predecessors[header] if loops.holds(header, b) and b in ranks
        ]
        return self.deciders(staying + [(block, False) for block in self._exits.get(header, ())])

    def loops_left(self, source: int, target: int) -> list[int]:
        """The headers of the loops that hold `source` and not `target`."""
        loops, left = self._flow.loops, []
        header = loops.innermost(source)
        while header != NO_NODE and (target == NO_NODE or not loops.holds(header, target)):
            left.append(header)
            header = loops.around[header]
        return left

    @lazy
    def _exits(self) -> dict[int, list[int]]:
        exits: dict[int, list[int]] = {}
        for block in self._flow.order:
            for target in self._flow.successors[block]:
                for header in self.loops_left(block, target):
                    exits.setdefault(header, []).append(block)
        return exits

    def deciders(self, arrivals: Iterable[Arrival]) -> list[int]:
        """The branches from which two paths that share no block lead to unequal arrivals."""
        kinds: dict[Hashable, int] = {}
        key = tuple((block, ~kinds.setdefault(brought, len(kinds))) for block, brought in arrivals)
        if len(kinds) > 1 and key not in self._deciders:
            self._deciders[key] = self._walk_back(key)
        return self._deciders.get(key, [])

    def _walk_back(self, arrivals: tuple[Arrival, ...]) -> list[int]:
        """Gives each block the fate of its successors. Where those differ, it is a fate of its own."""
        ranks, order, fates = self.ranks, self._flow.order, dict[int, Hashable]()
        for block, fate in arrivals:
            fates[block] = fate if fates.get(block, fate) == fate else _PARTS
        pending = [-ranks[block] for block in fates]
        heapify(pending)
        found = []
        while True:
            block = order[-heappop(pending)]
            if (fate := fates[block]) is _PARTS:
                found.append(fate := block)
            if not pending:
                return found
            for earlier in self._flow.predecessors[block]:
                if ranks.get(earlier, len(ranks)) < ranks[block]:
                    if earlier not in fates:
                        heappush(pending, -ranks[earlier])
                    fates[earlier] = fate if fates.get(earlier, fate) == fate else _PARTS

    @lazy
    def _frontiers(self) -> list[list[int]]:
        parents = self._flow.dominators.parents
        frontiers: list[list[int]] = [[] for _ in parents]
        for block in self._flow.order:
            for runner in self._flow.predecessors[block]:
                while runner in self.ranks and runner != parents[block] and frontiers[runner][-1:] != [block]:
                    frontiers[runner].append(block)
                    runner = parents[runner]
        return frontiers

    def merges(self, blocks: Iterable[int]) -> set[int]:
        """Where a variable that is written in these blocks would need a phi."""
        pending, found = list(blocks), set[int]()
        for block in pending:
            fresh = [merge for merge in self._frontiers[block] if merge not in found]
            found.update(fresh)
            pending += fresh
        return found
