"""Renumbers a function's unnamed values and blocks after lines were inserted, moved or deleted."""

from collections.abc import Iterator, Sequence
from functools import partial

from shaderlens.ide.actions import QUICK_FIX, Action, providers
from shaderlens.ide.navigation.origins import Origins
from shaderlens.ide.navigation.renumbering import can_renumber, compacted, has_addressed_blocks, renumber
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.rules.checks.text.names import MISNUMBERED, REDEFINED, UNDEFINED_LABEL, UNDEFINED_VALUE
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.syntax.edits import TextEdit

_SYMPTOMS = {rule.name for rule in (REDEFINED, UNDEFINED_LABEL, UNDEFINED_VALUE)}


def _is_about_numbers(module: Module, function: Function, diagnostic: Diagnostic) -> bool:
    (line, start), (_, end) = diagnostic.range
    is_number = module.document.line(line)[start:end].removeprefix("%").isdecimal()
    is_plainly_undefined = diagnostic.code == UNDEFINED_VALUE.name and not function.numbering.misnumbered
    is_symptom = diagnostic.code in _SYMPTOMS and is_number and not is_plainly_undefined
    return is_symptom or diagnostic.code == MISNUMBERED.name


def _edits(module: Module, function: Function, origins: Origins | None) -> list[TextEdit]:
    return compacted(module.document, renumber(function, origins or Origins(function, prefer_first=True)))


@providers.add()
def renumbering(module: Module, diagnostics: Sequence[Diagnostic]) -> Iterator[Action]:
    upset: dict[Function, Diagnostic] = {}
    for diagnostic in diagnostics:
        function = module.function_at(diagnostic.range.start.line)
        if function and _is_about_numbers(module, function, diagnostic):
            upset.setdefault(function, diagnostic)
    for function, diagnostic in upset.items():
        if function.is_broken or not can_renumber(function) or has_addressed_blocks(module, function):
            continue
        origins, title = Origins(function), "Renumber the unnamed values and blocks"
        if origins.finds_every_block:
            yield Action(title, QUICK_FIX, partial(_edits, module, function, origins), diagnostic)
            if function.has_redefinitions:
                title = "Renumber, taking the second of two equal numbers as the new one"
                yield Action(title, QUICK_FIX, partial(_edits, module, function, None), diagnostic)
