"""The facts about a flow graph, each computed on first use. Nodes are numbers, and 0 is the entry."""

from functools import lru_cache
from itertools import accumulate

from shaderlens.base.lazy import lazy
from shaderlens.model.flow.dominators import dominator_tree
from shaderlens.model.flow.loops import Loops
from shaderlens.model.flow.search import NO_NODE, Edges, Forest, Search, depth_first, reversed_edges


class FlowGraph:
    def __init__(self, successors: Edges) -> None:
        self.successors = successors
        self.exit = len(successors)
        """The root of `post_dominators`: a node after every return, which is no block."""

    @lazy
    def predecessors(self) -> list[list[int]]:
        return reversed_edges(self.successors)

    @lazy
    def search(self) -> Search:
        """Of every node: what the entry reaches, then each unreachable part from its start."""
        nodes = range(self.exit)
        return depth_first(
            self.successors, [*nodes[:1], *(n for n in nodes if not self.predecessors[n]), *nodes]
        )

    @lazy
    def order(self) -> list[int]:
        """What the entry reaches, in reverse postorder: only the back edges of loops lead backward."""
        postorder = self.search.postorder
        return postorder[postorder.index(0) :: -1] if postorder else []

    @lazy
    def full_order(self) -> list[int]:
        """`order`, and then each unreachable part in its own reverse postorder."""
        parents, parts = self.search.parents, [list[int]()]
        for node in self.search.postorder:
            parts[-1].append(node)
            if parents[node] == NO_NODE:
                parts.append([])
        return [node for part in parts for node in reversed(part)]

    @lazy
    def first_unreachable(self) -> int:
        """`exit` if there is none."""
        return min(set(range(self.exit + 1)).difference(self.order))

    @lazy
    def earliest_targets(self) -> list[int]:
        """For each node, the lowest that it or a higher node leads to; `exit` if there is none."""
        lowest = (min(targets, default=self.exit) for targets in reversed(self.successors))
        return list(accumulate(lowest, min))[::-1]

    @lazy
    def dominators(self) -> Forest:
        """`covers(a, b)` says that every path to `b` goes through `a`. Unreachable nodes are in no tree."""
        return dominator_tree(self.successors, self.predecessors, 0) if self.exit else Forest([], [])

    @lazy
    def post_dominators(self) -> Forest:
        """A node's parent is where its paths meet again. Nodes in `endless` are in no tree."""
        onward = [*(targets or [self.exit] for targets in self.successors), []]
        return dominator_tree(reversed_edges(onward), onward, self.exit)

    @lazy
    def endless(self) -> list[int]:
        """The reachable nodes from which no path leaves the function."""
        ends = (node for node, targets in enumerate(self.successors) if not targets)
        return sorted(set(self.order).difference(depth_first(self.predecessors, ends).preorder))

    @lazy
    def loops(self) -> Loops:
        return Loops(self.search, self.predecessors)

    @lazy
    def irreducible_edges(self) -> list[tuple[int, int]]:
        """The edges that close a cycle at a node which does not dominate the cycle."""
        places = {node: place for place, node in enumerate(self.order)}
        edges = ((a, b) for a in self.order for b in self.successors[a] if places[b] <= places[a])
        return [(source, target) for source, target in edges if not self.dominators.covers(target, source)]

    @lazy
    def controllers(self) -> list[list[int]]:
        """Control dependence: for each node, the branches that directly decide whether it runs."""
        found: list[list[int]] = [[] for _ in self.successors]
        tree = self.post_dominators
        for branch in self.order:
            for node in self.successors[branch] if len(self.successors[branch]) > 1 else ():
                while tree.covers(self.exit, node) and node != tree.parents[branch]:
                    if found[node][-1:] == [branch]:
                        break
                    found[node].append(branch)
                    node = tree.parents[node]
        return found


@lru_cache(maxsize=8)
def flow_graph(successors: tuple[tuple[int, ...], ...]) -> FlowGraph:
    """Most edits leave the edges alone, so the next version of a function finds the same graph."""
    return FlowGraph(successors)
