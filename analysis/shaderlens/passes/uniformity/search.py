"""Searches backward from a node for a source, and keeps what it learns on the way."""

from collections.abc import Iterator
from dataclasses import dataclass

from shaderlens.base.cancel import checkpoint
from shaderlens.model.memo import memoized
from shaderlens.passes.uniformity.graph import Graph
from shaderlens.passes.uniformity.nodes import Kind, Node
from shaderlens.passes.uniformity.sources import FOLLOWS, READS_RESOURCE, source_of
from shaderlens.syntax.statements import Form

_MOST_STEPS_KEPT = 3


@dataclass(frozen=True, slots=True)
class Cause:
    """Why something differs."""

    source: Node
    steps: tuple[Node, ...] = ()
    """The nearest branches, calls and wave operations on the way back to the source."""
    is_abridged: bool = False

    def through(self, step: Node) -> "Cause":
        steps = (step, *self.steps)
        return Cause(self.source, steps[:_MOST_STEPS_KEPT], self.is_abridged or len(steps) > _MOST_STEPS_KEPT)


@memoized
def _is_landmark(form: Form) -> bool:
    return form.is_terminator or source_of(form) not in (FOLLOWS, READS_RESOURCE)


def _is_worth_naming(node: Node) -> bool:
    if node.kind is Kind.VALUE:
        return _is_landmark(node.body.instructions[node.at].form)
    return node.kind is Kind.PARAMETER or node.kind is Kind.EXIT


class Search:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._causes: dict[Node, Cause | None] = {}

    def cause(self, start: Node) -> Cause | None:
        """Depth first. A cycle is known to be the same only once all of it is explored (Gabow)."""
        causes, needs_of = self._causes, self.graph.needs
        path: list[tuple[Node, Iterator[Node]]] = []
        unsettled: dict[Node, int] = {}
        cycle_starts: list[int] = []
        node: Node | None = start
        while start not in causes:
            if node is None:
                if cycle_starts[-1] == unsettled[path.pop()[0]]:
                    for _ in range(len(unsettled) - cycle_starts.pop()):
                        causes[unsettled.popitem()[0]] = None
            elif node in unsettled:
                while cycle_starts[-1] > unsettled[node]:
                    cycle_starts.pop()
            elif node not in causes:
                if not len(unsettled) & 255:
                    checkpoint()
                if (needs := needs_of(node)) is None:
                    causes[node] = Cause(node)
                    continue
                cycle_starts.append(unsettled.setdefault(node, len(unsettled)))
                known = next(filter(causes.get, needs), None)
                path.append((node, iter([known] if known else needs)))
            elif cause := causes[node]:
                for later, _ in reversed(path):
                    cause = causes[later] = cause.through(later) if _is_worth_naming(later) else cause
            node = next(path[-1][1], None) if path else None
        return causes[start]
