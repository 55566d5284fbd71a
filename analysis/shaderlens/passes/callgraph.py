"""Direct calls between the functions that a module defines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized, once
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols


@dataclass(frozen=True)
class CallGraph:
    functions: tuple[Function, ...]
    callee_positions: list[list[int]]
    component_positions: list[list[int]]

    @lazy
    def callees(self) -> dict[Function, list[Function]]:
        return dict(zip(self.functions, map(self._at, self.callee_positions), strict=True))

    @lazy
    def components(self) -> list[list[Function]]:
        """Cycles, and functions in none, with callees before their callers."""
        return list(map(self._at, self.component_positions))

    def _at(self, positions: list[int]) -> list[Function]:
        return [self.functions[position] for position in positions]

    def reach(self, roots: Iterable[Function]) -> dict[Function, Function | None]:
        """Everything that the roots call, nearest first, each with the caller that it was reached from."""
        callers: dict[Function, Function | None] = dict.fromkeys(roots)
        queue = list(callers)
        for caller in queue:
            for callee in self.callees[caller]:
                if callee not in callers:
                    callers[callee] = caller
                    queue.append(callee)
        return callers


_Calls = tuple[str, tuple[str, ...]]
"""A function's name, and those that it may call."""


@once
def _calls(function: Function) -> _Calls:
    return function.name, tuple(sorted({name for run in function.runs for name in run.own_callees}))


@memoized
def _shape(symbols: Symbols, calls: list[_Calls]) -> tuple[list[list[int]], list[list[int]]]:
    """Callees and components by position, so that they outlast the functions that an edit replaces."""
    positions = {name: position for position, (name, _) in reversed(list(enumerate(calls))) if name}
    callees = [[positions[name] for name in names if name in positions] for _, names in calls]
    return callees, list(_components(callees))


@once
def call_graph(module: Module) -> CallGraph:
    return CallGraph(module.functions, *_shape(module.symbols, list(map(_calls, module.functions))))


def _components(callees: list[list[int]]) -> Iterator[list[int]]:
    """Tarjan's algorithm with its own stack, since call chains can be deeper than Python's."""
    finished = len(callees)
    low: dict[int, int] = {}
    waiting: list[int] = []
    for root in range(len(callees)):
        if root in low:
            continue
        low[root] = 0
        waiting.append(root)
        path = [(root, 0, iter(callees[root]))]
        while path:
            function, position, remaining = path[-1]
            for callee in remaining:
                if callee not in low:
                    low[callee] = len(waiting)
                    path.append((callee, len(waiting), iter(callees[callee])))
                    waiting.append(callee)
                    break
                low[function] = min(low[function], low[callee])
            else:
                path.pop()
                if low[function] == position:
                    yield waiting[position:]
                    low.update(dict.fromkeys(waiting[position:], finished))
                    del waiting[position:]
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[function])
