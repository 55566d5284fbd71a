"""Each algorithm against its definition, on random graphs."""

import random

import pytest

from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.flow.search import NO_NODE
from tests.support import module_of


def graphs():
    chance = random.Random(7)
    for _ in range(600):
        size = chance.randint(1, 12)
        yield FlowGraph(
            [chance.sample(range(size), min(size, chance.choice([0, 1, 1, 2, 2, 3]))) for _ in range(size)]
        )


def reached(edges, starts, allowed=lambda node: True):
    found = [node for node in starts if allowed(node)]
    for node in found:
        found += [target for target in edges[node] if target not in found and allowed(target)]
    return set(found)


def dominates(graph, above, node):
    return node in reached(graph.successors, [0]) - reached(graph.successors, [0], lambda n: n != above)


def leaves(graph, node, avoided=None):
    return any(not graph.successors[n] for n in reached(graph.successors, [node], lambda n: n != avoided))


def post_dominates(graph, below, node):
    return leaves(graph, node) and not leaves(graph, node, below)


def pairs(graph):
    return [(one, other) for one in range(graph.exit) for other in range(graph.exit)]


@pytest.mark.parametrize(("tree", "naive"), [("dominators", dominates), ("post_dominators", post_dominates)])
def test_dominance(tree, naive):
    for graph in graphs():
        forest = getattr(graph, tree)
        for one, other in pairs(graph):
            assert forest.covers(one, other) == naive(graph, one, other), graph.successors
            shared = [node for node in forest.chain(one) if forest.covers(node, other)]
            assert forest.common(one, other) == next(iter(shared), NO_NODE)


def test_order_and_endless_nodes():
    for graph in graphs():
        assert set(graph.order) == reached(graph.successors, [0])
        assert graph.full_order[: len(graph.order)] == graph.order
        assert sorted(graph.full_order) == list(range(graph.exit))
        assert graph.endless == sorted(node for node in graph.order if not leaves(graph, node))


def test_control_dependence():
    for graph in graphs():
        for node, branch in pairs(graph):
            decides = any(post_dominates(graph, node, target) for target in graph.successors[branch])
            is_certain = node != branch and post_dominates(graph, node, branch)
            expected = (
                branch in graph.order and len(graph.successors[branch]) > 1 and decides and not is_certain
            )
            assert graph.controllers[node].count(branch) == expected, graph.successors


def cycles(graph, nodes):
    """LLVM's definition: the strongly connected parts, then those of each part without its header."""
    for header in graph.search.preorder:
        if header in nodes:
            onward = reached(graph.successors, graph.successors[header], nodes.__contains__)
            cycle = onward & reached(graph.predecessors, [header], nodes.__contains__)
            if cycle:
                yield header, cycle
                yield from cycles(graph, cycle - {header})
                nodes = nodes - cycle


def test_loops():
    for graph in graphs():
        expected, loops = dict(cycles(graph, set(range(graph.exit)))), graph.loops
        assert {h: {n for n in range(graph.exit) if loops.holds(h, n)} for h in loops.headers} == expected
        for node in range(graph.exit):
            around = sorted((h for h in expected if node in expected[h]), key=lambda h: len(expected[h]))
            assert (loops.innermost(node), loops.depth(node)) == (next(iter(around), NO_NODE), len(around))


def test_a_graph_is_irreducible_when_a_cycle_has_two_entries():
    verdicts = set()
    for graph in graphs():
        live = set(graph.order)
        entered = (
            source in live - cycle
            for header, cycle in cycles(graph, live)
            for node in cycle - {header}
            for source in graph.predecessors[node]
        )
        verdicts.add((bool(graph.irreducible_edges), any(entered)))
    assert verdicts == {(True, True), (False, False)}


def test_depth_is_no_limit():
    size = 30_000
    graph = FlowGraph([[node + 1, 0] for node in range(size)] + [[]])
    assert graph.dominators.depths[size] == graph.post_dominators.depths[0] - 1 == size
    assert graph.loops.headers == {0}


def test_an_edit_that_leaves_the_edges_keeps_the_graph():
    text = "define void @f(i1 %c) {\n  br i1 %c, label %a, label %b\na:\n  br label %b\nb:\n  ret void\n}"
    one, other = (module_of(each).functions[0].flow for each in (text, text.replace("%c", "%d")))
    assert one is other
    assert one.post_dominators.parents == [2, 2, 3, NO_NODE]
