"""Depth-first search, on which dominators and loops are built."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

NO_NODE = -1
Edges = Sequence[Sequence[int]]
"""For each node, its neighbours."""


class Search(NamedTuple):
    preorder: list[int]
    postorder: list[int]
    parents: list[int]
    """`NO_NODE` for a root, and for what was not reached."""


def depth_first(edges: Edges, roots: Iterable[int]) -> Search:
    search, seen = Search([], [], [NO_NODE] * len(edges)), [False] * len(edges)
    for root in roots:
        if seen[root]:
            continue
        seen[root] = True
        search.preorder.append(root)
        stack = [(root, iter(edges[root]))]
        while stack:
            node, targets = stack[-1]
            for target in targets:
                if not seen[target]:
                    seen[target], search.parents[target] = True, node
                    search.preorder.append(target)
                    stack.append((target, iter(edges[target])))
                    break
            else:
                search.postorder.append(stack.pop()[0])
    return search


def reversed_edges(edges: Edges) -> list[list[int]]:
    sources: list[list[int]] = [[] for _ in edges]
    for node, targets in enumerate(edges):
        for target in targets:
            sources[target].append(node)
    return sources


class Forest:
    """Trees given by each node's parent. Whether one node is above another takes constant time."""

    def __init__(self, parents: list[int], order: Sequence[int]) -> None:
        """`order` has the nodes that are in a tree, each after its parent."""
        self.parents = parents
        self.depths = [0] * len(parents)
        self._firsts, self._sizes = [NO_NODE] * len(parents), [0] * len(parents)
        for node in reversed(order):
            self._sizes[node] += 1
            if parents[node] != NO_NODE:
                self._sizes[parents[node]] += self._sizes[node]
        free = [0] * (len(parents) + 1)  # The last is for the roots, whose parent is -1.
        for node in order:
            parent = parents[node]
            self._firsts[node] = free[parent]
            free[node], free[parent] = free[parent] + 1, free[parent] + self._sizes[node]
            self.depths[node] = 0 if parent == NO_NODE else self.depths[parent] + 1

    def covers(self, above: int, node: int) -> bool:
        """Whether `node` is `above` or lies under it."""
        return 0 <= self._firsts[node] - self._firsts[above] < self._sizes[above]

    def chain(self, node: int) -> list[int]:
        """From a node up to its root."""
        nodes = []
        while node != NO_NODE:
            nodes.append(node)
            node = self.parents[node]
        return nodes

    def common(self, one: int, other: int) -> int:
        """The nearest node that covers both, or `NO_NODE`."""
        while one != NO_NODE and not self.covers(one, other):
            one = self.parents[one]
        return one
