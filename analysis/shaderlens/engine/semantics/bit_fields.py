"""Operations on the bits and bytes of an integer."""

from functools import partial

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import arithmetic, operation
from shaderlens.engine.values import Value, bits, signed

_NOT_FOUND = np.uint32(0xFFFFFFFF)
_REVERSED_BYTES = np.array([int(f"{byte:08b}"[::-1], 2) for byte in range(256)], np.uint8)
_PACK_RANGES = {1: (0, 255), 2: (-128, 127)}


def _population(a: Array) -> Array:
    return np.asarray(np.bitwise_count(a), np.uint32)


def _reversed(a: Array) -> Array:
    return np.asarray(_REVERSED_BYTES[np.ascontiguousarray(a).view(np.uint8)].view(a.dtype).byteswap())


def _lowest_bit(a: Array) -> Array:
    return np.where(a == 0, _NOT_FOUND, _population(~a & (a - 1)))


def _highest_bit(a: Array) -> Array:
    """Counted from the top."""
    return _lowest_bit(_reversed(a))


def _field(width: Array, offset: Array, value: Array, is_signed: bool) -> Array:
    offset = offset & 31
    width = np.minimum(width & 31, 32 - offset)
    top = value << (32 - width - offset)
    field = bits(signed(top) >> signed(32 - width)) if is_signed else top >> (32 - width)
    return np.where(width == 0, 0, field)


def _inserted(width: Array, offset: Array, value: Array, replaced: Array) -> Array:
    mask = ((1 << (width & 31)) - 1) << (offset & 31)
    return np.asarray(value << (offset & 31) & mask | replaced & ~mask)


def _bytes(a: Array, is_signed: bool = False) -> list[Array]:
    return [
        (a >> shift).astype(np.int8 if is_signed else np.uint8).astype(np.int64) for shift in (0, 8, 16, 24)
    ]


def _masked_differences(reference: Array, source: Array, total: Array) -> Array:
    pairs = zip(_bytes(reference), _bytes(source), strict=True)
    return np.asarray(
        np.minimum(total + sum(np.abs(a - b) * (a != 0) for a, b in pairs), 0xFFFFFFFF), np.uint32
    )


def _byte_dot(total: Array, a: Array, b: Array, is_signed: bool) -> Array:
    return np.asarray(total + sum(map(np.multiply, _bytes(a, is_signed), _bytes(b, is_signed)))).astype(
        np.uint32
    )


arithmetic(
    {
        "Bfrev": _reversed,
        "Countbits": _population,
        "FirstbitLo": _lowest_bit,
        "FirstbitHi": _highest_bit,
        "FirstbitSHi": lambda a: _highest_bit(np.where(signed(a) < 0, ~a, a)),
        "Ibfe": partial(_field, is_signed=True),
        "Ubfe": partial(_field, is_signed=False),
        "Bfi": _inserted,
        "Msad": _masked_differences,
        "Dot4AddI8Packed": partial(_byte_dot, is_signed=True),
        "Dot4AddU8Packed": partial(_byte_dot, is_signed=False),
    }
)


@operation("Unpack4x8")
def _unpack(call: Call) -> Value:
    return tuple(byte.astype(call.dtype) for byte in _bytes(call["pk"], call.constant("unpackMode") == 1))


@operation("Pack4x8")
def _pack(call: Call) -> Value:
    """Both modes that clamp read their input as signed."""
    parts = np.stack([signed(call[name]) for name in "xyzw"], axis=-1)
    if limits := _PACK_RANGES.get(call.constant("packMode")):
        parts = np.clip(parts, *limits)
    return parts.astype(np.uint8).view(np.uint32)[:, 0]
