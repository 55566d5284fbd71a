"""The table of lanes: each one's state, origin and use."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from shaderlens.base.wording import listed
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.passes.decode.constants import float_text
from shaderlens.passes.decode.glossary import naming_in
from shaderlens.passes.decode.members import swizzled
from shaderlens.passes.decode.places import buffer_lanes
from shaderlens.passes.lanes.constants import known_constant, scalar_type
from shaderlens.passes.lanes.folding import signed
from shaderlens.passes.lanes.frames import Frame
from shaderlens.passes.lanes.shapes import constant_lane
from shaderlens.passes.lanes.trace import Lane, Link, sources, trace_undefined, undefined_sources
from shaderlens.passes.lanes.uses import Uses
from shaderlens.passes.lanes.wires import Carry
from shaderlens.passes.lanes.words import instruction_name
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import I1

_MOST_STEPS, _MOST_SOURCES = 64, 3


class Row(NamedTuple):
    label: str
    lane: Lane
    use: str = ""
    """For an operand. That of a result has to be searched for."""
    is_read: bool = True


def lane_table(cursor: Cursor, rows: Sequence[Row]) -> str:
    """Neighbouring lanes that are alike share a row."""
    cells = _Cells(cursor)
    alike = groupby(rows, lambda row: (_state(row), cells.origin(row), row.use or cells.use(row.lane)))
    merged = ((" ".join(markdown.code(row.label) for row in group), *shared) for shared, group in alike)
    return markdown.table(("Lane", "State", "Origin", "Use"), merged)


def _state(row: Row) -> str:
    lane = row.lane
    if lane.is_undefined and not row.is_read:
        return "unused slot"
    if lane.may_be_undefined:
        return "**undefined**" if lane.is_undefined else "**undefined on some paths**"
    constant = _constant(lane)
    return f"constant {markdown.code(constant)}" if constant else "defined"


def _constant(lane: Lane) -> str:
    number, of = known_constant(lane), scalar_type(lane)
    if number is None or of is None or not of.bits:
        return ""
    if isinstance(number, float):
        return float_text(number, of)
    return ("true" if number else "false") if of is I1 else str(signed(number, of.bits))


def _title(lane: Lane) -> str:
    if lane.value.is_local:
        return markdown.code(lane.title)
    scalar = constant_lane(lane.value, lane.number, lane.frame.types)
    return markdown.code(_constant(lane) or (scalar or lane.value).text)


class _Cells:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._uses = cursor, Uses()
        self._names: dict[Instruction, str] = {}

    def origin(self, row: Row) -> str:
        """The first and the last step back, then what makes the lane: `%9.z` ← `%4.x` ← `Albedo.Sample`."""
        paths = trace_undefined(undefined_sources(row.lane), _MOST_STEPS).paths
        steps = min(paths, key=len) if paths else _moves(row.lane)
        shown = [row.lane] * bool(row.use) + [link.lane for link in steps if not link.is_unwritten_memory]
        titles = list(map(_title, shown if len(shown) < 3 else (shown[0], shown[-1])))
        titles[1:1] = ["…"] * (len(shown) > 2)
        if steps and steps[-1].is_unwritten_memory:
            maker = f"memory never written ({self._cursor.line_link(steps[-1].holder)})"
        else:
            maker = self._maker(steps[-1].lane if steps else row.lane)
        return " ← ".join(filter(None, [*titles, maker]))

    def _maker(self, lane: Lane) -> str:
        producer = lane.producer
        if producer is None:
            return "a parameter" if lane.value.text in lane.frame.function.parameter_names else ""
        flow, links = lane.frame.flow(producer), sources(lane)
        if flow.undefined >> lane.number & 1:
            return flow.reason
        name = self._member(lane, producer) or self._name(lane.frame, producer)
        choices = [link for link in links if link.carry is Carry.MOVE]
        operands = list(
            dict.fromkeys(link.lane for link in choices or links if choices or link.lane.value.is_local)
        )
        if not 0 < len(operands) <= _MOST_SOURCES or any(link.is_unknown_memory for link in links):
            return name
        return f"{name} of {listed(map(_title, operands), 'or' if choices else 'and')}"

    def _member(self, lane: Lane, load: Instruction) -> str:
        members = buffer_lanes(load, naming_in(self._cursor.module, lane.frame.function))
        if lane.number >= len(members) or lane.label == ".status" or not any(members):
            return ""
        member = members[lane.number]
        return markdown.code(swizzled([member])[0]) if member else "padding"

    def _name(self, frame: Frame, instruction: Instruction) -> str:
        if instruction not in self._names:
            naming = naming_in(self._cursor.module, frame.function)
            self._names[instruction] = markdown.code(instruction_name(instruction, naming))
        return self._names[instruction]

    def use(self, lane: Lane) -> str:
        demand = self._uses.demand(lane)
        if not demand:
            return "unused" if lane.frame.function.is_whole else "no use in this text"
        return " → ".join(f"{self._name(at, user)}, {self._cursor.line_link(user)}" for at, user in demand)


def _moves(start: Lane) -> list[Link]:
    """Back through what moves the lane and has no choice in it."""
    steps: list[Link] = []
    while len(steps) < _MOST_STEPS:
        links = sources(steps[-1].lane if steps else start)
        if len(links) != 1 or links[0].carry is not Carry.MOVE or links[0].is_unknown_memory:
            break
        steps.append(links[0])
    return steps
