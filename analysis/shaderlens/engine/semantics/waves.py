"""Wave operations, over the threads of a wave that run the instruction together."""

from collections.abc import Callable

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import new_nans, operation
from shaderlens.engine.values import (
    Tainted,
    Value,
    bare,
    bits,
    rearranged,
    signed,
    taint_of,
    tainted,
    uniform,
    widened,
)

_ARITHMETIC = (np.add, np.multiply, np.fmin, np.fmax)
_BITWISE = (np.bitwise_and, np.bitwise_or, np.bitwise_xor)
_MULTI_PREFIX = (np.add, *_BITWISE, np.multiply)


def _voters(call: Call) -> Array:
    """By wave and seat. Helpers take no part, unless they are alone: a loop may wait for their turn."""
    threads = call.threads
    present, real = threads.seated(np.ones(call.count, bool)), call.batch.real(threads)
    if real is None or call.batch.program.helpers_vote:
        return present
    seated = threads.seated(real)
    return np.where(seated.any(axis=-1, keepdims=True), seated, present)


def _identity(combine: np.ufunc, dtype: np.dtype[np.generic]) -> Array:
    if combine not in (np.fmin, np.fmax):
        return np.array(-0.0 if combine is np.add and dtype.kind == "f" else combine.identity).astype(dtype)
    if dtype.kind == "f":
        return np.array(np.nan, dtype)
    limits = np.iinfo(dtype.name) if dtype.kind != "b" else None
    return np.array(
        (limits.max if limits else 1) if combine is np.fmin else limits.min if limits else 0, dtype
    )


def _scan(call: Call, combine: np.ufunc, numbers: Array, is_prefix: bool) -> Array:
    """Of the voters before each thread, or of all."""
    threads, identity = call.threads, _identity(combine, numbers.dtype)
    table = np.where(_voters(call), threads.seated(widened(numbers, call.count)), identity)
    if not is_prefix:
        return np.asarray(combine.reduce(table, -1, table.dtype).take(threads.waves, -1))
    before = np.empty_like(table)
    before[..., 0], before[..., 1:] = np.abs(identity), combine.accumulate(table[..., :-1], -1, table.dtype)
    return threads.unseated(before)


def _folded(
    call: Call, combine: np.ufunc, name: str, is_prefix: bool = False, as_type: type | None = None
) -> Array:
    value = call.value(name)
    numbers = bare(value).astype(as_type) if as_type else bare(value)
    if isinstance(value, Tainted):
        call.inherit(_scan(call, np.fmax, bits(value.taint), is_prefix).view(np.int64))
    is_signed = call.has("sop") and call.constant("sop") == 0 and numbers.dtype.kind == "u"
    result = _scan(call, combine, signed(numbers) if is_signed else numbers, is_prefix).view(numbers.dtype)
    if call.batch.origins and result.dtype.kind == "f" and np.isnan(result).any():
        is_new = np.isnan(result) & ~_scan(call, np.bitwise_or, np.isnan(numbers), is_prefix)
        if is_new.any():
            call.inherit(new_nans(call, is_new))
    return result


_FOLDS: dict[str, Callable[[Call], Value]] = {
    "WaveAnyTrue": lambda call: _folded(call, np.bitwise_or, "cond"),
    "WaveAllTrue": lambda call: _folded(call, np.bitwise_and, "cond"),
    "WaveActiveOp": lambda call: _folded(call, _ARITHMETIC[call.constant("op")], "value"),
    "WaveActiveBit": lambda call: _folded(call, _BITWISE[call.constant("op")], "value"),
    "WavePrefixOp": lambda call: _folded(call, _ARITHMETIC[call.constant("op")], "value", is_prefix=True),
    "WaveAllBitCount": lambda call: _folded(call, np.add, "value", as_type=np.uint32),
    "WavePrefixBitCount": lambda call: _folded(call, np.add, "value", is_prefix=True, as_type=np.uint32),
    "WaveIsFirstLane": lambda call: call.threads.seats == _first_seats(call),
    "WaveReadLaneFirst": lambda call: read_seats(call, call.value("value"), _first_seats(call)),
}
for _name, _fold in _FOLDS.items():
    operation(_name, waves=True)(_fold)


