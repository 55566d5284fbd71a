"""PIX's register and instruction number for a value, and the registers of an alloca's parts."""

from collections.abc import Iterator
from itertools import islice

from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.ide.phrases.pix import instruction_text, member_registers, provenance, write_text
from shaderlens.model.debug_info.markers import variable_names
from shaderlens.model.enums import Dialect
from shaderlens.passes.pix.entry import PixEntry
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.syntax.types import OPAQUE

_MEMBERS_SHOWN = 16


def _facts(entry: PixEntry) -> Iterator[str]:
    if entry.register is not None:
        yield f"register `r{entry.register}`"
    if entry.alloca:
        yield f"holds `{entry.alloca.text}`"
    if entry.write:
        yield f"writes `{write_text(entry.write)}`"
    if entry.split_into:
        yield f"split into one store a lane, instructions `{instruction_text(entry)}`"
    elif entry.instruction is not None:
        yield f"instruction `{instruction_text(entry)}`"


@sections.add(60)
def pix_numbers(cursor: Cursor) -> Iterator[str]:
    module, function, instruction = cursor.module, cursor.function, cursor.instruction
    numbering = pix_numbering(module)
    entry = numbering.entry(function, instruction) if function and instruction else None
    if not (entry and function and instruction):
        return
    is_plain = module.dialect is Dialect.DXIL and (numbering.is_recorded or not numbering.has_debug_values)
    yield f"PIX: {', '.join(_facts(entry))}." + ("" if is_plain else f" {markdown.text(provenance(module))}")
    if entry.alloca and entry.alloca.size > 1:
        name = instruction.name or ""
        variable = next(iter(variable_names(name, function, module.symbols)), name)
        members = member_registers(instruction.form.element_type or OPAQUE, entry.alloca, module.types)
        rows = [
            (markdown.code(variable + path), f"`{registers.text}`")
            for path, registers in islice(members, _MEMBERS_SHOWN + 1)
        ]
        if len(rows) > _MEMBERS_SHOWN:
            rows[-1] = ("…", f"up to `r{entry.alloca.base + entry.alloca.size - 1}`")
        yield markdown.table(("part", "registers"), rows)
