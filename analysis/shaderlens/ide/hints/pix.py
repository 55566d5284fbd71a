"""PIX's registers and instruction numbers, beside each instruction's name or opcode."""

from collections.abc import Iterator, Sequence

from shaderlens.base.settings import Settings
from shaderlens.ide.hints import Hint, providers
from shaderlens.ide.phrases.pix import instruction_text, provenance, variables_text, write_text
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.pix.entry import PixEntry
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.syntax.layout import first_token
from shaderlens.syntax.statements import Instruction


def _parts(entry: PixEntry, settings: Settings) -> Iterator[tuple[str, str]]:
    """Each label with what it is."""
    if settings.instruction_hints and entry.instruction is not None:
        yield instruction_text(entry), "instruction number"
    if settings.register_hints and entry.register is not None:
        yield f"r{entry.register}", "register"
    if settings.alloca_hints and entry.alloca:
        yield entry.alloca.text, "registers of this alloca"
    if settings.write_hints and entry.write:
        dynamic = ", at the offset that the numbered instruction computes" * entry.write.is_dynamic
        yield f"→ {write_text(entry.write)}", f"register written{dynamic}"


@providers.add(80)
def pix_hints(
    module: Module, function: Function, visible: Sequence[Instruction], settings: Settings
) -> Iterator[Hint]:
    numbering, source = pix_numbering(module), provenance(module)
    variables = numbering.variables(function) if settings.write_hints else None
    for instruction in visible:
        entry = numbering.entry(function, instruction)
        parts = list(_parts(entry, settings)) if entry else []
        if written := variables and variables.written_by(instruction):
            parts.append((f"→ {variables_text(written)}", "register written, with its source variable"))
        if parts:
            labels, meanings = zip(*parts, strict=True)
            yield Hint(first_token(instruction), " ".join(labels), f"PIX {' and '.join(meanings)}. {source}")
