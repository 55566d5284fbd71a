"""Walks backward from one lane of a value to where it comes from."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.wording import shortened
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.views import Alloca
from shaderlens.passes.lanes.frames import Frame
from shaderlens.passes.lanes.memory import UNKNOWN
from shaderlens.passes.lanes.paths.facts import Facts
from shaderlens.passes.lanes.shapes import each_lane, lane_label
from shaderlens.passes.lanes.wires import Carry
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import Type
from shaderlens.syntax.values import Value, ValueKind


class Lane(NamedTuple):
    frame: Frame
    value: Value
    number: int

    @property
    def producer(self) -> Instruction | None:
        return self.frame.function.producer(self.value)

    @property
    def label(self) -> str:
        """`.z`; empty for a scalar."""
        return lane_label(self.value.type, self.number, self.frame.types)

    @property
    def title(self) -> str:
        """`%12.z`."""
        return shortened(self.value.text) + self.label

    @property
    def may_be_undefined(self) -> bool:
        return bool(self.frame.undefined(self.value).sometimes >> self.number & 1)

    @property
    def is_undefined(self) -> bool:
        return bool(self.frame.undefined(self.value).always >> self.number & 1)


class Link(NamedTuple):
    """A lane, and the operand in which it is handed on."""

    lane: Lane
    holder: Instruction
    operand: int
    carry: Carry = Carry.MOVE

    @property
    def is_unwritten_memory(self) -> bool:
        """Then `holder` is the `alloca`, or the start of its lifetime."""
        return bool(Alloca.of(self.holder)) or intrinsic_name(self.holder.form) == "lifetime.start"

    @property
    def is_unknown_memory(self) -> bool:
        """Then `holder` is a call, or a store with a computed index."""
        return self.lane.value is UNKNOWN


def named_lane(frame: Frame, name: str | None, of: Type, number: int) -> Lane:
    return Lane(frame, Value(of, ValueKind.LOCAL, name or ""), number)


def operand_link(frame: Frame, holder: Instruction, operand: int, lane: int) -> Link:
    return Link(Lane(frame, holder.form.operands[operand].filled(holder.names), lane), holder, operand)


def sources(lane: Lane) -> list[Link]:
    """What a lane is made from; nothing for a constant or a fresh value."""
    frame, producer = lane.frame, lane.producer
    if producer is None:
        return _argument(lane)
    if wires := frame.flow(producer).wires:
        return [
            Link(
                Lane(frame, wire.value.filled(producer.names), n),
                wire.holder or producer,
                wire.operand,
                wire.carry,
            )
            for wire in wires
            for n in each_lane(wire.backward(1 << lane.number))
        ]
    callee = frame.enter(producer)
    return [operand_link(callee, ret, 0, lane.number) for ret in callee.solution.returns] if callee else []


def _argument(lane: Lane) -> list[Link]:
    names = lane.frame.function.parameter_names
    if not (lane.frame.entered_by and lane.value.is_local and lane.value.text in names):
        return []
    (caller, call), position = lane.frame.entered_by, names.index(lane.value.text)
    return [operand_link(caller, call, position, lane.number)] if position < len(call.form.operands) else []


def undefined_sources(lane: Lane) -> list[Link]:
    links = sources(lane) if lane.may_be_undefined else []
    return [link for link in links if link.carry is not Carry.HIDE and link.lane.may_be_undefined]


class Trace(NamedTuple):
    paths: list[list[Link]]
    """From a start to its nearest origin, for each start that the search got that far with."""
    origins: list[Link]
    is_complete: bool
    """Whether those are all the origins."""
    steps: int


class _Step(NamedTuple):
    link: Link
    facts: Facts
    start: int
    """The index of the start that it was reached from."""
    later: "_Step | None" = None


def trace_undefined(
    starts: Iterable[Link],
    most_steps: int,
    facts: Facts = frozenset(),
    facts_before: Callable[[Link, Facts], Facts | None] = lambda _, facts: facts,
) -> Trace:
    """Breadth first, along undefined lanes. `facts` hold at the starts; `facts_before` rules links out."""
    queue = [_Step(link, facts, start) for start, link in enumerate(starts)]
    seen: dict[Lane, Facts] = {}
    origins: list[_Step] = []
    for step in islice(queue, most_steps):
        checkpoint()
        lane, facts = step.link.lane, step.facts
        if lane in seen and seen[lane] <= facts:
            continue
        if lane.value.is_local:  # Where paths meet, only what they share is kept, so that the search ends.
            facts = seen[lane] = facts & seen.get(lane, facts)
        earlier = undefined_sources(lane)
        for link in earlier:
            if (before := facts_before(link, facts)) is not None:
                queue.append(_Step(link, before, step.start, step))
        origins += [] if earlier else [step]
    nearest = {step.start: step for step in reversed(origins)}
    paths = [_path(nearest[start]) for start in sorted(nearest)]
    return Trace(
        paths, [step.link for step in origins], len(queue) <= most_steps, min(len(queue), most_steps)
    )


def _path(step: _Step | None) -> list[Link]:
    path = []
    while step:
        path.append(step.link)
        step = step.later
    return path[::-1]
