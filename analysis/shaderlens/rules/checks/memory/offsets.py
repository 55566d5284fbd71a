"""Accesses at a constant offset outside their variable. With opaque pointers, no type shows the bound."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.model.data_layout import DataLayout
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.model.views import Access, Alloca, ElementPointer, Load, Write
from shaderlens.passes.flags.widths import GROUP_SHARED
from shaderlens.passes.indices import signed, stray_indices
from shaderlens.rules.checks.memory.indices import OUT_OF_RANGE
from shaderlens.rules.rule import Finding, checks
from shaderlens.rules.validator.facts import targets_of
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import GlobalVariable
from shaderlens.syntax.types import Type
from shaderlens.syntax.values import Value


class _Context(NamedTuple):
    sizes: DataLayout
    symbols: Symbols


def _variable_type(pointer: Value, scope: Definitions, symbols: Symbols) -> Type | None:
    """An external variable may be larger than it is declared, or laid out as a constant buffer."""
    if (alloca := Alloca.of(scope.producer(pointer))) and alloca.is_single:
        return alloca.allocated
    variable = symbols.definitions.get(pointer.text)
    if not isinstance(variable, GlobalVariable) or "alias" in variable.keywords:
        return None
    return variable.type if variable.initializer or variable.address_space == GROUP_SHARED else None


def _fault(access: Access, scope: Definitions, context: _Context) -> str:
    """Only an access counts: optimised code points past either end, and adds an index later."""
    sizes = context.sizes
    step = ElementPointer.of(scope.producer(access.pointer) or access.pointer)
    held = step and not step.pointer.type.element and _variable_type(step.pointer, scope, context.symbols)
    if not (step and held and (size := sizes.size_of(held))) or any(stray_indices(step, sizes.types)):
        return ""
    numbers = [number or 0 for number in takewhile(lambda n: n is not None, map(signed, step.indices))]
    if not numbers:
        return ""
    offset = numbers[0] * sizes.size_of(step.accessed) + sizes.offset_of(step.accessed, numbers[1:])
    if 0 <= offset < size:
        return ""
    return f"This reaches byte {offset:,} of {step.pointer.text}, which has {size:,} bytes."


def _of_run(run: Run, scope: Definitions, context: _Context) -> list[Finding]:
    return [
        OUT_OF_RANGE.at(layout(instruction).operand(type(access).pointer.index), message)
        for form, instructions in run.by_form.items()
        if Load.of(form) or Write.of(form)
        for instruction in instructions
        if (access := Access.of(instruction)) and (message := _fault(access, scope, context))
    ]


@checks.add()
def outside_variable(module: Module, settings: Settings) -> Iterator[Finding]:
    context = _Context(module.data_layout, module.symbols)
    for function in () if targets_of(module) else module.functions:
        yield from _of_function(function, context)


@memoized
def _of_function(function: Function, context: _Context) -> list[Finding]:
    return [finding for findings in function.per_run(_of_run, context) for finding in findings]
