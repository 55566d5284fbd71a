"""Dominator trees, by Lengauer and Tarjan's algorithm with path compression."""

from shaderlens.model.flow.search import NO_NODE, Edges, Forest, depth_first


def dominator_tree(successors: Edges, predecessors: Edges, root: int) -> Forest:
    """What the root does not reach is in no tree."""
    order, _, tree_parents = depth_first(successors, [root])
    numbers = [NO_NODE] * len(successors)
    for number, node in enumerate(order):
        numbers[node] = number
    # From here on, nodes go by their number in the search.
    links = [numbers[tree_parents[node]] for node in order]
    semi, least, nearest = list(range(len(order))), list(range(len(order))), [0] * len(order)
    waiting: list[list[int]] = [[] for _ in order]

    def evaluate(node: int, unlinked: int) -> int:
        """The node with the least semidominator on the way up to one numbered `unlinked` or lower."""
        path = []
        while links[node] > unlinked:
            path.append(node)
            node = links[node]
        for below in reversed(path):
            if semi[least[node]] < semi[least[below]]:
                least[below] = least[node]
            links[below], node = links[node], below
        return least[node]

    for number in reversed(range(len(order))):
        for below in waiting[number]:
            best = evaluate(below, number)
            nearest[below] = number if semi[best] == number else best
        for source in predecessors[order[number]] if number else ():
            if (found := numbers[source]) != NO_NODE:
                semi[number] = min(semi[number], found if found <= number else semi[evaluate(found, number)])
        waiting[semi[number]].append(number)
    parents = [NO_NODE] * len(successors)
    for number in range(1, len(order)):
        if nearest[number] != semi[number]:
            nearest[number] = nearest[nearest[number]]
        parents[order[number]] = order[nearest[number]]
    return Forest(parents, order)
