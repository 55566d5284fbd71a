"""Checks the entries of `Results`."""

from typing import NamedTuple

import numpy as np

from shaderlens.engine.pipeline.binding import Memory
from shaderlens.engine.pipeline.description import Expectation
from shaderlens.engine.resources.formats import Array

_DIFFERENCES_KEPT = 8


class Difference(NamedTuple):
    position: int
    """Counted in values of the expected buffer's format."""
    actual: np.generic
    expected: np.generic


class Verdict(NamedTuple):
    expectation: Expectation
    problem: str = ""
    """Empty where it holds."""
    differences: tuple[Difference, ...] = ()
    """The first few."""

    @property
    def summary(self) -> str:
        rule = self.expectation
        return f"Result {rule.name} " + (
            f"fails: in {rule.actual}, {self.problem}" if self.problem else "holds"
        )


def judge(expectation: Expectation, memory: Memory) -> Verdict:
    actual, expected = (np.concatenate(memory.members(n)) for n in (expectation.actual, expectation.expected))
    if len(actual) != len(expected):
        return Verdict(expectation, f"there are {len(actual):,} bytes, and {len(expected):,} are expected")
    dtype = memory.pipeline.buffers[expectation.expected].format.dtype
    actual, expected = (
        np.pad(data, (0, -len(data) % dtype.itemsize)).view(dtype) for data in (actual, expected)
    )
    wrong = np.flatnonzero(~_agree(actual, expected, expectation))
    differences = tuple(Difference(n, actual[n], expected[n]) for n in wrong[:_DIFFERENCES_KEPT].tolist())
    return Verdict(
        expectation, f"{len(wrong):,} of {len(actual):,} values differ" if differences else "", differences
    )


@np.errstate(all="ignore")
def _agree(actual: Array, expected: Array, rule: Expectation) -> Array:
    if rule.rule == "BufferExact":
        return np.asarray(actual.view(f"u{actual.itemsize}") == expected.view(f"u{actual.itemsize}"))
    agree: Array = (actual == expected) | np.isnan(actual) & np.isnan(expected)
    if rule.may_flush and actual.itemsize > 2:  # Half precision always keeps its denormals.
        is_denormal = abs(expected) < np.finfo(actual.dtype).tiny
        agree |= is_denormal & (actual == 0) & (np.signbit(actual) == np.signbit(expected))
    distance = abs(actual.astype(np.float64) - expected)
    if rule.rule == "BufferFloatEpsilon":
        return np.asarray(agree | (distance < rule.tolerance))
    first, second = _ordered(actual), _ordered(expected)
    is_close = (np.maximum(first, second) - np.minimum(first, second) <= rule.tolerance) & ~np.isnan(distance)
    near_zero = (rule.zero_tolerance > 0) & (np.minimum(abs(actual), abs(expected)) <= rule.zero_tolerance)
    return np.asarray(agree | np.where(near_zero, distance <= rule.zero_tolerance, is_close))


def _ordered(floats: Array) -> Array:
    """Unsigned integers that are neighbours where the floats are."""
    magnitude = abs(floats).view(f"u{floats.itemsize}")
    middle = magnitude.dtype.type(1 << 8 * floats.itemsize - 1)
    return np.asarray(np.where(np.signbit(floats), middle - magnitude, middle + magnitude))
