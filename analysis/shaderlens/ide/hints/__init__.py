"""Inlay hints. Each file here adds a kind."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.registry import Registry
from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable, shortened
from shaderlens.ide.runs.observed import Observed
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.syntax.document import Position
from shaderlens.syntax.layout import first_token
from shaderlens.syntax.statements import Instruction, Span


class Hint(NamedTuple):
    span: Span
    label: str
    tooltip: str = ""
    """Plain text."""
    before: bool = False
    """Whether it stands before the span rather than after it."""


providers: Registry[[Module, Function, Sequence[Instruction], Settings], Hint] = Registry(__name__)
"""A provider gets the visible instructions of one function."""


def hints(
    source: Source, first_line: int, last_line: int, settings: Settings, observed: Observed | None = None
) -> Iterator[tuple[Position, Hint]]:
    for module in source.modules:
        lines = max(first_line, module.first_line), min(last_line, module.end_line - 1)
        for function, visible in _by_function(module, *lines).items():
            found = providers.collect(module, function, visible, settings)
            for hint in _with_values(list(found), visible, observed) if observed else found:
                where = source.document.range_of(hint.span)
                yield where.start if hint.before else where.end, hint._replace(label=printable(hint.label))


def _with_values(found: list[Hint], visible: Sequence[Instruction], observed: Observed) -> list[Hint]:
    """A value goes after its name, and joins the hint that is there: `r17 = 0.25`."""
    places = {hint.span: position for position, hint in enumerate(found) if not hint.before}
    said = {(hint.span.statement, hint.label) for hint in found}  # A handle's value is its resource's name.
    for instruction in visible:
        checkpoint()
        if (value := observed.value(instruction, observed.position)) and (instruction, value) not in said:
            label, tooltip = f"= {shortened(value)}", f"Its last value in {observed.thread}."
            if (position := places.get(name := first_token(instruction))) is None:
                found.append(Hint(name, label, tooltip))
            else:
                there = found[position]
                found[position] = Hint(name, f"{there.label} {label}", f"{tooltip} {there.tooltip}")
    return found


def _by_function(module: Module, first_line: int, last_line: int) -> dict[Function, list[Instruction]]:
    found: dict[Function, list[Instruction]] = {}
    statements = (statement for statement, _ in module.document.statements_between(first_line, last_line))
    for _, group in groupby(statements, type):
        neighbours = [each for each in group if type(each) is Instruction]
        if neighbours and (function := module.function_of(neighbours[0])):
            found.setdefault(function, []).extend(neighbours)
    return found
