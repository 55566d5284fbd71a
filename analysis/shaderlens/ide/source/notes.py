"""What a source line causes: flags and peak pressure. And the lens of an entry function."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.base.wording import plural, printable
from shaderlens.ide.flags.causes import Causes
from shaderlens.ide.phrases.flags import mask_with_names
from shaderlens.ide.source.lines import Place, entry_places, places_of
from shaderlens.model.enums import version_text
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.minimum_model import BASELINE
from shaderlens.passes.flags.model_needs import needs_above
from shaderlens.passes.pressure.curve import pressure_of
from shaderlens.syntax.statements import Statement


class Note(NamedTuple):
    place: Place
    label: str
    detail: str
    """Plain text."""
    statement: Statement
    """Where it is in the IR."""


def entry_lenses(module: Module, settings: Settings) -> Iterator[Note]:
    for function, place in entry_places(module) if settings.flag_lenses else ():
        mask = mask_with_names(module_flags(module).mask_of(function), module.dialect)
        yield Note(place, f"{_model(module, function)} · {mask}", "", function.start)


def _model(module: Module, function: Function) -> str:
    if need := module_flags(module).function(function).minimum_model:
        return f"needs shader model {version_text(need.model)}"
    return f"needs shader model {_model_of_flags(module)} or later"


@memoized
def _model_of_flags(module: Module) -> str:
    """Before lowering, it is not settled which operations the code becomes."""
    needs = (need.model for need, _ in needs_above(module, BASELINE.model))
    return version_text(max(needs, default=BASELINE.model))


def line_notes(module: Module, settings: Settings) -> list[Note]:
    """One for each flag on a line, and for the peak of each function."""
    return [
        *(_flag_notes(module) if settings.flag_lenses else ()),
        *(_peaks(module) if settings.pressure_lenses else ()),
    ]


@memoized
def _flag_notes(module: Module) -> list[Note]:
    """Where only a compiler's quirk sets a flag, nothing in the HLSL asks for it."""
    causes = Causes(module, None)
    notes: dict[tuple[Place, str], Note] = {}
    for flag in flags_in(causes.mask):
        name = flag.name_in(module.dialect)
        for cause in (each for each in causes.of(flag) if not each.reason.quirk):
            for file, line, _ in places_of(cause.statement, module.symbols):
                if (place := Place(file, line), name) not in notes:
                    detail = printable(f"{name} is set by {cause.reason.text.replace('`', '')}.")
                    notes[place, name] = Note(place, name, detail, cause.statement)
    return list(notes.values())


@memoized
def _peaks(module: Module) -> list[Note]:
    notes = []
    for function in module.functions:
        peak = pressure_of(function, module.types).peak
        # The compiler's own code has no line, so the nearest that has one stands in.
        position, instructions = max(peak.position, 0), function.instructions
        for instruction in (
            (*instructions[position:], *reversed(instructions[:position])) if peak.amount else ()
        ):
            if places := places_of(instruction, module.symbols):
                label = f"peak pressure {plural(peak.amount, 'lane')}"
                detail = printable(f"The most 32-bit lanes of {function.title} are live here.")
                notes += [Note(Place(file, line), label, detail, instruction) for file, line, _ in places]
                break
    return notes
