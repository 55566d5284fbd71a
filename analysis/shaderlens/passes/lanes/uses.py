"""Walks forward from one lane of a value to something that needs it."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.views import Return, Store
from shaderlens.passes.lanes.accesses import Effect, Variable, variable_named, variables
from shaderlens.passes.lanes.frames import Frame
from shaderlens.passes.lanes.shapes import each_lane
from shaderlens.passes.lanes.trace import Lane, named_lane
from shaderlens.passes.lanes.wires import Carry, Wire
from shaderlens.syntax.statements import Instruction

_MOST_STEPS = 48


Consumer = tuple[Frame, Instruction]


class _Step(NamedTuple):
    user: Instruction
    result: Lane | None = None
    """None where the user needs the lane for its own sake."""
    is_move: bool = True


class Uses:
    """The searches for the lanes of one value share what they look up."""

    def __init__(self) -> None:
        self._users: dict[tuple[Function, str], list[Instruction]] = {}

    def demand(self, start: Lane) -> list[Consumer]:
        """The first instruction that does more than move the lane, then the nearest where it has an effect,
        if that is another and is found soon. Empty for a lane that nothing needs.
        """
        queue: list[tuple[Lane, list[Consumer]]] = [(start, [])]
        seen = {start}
        for lane, first in queue:
            for user, result, is_move in self._steps(lane):
                here = [(lane.frame, user)]
                if result is None:
                    return first + here
                if len(seen) > _MOST_STEPS:
                    return first or here
                if result not in seen:
                    seen.add(result)
                    queue.append((result, first if first or is_move else here))
        return []

    def _steps(self, lane: Lane) -> Iterator[_Step]:
        function, name = key = (lane.frame.function, lane.value.text)
        if key not in self._users:
            self._users[key] = [user for user in function.users(name) if type(user) is Instruction]
        for user in self._users[key]:
            for index, operand in enumerate((*user.form.operands, *user.form.bundled)):
                if operand.slot >= 0 and user.names[operand.slot] == name:
                    yield from _through(lane, user, index)


def _result(frame: Frame, instruction: Instruction, number: int) -> Lane:
    return named_lane(frame, instruction.name, frame.types.result(instruction.form), number)


def _through(lane: Lane, user: Instruction, operand: int) -> list[_Step]:
    frame = lane.frame
    if wires := frame.flow(user).wires:
        return [
            _Step(user, _result(frame, user, number), wire.carry is Carry.MOVE)
            for wire in wires
            if wire.operand == operand
            for number in each_lane(wire.reached(1 << lane.number))
        ]
    if Store.of(user):
        return _through_memory(lane, user)
    if Return.of(user) and frame.entered_by:
        return [_Step(user, _result(*frame.entered_by, lane.number))]
    callee = frame.enter(user)
    if callee and callee.function.is_whole and operand < len(names := callee.function.parameter_names):
        return [_Step(user, named_lane(callee, names[operand], lane.value.type, lane.number))]
    return [_Step(user)]


def _through_memory(lane: Lane, store: Instruction) -> list[_Step]:
    frame, address = lane.frame, store.operands[Store.pointer.index]
    alloca = variable_named(address.text, frame.function) if address.is_local else None
    variable = variables(frame.function, frame.types).get(alloca) if alloca else None
    readers = _readers(frame, variable) if variable and variable.is_exact else None
    if readers is None:
        return [_Step(store)]
    return [
        _Step(store, _result(frame, load, number))
        for load, wire in readers.get(store, ())
        for number in each_lane(wire.reached(1 << lane.number))
    ]


@memoized
def _readers(
    frame: Frame, variable: Variable
) -> dict[Instruction | None, list[tuple[Instruction, Wire]]] | None:
    """The loads that each store reaches; None if the origin of some load is unknown."""
    readers: dict[Instruction | None, list[tuple[Instruction, Wire]]] = {}
    for load in (access.instruction for access in variable.accesses if access.effect is Effect.LOAD):
        if load not in frame.solution.loads:
            return None
        for wire in frame.solution.loads[load].wires:
            readers.setdefault(wire.holder, []).append((load, wire))
    return readers
