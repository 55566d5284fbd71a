"""The stages that a function's operations rule out, as a bit for each."""

from collections.abc import Callable
from functools import reduce
from operator import or_

from shaderlens.model.enums import Stage, Version
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_of
from shaderlens.model.runs import Run
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.flags.barriers import requires_group, requires_node, requires_reordering
from shaderlens.rules.validator.entries import GROUP_STAGES
from shaderlens.rules.validator.facts import Targets
from shaderlens.syntax.statements import Form, Instruction

STAGE_BITS = {stage: 1 << number for number, stage in enumerate(Stage)}


def with_callees(module: Module, targets: Targets, own: Callable[[Function], int]) -> dict[Function, int]:
    """For the entry points and what they reach: each function's bits, joined with those of all that it
    reaches.
    """
    graph, joined = call_graph(module), dict[Function, int]()
    reached = graph.reach(filter(None, map(module.function_by_name.get, targets.by_function)))
    for component in (component for component in graph.components if component[0] in reached):
        bits = 0
        for function in component:
            bits |= own(function)
            for callee in graph.callees[function]:
                bits |= joined.get(callee, 0)
        for function in component:
            joined[function] = bits
    return joined


@memoized
def _of_form(form: Form, validator: Version) -> int:
    operation = operation_of(form)
    if operation is None or (validator < (1, 5) and operation.name.startswith(("Wave", "Quad"))):
        return 0
    allowed = set(operation.stages or Stage)
    if validator >= (1, 5):
        if requires_reordering(operation.name, form.operands):
            allowed &= {Stage.RAY_GENERATION}
        elif requires_node(operation.name, form.operands):
            allowed &= {Stage.NODE}
        elif requires_group(operation.name, form.operands):
            allowed &= set(GROUP_STAGES)
    return sum(bit for stage, bit in STAGE_BITS.items() if stage not in allowed)


@memoized
def _of_run(run: Run, validator: Version) -> int:
    return reduce(or_, [_of_form(form, validator) for form in run.by_form if form.callee], 0)


@memoized
def _of_function(function: Function, validator: Version) -> int:
    return reduce(or_, [_of_run(run, validator) for run in function.runs], 0)


def excluded_stages(module: Module, targets: Targets, validator: Version) -> dict[Function, int]:
    """Callees count from validator 1.8."""
    if validator < (1, 8):
        return {function: _of_function(function, validator) for function in module.functions}
    return with_callees(module, targets, lambda function: _of_function(function, validator))


def first_excluding(function: Function, stage: Stage, validator: Version) -> Instruction | None:
    bit = STAGE_BITS[stage]
    groups = (
        group for run in function.runs if _of_run(run, validator) & bit for group in run.by_form.values()
    )
    return next((group[0] for group in groups if _of_form(group[0].form, validator) & bit), None)
