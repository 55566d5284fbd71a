"""Quad operations and derivatives. A quad is four seats of a wave, and its helpers take part."""

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.semantics.waves import from_others, read_seats
from shaderlens.engine.table import new_nans, operation
from shaderlens.engine.values import Value, bare, merged, taint_of

_DERIVATIVES = {"DerivCoarseX": (0, 1), "DerivCoarseY": (0, 2), "DerivFineX": (2, 1), "DerivFineY": (1, 2)}
"""The bits of its own corner that a thread keeps, and the bit that it differentiates along."""


def _from_corner(call: Call, corners: Array) -> Value:
    threads = call.threads
    seats = threads.seats & ~3 | corners & 3
    is_there = threads.are_at(seats) & (corners < 4)
    return from_others(call, call.value("value"), seats, is_there, (threads.lanes & ~3) + corners)


@operation("QuadReadLaneAt", quads=True)
def _read_corner(call: Call) -> Value:
    return _from_corner(call, call["quadLane"])


@operation("QuadOp", quads=True)
def _read_across(call: Call) -> Value:
    return _from_corner(call, (call.threads.lanes ^ call.constant("op") + 1) & 3)


@operation("QuadVote", quads=True)
def _vote(call: Call) -> Value:
    threads, is_all = call.threads, call.constant("op") == 1
    corners = [threads.seats & ~3 | corner for corner in range(4)]
    for seats in corners:
        call.inherit(taint_of(read_seats(call, call.value("cond"), seats)))
    table = threads.seated(bare(call.value("cond")), is_all)
    votes = np.stack([threads.unseated(table, seats) for seats in corners])
    return np.asarray(votes.all(axis=0) if is_all else votes.any(axis=0))


@operation(*_DERIVATIVES, quads=True)
def _derivative(call: Call) -> Value:
    kept, along = _DERIVATIVES[call.name]
    near, far = (call.in_quad("value", call.threads.lanes & kept | end) for end in (0, along))
    difference: Array = far - near
    if call.batch.origins and (is_new := np.isnan(difference) & ~np.isnan(near) & ~np.isnan(far)).any():
        call.inherit(new_nans(call, is_new))
    return difference


@operation("keep")
def _keep(call: Call) -> None:
    """Lowering adds it after a value that a derivative may need from a thread that has since left."""
    batch, slot, threads = call.batch, call.step.operands[0], call.threads
    earlier, has_it = batch.kept.get(slot) or (None, np.zeros(batch.seating.size, bool))
    has_it[threads.ids] = True
    batch.kept[slot] = merged(earlier, call.operands[0], threads.ids, batch.seating.size), has_it
