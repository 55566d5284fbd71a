"""PIX's virtual registers and instruction numbers: read from the text where it has them, else computed."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.lazy import lazy
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.passes.pix.computed import Computed
from shaderlens.passes.pix.counts import function_totals
from shaderlens.passes.pix.debugger import Additions
from shaderlens.passes.pix.entry import NODE_IDS, PixEntry
from shaderlens.passes.pix.recorded import recorded_entry, recorded_range
from shaderlens.passes.pix.variables import Variables
from shaderlens.syntax.statements import Instruction, Omission


class Holder(NamedTuple):
    """Where a number is found."""

    instruction: Instruction
    variable: str = ""
    """For a register that the debugger adds: the part of a source variable that it stands for."""


class PixNumbering:
    def __init__(self, module: Module, read_annotations: bool = True) -> None:
        self._functions, self._symbols, self._types = module.functions, module.symbols, module.types
        self._flawed_runs, self._line_of = module.flawed_runs, module.document.line_of
        self._totals = [function_totals(function, self._types) for function in module.functions]
        annotated = [each.annotated for each in self._totals if each.annotated and read_annotations]
        # Compiler Explorer's filter keeps attachments and drops their nodes.
        self.is_recorded = any(self._symbols.node(i.attachment(kind)) for i in annotated for kind in NODE_IDS)

    @lazy
    def _computed(self) -> Computed:
        return Computed(self._functions, self._totals, self._symbols, self._types)

    @lazy
    def gap(self) -> int | None:
        """The line of the first `...`. What follows it has no computed numbers."""
        omissions = (each for run in self._flawed_runs for each in run.statements if type(each) is Omission)
        return next(map(self._line_of, omissions), None)

    @lazy
    def unknowable(self) -> str:
        """Why nothing has a number, as the end of a sentence; empty if there is no such reason."""
        if self.is_recorded:
            return ""
        ends = ((function, function.end) for function in self.additions)
        if self.gap is not None and any(
            self._line_of(function.start) < self.gap and (end is None or self.gap < self._line_of(end))
            for function, end in ends
        ):
            return "lines are left out, and the debugger numbers their variables first"
        return self._computed.unknowable

    @property
    def additions(self) -> dict[Function, Additions]:
        """Of the functions that the debugger changes."""
        return self._computed.additions

    def _is_computable(self, instruction: Instruction) -> bool:
        return not self.unknowable and (self.gap is None or self._line_of(instruction) < self.gap)

    def entry(self, function: Function, instruction: Instruction) -> PixEntry | None:
        if self.is_recorded:
            return recorded_entry(instruction, self._symbols)
        return self._computed.entry(function, instruction) if self._is_computable(instruction) else None

    def entries(self) -> Iterator[tuple[Instruction, PixEntry]]:
        for function in self._functions:
            for index, run in enumerate(function.runs):
                checkpoint()
                if not self.is_recorded:
                    self._computed.prepare(function, index)
                yield from ((i, entry) for i in run.instructions if (entry := self.entry(function, i)))

    def _is_computed_whole(self, function: Function) -> bool:
        instructions = next((run.instructions for run in reversed(function.runs) if run.instructions), None)
        if self.is_recorded or function.has_omissions or instructions is None:
            return False
        return self._is_computable(instructions[-1])

    def instruction_range(self, function: Function) -> range | None:
        """As the pass prints it in `InstructionRange`, with the instructions that the debugger adds."""
        if self.is_recorded:
            return recorded_range(function, self._symbols)
        return self._computed.bounds(function)[0] if self._is_computed_whole(function) else None

    def variables(self, function: Function) -> Variables | None:
        """None unless the debugger adds something to the function."""
        if not self.is_recorded and function in self.additions and self._is_computed_whole(function):
            return Variables(self._computed, function, self._types)
        return None

    def find(self, number: int, is_register: bool) -> list[Holder]:
        """What has the number. A register is also in its alloca and in the pointers that alias it, and what
        the debugger adds is found at the `llvm.dbg.value` that it comes from.
        """
        if self.is_recorded:
            return [Holder(each) for each, entry in self.entries() if entry.has(number, is_register)]
        near = list(self._computed.candidates(number, is_register))
        entries = ((each, self.entry(function, each)) for function, each in near)
        found = [Holder(each) for each, entry in entries if entry and entry.has(number, is_register)]
        function = self._computed.function_with(number, is_register)
        if variables := function and self.variables(function):
            added = (code for _, anchor in near for code in variables.added_after(anchor))
            found += [
                Holder(c.cause) for c in added if number in (c.registers if is_register else c.instructions)
            ]
            found += [
                Holder(at, held.name) for at, held in (variables.holders(number) if is_register else ())
            ]
        return found


@memoized
def pix_numbering(module: Module) -> PixNumbering:
    return PixNumbering(module)
