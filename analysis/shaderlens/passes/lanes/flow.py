"""Builds the wires of each kind of instruction."""

from collections.abc import Callable, Iterable, Iterator
from math import gcd

from shaderlens.model.memo import memoized
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import DxilCall, ExtractElement, ExtractValue, InsertElement, Phi, Select, Shuffle
from shaderlens.passes.lanes.arithmetic import Arithmetic, arithmetic_of
from shaderlens.passes.lanes.shapes import (
    all_lanes,
    first_lanes,
    lanes_equal_to,
    member_lane,
    undefined_lanes,
)
from shaderlens.passes.lanes.wires import Carry, Flow, Wire, shifted
from shaderlens.syntax.statements import Form
from shaderlens.syntax.values import ValueKind


class _Wiring:
    """Builds the flow of one form."""

    def __init__(self, form: Form, types: TypeTable) -> None:
        self.form, self.types = form, types
        self.result = all_lanes(types.result(form), types)

    def lanes(self, operand: int) -> int:
        return all_lanes(self.form.operands[operand].type, self.types)

    def wire(self, operand: int, source: int, target: int, carry: Carry, is_choice: bool = False) -> Wire:
        value = self.form.operands[operand]
        return Wire(operand, value, source, target, carry, undefined_lanes(value, self.types), is_choice)

    def straight(self, operand: int, lanes: int, carry: Carry, is_choice: bool = False) -> Wire:
        """Lane n to lane n; a scalar beside vectors affects them all."""
        if self.lanes(operand) == self.result:
            return self.wire(operand, lanes, lanes, carry, is_choice)
        return self.wire(operand, self.lanes(operand), lanes, Carry.MIX, is_choice)

    def out_of_range(self) -> Flow:
        return Flow((), self.result, "the lane index is out of range")


def _flow(wires: Iterable[Wire], undefined: int = 0, reason: str = "") -> Flow:
    return Flow(tuple(wire for wire in wires if wire.source and wire.target), undefined, reason)


def _per_component(wiring: _Wiring) -> Flow:
    operands, lanes = wiring.form.operands, wiring.result
    absorbing = {"and": 0, "mul": 0, "or": -1}.get(wiring.form.opcode)
    fixed = 0
    if absorbing is not None:
        fixed = lanes_equal_to(operands[0], absorbing) | lanes_equal_to(operands[1], absorbing)
    return _flow(
        wiring.straight(index, part, carry)
        for index in range(len(operands))
        for part, carry in ((lanes & ~fixed, Carry.COMPUTE), (fixed, Carry.HIDE))
    )


def _combining(wiring: _Wiring) -> Flow:
    indices = range(len(wiring.form.operands))
    return _flow(wiring.wire(index, wiring.lanes(index), wiring.result, Carry.MIX) for index in indices)


def _cross(wiring: _Wiring) -> Flow:
    indices = range(len(wiring.form.operands))
    return _flow(wiring.wire(n, 0b111 ^ lane, lane, Carry.MIX) for n in indices for lane in (1, 2, 4))


def _freeze(wiring: _Wiring) -> Flow:
    return _flow([wiring.straight(0, wiring.result, Carry.HIDE)])


def _phi(wiring: _Wiring) -> Flow:
    indices = (incoming.place for incoming in Phi(wiring.form, ()).incoming)
    return _flow(wiring.straight(index, wiring.result, Carry.MOVE, is_choice=True) for index in indices)


def _select(wiring: _Wiring) -> Flow:
    condition, lanes = Select(wiring.form, ()).condition, wiring.result
    true, false = (lanes_equal_to(condition, bit) for bit in (1, 0))
    if condition.type.lanes == 1:
        true, false = true * lanes, false * lanes
    return _flow(
        [
            wiring.straight(Select.if_true.index, lanes & ~false, Carry.MOVE, is_choice=True),
            wiring.straight(Select.if_false.index, lanes & ~true, Carry.MOVE, is_choice=True),
            wiring.straight(Select.condition.index, lanes & ~(true | false), Carry.COMPUTE),
        ]
    )


def _extracted(wiring: _Wiring, lane: int | None) -> Flow:
    if lane is None or lane >= wiring.lanes(0).bit_length():
        return wiring.out_of_range() if wiring.lanes(0) else Flow()
    return _flow([wiring.wire(0, wiring.result << lane, wiring.result, Carry.MOVE)])


def _inserted(wiring: _Wiring, lane: int | None) -> Flow:
    if lane is None or lane >= wiring.result.bit_length():
        return wiring.out_of_range()
    member = wiring.lanes(1)
    kept = wiring.result & ~(member << lane)
    return _flow([wiring.wire(1, member, member << lane, Carry.MOVE), wiring.straight(0, kept, Carry.MOVE)])


