"""Atomic operations. Those of one instruction take place in the order of their threads."""

from collections.abc import Callable

import numpy as np

from shaderlens.engine import access
from shaderlens.engine.call import Call
from shaderlens.engine.findings.races import Touch
from shaderlens.engine.memory import VariableMemory
from shaderlens.engine.racing import Entries, observe
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.textures import Texture
from shaderlens.engine.semantics.buffers import addressed_place, buffer_of
from shaderlens.engine.semantics.integers import Binary, as_signed
from shaderlens.engine.semantics.pointers import variable_place
from shaderlens.engine.table import operation
from shaderlens.engine.typed_access import element_place
from shaderlens.engine.values import CLEAN, Leaf, Value, bare, bits, signed, taint_of, tainted

_COMBINATIONS: dict[str, Binary] = {
    "add": np.add,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "min": as_signed(np.minimum),
    "max": as_signed(np.maximum),
    "umin": np.minimum,
    "umax": np.maximum,
    "xchg": lambda _, new: new,
}
"""In the order of `AtomicBinOpCode`. All are associative."""

Update = Callable[..., Array]
"""From what each entry's place held at first, which entries start a place, and their operands, to what
the place holds after each entry."""


def _adding(held: Array, is_first: Array, operand: Array) -> Array:
    totals = operand.cumsum(dtype=operand.dtype)
    return np.asarray(held + totals - (totals - operand)[_firsts(is_first)])


def _firsts(is_first: Array) -> Array:
    """For each entry, the first of its place."""
    return np.asarray(np.maximum.accumulate(np.arange(len(is_first)) * is_first))


def _scanning(combine: Binary) -> Update:
    if combine is np.add:
        return _adding

    def update(held: Array, is_first: Array, operand: Array) -> Array:
        totals, reach = operand.copy(), 1
        depth = np.arange(len(held)) - _firsts(is_first)
        while reach <= depth.max():
            totals[reach:] = np.where(
                depth[reach:] >= reach, combine(totals[:-reach], totals[reach:]), totals[reach:]
            )
            reach *= 2
        return combine(held, totals)

    return update


def _exchanging(held: Array, is_first: Array, new: Array, expected: Array) -> Array:
    after, current = [], 0
    for first, starts, value, wanted in zip(
        *(a.tolist() for a in (held, is_first, new, expected)), strict=True
    ):
        current = first if starts else current
        current = value if current == wanted else current
        after.append(current)
    return np.array(after, held.dtype)


def _atomically(
    call: Call, place: access.Place, update: Update, *operands: Value, replaces: bool = False
) -> Leaf:
    """Gives what each thread found there."""
    dtype, memory = bits(bare(operands[0])).dtype, place.memory
    access.report_outside(call, place, Touch.ATOMIC.value)
    entries, found = access.entries_of(call, place), np.zeros(call.count, dtype)
    if memory is None or not len(entries.offsets):
        return found.view(call.dtype)
    read = (
        access.stored_taint(call, memory, place, dtype.itemsize)
        if isinstance(memory, VariableMemory)
        else CLEAN
    )
    _release(call)
    if memory.is_shared and not place.is_ordered:
        observe(call, memory, entries, dtype.itemsize, Touch.ATOMIC, place.is_coherent)
    order = np.argsort(indices := memory.indices(entries.offsets, dtype), kind="stable")
    held, is_first = memory.view(dtype)[indices[order]], np.diff(indices[order], prepend=-1) != 0
    ordered = update(held, is_first, *(entries.of(bits(bare(operand)))[order] for operand in operands))
    before, after = np.empty_like(held), np.empty_like(held)
    before[order], after[order] = np.where(is_first, held, np.roll(ordered, 1)), ordered
    found[slice(None) if entries.chosen is None else entries.chosen] = before
    kept = taint_of(operands[0]) if replaces else np.maximum(read, taint_of(operands[0]))
    if memory.shadow is not None and kept.any() and not replaces:
        kept = _worst_by_place(entries, indices, kept, call.count)
    access.commit(call, memory, entries, after, kept)
    return tainted(found.view(call.dtype), read)


def _worst_by_place(entries: Entries, indices: Array, taint: Array, count: int) -> Array:
    """One bad operand spoils a total, whichever thread comes last."""
    _, places = np.unique(indices, return_inverse=True)
    worst, spread = np.zeros(len(indices), np.int64), np.zeros(count, np.int64)
    np.maximum.at(worst, places, entries.of(taint))
    spread[slice(None) if entries.chosen is None else entries.chosen] = worst[places]
    return spread


def _release(call: Call) -> None:
    batch, seating = call.batch, call.threads.seating
    if batch.checks and batch.device_fences.any():
        for group in np.unique(call.threads.groups).tolist():
            batch.checks.released[seating.first_number + group * seating.group_size] = batch.device_fences[
                group
            ]


def _resource_place(call: Call, width: int) -> access.Place:
    buffer, kind, _ = buffer_of(call)
    if isinstance(buffer, Texture):
        given = [signed(call.address(f"offset{axis}")) for axis in range(3)]
        index, inside = buffer.locate(*buffer.place(given))
        at = [axis for n, axis in enumerate(given) if not call.is_undef(f"offset{n}")]
        return element_place(
            call, buffer, index, inside & (width <= buffer.stride), [*at, np.zeros_like(index)]
        )
    if buffer and kind.is_typed:
        index = call.address("offset0")
        return element_place(call, buffer, index, (index < buffer.count) & (width <= buffer.stride), [index])
    return addressed_place(call, ("offset0", "offset1"), 0, width)


@operation("AtomicBinOp")
def _update_resource(call: Call) -> Value:
    combine = list(_COMBINATIONS.values())[call.constant("atomicOp")]
    return _atomically(
        call, _resource_place(call, call.dtype.itemsize), _scanning(combine), call.stored("newValue")
    )


@operation("AtomicCompareExchange")
def _exchange_in_resource(call: Call) -> Value:
    place = _resource_place(call, call.dtype.itemsize)
    return _atomically(call, place, _exchanging, call.stored("newValue"), call.stored("compareValue"))


@operation(*(f"atomicrmw {name}" for name in (*_COMBINATIONS, "sub")))
def _update_variable(call: Call) -> Value:
    (pointer, value), name = call.operands, call.name.removeprefix("atomicrmw ")
    if name == "sub":
        value, name = tainted(-bare(value), taint_of(value)), "add"
    place = variable_place(call, pointer, call.dtype.itemsize)
    return _atomically(call, place, _scanning(_COMBINATIONS[name]), value, replaces=name == "xchg")


@operation("cmpxchg")
def _exchange_in_variable(call: Call) -> Value:
    pointer, expected, new = call.operands
    found = _atomically(call, variable_place(call, pointer, call.dtype.itemsize), _exchanging, new, expected)
    return found, tainted(bare(found) == bare(expected), np.maximum(taint_of(found), taint_of(expected)))
