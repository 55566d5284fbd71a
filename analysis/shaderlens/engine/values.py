"""What a register holds for many threads at once.

The last axis of every array is the threads. It has length 1 where they all hold the same, and numpy
broadcasts it. A vector has its lanes on a first axis, and a struct or array is a tuple. Integers are
unsigned, and `i1` is `bool`. No array is changed once an operation has returned it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from shaderlens.engine.resources.formats import Array

DType = np.dtype[Any]
CLEAN = np.zeros(1, np.int64)
_SIGNED = {size: np.dtype(f"i{size}") for size in (1, 2, 4, 8)}
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


@dataclass(slots=True)
class Tainted:
    """Numbers of which some are undefined, were read out of bounds, or are a new NaN."""

    numbers: Array
    taint: Array
    """Of the same shape: 0, or where the trouble began. See `findings.origins`."""


Leaf: TypeAlias = Array | Tainted
Value: TypeAlias = Leaf | tuple["Value", ...]


def tainted(numbers: Array, taint: Array | None) -> Leaf:
    if taint is None or not taint.any():
        return numbers
    return Tainted(*np.broadcast_arrays(numbers, taint))


def bare(value: Value) -> Array:
    assert not isinstance(value, tuple)
    return value.numbers if isinstance(value, Tainted) else value


def taint_of(value: Value) -> Array:
    return value.taint if isinstance(value, Tainted) else CLEAN


def members(value: Value) -> tuple[Value, ...]:
    assert isinstance(value, tuple)
    return value


def signed(numbers: Array) -> Array:
    """A true `i1` is -1."""
    return -numbers.astype(np.int8) if numbers.dtype.kind == "b" else numbers.view(_SIGNED[numbers.itemsize])


def bits(numbers: Array) -> Array:
    return numbers.view(_UNSIGNED[numbers.itemsize])


def uniform(number: float, dtype: DType | type = np.uint32) -> Array:
    return np.array([number], dtype)


def widened(numbers: Array, count: int) -> Array:
    """With a column for each thread."""
    return numbers if numbers.shape[-1] == count else np.broadcast_to(numbers, (*numbers.shape[:-1], count))


def rearranged(move: Callable[..., Array], *values: Value) -> Value:
    """For a function that only moves numbers about: taints go where their numbers go."""
    if isinstance(values[0], tuple):
        return tuple(rearranged(move, *parts) for parts in zip(*map(members, values), strict=True))
    moved = move(*map(bare, values))
    if not any(isinstance(value, Tainted) for value in values):
        return moved
    return tainted(moved, move(*(np.broadcast_to(taint_of(v), bare(v).shape) for v in values)))


def selected(condition: Array, if_true: Value, if_false: Value) -> Value:
    """Without branches, which is several times as fast as `np.where` on a condition that varies at random."""

    def choose(one: Array, other: Array) -> Array:
        return np.asarray((bits(one) ^ bits(other)) * condition ^ bits(other)).view(one.dtype)

    return rearranged(choose, if_true, if_false)


def taken(value: Value, positions: Array) -> Value:
    """The columns of some threads."""
    if type(value) is np.ndarray:
        return value if value.shape[-1] == 1 else value.take(positions, -1, mode="clip")
    return rearranged(lambda numbers: bare(taken(numbers, positions)), value)


def merged(whole: Value | None, part: Value, positions: Array, count: int, in_place: bool = False) -> Value:
    """`whole`, for `count` threads, with `part` in some columns. Without a `whole` the rest is arbitrary."""
    if isinstance(part, tuple):
        wholes = (None,) * len(part) if whole is None else members(whole)
        return tuple(merged(w, p, positions, count, in_place) for w, p in zip(wholes, part, strict=True))
    if isinstance(whole, Tainted) or isinstance(part, Tainted):
        numbers = bare(merged(None if whole is None else bare(whole), bare(part), positions, count))
        taint = np.zeros((*numbers.shape[:-1], count), np.int64)
        taint[...] = CLEAN if whole is None else taint_of(whole)
        taint[..., positions] = taint_of(part)
        return tainted(numbers, taint)
    if whole is None:
        if part.shape[-1] == 1:
            return part
        target = np.zeros((*part.shape[:-1], count), part.dtype)
    else:
        target = bare(whole)
        if target.shape[-1] == part.shape[-1] == 1 and target.tobytes() == part.tobytes():
            return target
        if not (in_place and target.shape[-1] == count and target.flags.owndata):
            target = widened(target, count).copy()
    if target.ndim == 1:
        target[positions] = part  # Twice as fast as with an ellipsis.
    else:
        target[..., positions] = part
    return target
