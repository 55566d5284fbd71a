"""PIX's numbers in words."""

from collections.abc import Iterator

from shaderlens.base.wording import lane_name
from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pix.entry import PixEntry, Registers, Write
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.syntax.types import Type, TypeKind

_DEBUG_VALUES = (
    " PIX's debugger first turns llvm.dbg.value into allocas and stores, so the numbers that it shows differ."
)
_DEEPEST_MEMBER = 8


def provenance(module: Module) -> str:
    """Where the module's numbers come from, and how far they can be trusted."""
    numbering = pix_numbering(module)
    if numbering.is_recorded:
        return "Read from the annotations in the text."
    if module.dialect is Dialect.DXIL:
        how = "Computed as DXC's annotation pass would."
    else:
        how = "Computed by the rules of DXC's annotation pass; PIX itself sees only lowered DXIL."
    return how + _DEBUG_VALUES * numbering.has_debug_values


def instruction_text(entry: PixEntry) -> str:
    """`#12`, or a range for a store that the pass splits."""
    if entry.instruction is None:
        return ""
    last = f"–#{entry.instruction + entry.split_into - 1}" if entry.split_into else ""
    return f"#{entry.instruction}{last}"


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
