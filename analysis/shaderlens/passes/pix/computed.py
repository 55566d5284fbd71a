"""The numbers that PIX's debugger would give.

Each run knows how many numbers it takes, so any instruction's come from prefix sums.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.symbols import Symbols
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, ElementPointer, Store
from shaderlens.passes.pix import stores
from shaderlens.passes.pix.counts import Sums, Totals, counts_of, run_totals, sums_of
from shaderlens.passes.pix.debugger import Additions, additions_of
from shaderlens.passes.pix.entry import Counts, PixEntry, Registers, Write
from shaderlens.passes.pix.statics import static_arrays
from shaderlens.syntax.statements import Instruction


class Computed:
    def __init__(
        self, functions: Sequence[Function], own_totals: Sequence[Totals], symbols: Symbols, table: TypeTable
    ) -> None:
        self._functions, self._table, totals = functions, table, list(own_totals)
        self.additions: dict[Function, Additions] = {}
        """Of the functions that the debugger changes."""
        self.unknowable = ""
        """Why the numbers are not the debugger's, if they are not."""
        has_statics = bool(static_arrays(symbols))
        for position in [n for n, each in enumerate(totals) if each.has_debug_values or has_statics]:
            function, own = functions[position], totals[position]
            added = additions_of(function, (symbols, table))
            if isinstance(added, str):
                self.unknowable = added
            else:
                self.additions[function] = added
                totals[position] = own._replace(
                    instructions=own.instructions + added.counts[0], registers=own.registers + added.counts[1]
                )
        self._sums = sums_of(totals)
        declared = [instruction for each in totals for instruction in each.declared]
        self._renumbered = {value: self._sums.registers[-1] + n for n, value in enumerate(declared)}
        self._run_sums: dict[Function, Sums] = {}
        self._starts: dict[Instruction, Counts] = {}
        self._kept: set[Instruction] = set()

    @lazy
    def _positions(self) -> dict[Function, int]:
        return dict(zip(self._functions, count()))

    def bounds(self, function: Function) -> tuple[range, range]:
        """Its instruction numbers and its registers."""
        position, (instructions, registers) = self._positions[function], self._sums
        return range(*instructions[position : position + 2]), range(*registers[position : position + 2])

    def _sums_in(self, function: Function) -> Sums:
        if function not in self._run_sums:
            position = self._positions[function]
            number, register = self._sums.instructions[position], self._sums.registers[position]
            parts = [(each.instructions, each.registers) for each in run_totals(function, self._table)]
            if added := self.additions.get(function):
                register += added.register_count
                parts = [(a + c, b + d) for (a, b), (c, d) in zip(parts, added.run_counts, strict=True)]
            self._run_sums[function] = sums_of(parts, (number, register))
        return self._run_sums[function]

    def start(self, function: Function, instruction: Instruction) -> Counts:
        """The numbers that are taken before it."""
        if instruction not in self._starts:
            self.prepare(function, function.run_index(instruction) or 0)
        return self._starts[instruction]

    def prepare(self, function: Function, run_index: int) -> None:
        """Numbers a whole run, which saves the search for each of its instructions."""
        sums, added, table = self._sums_in(function), self.additions.get(function), self._table
        number, register = sums.instructions[run_index], sums.registers[run_index]
        after = added.after(run_index) if added else {}
        self._kept.update(added.kept(run_index) if added else ())
        for instruction in function.runs[run_index].instructions:
            self._starts[instruction] = number, register
            own, more = counts_of(instruction, function, table), after.get(instruction, (0, 0))
            number, register = number + own[0] + more[0], register + own[1] + more[1]

    def _registers(self, function: Function, alloca: Instruction) -> Registers | None:
        size = stores.register_count(self._table.pointee(alloca.form), self._table)
        return None if size is None else Registers(self.start(function, alloca)[1], size)

    def entry(self, function: Function, instruction: Instruction) -> PixEntry | None:
        number, register = self.start(function, instruction)
        taken, registers = counts_of(instruction, function, self._table)
        opcode = instruction.form.opcode
        if not taken:
            if opcode in Alloca.opcodes:
                return PixEntry(alloca=self._registers(function, instruction))
            return PixEntry(number) if instruction in self._kept else None
        if opcode in Store.opcodes:
            if taken > 1:
                return PixEntry(number, split_into=taken)
            return PixEntry(number, write=self._write(function, instruction))
        if opcode in ElementPointer.opcodes:
            alias = stores.alias_of(instruction, function, self._table)
            aliased = alias and self._registers(function, alias[0])
            return PixEntry(number, (aliased.base + alias[1]) & 0xFFFFFFFF if alias and aliased else None)
        return PixEntry(number, self._renumbered.get(instruction, register) if registers else None)

    def _write(self, function: Function, store: Instruction) -> Write | None:
        target = stores.destination(store, function, self._table)
        registers = target and self._registers(function, target.alloca)
        if target is None or registers is None:
            return None
        if isinstance(target.offset, int):
            return Write(registers, target.offset)
        index = function.producer(target.offset)
        return Write(registers, self.start(function, index)[0], is_dynamic=True) if index else None

    def function_with(self, number: int, is_register: bool) -> Function | None:
        position = bisect_right(self._sums[is_register], number) - 1
        return self._functions[position] if 0 <= position < len(self._functions) else None

    def candidates(self, number: int, is_register: bool) -> Iterator[tuple[Function, Instruction]]:
        """A few instructions, among them all that have the number, or after which it is added."""
        if is_register and number >= self._sums.registers[-1]:
            for value in (value for value, register in self._renumbered.items() if register == number):
                yield from ((f, value) for f in self._functions if f.run_index(value) is not None)
        if function := self.function_with(number, is_register):
            index = bisect_right(self._sums_in(function)[is_register], number) - 1
            yield from (
                (function, each) for each in (function.runs[index].instructions if index >= 0 else ())
            )
