"""PIX's numbers in words."""

from collections.abc import Iterator, Sequence

from shaderlens.base.wording import lane_name, shortened
from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pix.entry import PixEntry, Registers, Write
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.passes.pix.variables import VariableRegister
from shaderlens.syntax.types import Type, TypeKind

_DEEPEST_MEMBER = 8


def provenance(module: Module) -> str:
    """Where the module's numbers come from, and how far they can be trusted."""
    numbering = pix_numbering(module)
    if numbering.is_recorded:
        return "Read from the annotations in the text."
    if module.functions and module.functions[0].header is None:
        return "Counted from the start of this fragment."
    if module.dialect is Dialect.DXIL:
        return "Computed as PIX's debugger would."
    return "Computed by the rules of PIX's debugger, which itself sees only lowered DXIL."


def range_text(numbers: range) -> str:
    return f"#{numbers[0]}–#{numbers[-1]}" if len(numbers) > 1 else "".join(f"#{each}" for each in numbers)


def variables_text(registers: Sequence[VariableRegister]) -> str:
    """`r4 color.x`; for several, their range and the part of the variable that holds them all."""
    first, last = registers[0], registers[-1]
    stem = first.name
    while stem not in (last.name, "") and not last.name.startswith((f"{stem}.", f"{stem}[")):
        stem = stem[: max(stem.rfind("."), stem.rfind("["), 0)]
    return f"{Registers(first.number, last.number - first.number + 1).text} {shortened(stem)}"


def instruction_text(entry: PixEntry) -> str:
    """`#12`, or a range for a store that the pass splits."""
    first = entry.instruction
    return "" if first is None else range_text(range(first, first + (entry.split_into or 1)))


def write_text(write: Write) -> str:
    """`r5`; with a dynamic index, `r2[#7]`: the base, and the instruction that computes the offset."""
    base = write.registers.base
    return f"r{base}[#{write.offset}]" if write.is_dynamic else f"r{base + write.offset}"


def member_registers(
    allocated: Type, registers: Registers, table: TypeTable
) -> Iterator[tuple[str, Registers]]:
    """Each element's or member's path with its registers. Lazy, since an array can be very long."""
    of = table.resolve(allocated)
    if of.kind is TypeKind.STRUCT:
        yield from _members(of, "", registers.base, table, _DEEPEST_MEMBER)
    elif of.kind in (TypeKind.ARRAY, TypeKind.VECTOR):
        for index in range(min(of.length, registers.size)):
            path = lane_name(index, of.length) if of.kind is TypeKind.VECTOR else f"[{index}]"
            yield path, Registers(registers.base + index, 1)


def _members(of: Type, path: str, base: int, table: TypeTable, depth: int) -> Iterator[tuple[str, Registers]]:
    for index, member in enumerate(of.members):
        size, inner = table.scalar_count(member), table.resolve(member)
        if inner.kind is TypeKind.STRUCT and depth and size:
            yield from _members(inner, f"{path}.{index}", base, table, depth - 1)
        else:
            yield f"{path}.{index} ({member})", Registers(base, size)
        base += size
