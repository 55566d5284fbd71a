"""Spreads undefined lanes through one run of instructions.

Two rounds. The first finds the lanes that are undefined on some path. The second finds those among
them that are also defined on some path; the rest are always undefined, even around a loop.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.lanes.fixpoint import Masks, drain
from shaderlens.passes.lanes.flow import flow_of
from shaderlens.passes.lanes.shapes import undefined_lanes
from shaderlens.passes.lanes.wires import Flow
from shaderlens.syntax.statements import Instruction


class Undefined(NamedTuple):
    sometimes: int = 0
    always: int = 0
    """A subset of `sometimes`."""


Arguments = tuple[int, ...]
"""The undefined lanes of each argument; empty when there are none at all."""
Returned = Callable[[tuple[str, Arguments]], Undefined]
"""What the function of some name returns for some arguments."""


def operand_lanes(
    instruction: Instruction, index: int, lanes_of: Callable[[str], int], types: TypeTable
) -> int:
    value = instruction.form.operands[index]
    return lanes_of(instruction.names[value.slot]) if value.slot >= 0 else undefined_lanes(value, types)


def arguments_of(call: Instruction, lanes_of: Callable[[str], int], types: TypeTable) -> Arguments:
    lanes = tuple(operand_lanes(call, index, lanes_of, types) for index in range(len(call.form.operands)))
    return lanes if any(lanes) else ()


@dataclass(frozen=True)
class Group:
    instructions: Sequence[Instruction]
    types: TypeTable
    loads: Mapping[Instruction, Flow]
    returned: Returned

    @lazy
    def users(self) -> dict[str, list[Instruction]]:
        users: dict[str, list[Instruction]] = {}
        for instruction in self.instructions:
            for name in instruction.names:
                users.setdefault(name, []).append(instruction)
        for load, flow in self.loads.items():
            for wire in flow.wires:
                users.setdefault(wire.name(()), []).append(load)
        return users

    def sometimes_undefined(self, origins: Iterable[Instruction], inputs: Masks) -> Masks:
        """The first round. The result includes `inputs`."""
        masks = dict(inputs)
        first = [*origins, *(user for name in inputs for user in self.users.get(name, ()))]
        self._grow(masks, first, lambda found: self._undefined(found, lambda n: masks.get(n, 0)).sometimes)
        return masks

    def sometimes_defined(self, undefined: Masks, inputs: Masks) -> Masks:
        """The second round, given the first one's result."""
        masks = dict(inputs)

        def always(name: str) -> int:
            return undefined.get(name, 0) & ~masks.get(name, 0)

        def defined(instruction: Instruction) -> int:
            suspect = undefined.get(instruction.name or "", 0)
            return suspect and suspect & ~self._undefined(instruction, always).always

        self._grow(masks, [found for found in self.instructions if found.name in undefined], defined)
        return masks

    def _grow(self, masks: Masks, first: list[Instruction], lanes: Callable[[Instruction], int]) -> None:
        def visit(instruction: Instruction) -> Iterable[Instruction]:
            name = instruction.name
            if name is None or not (fresh := lanes(instruction) & ~masks.get(name, 0)):
                return ()
            masks[name] = masks.get(name, 0) | fresh
            return self.users.get(name, ())

        drain(first, visit)

    def _undefined(self, instruction: Instruction, lanes_of: Callable[[str], int]) -> Undefined:
        """The result's undefined lanes, if exactly `lanes_of` are undefined in the operands."""
        form = instruction.form
        if form.calls_own_function:
            return self.returned((form.callee_name, arguments_of(instruction, lanes_of, self.types)))
        flow = self.loads.get(instruction) or flow_of(form, self.types)
        forced, chosen, avoided = flow.undefined, 0, 0
        for wire in flow.wires:
            lanes = wire.forward(wire.literal or lanes_of(wire.name(instruction.names)))
            if wire.is_choice:
                chosen |= lanes
                avoided |= wire.target & ~lanes
            else:
                forced |= lanes
        return Undefined(forced | chosen, forced | chosen & ~avoided)
