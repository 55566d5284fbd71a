"""The registers and instructions that PIX's debugger adds, under the names of their source variables."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.model.debug_info.variables import Variable
from shaderlens.model.function import Function
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pix.computed import Computed
from shaderlens.passes.pix.counts import counts_of
from shaderlens.syntax.statements import Instruction


class VariableRegister(NamedTuple):
    number: int
    name: str
    """Such as `light.color.x`."""
    source_function: str
    line: int
    """Of the variable's declaration in the source."""


class AddedCode(NamedTuple):
    cause: Instruction
    instructions: range
    registers: range
    """Of the scalars that it loads or extracts."""


class Variables:
    """Of one function that the debugger changes."""

    def __init__(self, computed: Computed, function: Function, table: TypeTable) -> None:
        self._computed, self._function, self._table = computed, function, table
        self._additions = computed.additions[function]
        self._base = computed.bounds(function)[1].start

    def _register(self, variable: Variable, slot: int) -> VariableRegister:
        first, slots = self._additions.variables[variable]
        name, owner = (
            variable.source_name + slots.slots[slot].path,
            variable.scope and variable.scope.function,
        )
        return VariableRegister(self._base + first + slot, name, owner or "", variable.line)

    def registers(self) -> Iterator[VariableRegister]:
        for variable, (_, slots) in self._additions.variables.items():
            yield from (self._register(variable, slot) for slot in range(len(slots.slots)))

    def written_by(self, cause: Instruction) -> list[VariableRegister]:
        """For an `llvm.dbg.value`, or a store to a `static`."""
        copy = self._additions.copy_of(cause)
        return (
            [self._register(copy.variable, slot) for _, slot in copy.writes] if copy and copy.variable else []
        )

    def holders(self, number: int) -> Iterator[tuple[Instruction, VariableRegister]]:
        """What writes a variable's register; if nothing does, the first mention of the variable."""
        for variable, (first, slots) in self._additions.variables.items():
            if 0 <= (slot := number - self._base - first) < len(slots.slots):
                copies = [copy for _, copy in self._additions.copies() if copy.variable is variable]
                writers = [copy for copy in copies if any(slot == written for _, written in copy.writes)]
                yield from ((copy.cause, self._register(variable, slot)) for copy in writers or copies[:1])

    def added_after(self, anchor: Instruction) -> Iterator[AddedCode]:
        start = self._computed.start(self._function, anchor)
        own = counts_of(anchor, self._function, self._table)
        number, register = start[0] + own[0], start[1] + own[1]
        for copy in self._additions.by_anchor.get(anchor, ()):
            ends = number + copy.counts[0], register + copy.counts[1]
            yield AddedCode(copy.cause, range(number, ends[0]), range(register, ends[1]))
            number, register = ends
