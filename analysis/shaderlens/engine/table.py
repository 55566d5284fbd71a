"""The table of operations: for each, the one function that says what it computes.

The rows are in `semantics/`, one family a file. What has no row is refused before a run starts.
"""

from collections.abc import Callable
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from shaderlens.base.registry import import_all
from shaderlens.engine.call import Call
from shaderlens.engine.findings.origins import LEAST_UNDEFINED, Taint
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.values import Leaf, Tainted, Value, bare, bits, taint_of, tainted

Compute = Callable[[Call], Value | None]
Arithmetic = Callable[..., Array | tuple[Array, ...]]
_SMALLEST_NORMAL = np.finfo(np.float32).smallest_normal
_DENORMALS = (1 << 24) - 1


class Row(NamedTuple):
    compute: Compute
    quads: bool = False
    waves: bool = False
    """Whether its result depends on which threads run it together."""
    flushes: bool = False
    """Whether it flushes 32-bit denormals, in and out, unless the shader asks to preserve them."""


_ROWS: dict[str, Row] = {}


@cache
def rows() -> dict[str, Row]:
    import_all("shaderlens.engine.semantics")
    return _ROWS


def operation(*names: str, quads: bool = False, waves: bool = False) -> Callable[[Compute], Compute]:
    def register(compute: Compute) -> Compute:
        _ROWS.update(dict.fromkeys(names, Row(compute, quads, waves or quads)))
        return compute

    return register


def arithmetic(table: dict[str, Arithmetic], *, converts: bool = False, keeps_bits: bool = False) -> None:
    """Rows that are plain functions of their operands' numbers.

    One that `converts` is also given the result's type. One that `keeps_bits` neither makes a NaN nor ends
    one, and leaves denormals alone.
    """
    for name, function in table.items():
        _ROWS[name] = Row(_arithmetic_row(function, converts, keeps_bits), flushes=not keeps_bits)


def _arithmetic_row(function: Arithmetic, converts: bool, keeps_bits: bool) -> Compute:
    def compute(call: Call) -> Value:
        step = call.step
        numbers = [o.numbers if type(o) is Tainted else o for o in call.operands]
        for position in step.flushed_operands:
            numbers[position] = flushed(bare(numbers[position]))
        result = function(*numbers, step.dtype) if converts else function(*numbers)
        if isinstance(result, tuple):
            return tuple(_derived(call, member, keeps_bits) for member in result)
        if step.flushes_result:
            result = flushed(result)
        return _derived(call, result, keeps_bits) if call.batch.origins else result

    return compute


def flushed(numbers: Array) -> Array:
    """32-bit floats, with each denormal made a zero of its sign."""
    if numbers.min() >= _SMALLEST_NORMAL:
        return numbers
    magnitudes = bits(numbers) << 1
    magnitudes -= 1  # A zero becomes the largest.
    if magnitudes.min() >= _DENORMALS:
        return numbers
    return np.where(magnitudes < _DENORMALS, (bits(numbers) & 1 << 31).view(np.float32), numbers)


def _derived(call: Call, result: Array, keeps_bits: bool) -> Leaf:
    taints = [_fitted(operand.taint, result) for operand in call.operands if type(operand) is Tainted]
    if not keeps_bits and result.dtype.kind == "f" and (is_nan := np.isnan(result)).any():
        for operand in map(bare, call.operands):
            if operand.dtype.kind == "f":
                is_nan = is_nan & ~_fitted(np.isnan(operand), result)
        if is_nan.any():
            taints.append(new_nans(call, is_nan))
    if not taints:
        return result
    taint = reduce(np.maximum, taints)
    return tainted(result, taint if keeps_bits else surviving(result, taint))


def new_nans(call: Call, is_new: Array) -> Array:
    assert call.batch.origins
    name = call.name
    operands = [o for o in map(bare, call.operands) if o.dtype.kind == "f" and o.ndim == is_new.ndim]

    def describe(*numbers: float) -> str:
        given = f" of {', '.join(f'{number:g}' for number in numbers)}" if numbers else ""
        return f"makes a NaN with `{name}`{given}"

    return call.batch.origins.begin(call, Taint.NAN, is_new, describe, operands)


def _fitted(marks: Array, result: Array) -> Array:
    """Where the lanes of an operand are not those of the result, each of them counts for all."""
    if marks.ndim == 1 or marks.shape[:-1] == result.shape[:-1]:
        return marks
    gathered: Array = marks.max(axis=0)
    return gathered


def surviving(result: Array, taint: Array) -> Array:
    """The taint of a NaN ends where the result is none."""
    is_kept = taint >= LEAST_UNDEFINED
    return np.where(is_kept | np.isnan(result) if result.dtype.kind == "f" else is_kept, taint, 0)


def with_inherited(result: Value, taint: Array) -> Value:
    if isinstance(result, tuple):
        return tuple(with_inherited(member, taint) for member in result)
    numbers = bare(result)
    return tainted(numbers, np.maximum(taint_of(result), surviving(numbers, _fitted(taint, numbers))))
