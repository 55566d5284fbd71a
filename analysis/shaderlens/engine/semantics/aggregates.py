"""Instructions that only choose and move values: what they drop reaches nothing."""

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import operation
from shaderlens.engine.values import Tainted, Value, bare, members, rearranged, selected


@operation("note", "ExperimentalNop", "DebugBreak", "fence", "br", "switch", "ret", "unreachable")
def _nothing(call: Call) -> None:
    """The scheduler follows terminators itself."""


@operation("result")
def _same(call: Call) -> Value:
    return call.operands[0]


@operation("freeze")
def _freeze(call: Call) -> Value:
    return bare(call.operands[0])


def _numbers(call: Call, position: int) -> Array:
    """Of an operand whose taints go to the whole result."""
    value = call.operands[position]
    if isinstance(value, Tainted):
        call.inherit(value.taint)
    return bare(value)


@operation("select")
def _select(call: Call) -> Value:
    condition = _numbers(call, 0)
    if condition.size == 1:
        return call.operands[1 if condition.item() else 2]
    return selected(condition, *call.operands[1:])


@operation("extractvalue")
def _extract_value(call: Call) -> Value:
    value = call.operands[0]
    for index in call.step.numbers:
        value = members(value)[index]
    return value


@operation("insertvalue")
def _insert_value(call: Call) -> Value:
    def inserted(aggregate: Value, indices: tuple[int, ...]) -> Value:
        if not indices:
            return call.operands[1]
        parts = list(members(aggregate))
        parts[indices[0]] = inserted(parts[indices[0]], indices[1:])
        return tuple(parts)

    return inserted(call.operands[0], call.step.numbers)


def _lane_index(call: Call, position: int) -> Array:
    index, lanes = _numbers(call, position), len(bare(call.operands[0]))
    if call.batch.origins and (is_outside := index >= lanes).any():

        def describe(lane: int) -> str:
            return f"indexes lane {lane} of a vector of {lanes}"

        call.inherit(call.batch.origins.begin(call, Taint.OUT_OF_BOUNDS, is_outside, describe, [index]))
    return np.minimum(index.astype(np.uint64), lanes).astype(np.intp)


@operation("extractelement")
def _extract_element(call: Call) -> Value:
    index = _lane_index(call, 1)

    def lane(vector: Array) -> Array:
        inside = np.minimum(index, len(vector) - 1)
        return np.asarray(np.take_along_axis(vector, inside[None], 0)[0])

    return rearranged(lane, call.operands[0])


@operation("insertelement")
def _insert_element(call: Call) -> Value:
    is_target = np.arange(call.step.type.lanes)[:, None] == _lane_index(call, 2)
    return selected(is_target, call.operands[1], call.operands[0])


@operation("shufflevector")
def _shuffle(call: Call) -> Value:
    lanes = _numbers(call, 2)[:, 0]
    return rearranged(lambda a, b: np.concatenate(np.broadcast_arrays(a, b))[lanes], *call.operands[:2])
