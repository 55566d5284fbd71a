"""The stages that a function's operations rule out, as a bit for each."""

import re
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import NamedTuple

from shaderlens.model.enums import Stage, Version
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_of
from shaderlens.model.runs import Run
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.flags.barriers import requires_group, requires_node, requires_reordering
from shaderlens.passes.flags.dxc_handles import validator_of
from shaderlens.rules.validator.entries import GROUP_STAGES
from shaderlens.rules.validator.facts import Targets
from shaderlens.rules.validator.operands import DERIVATIVES
from shaderlens.syntax.statements import Form, Instruction

STAGE_BITS = {stage: 1 << number for number, stage in enumerate(Stage)}
FIRST_DERIVATIVES = (*DERIVATIVES, "Sample", "SampleBias", "SampleCmp", "CalculateLOD")
"""The operations that took derivatives before shader model 6.8."""
_NEWER_STAGES = {(1, 5): {Stage.MESH, Stage.AMPLIFICATION, Stage.NODE}, (1, 8): {Stage.NODE}}
"""What the validators before each version do not know."""
_OLD_COMPILER = re.compile(r"dxc\S* 1\.[0-7]\b|clang version 3\.7")


def with_callees(module: Module, own: Callable[[Function], int]) -> dict[Function, int]:
    """Each function's bits, joined with those of all that it reaches."""
    joined = call_graph(module).joined(map(own, module.functions), or_)
    return dict(zip(module.functions, joined, strict=True))


class Verdicts(NamedTuple):
    """What decides which stages an operation rules out."""

    validator: Version
    has_pixel_derivatives_only: bool


def verdicts_of(module: Module) -> Verdicts:
    """From 1.8 on, DXC refuses derivatives in a thread group where the module names an earlier validator.
    Those validators themselves accept them, so what a DXC of their time compiled is let through.
    """
    validator = validator_of(module.shader)
    is_old = any(_OLD_COMPILER.match(node.string(0) or "") for node in module.symbols.listed("!llvm.ident"))
    return Verdicts(validator, validator < (1, 8) and not is_old)


@memoized
def _of_form(form: Form, verdicts: Verdicts) -> int:
    operation = operation_of(form)
    if operation is None:
        return 0
    allowed = set(operation.stages or Stage)
    if verdicts.has_pixel_derivatives_only and operation.name in FIRST_DERIVATIVES:
        allowed -= {Stage.COMPUTE, Stage.MESH, Stage.AMPLIFICATION}
    elif verdicts.validator < (1, 5):
        allowed = set(Stage) - _NEWER_STAGES[1, 5] if operation.name.startswith(("Wave", "Quad")) else allowed
    elif requires_reordering(operation.name, form.operands):
        allowed &= {Stage.RAY_GENERATION, Stage.LIBRARY}
    elif requires_node(operation.name, form.operands):
        allowed &= {Stage.NODE, Stage.LIBRARY}
    elif requires_group(operation.name, form.operands):
        allowed &= {*GROUP_STAGES, Stage.LIBRARY}
    return _bits(set(Stage) - allowed)


def _bits(stages: set[Stage]) -> int:
    return sum(STAGE_BITS[stage] for stage in stages)


@memoized
def _of_run(run: Run, verdicts: Verdicts) -> int:
    return reduce(or_, [_of_form(form, verdicts) for form in run.by_form if form.callee], 0)


@memoized
def _of_function(function: Function, verdicts: Verdicts) -> int:
    return reduce(or_, [_of_run(run, verdicts) for run in function.runs], 0)


def excluded_stages(module: Module, targets: Targets, verdicts: Verdicts) -> dict[Function, int]:
    """Callees count from validator 1.8."""
    limited = module.functions_with(lambda form: form.callee and _of_form(form, verdicts))
    own = {function: _of_function(function, verdicts) for function in limited}
    if verdicts.validator >= (1, 8):
        return with_callees(module, lambda function: own.get(function, 0))
    # No function but an entry point is of a stage that the validator does not know yet.
    unknown = _bits(_NEWER_STAGES[(1, 5) if verdicts.validator < (1, 5) else (1, 8)])
    return {
        function: own.get(function, 0) | (0 if function.name in targets.by_function else unknown)
        for function in module.functions
    }


def first_excluding(function: Function, stage: Stage, verdicts: Verdicts) -> Instruction | None:
    bit = STAGE_BITS[stage]
    groups = (
        group for run in function.runs if _of_run(run, verdicts) & bit for group in run.by_form.values()
    )
    return next((group[0] for group in groups if _of_form(group[0].form, verdicts) & bit), None)
