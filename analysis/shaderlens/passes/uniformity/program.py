"""A module's functions as the analysis sees them, each prepared when it is first needed."""

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.views import Alloca
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.memory import Variable
from shaderlens.passes.uniformity.pointers import Pointers
from shaderlens.syntax.statements import Form, GlobalVariable
from shaderlens.syntax.types import Type

DEEPEST_CALL = 32
"""A call is looked into if no longer chain of calls starts there."""
_PRIVATE_SPACES = (0, 10)  # 10 is SPIR-V's `Private`.
_LOCAL_LINKAGES = ("internal", "private")


class Program:
    """The module keeps it, so it must not refer to the module."""

    def __init__(self, module: Module) -> None:
        self.shader, self.symbols = module.shader, module.symbols
        self._layout, self._graph = module.data_layout, call_graph(module)
        self._function_by_name = module.function_by_name
        self.bodies: dict[Function, Body] = {}
        self._pointers: dict[Body, Pointers] = {}
        self._variables: dict[tuple[Body, str], Variable] = {}
        self._calls: dict[Body, dict[str, list[int]]] = {}
        self._mentions: dict[tuple[Function, str], bool] = {}

    def body(self, function: Function) -> Body:
        return self.bodies.get(function) or self.bodies.setdefault(function, Body(function, self.shader))

    def pointers(self, body: Body) -> Pointers:
        return self._pointers.get(body) or self._pointers.setdefault(body, Pointers(body, self._layout))

    def variable(self, body: Body, root: str) -> Variable:
        if (body, root) not in self._variables:
            calls = self._calls_in(body).items() if root[0] == "@" else ()
            writing = [at for name, each in calls if self._may_touch(name, root) for at in each]
            self._variables[body, root] = Variable(body, self.pointers(body), root, writing)
        return self._variables[body, root]

    def is_private(self, body: Body, root: str, pointer_type: Type) -> bool:
        """Whether it is a variable that each thread has to itself."""
        if root in body.function.parameter_names:
            return pointer_type.address_space in _PRIVATE_SPACES
        return Alloca.of(body.definition(root)) is not None if root[:1] == "%" else self.is_static(root)

    def is_static(self, name: str) -> bool:
        """Whether it is a global of which each thread has a copy to write."""
        found = self.symbols.definitions.get(name)
        if not isinstance(found, GlobalVariable) or found.initializer is None:
            return False
        return found.address_space in _PRIVATE_SPACES and "constant" not in found.keywords

    @lazy
    def _heights(self) -> dict[Function, int]:
        heights: dict[Function, int] = {}
        for function in (function for members in self._graph.components for function in members):
            below = (heights.get(callee, DEEPEST_CALL) for callee in self._graph.callees[function])
            heights[function] = 1 + max(below, default=0)
        return heights

    def callee(self, form: Form) -> Body | None:
        """None unless the call can be followed."""
        function = self._function_by_name.get(form.callee_name)
        return self.body(function) if function and self._heights[function] <= DEEPEST_CALL else None

    def _may_touch(self, callee: str, name: str) -> bool:
        function = self._function_by_name[callee]
        if (function, name) not in self._mentions:
            is_direct = self._heights[function] > DEEPEST_CALL or name in function.mentions
            further = (self._may_touch(each.name, name) for each in self._graph.callees[function])
            self._mentions[function, name] = is_direct or any(further)
        return self._mentions[function, name]

    def _calls_in(self, body: Body) -> dict[str, list[int]]:
        """The positions of its calls of the module's functions, by callee."""
        if body not in self._calls:
            calls: dict[str, list[int]] = {}
            for run in (run for run in body.function.runs if run.own_callees):
                for form in (form for form in run.by_form if form.callee_name in self._function_by_name):
                    calls.setdefault(form.callee_name, []).extend(body.positions_of(run.by_form[form]))
            self._calls[body] = calls
        return self._calls[body]

    @lazy
    def _callers(self) -> dict[Function, list[Function]]:
        callers: dict[Function, list[Function]] = {}
        for caller, callees in self._graph.callees.items():
            for callee in callees:
                callers.setdefault(callee, []).append(caller)
        return callers

    def call_sites(self, body: Body) -> list[tuple[Body, int]]:
        callers = map(self.body, self._callers.get(body.function, ()))
        return [
            (caller, at) for caller in callers for at in self._calls_in(caller).get(body.function.name, ())
        ]

    def is_entry(self, body: Body) -> bool:
        name = body.function.name
        return name in self.shader.entry_by_function or name in self.shader.entry_by_patch_function

    def has_unseen_callers(self, body: Body) -> bool:
        header = body.function.header
        if self.is_entry(body) or header is None:
            return header is None
        is_exported = not any(word in header.keywords for word in _LOCAL_LINKAGES)
        return is_exported or body.function not in self._callers
