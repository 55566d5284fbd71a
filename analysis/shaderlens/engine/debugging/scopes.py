"""What a debugger lists at a stop, and what a name in an expression stands for."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from shaderlens.base.lazy import lazy
from shaderlens.engine.debugging.items import Item, listing
from shaderlens.engine.debugging.registers import Registers, result_item
from shaderlens.engine.debugging.signals import signal_items
from shaderlens.engine.debugging.source_variables import SourceVariables
from shaderlens.engine.debugging.stacks import Frame, source_location
from shaderlens.engine.debugging.stored import bound_buffers, buffer_item, typed_item
from shaderlens.engine.history.timeline import History
from shaderlens.engine.program import Owner, Step, Variable
from shaderlens.model.debug_info.locations import Location
from shaderlens.model.debug_info.nodes import has_debug_info
from shaderlens.model.enums import ResourceKind
from shaderlens.syntax.names import canonical

_REGISTER = re.compile(r"r([0-9]{1,10})")
_NEAR_STEPS = 200


class Moment(NamedTuple):
    frame: Frame
    lane: int
    time: int


class Scope(NamedTuple):
    name: str
    contents: Callable[[Moment], Item]
    is_per_thread: bool = True
    hint: str = ""


class Scopes:
    def __init__(self, history: History) -> None:
        self._history, self._program = history, history.program
        self._source = SourceVariables(history)
        self._registers = Registers(history, self._source)
        self._buffers = list(bound_buffers(self._program, history.recorder.descriptors.bindings))
        self._values = [
            [
                (name, history.definitions[slot])
                for name, slot in routine.slots.items()
                if slot in history.definitions
            ]
            for routine in self._program.routines
        ]
        self._first_times = [history.first_times([step for _, step in values]) for values in self._values]

    @lazy
    def _variables(self) -> list[Variable]:
        """The globals, without those that DXC adds for its own ends."""
        named = (variable for variable in self._program.variables if variable.name[0] == "@")
        return [variable for variable in named if not (variable.resource or variable.name.startswith("@dx."))]

    def listed(self, in_source: bool) -> Iterator[Scope]:
        """An editor opens the first."""
        values = [Scope("SSA values", self._ssa_values)]
        if has_debug_info(self._program.module.symbols):
            values.append(Scope("HLSL variables", self._source_variables, hint="locals"))
        yield from reversed(values) if in_source else values
        yield Scope("PIX registers", self._pix_registers, hint="registers")
        yield Scope(
            "Inputs and outputs", lambda at: listing("", signal_items(self._history, at.lane, at.time))
        )
        if any(variable.owner is not Owner.GROUP for variable in self._variables):
            yield Scope("Static variables", partial(self._memory, False))
        if any(variable.owner is Owner.GROUP for variable in self._variables):
            yield Scope("Group-shared memory", partial(self._memory, True), is_per_thread=False)
        if self._buffers:
            yield Scope("Resources", self._resources, is_per_thread=False)

    def _location(self, frame: Frame) -> Location | None:
        """An instruction without one is in the scope of its neighbours."""
        if frame.location or not has_debug_info(self._program.module.symbols):
            return frame.location
        steps, index = self._program.steps, frame.step.index
        near: list[Step] = [
            *steps[index : index + _NEAR_STEPS],
            *steps[max(0, index - _NEAR_STEPS) : index][::-1],
        ]
        own = (step for step in near if step.routine == frame.step.routine and not step.is_hidden)
        return next(filter(None, (source_location(step, self._program) for step in own)), None)

    def _locals(self, at: Moment) -> dict[str, Callable[[], Item]]:
        location = self._location(at.frame)
        return {
            instance[0].source_name: partial(self._source.item, instance, location.line, at.lane, at.time)
            for instance in (self._source.in_scope(location) if location else ())
            if location
        }

    def _source_variables(self, at: Moment) -> Item:
        statics = (v for v in self._source.stored_globals if v.owner is not Owner.GROUP)
        return listing("", [*self._locals(at).values(), *(partial(self._variable, v, at) for v in statics)])

    def _ssa_values(self, at: Moment) -> Item:
        """Those that the wave has computed, the latest in the text first."""
        values = self._values[at.frame.step.routine]
        computed = np.flatnonzero(self._first_times[at.frame.step.routine] < at.time)[::-1]

        def part(index: int) -> Item:
            name, step = values[computed[index]]
            return self._value(step, name, at)

        return Item("", size=len(computed), part=part, is_indexed=True)

    def _value(self, step: Step, name: str, at: Moment) -> Item:
        """An `alloca` shows what it holds."""
        if step.name == "alloca":
            return self._variable(self._program.variables[step.numbers[0]], at)._replace(name=name)
        return result_item(step, name, self._history, at.lane, at.time)

    def _pix_registers(self, at: Moment) -> Item:
        numbers = self._registers.numbers
        return Item(
            "",
            size=len(numbers),
            part=lambda n: self._registers.item(numbers[n], at.lane, at.time),
            is_indexed=True,
        )

    def _variable(self, variable: Variable, at: Moment) -> Item:
        read = partial(self._history.contents.number, variable, at.time, lane=at.lane)
        described = self._source.global_item(variable, at.lane, at.time)
        return described or typed_item(variable.title, variable.type, read, 0, self._program)

    def _memory(self, is_shared: bool, at: Moment) -> Item:
        chosen = (variable for variable in self._variables if (variable.owner is Owner.GROUP) == is_shared)
        return listing("", [partial(self._variable, variable, at) for variable in chosen])

    def _resources(self, at: Moment) -> Item:
        return listing(
            "", [partial(buffer_item, *each, self._history.contents, at.time) for each in self._buffers]
        )

    def find(self, name: str, at: Moment) -> Item | None:
        """A variable of the source hides a register of the same name, and `$r17` is always the register."""
        history = self._history
        if name[0] == "%":
            slot = self._program.routines[at.frame.step.routine].slots.get(canonical(name), -1)
            step = history.definitions.get(slot)
            return self._value(step, name, at) if step else None
        if local := self._locals(at).get(name):
            return local()
        for variable in self._variables:
            described = self._source.stored_globals.get(variable)
            if name in (variable.name, variable.title, described and described.source_name):
                return self._variable(variable, at)
        if found := self._resource(name, at):
            return found
        if (register := _REGISTER.fullmatch(name.removeprefix("$"))) and int(
            register[1]
        ) in self._registers.readers:
            return self._registers.item(int(register[1]), at.lane, at.time)
        signals = (make() for make in signal_items(history, at.lane, at.time))
        return next((signal for signal in signals if signal.name.lower() == name.lower()), None)

    def _resource(self, name: str, at: Moment) -> Item | None:
        """A constant buffer's members are names too."""
        members = []
        for title, buffer, declared in self._buffers:
            make = partial(buffer_item, title, buffer, declared, self._history.contents, at.time)
            if title == name:
                return make()
            if title.startswith(f"{name}["):
                members.append(make)
            elif (
                declared
                and declared.properties.kind is ResourceKind.CBuffer
                and (member := make().named(name))
            ):
                return member
        return listing(name, members)._replace(is_indexed=True) if members else None