def _extract_element(wiring: _Wiring) -> Flow:
    if (lane := ExtractElement(wiring.form, ()).index.unsigned) is not None:
        return _extracted(wiring, lane)
    return _flow([wiring.wire(0, wiring.lanes(0), 1, Carry.PICK), wiring.straight(1, 1, Carry.COMPUTE)])


def _insert_element(wiring: _Wiring) -> Flow:
    if (lane := InsertElement(wiring.form, ()).index.unsigned) is not None:
        return _inserted(wiring, lane)
    # A loop over the index may fill every lane, so those that were undefined no longer count.
    lanes = wiring.result
    kept = wiring.straight(0, lanes, Carry.HIDE, is_choice=True)
    inserted = wiring.wire(1, 1, lanes, Carry.MIX, is_choice=True)
    return _flow([kept, inserted, wiring.wire(2, 1, lanes, Carry.MIX)])


def _aggregate_access(wiring: _Wiring) -> Flow:
    form = wiring.form
    lane = member_lane(form.operands[0].type, form.indices, wiring.types)
    return (_extracted if ExtractValue.of(form) else _inserted)(wiring, lane)


def shuffle_indices(form: Form) -> Iterator[int | None]:
    """None for `undef` and `poison`."""
    mask = Shuffle(form, ()).mask
    return (index.unsigned if (index := mask.lane(lane)) else None for lane in range(mask.type.lanes))


def _shuffle(wiring: _Wiring) -> Flow:
    length = wiring.lanes(0).bit_length()
    if not length or Shuffle(wiring.form, ()).mask.is_local:
        return Flow()
    targets: dict[tuple[int, int], int] = {}
    undefined = 0
    for lane, index in enumerate(shuffle_indices(wiring.form)):
        if index is None or index >= 2 * length:
            undefined |= 1 << lane
        else:
            key = (index // length, index % length - lane)
            targets[key] = targets.get(key, 0) | 1 << lane
    wires = (wiring.wire(n, shifted(lanes, by), lanes, Carry.MOVE) for (n, by), lanes in targets.items())
    return _flow(wires, undefined, "the shuffle's mask selects nothing for it")


def _regrouping_cast(wiring: _Wiring) -> Flow:
    """Each result lane needs the source lanes whose bits it overlaps."""
    before, after = wiring.lanes(0).bit_length(), wiring.result.bit_length()
    if not before:
        return Flow()
    common = gcd(before, after)
    source_size, target_size = after // common, before // common
    wires = []
    for lane in range(after):
        low, high = lane * target_size // source_size, ((lane + 1) * target_size - 1) // source_size
        wires.append(wiring.wire(0, first_lanes(high - low + 1) << low, 1 << lane, Carry.MIX))
    return _flow(wires)


@memoized
def load_mask(form: Form) -> int | None:
    """The lanes that a `RawBufferLoad` asks for."""
    call = DxilCall.of(form)
    mask = call.get("mask") if call and call.name == "RawBufferLoad" else None
    return mask.unsigned if mask else None


_BUILDERS: dict[str | Arithmetic | None, Callable[[_Wiring], Flow]] = {
    "freeze": _freeze,
    "phi": _phi,
    "select": _select,
    "extractelement": _extract_element,
    "insertelement": _insert_element,
    "extractvalue": _aggregate_access,
    "insertvalue": _aggregate_access,
    "shufflevector": _shuffle,
    Arithmetic.PER_COMPONENT: _per_component,
    Arithmetic.COMBINING: _combining,
    Arithmetic.CROSS: _cross,
}


@memoized
def flow_of(form: Form, types: TypeTable) -> Flow:
    """Loads and calls of the module's functions depend on more than their form, and have none here."""
    if (mask := load_mask(form)) is not None:
        return Flow((), 0b1111 & ~mask, "the load's mask leaves it out")
    build = _BUILDERS.get(form.opcode) or _BUILDERS.get(arithmetic_of(form))
    build = build or (_regrouping_cast if form.opcode == "bitcast" else None)
    if build is None:
        return Flow()
    wiring = _Wiring(form, types)
    return build(wiring) if wiring.result else Flow()


_LANE_OPCODES = ("extractelement", "insertelement", "shufflevector")
_MAY_HOLD_UNDEF = (ValueKind.UNDEF, ValueKind.AGGREGATE, ValueKind.SPLAT)


@memoized
def may_be_origin(form: Form) -> bool:
    """A quick test that spares most forms their wiring."""
    has_literal = any(operand.kind in _MAY_HOLD_UNDEF for operand in form.operands)
    return has_literal or form.opcode in _LANE_OPCODES or load_mask(form) is not None
