"""Follows lanes through calls: a callee is solved once for each pattern of undefined arguments."""

from weakref import WeakValueDictionary

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.shader import Shader
from shaderlens.model.views import Load
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.lanes.flow import flow_of
from shaderlens.passes.lanes.forward import Arguments, Undefined, arguments_of
from shaderlens.passes.lanes.solution import Solution, solve
from shaderlens.passes.lanes.wires import Flow
from shaderlens.syntax.statements import Instruction, Memo
from shaderlens.syntax.values import Value

DEEPEST_CALL = 16
"""How many calls deep an undefined argument is followed."""


_Callee = tuple[Function, "_Linked"]


class _Linked:
    """What is known of a function with its callees: the same object until any of them changes.

    The function keeps it, so it must not refer to the function: old versions would wait for the collector.
    """

    def __init__(self, function: Function, context: tuple[Shader, tuple[_Callee, ...]]) -> None:
        self.shader, callees = context
        self.callees = {callee[0].name: callee for callee in callees}
        self.memo: Memo = {}
        self._solutions: dict[tuple[Arguments, int], Solution] = {}
        # Solved now, bottom up, because call chains can be deeper than Python's stack.
        for callee, linked in callees:
            linked.solution(callee, (), 0)

    def solution(self, function: Function, arguments: Arguments, depth: int) -> Solution:
        """`depth` counts the calls that have passed undefined lanes on the way here."""
        key = (arguments, depth) if arguments and depth <= DEEPEST_CALL else ((), 0)

        def returned(call: tuple[str, Arguments]) -> Undefined:
            if call[0] not in self.callees:
                return Undefined()
            callee, linked = self.callees[call[0]]
            return linked.solution(callee, call[1], key[1] + 1).returned

        if key not in self._solutions:
            self._solutions[key] = solve(function, self.shader, key[0], returned)
        return self._solutions[key]


_linked = memoized(_Linked)


class Frame:
    """A function as one chain of calls enters it."""

    def __init__(
        self,
        callee: _Callee,
        arguments: Arguments,
        depth: int,
        entered_by: "tuple[Frame, Instruction] | None",
    ) -> None:
        self.function, self._linked = callee
        self.shader = self._linked.shader
        self.types = self.shader.types
        self.entered_by = entered_by
        self.memo = self._linked.memo
        """Shared by the function's frames, and kept until it or a callee changes."""
        self._arguments, self._depth = arguments, depth if arguments else 0
        self._entered: WeakValueDictionary[tuple[Instruction, Arguments], Frame] = WeakValueDictionary()

    @lazy
    def solution(self) -> Solution:
        return self._linked.solution(self.function, self._arguments, self._depth)

    @property
    def plain(self) -> Solution:
        """The solution for defined arguments."""
        return self._linked.solution(self.function, (), 0)

    def flow(self, instruction: Instruction) -> Flow:
        from_memory = self.solution.loads.get(instruction) if Load.of(instruction) else None
        return from_memory or flow_of(instruction.form, self.types)

    def undefined(self, value: Value) -> Undefined:
        """A fresh value, such as a resource result, is answered without solving the function."""
        producer = self.function.producer(value)
        if producer and not producer.form.calls_own_function and not (flow := self.flow(producer)).wires:
            return Undefined(flow.undefined, flow.undefined)
        return self.solution.undefined(value)

    def enter(self, call: Instruction, arguments: Arguments | None = None) -> "Frame | None":
        """The callee, given the lanes that are undefined at this call, or else `arguments`."""
        callee = self._linked.callees.get(call.form.callee_name)
        if callee is None:
            return None
        if arguments is None:
            arguments = arguments_of(call, self.solution.sometimes_undefined, self.types)
        frame = Frame(callee, arguments, self._depth + 1, (self, call))
        return self._entered.setdefault((call, arguments), frame)


class _Linker:
    def __init__(self, module: Module) -> None:
        graph = call_graph(module)
        self._shader, self._callees = module.shader, graph.callees
        self._cycles = {function: n for n, members in enumerate(graph.components) for function in members}
        self._done: dict[Function, _Linked] = {}

    def link(self, root: Function) -> _Linked:
        pending = [root]
        while pending:
            function = pending[-1]
            # Shaders cannot recurse, so a call within a cycle is simply not followed.
            callees = [f for f in self._callees[function] if self._cycles[f] != self._cycles[function]]
            if waiting := [callee for callee in callees if callee not in self._done]:
                pending += waiting
            else:
                context = (self._shader, tuple((callee, self._done[callee]) for callee in callees))
                self._done[pending.pop()] = _linked(function, context)
        return self._done[root]


_linker = memoized(_Linker)


def frame_of(module: Module, function: Function) -> Frame:
    """The entry to the lane analysis."""
    return Frame((function, _linker(module).link(function)), (), 0, None)
