"""The undefined lanes of a whole function, put together from those of its runs."""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.shader import Shader
from shaderlens.model.views import Return
from shaderlens.passes.lanes.fixpoint import Masks, outside_names, remembered_asking, settle
from shaderlens.passes.lanes.flow import flow_of, may_be_origin
from shaderlens.passes.lanes.forward import Arguments, Group, Returned, Undefined
from shaderlens.passes.lanes.memory import Loads, loads_by_run
from shaderlens.passes.lanes.shapes import undefined_lanes
from shaderlens.passes.lanes.sinks import Sink, sinks_of
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.values import Value


class Hit(NamedTuple):
    """Lanes that are undefined, on some path, where they can do harm."""

    instruction: Instruction
    sink: Sink
    lanes: int


class _Landmarks(NamedTuple):
    origins: list[Instruction]
    """What can give an undefined lane from defined operands."""
    literal_sinks: list[Instruction]
    returns: list[Instruction]


@memoized
def _landmarks(run: Run, shader: Shader) -> _Landmarks:
    found = _Landmarks([], [], [])
    for form, instructions in run.by_form.items():
        if form.calls_own_function or (may_be_origin(form) and flow_of(form, shader.types).is_origin):
            found.origins.extend(instructions)
        if may_be_origin(form) and any(sink.literal for sink in sinks_of(form, shader)):
            found.literal_sinks.extend(instructions)
        if (end := Return.of(form)) and end.value:
            found.returns.extend(instructions)
    return found


@dataclass(eq=False)
class _Part:
    """The first round's result for one run."""

    undefined: Masks
    hits: list[Hit]


_CLEAN = _Part({}, [])


@dataclass(eq=False)
class Solution:
    runs: tuple[Run, ...]
    shader: Shader
    hits: list[Hit]
    _undefined: Masks
    _also_defined: Masks
    _loads: list[Loads]

    def sometimes_undefined(self, name: str) -> int:
        return self._undefined.get(name, 0)

    def undefined(self, value: Value) -> Undefined:
        if not value.is_local:
            lanes = undefined_lanes(value, self.shader.types)
            return Undefined(lanes, lanes)
        lanes = self.sometimes_undefined(value.text)
        return Undefined(lanes, lanes & ~self._also_defined.get(value.text, 0))

    @lazy
    def loads(self) -> Loads:
        return {load: flow for loads in self._loads for load, flow in loads.items()}

    @lazy
    def returns(self) -> list[Instruction]:
        return [found for run in self.runs for found in _landmarks(run, self.shader).returns]

    @lazy
    def returned(self) -> Undefined:
        each = [self.undefined(found.operands[0]) for found in self.returns] or [Undefined()]
        return Undefined(reduce(or_, (u.sometimes for u in each)), reduce(and_, (u.always for u in each)))


def solve(function: Function, shader: Shader, arguments: Arguments, returned: Returned) -> Solution:
    if function.has_redefinitions:  # A name no longer tells which value is meant.
        return Solution(function.runs, shader, [], {}, {}, [])
    return _Solver(function, shader, returned).solution(arguments)


class _Solver:
    def __init__(self, function: Function, shader: Shader, returned: Returned) -> None:
        self._function, self._shader, self._returned = function, shader, returned
        self._loads = loads_by_run(function, shader.types)
        self._parts = [_CLEAN] * len(function.runs)

    def solution(self, arguments: Arguments) -> Solution:
        function = self._function
        reads = [_reads(run, loads) for run, loads in zip(function.runs, self._loads, strict=True)]
        given = {
            name: lanes for name, lanes in zip(function.parameter_names, arguments, strict=False) if lanes
        }
        undefined = settle(reads, self._first_round, given)
        reads = [
            names if part.undefined else frozenset() for names, part in zip(reads, self._parts, strict=True)
        ]
        also_defined = settle(reads, self._second_round, {})
        hits = [hit for part in self._parts for hit in part.hits]
        return Solution(function.runs, self._shader, hits, undefined, also_defined, self._loads)

    def _group(self, index: int, returned: Returned) -> Group:
        return Group(
            self._function.runs[index].instructions, self._shader.types, self._loads[index], returned
        )

    def _first_round(self, index: int, inputs: Masks) -> Masks:
        run, loads, shader = self._function.runs[index], self._loads[index], self._shader

        def compute(returned: Returned) -> _Part:
            group, landmarks = self._group(index, returned), _landmarks(run, shader)
            masks = group.sometimes_undefined([*landmarks.origins, *loads], inputs)
            suspects = set(landmarks.literal_sinks).union(*(group.users.get(name, ()) for name in masks))
            in_order = filter(suspects.__contains__, run.instructions if suspects else ())
            return _Part(masks, [hit for found in in_order for hit in _hits(found, masks, shader)])

        part = self._parts[index] = remembered_asking(
            run, _Part, (inputs, loads, shader), self._returned, compute
        )
        return part.undefined

    def _second_round(self, index: int, inputs: Masks) -> Masks:
        part = self._parts[index]
        if not part.undefined:
            return {}

        def compute(returned: Returned) -> Masks:
            return self._group(index, returned).sometimes_defined(part.undefined, inputs)

        return remembered_asking(self._function.runs[index], _Solver, (part, inputs), self._returned, compute)


def _reads(run: Run, loads: Loads) -> frozenset[str]:
    """The values from other runs that a run depends on, those that reach it through memory included."""
    if not loads:
        return outside_names(run)
    stored = {wire.name(()) for flow in loads.values() for wire in flow.wires}
    return outside_names(run) | stored.difference(run.definitions)


def _hits(instruction: Instruction, masks: Masks, shader: Shader) -> list[Hit]:
    hits = []
    for sink in sinks_of(instruction.form, shader):
        slot = instruction.form.operands[sink.operand].slot
        if lanes := sink.lanes & masks.get(instruction.names[slot], 0) if slot >= 0 else sink.literal:
            hits.append(Hit(instruction, sink, lanes))
    return hits
