"""PIX's register and instruction number for a value, and the registers of an alloca's parts."""

from collections.abc import Iterator
from itertools import chain, islice

from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.ide.phrases.pix import instruction_text, member_registers, provenance, range_text, write_text
from shaderlens.model.debug_info.markers import is_debug_marker, read_marker
from shaderlens.model.enums import Dialect
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.pix.entry import PixEntry, Registers
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.syntax.statements import Instruction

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
    if not (function and instruction):
        return
    numbering = pix_numbering(module)
    if numbering.unknowable:
        yield f"PIX's numbers cannot be known: {numbering.unknowable}."
    if entry := numbering.entry(function, instruction):
        is_plain = module.dialect is Dialect.DXIL and function.header
        note = "" if is_plain else f" {markdown.text(provenance(module))}"
        yield f"PIX: {', '.join(_facts(entry))}.{note}"
        if entry.alloca:
            yield from _parts(instruction, entry.alloca, function, module)
    if variables := numbering.variables(function):
        users = function.users(instruction.name) if instruction.name else ()
        calls = (each for each in users if isinstance(each, Instruction) and is_debug_marker(each.form))
        causes = islice(chain([instruction], calls), _MEMBERS_SHOWN)
        if written := list(dict.fromkeys(each for cause in causes for each in variables.written_by(cause))):
            shown = (f"`r{each.number}` ({markdown.code(each.name)})" for each in written[:_MEMBERS_SHOWN])
            more = ["…"] * (len(written) > _MEMBERS_SHOWN)
            yield f"PIX's debugger copies the value to {', '.join([*shown, *more])}."


def _parts(alloca: Instruction, registers: Registers, function: Function, module: Module) -> Iterator[str]:
    name = alloca.name or ""
    markers = (read_marker(user, module.symbols, with_location=False) for user in function.users(name))
    variable = next((marker.title for marker in markers if marker), "")
    if registers.size == 1 and variable:
        yield f"`{registers.text}` is {markdown.code(variable)}."
    elif registers.size > 1:
        members = member_registers(module.types.pointee(alloca.form), registers, module.types)
        rows = [
            (markdown.code((variable or name) + path), f"`{held.text}`")
            for path, held in islice(members, _MEMBERS_SHOWN + 1)
        ]
        if len(rows) > _MEMBERS_SHOWN:
            rows[-1] = ("…", f"up to `r{registers.base + registers.size - 1}`")
        yield markdown.table(("part", "registers"), rows)


@sections.add(60)
def pix_range(cursor: Cursor) -> Iterator[str]:
    symbol = cursor.symbol
    function = cursor.module.function_by_name.get(symbol.name) if symbol else None
    if numbers := function and pix_numbering(cursor.module).instruction_range(function):
        yield f"PIX: instructions `{range_text(numbers)}`."
