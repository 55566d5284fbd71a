"""Direct calls between the functions that a module defines."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols

T = TypeVar("T")

_Positions = list[tuple[int, ...]]


@dataclass(frozen=True)
class CallGraph:
    functions: tuple[Function, ...]
    callee_positions: _Positions
    component_positions: _Positions
    joins: list[tuple[int, int]]
    """Which function takes from which, in an order that gives each one all that it reaches."""

    @lazy
    def positions(self) -> dict[Function, int]:
        return dict(zip(self.functions, count()))

    @lazy
    def callees(self) -> dict[Function, tuple[Function, ...]]:
        return dict(zip(self.functions, map(self._at, self.callee_positions), strict=True))

    @lazy
    def components(self) -> list[tuple[Function, ...]]:
        """Cycles, and functions in none, with callees before their callers."""
        return list(map(self._at, self.component_positions))

    def _at(self, positions: tuple[int, ...]) -> tuple[Function, ...]:
        return tuple(map(self.functions.__getitem__, positions))

    def joined(self, own: Iterable[T], join: Callable[[T, T], T]) -> list[T]:
        """For each function in order, its own value joined with those of all that it reaches."""
        values = list(own)
        for taker, giver in self.joins:
            values[taker] = join(values[taker], values[giver])
        return values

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


@memoized
def _calls(function: Function) -> tuple[str, ...]:
    """Its name, then those that it may call."""
    return function.name, *sorted({name for run in function.runs for name in run.own_callees})


@memoized
def _shape(
    symbols: Symbols, calls: list[tuple[str, ...]]
) -> tuple[_Positions, _Positions, list[tuple[int, int]]]:
    """By position, so that it outlasts the functions that an edit replaces."""
    positions = {names[0]: position for position, names in reversed(list(enumerate(calls))) if names[0]}
    callees = [tuple([positions[name] for name in names[1:] if name in positions]) for names in calls]
    components, joins = list(_components(callees)), list[tuple[int, int]]()
    for component in components:
        first, others = component[0], component[1:]
        joins += [(first, member) for member in others] if others else ()
        joins += [(first, callee) for member in component for callee in callees[member]]
        joins += [(member, first) for member in others] if others else ()
    return callees, components, joins


@memoized
def call_graph(module: Module) -> CallGraph:
    return CallGraph(module.functions, *_shape(module.symbols, list(map(_calls, module.functions))))


def _components(callees: _Positions) -> Iterator[tuple[int, ...]]:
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
                    yield tuple(waiting[position:])
                    low.update(dict.fromkeys(waiting[position:], finished))
                    del waiting[position:]
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[function])
