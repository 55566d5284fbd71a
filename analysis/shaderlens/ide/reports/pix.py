"""The numbers that PIX's debugger gives a debug build, in brief."""

from collections.abc import Iterator
from itertools import islice

from shaderlens.ide.phrases.pix import range_text
from shaderlens.model.module import Module
from shaderlens.passes.pix.numbering import pix_numbering

_MOST_LISTED = 12


def debugger_rows(module: Module) -> Iterator[tuple[str, str, str]]:
    """For each function that the debugger changes: its instructions, and its variables' first registers."""
    numbering = pix_numbering(module)
    for function in module.functions:
        if (variables := numbering.variables(function)) and (
            numbers := numbering.instruction_range(function)
        ):
            held = [f"r{each.number} {each.name}" for each in islice(variables.registers(), _MOST_LISTED + 1)]
            held[_MOST_LISTED:] = ["…"] * (len(held) > _MOST_LISTED)
            yield f"@{function.title}", range_text(numbers), ", ".join(held)
