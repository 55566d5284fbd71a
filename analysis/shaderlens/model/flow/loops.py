"""How loops nest. A loop goes by its header: the first of its nodes that a depth-first search meets."""

from shaderlens.model.flow.search import NO_NODE, Edges, Forest, Search


class Loops:
    def __init__(self, search: Search, predecessors: Edges) -> None:
        self.around = [NO_NODE] * len(predecessors)
        """The innermost loop around each node, not counting one that it heads itself."""
        self.headers: set[int] = set()
        tree, outermost = Forest(search.parents, search.preorder), dict[int, int]()
        # Edges from outside the part of the tree under a header may still come from a loop around it.
        entries: dict[int, list[int]] = {}
        for node in search.postorder:
            pending = [source for source in predecessors[node] if tree.covers(node, source)]
            if not pending:
                continue
            self.headers.add(node)
            outside = {source for source in predecessors[node] if not tree.covers(node, source)}
            while pending:
                member = pending.pop()
                if not tree.covers(node, member):
                    outside.add(member)
                elif (member := _collapsed(member, outermost)) != node:
                    outermost[member] = self.around[member] = node
                    pending += entries.pop(member, predecessors[member])
            entries[node] = list(outside)
        self._nest = Forest(self.around, search.preorder)

    def innermost(self, node: int) -> int:
        """The header of the innermost loop that holds the node, or `NO_NODE`."""
        return node if node in self.headers else self.around[node]

    def holds(self, header: int, node: int) -> bool:
        return self._nest.covers(header, node)

    def depth(self, node: int) -> int:
        return self._nest.depths[node] + (node in self.headers)


def _collapsed(node: int, outermost: dict[int, int]) -> int:
    """Union-find: the header of the outermost loop found so far around a node."""
    top = node
    while top in outermost:
        top = outermost[top]
    while node != top:
        outermost[node], node = top, outermost[node]
    return top
