"""Renumbers a function's unnamed values and blocks after lines were inserted, moved or deleted."""

from collections.abc import Iterator
from functools import partial

from shaderlens.ide.actions import QUICK_FIX, Action, Selection, providers
from shaderlens.ide.navigation.compaction import compacted
from shaderlens.ide.navigation.origins import Origins
from shaderlens.ide.navigation.renumbering import can_renumber, has_addressed_blocks, renumber
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.rules.checks.text.names import MISNUMBERED, REDEFINED, UNDEFINED_LABEL, UNDEFINED_VALUE
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.syntax.edits import TextEdit, located

_SYMPTOMS = {rule.name for rule in (REDEFINED, UNDEFINED_LABEL, UNDEFINED_VALUE)}


def _is_about_numbers(module: Module, function: Function, diagnostic: Diagnostic) -> bool:
    (line, start), (_, end) = diagnostic.range
    is_number = module.document.line(line)[start:end].removeprefix("%").isdecimal()
    is_plainly_undefined = diagnostic.code == UNDEFINED_VALUE.name and not function.numbering.misnumbered
    is_symptom = diagnostic.code in _SYMPTOMS and is_number and not is_plainly_undefined
    return is_symptom or diagnostic.code == MISNUMBERED.name


@memoized
def _finds_every_block(function: Function) -> bool:
    return Origins(function).finds_every_block


def _edits(module: Module, function: Function, prefer_first: bool, cursor_line: int) -> list[TextEdit]:
    edits = located(module.document, renumber(function, Origins(function, prefer_first)))
    return compacted(module.document, edits, cursor_line)


@providers.add()
def renumbering(module: Module, selection: Selection) -> Iterator[Action]:
    """Offered anywhere in the function, since the errors seldom stand on the line that was changed."""
    line = selection.range.start.line
    selected = set(
        map(module.function_at, (line, *(found.range.start.line for found in selection.diagnostics)))
    )
    upset: dict[Function, Diagnostic] = {}
    for diagnostic in (*selection.diagnostics, *selection.all_diagnostics):
        function = module.function_at(diagnostic.range.start.line)
        if function and function in selected and _is_about_numbers(module, function, diagnostic):
            upset.setdefault(function, diagnostic)
    for function, diagnostic in upset.items():
        if function.is_broken or not can_renumber(function) or has_addressed_blocks(module, function):
            continue
        if _finds_every_block(function):
            title = "Renumber the unnamed values and blocks"
            yield Action(title, QUICK_FIX, partial(_edits, module, function, False, line), diagnostic)
            if function.has_redefinitions:
                title = "Renumber, taking the second of two equal numbers as the new one"
                yield Action(title, QUICK_FIX, partial(_edits, module, function, True, line), diagnostic)
