"""The answers about one module. Nothing is worked out until it is asked for."""

from itertools import accumulate

from shaderlens.base.limits import QUICK_STATEMENTS
from shaderlens.model.function import Function
from shaderlens.model.memo import is_cached, memoized
from shaderlens.model.module import Module
from shaderlens.passes.uniformity.extents import Extent, Question
from shaderlens.passes.uniformity.graph import Graph
from shaderlens.passes.uniformity.nodes import Kind, Node, value_nodes
from shaderlens.passes.uniformity.program import Program
from shaderlens.passes.uniformity.search import Cause, Search
from shaderlens.syntax.statements import Instruction

MAY_VARY = Question(Extent.WAVE, is_cautious=True)
VARIES = Question(Extent.WAVE)


class Uniformity:
    def __init__(self, module: Module) -> None:
        self.program = Program(module)
        self._searches: dict[Question, Search] = {}

    def search(self, question: Question) -> Search:
        if question not in self._searches:
            self._searches[question] = Search(Graph(self.program, question))
        return self._searches[question]

    def value(self, function: Function, name: str) -> Node:
        """Where it is defined. Threads that leave a loop in different turns may disagree after it."""
        body = self.program.body(function)
        position = body.position(name)
        return value_nodes(body, name, 0)[0] if position is None else Node(body, Kind.VALUE, position)

    def block(self, function: Function, index: int) -> Node:
        """It differs between threads if some may run the block without the others."""
        return Node(self.program.body(function), Kind.BLOCK, index)

    def cause(self, node: Node, question: Question) -> Cause | None:
        return self.search(question).cause(node)

    def extent(self, node: Node, is_cautious: bool = True) -> Extent:
        """The widest set of threads that agree."""
        wider = (Extent.QUAD, Extent.WAVE, Extent.GROUP, Extent.DISPATCH)
        differing = (each for each in wider if self.cause(node, Question(each, is_cautious)))
        return Extent(next(differing, len(Extent)) - 1)

    def varying(self, function: Function) -> list[str]:
        """The values that can differ between the active threads of one wave, in text order."""
        return self.differing(function, MAY_VARY)

    def differing(self, function: Function, question: Question) -> list[str]:
        unwritten = {s: name for name, s in function.numbering.values.items() if type(s) is Instruction}
        results = (found.name or unwritten.get(found) for found in function.instructions)
        names, search = (*function.parameter_names, *filter(None, results)), self.search(question)
        return [name for name in names if search.cause(self.value(function, name))]


@memoized
def uniformity_of(module: Module) -> Uniformity:
    return Uniformity(module)


@memoized
def _is_small(module: Module) -> bool:
    sizes = accumulate(function.size for function in module.functions)
    return all(size <= QUICK_STATEMENTS for size in sizes)


@memoized
def prepared_uniformity(module: Module) -> Uniformity:
    """Does the long searches of a large module ahead, so that a later question is quick."""
    analysis = uniformity_of(module)
    for function in () if _is_small(module) else module.functions:
        analysis.differing(function, Question(Extent.QUAD, is_cautious=True))
        analysis.differing(function, VARIES)
    return analysis


def ready_uniformity(module: Module) -> Uniformity | None:
    """None for a large module that nobody has prepared since it last changed."""
    return uniformity_of(module) if _is_small(module) or is_cached(prepared_uniformity, module) else None