def _first_seats(call: Call) -> Array:
    threads = call.threads
    return np.asarray(threads.seats - threads.lanes + _voters(call).argmax(axis=-1)[threads.waves])


def read_seats(call: Call, value: Value, seats: Array) -> Value:
    threads = call.threads
    return rearranged(lambda numbers: threads.unseated(threads.seated(numbers), seats), value)


def from_others(call: Call, value: Value, seats: Array, is_there: Array, lanes: Array) -> Value:
    """What other threads hold. That of one who is not there is undefined, and reads as zero."""
    found = read_seats(call, value, seats)
    if is_there.all():
        return found
    numbers, origins = np.where(is_there, bare(found), bare(found).dtype.type(0)), call.batch.origins
    if origins is None:
        return numbers
    absent = origins.begin(
        call,
        Taint.UNDEFINED,
        ~is_there,
        lambda lane: f"reads thread {lane} of its wave, which is not active",
        [lanes],
    )
    return tainted(numbers, np.where(is_there, taint_of(found), absent))


@operation("WaveReadLaneAt", waves=True)
def _read_lane(call: Call) -> Value:
    threads, lanes, width = call.threads, call["lane"], call.threads.seating.wave_size
    seats = threads.seats - threads.lanes + (lanes & width - 1)
    return from_others(
        call, call.value("value"), seats, threads.unseated(_voters(call), seats) & (lanes < width), lanes
    )


def _spread_taint(call: Call, name: str) -> Array:
    """The numbers of an operand whose taints spoil the result of the whole wave."""
    value = call.value(name)
    if isinstance(value, Tainted):
        call.inherit(_scan(call, np.fmax, bits(value.taint), False).view(np.int64))
    return widened(bare(value), call.count)


@operation("WaveActiveAllEqual", waves=True)
def _all_equal(call: Call) -> Value:
    numbers = _spread_taint(call, "value")
    return _scan(call, np.bitwise_and, numbers == bare(read_seats(call, numbers, _first_seats(call))), False)


def _words(marks: Array) -> Value:
    """From a mark for each thread and seat, to each thread's four words."""
    packed = np.zeros((len(marks), 16), np.uint8)
    packed[:, : -(-marks.shape[1] // 8)] = np.packbits(marks, axis=1, bitorder="little")
    return tuple(np.ascontiguousarray(packed.view(np.uint32).T))


@operation("WaveActiveBallot", waves=True)
def _ballot(call: Call) -> Value:
    by_wave = _words(call.threads.seated(_spread_taint(call, "cond")) & _voters(call))
    return rearranged(lambda words: words.take(call.threads.waves), by_wave)


@operation("WaveMatch", waves=True)
def _match(call: Call) -> Value:
    threads = call.threads
    matches = _voters(call)[threads.waves]
    for lane in np.atleast_2d(bits(_spread_taint(call, "value"))):
        matches &= threads.seated(lane)[threads.waves] == lane[:, None]
    return _words(matches)


@operation("WaveMultiPrefixOp", "WaveMultiPrefixBitCount", waves=True)
def _multi_prefix(call: Call) -> Value:
    threads, voters = call.threads, _voters(call)
    combine = _MULTI_PREFIX[call.constant("op") if call.has("op") else 0]
    table = threads.seated(_spread_taint(call, "value").astype(call.dtype))
    masks = [call[f"mask{word}"] for word in range(4)]
    total = np.array([combine.identity]).astype(call.dtype)
    for seat in range(threads.seating.wave_size):
        counts = (
            (masks[seat // 32] >> seat % 32 & 1 != 0) & (seat < threads.lanes) & voters[threads.waves, seat]
        )
        total = np.where(counts, combine(total, table[..., threads.waves, seat]), total)
    return total


@operation("WaveGetLaneIndex")
def _lane_index(call: Call) -> Value:
    return call.threads.lanes.astype(np.uint32)


@operation("WaveGetLaneCount")
def _lane_count(call: Call) -> Value:
    return uniform(call.threads.seating.wave_size)


@operation("GetGroupWaveIndex")
def _wave_index(call: Call) -> Value:
    return np.asarray(call.threads.in_group // call.threads.seating.wave_size, np.uint32)


@operation("GetGroupWaveCount")
def _wave_count(call: Call) -> Value:
    return uniform(call.threads.seating.waves_per_group)
