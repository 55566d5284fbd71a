"""PIX's virtual registers, with their values."""

from collections.abc import Callable
from functools import partial

from shaderlens.engine.debugging.items import Item, value_item
from shaderlens.engine.debugging.source_parts import NOT_ASSIGNED, OPTIMISED_AWAY
from shaderlens.engine.debugging.source_variables import SourceVariables
from shaderlens.engine.debugging.stored import typed_item
from shaderlens.engine.history.timeline import History
from shaderlens.engine.program import NO_RESULT, Step
from shaderlens.model.views import Store
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.passes.pix.variables import VariableRegister, Variables
from shaderlens.syntax.statements import Instruction

NOT_COMPUTED = "not computed yet"
Reader = Callable[[int, int], Item]
"""Given a lane and a time."""


def result_item(step: Step, name: str, history: History, lane: int, time: int) -> Item:
    value = history.value(step.result, lane, time)
    return (
        Item(name, NOT_COMPUTED, step.type.text)
        if value is None
        else value_item(name, value, step.type, history)
    )


class Registers:
    def __init__(self, history: History, variables: SourceVariables) -> None:
        self._history, self._variables = history, variables
        program = history.program
        numbering = pix_numbering(program.module)
        self._step_of = {step.instruction: step for step in program.steps}
        self._holders: dict[int, list[tuple[Instruction, VariableRegister]]] = {}
        self.readers: dict[int, Reader] = {}
        """By the register's number."""
        for step in program.steps:
            function = program.routines[step.routine].function
            if step.result == NO_RESULT or not isinstance(step.instruction, Instruction):
                continue
            entry = numbering.entry(function, step.instruction)
            if entry and entry.alloca and step.name == "alloca":
                for index in range(min(entry.alloca.size, program.variables[step.numbers[0]].size)):
                    self.readers[entry.alloca.base + index] = partial(self._in_alloca, step, index)
            elif entry and entry.register is not None:
                self.readers.setdefault(entry.register, partial(result_item, step, "", history))
        for routine in program.routines:
            if added := numbering.variables(routine.function):
                self.readers |= {n: partial(self._of_variable, added, n) for n, *_ in added.registers()}
        self.numbers = sorted(self.readers)

    def item(self, number: int, lane: int, time: int) -> Item:
        return self.readers[number](lane, time)._replace(name=f"r{number}")

    def _in_alloca(self, step: Step, index: int, lane: int, time: int) -> Item:
        program, contents = self._history.program, self._history.contents
        variable, types = program.variables[step.numbers[0]], program.module.types
        of, offset = variable.type, 0
        while (parts := types.parts(of))[1]:
            repeat, index = divmod(index, sum(map(types.scalar_count, parts[1])) or 1)
            member = 0
            while member < len(parts[1]) - 1 and index >= types.scalar_count(parts[1][member]):
                index, member = index - types.scalar_count(parts[1][member]), member + 1
            offset += program.module.data_layout.offset_of(of, [repeat + member])
            of = parts[1][member]
        return typed_item("", of, partial(contents.number, variable, time, lane=lane), offset, program)

    def _of_variable(self, added: Variables, number: int, lane: int, time: int) -> Item:
        """One that PIX's debugger adds for a scalar of a source variable: all inlined calls share it."""
        if number not in self._holders:
            self._holders[number] = list(added.holders(number))
        runs = [
            (when, cause, register.name)
            for cause, register in self._holders[number]
            if cause in self._step_of
            if (when := self._history.last_run(self._step_of[cause], lane, time)) is not None
        ]
        if not runs:
            return Item("", NOT_ASSIGNED)
        when, cause, path = max(runs, key=lambda run: run[0])
        if instance := self._variables.instance_at.get(cause):
            return self._variables.scalar(instance, path, lane, time)
        if store := Store.of(cause):
            value = self._history.value(self._step_of[cause].operands[Store.value.index], lane, when)
            if value is not None:
                return value_item("", value, store.accessed, self._history)
        return Item("", OPTIMISED_AWAY)
