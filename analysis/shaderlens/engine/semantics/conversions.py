"""Conversions. A float becomes an integer by dropping its fraction; it saturates, and a NaN gives 0."""

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import arithmetic, operation
from shaderlens.engine.values import DType, Tainted, Value, bare, bits, rearranged, signed, taint_of, tainted


def _to_integer(a: Array, dtype: DType, is_signed: bool) -> Array:
    if dtype.kind == "b":
        return np.asarray(np.abs(a) >= 1)
    target = np.dtype(f"i{dtype.itemsize}") if is_signed else dtype
    lowest, highest = np.iinfo(target).min, np.iinfo(target).max
    wide = a.astype(np.float64)
    inside = np.where(wide == wide, np.maximum(wide, lowest), 0)
    return bits(np.where(inside >= float(highest), target.type(highest), inside.astype(target)))


def _toward_zero(a: Array, dtype: DType) -> Array:
    """A finite number so stays finite."""
    nearest = a.astype(dtype)
    return np.asarray(bits(nearest) - (np.abs(nearest.astype(a.dtype)) > np.abs(a))).view(dtype)


arithmetic(
    {
        "trunc": lambda a, dtype: (a & 1 if dtype.kind == "b" else a).astype(dtype),
        "zext": lambda a, dtype: a.astype(dtype),
        "sext": lambda a, dtype: signed(a).astype(dtype),
        "uitofp": lambda a, dtype: a.astype(dtype),
        "sitofp": lambda a, dtype: signed(a).astype(dtype),
        "fptrunc": lambda a, dtype: a.astype(dtype),
        "fpext": lambda a, dtype: a.astype(dtype),
        "fptoui": lambda a, dtype: _to_integer(a, dtype, is_signed=False),
        "fptosi": lambda a, dtype: _to_integer(a, dtype, is_signed=True),
        "LegacyDoubleToFloat": lambda a, dtype: a.astype(dtype),
        "LegacyDoubleToUInt32": lambda a, dtype: _to_integer(a, dtype, is_signed=False),
        "LegacyDoubleToSInt32": lambda a, dtype: _to_integer(a, dtype, is_signed=True),
    },
    converts=True,
)
arithmetic(
    {
        f"Bitcast{source}{width}to{target}{width}": lambda a, dtype: a.view(dtype)
        for source, target in (("I", "F"), ("F", "I"))
        for width in (16, 32, 64)
    },
    converts=True,
    keeps_bits=True,
)
arithmetic(
    {
        "LegacyF32ToF16": lambda a: bits(_toward_zero(a, np.dtype(np.float16))).astype(np.uint32),
        "LegacyF16ToF32": lambda a: a.astype(np.uint16).view(np.float16).astype(np.float32),
        "MakeDouble": lambda low, high: (high.astype(np.uint64) << 32 | low).view(np.float64),
        "SplitDouble": lambda a: (bits(a).astype(np.uint32), (bits(a) >> 32).astype(np.uint32)),
    },
    keeps_bits=True,
)


@operation("bitcast", "addrspacecast")
def _reinterpret(call: Call) -> Value:
    (value,) = call.operands
    if isinstance(value, tuple):  # A pointer.
        return value
    numbers, taint = bare(value), taint_of(value)
    if numbers.itemsize == call.dtype.itemsize:
        return tainted(numbers.view(call.dtype), taint)
    lanes = np.ascontiguousarray(np.atleast_2d(numbers).T).view(call.dtype).T
    if isinstance(value, Tainted):
        by_byte = np.repeat(np.atleast_2d(taint), numbers.itemsize, axis=0)
        taint = by_byte.reshape(len(lanes), call.dtype.itemsize, -1).max(axis=1)
    whole = tainted(lanes, taint)
    return whole if call.step.type is not call.step.type.scalar else rearranged(lambda only: only[0], whole)
