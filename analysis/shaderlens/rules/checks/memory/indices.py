"""Constant indices outside their array that no compiler refuses."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.base.wording import shortened
from shaderlens.model.data_layout import DataLayout
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.views import Alloca, ElementPointer
from shaderlens.passes.indices import leaves_object, stray_indices
from shaderlens.rules.rule import Finding, Rule, Severity, checks, in_function
from shaderlens.rules.validator.dispatch import EVERY, on_each, on_opcode, on_operation
from shaderlens.rules.validator.facts import Facts, targets_of
from shaderlens.rules.validator.sites import Findings, Site
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Form
from shaderlens.syntax.values import ValueKind

_ROWS = "%rows = alloca [2 x [4 x float]]\n%cell = getelementptr [2 x [4 x float]], ptr %rows"

OUT_OF_RANGE = Rule(
    "IndexOutOfRange",
    Severity.WARNING,
    """A constant index lies outside its array or vector, so the access reaches a neighbour or nothing. DXC's
    validator misses it inside a constant expression, beside an index that is not constant, where it is -1,
    and where the address is still inside the outer struct.""",
    wrong=f"{_ROWS}, i32 0, i32 0, i32 4",
    right=f"{_ROWS}, i32 0, i32 1, i32 0",
    scaffold=in_function,
)


class _Context(NamedTuple):
    sizes: DataLayout
    is_validated: bool
    """Whether `InstrInBoundsAccess` reports its share."""


def _steps_over(step: ElementPointer) -> str:
    name = short_name(step.pointer.text) if step.pointer.kind is ValueKind.GLOBAL else step.pointer.text
    return f"The first index steps over all of {shortened(name)}, so it must be 0."


def _step_faults(step: ElementPointer, sizes: DataLayout) -> Iterator[tuple[int, str]]:
    is_whole_variable = step.pointer.kind is ValueKind.GLOBAL and step.pointer.type.element is step.accessed
    if is_whole_variable and any(first.integer for first in step.indices[:1]):
        yield 1, _steps_over(step)
    for stray in stray_indices(step, sizes.types):
        yield stray.place, f"Index {stray.value} is outside {shortened(stray.of.text)}."


@memoized
def _of_form(form: Form, context: _Context) -> list[tuple[int, str]]:
    """Each with the operand's place."""
    faults: list[tuple[int, str]] = []
    step = ElementPointer.of(form)
    if step and not (context.is_validated and leaves_object(step, context.sizes)):
        faults += _step_faults(step, context.sizes)
    pending = [
        (place, operand)
        for place, operand in enumerate(form.operands)
        if operand.kind is ValueKind.EXPRESSION
    ]
    for place, value in pending:
        pending += [(place, element) for element in value.elements]
        if constant := ElementPointer.of(value):
            faults += [(place, message) for _, message in _step_faults(constant, context.sizes)]
    return faults


@memoized
def _of_run(run: Run, context: _Context) -> list[Finding]:
    return [
        OUT_OF_RANGE.at(layout(instruction).operand(place), message)
        for form, instructions in run.by_form.items()
        for place, message in _of_form(form, context)
        for instruction in instructions
    ]


@memoized
def _of_function(function: Function, context: _Context) -> list[Finding]:
    return [finding for run in function.runs for finding in _of_run(run, context)]


@on_operation(EVERY)
@on_opcode(EVERY)
def in_lowered_code(site: Site) -> Findings:
    """The validator's walk has the forms at hand, which saves a walk."""
    faults = _of_form(site.form, _Context(site.facts.data_layout, site.facts.is_complete))
    return (site.at(OUT_OF_RANGE, message, place) for place, message in faults)


def _may_step_over_local(form: Form, facts: Facts) -> bool:
    step = ElementPointer.of(form)
    if not (step and form.operands[0].is_local and any(first.integer for first in step.indices[:1])):
        return False
    return not (facts.is_complete and leaves_object(step, facts.data_layout))


@on_each(_may_step_over_local)
def over_whole_alloca(site: Site) -> Findings:
    step = ElementPointer(site.form, site.instruction.names)
    alloca = Alloca.of(site.scope.producer(step.pointer))
    if alloca and alloca.allocated is step.accessed and alloca.is_single:
        yield site.at(OUT_OF_RANGE, _steps_over(step), 1)


@checks.add()
def in_other_code(module: Module, settings: Settings) -> Findings:
    context = _Context(module.data_layout, False)
    for function in () if targets_of(module) else module.functions:
        yield from _of_function(function, context)
