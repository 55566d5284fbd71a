"""Finds the constant that a lane is known to hold."""

from shaderlens.passes.lanes.folding import Number, fitted, fold, number_in, rule_name
from shaderlens.passes.lanes.shapes import constant_lane, lane_types
from shaderlens.passes.lanes.trace import Lane, Link, sources
from shaderlens.passes.lanes.wires import Carry
from shaderlens.syntax.types import Type

_MOST_STEPS, _DEEPEST = 64, 12


def scalar_type(lane: Lane) -> Type | None:
    scalars = lane_types(lane.value.type, lane.frame.types)
    return scalars[lane.number] if lane.number < len(scalars) else None


def known_constant(lane: Lane) -> Number | None:
    return _Folder().value(lane, _DEEPEST)


class _Folder:
    def __init__(self) -> None:
        self._steps = _MOST_STEPS

    def value(self, start: Lane, depth: int) -> Number | None:
        """Everything that is moved into the lane, around loops too, must agree."""
        found: dict[str, Number] = {}
        lanes = [start]
        for lane in lanes:
            self._steps -= 1
            links = sources(lane)
            if self._steps < 0 or not depth:
                return None
            if moved := [link.lane for link in links if link.carry is Carry.MOVE]:
                # A `select` gives one of its choices whatever the condition, unless that is undefined.
                if any(link.lane.may_be_undefined for link in links):
                    return None
                lanes += [source for source in moved if source not in lanes]
                continue
            number = self._computed(lane, links, depth) if lane.value.is_local else _literal(lane)
            if number is None:
                return None
            found[repr(number)] = number  # By text, since 0.0 equals -0.0.
        return found.popitem()[1] if len(found) == 1 else None

    def _computed(self, lane: Lane, links: list[Link], depth: int) -> Number | None:
        producer, of = lane.producer, scalar_type(lane)
        if (
            producer is None
            or of is None
            or producer.form.callee
            or not rule_name(producer.form)
            or not links
        ):
            return None
        opcode = producer.opcode
        if opcode != "freeze" and links[0].carry is Carry.HIDE:  # One operand decides the result.
            return fitted(-1 if opcode == "or" else 0, of)
        numbers: list[Number] = []
        for link in links:
            if (number := self.value(link.lane, depth - 1)) is None:
                return None
            numbers.append(number)
        return fold(producer.form, numbers) if len(numbers) == len(producer.form.operands) else None


def _literal(lane: Lane) -> Number | None:
    return number_in(constant_lane(lane.value, lane.number, lane.frame.types))
