"""Floating-point arithmetic: IEEE 754, rounded to nearest, and not fused unless the operation says so."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import copysign, inf, isfinite

import numpy as np

from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import arithmetic
from shaderlens.engine.values import bits


def _precisely(function: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Through doubles, since numpy's own last bit for floats depends on the processor."""
    return lambda a: function(a.astype(np.float64)).astype(a.dtype)


def maximum(a: Array, b: Array) -> Array:
    """A NaN loses to a number, and -0 to +0."""
    return np.where(a == b, (bits(a) & bits(b)).view(a.dtype), np.where((a > b) | (b != b), a, b))


def minimum(a: Array, b: Array) -> Array:
    return np.where(a == b, (bits(a) | bits(b)).view(a.dtype), np.where((a < b) | (b != b), a, b))


def _fraction(a: Array) -> Array:
    """Below 1, also for a tiny negative number."""
    return np.asarray(np.minimum(a - np.floor(a), np.nextafter(a.dtype.type(1), a.dtype.type(0))))


def _fused(a: float, b: float, c: float) -> float:
    if not (isfinite(a) and isfinite(b) and a and b):
        return a * b + c
    if not isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    try:
        return float(exact)
    except OverflowError:
        return copysign(inf, 1 if exact > 0 else -1)


def _dot(*operands: Array) -> Array:
    half = len(operands) // 2
    return reduce(np.add, map(np.multiply, operands[:half], operands[half:]))


def _is_unordered(a: Array, b: Array) -> Array:
    return np.asarray((a != a) | (b != b))


arithmetic(
    {
        "fadd": np.add,
        "fsub": np.subtract,
        "fmul": np.multiply,
        "fdiv": np.divide,
        "frem": np.fmod,
        "FMad": lambda a, b, c: a * b + c,
        "Fma": np.vectorize(lambda a, b, c: _fused(float(a), float(b), float(c)), otypes=[np.float64]),
        "FMax": maximum,
        "FMin": minimum,
        "Saturate": lambda a: np.where(a > 0, np.minimum(a, 1), 0),
        "Dot2": _dot,
        "Dot3": _dot,
        "Dot4": _dot,
        "FDot": lambda a, b: _dot(*a, *b),
        "Dot2AddHalf": lambda total, *halves: total + _dot(*(half.astype(np.float32) for half in halves)),
        "fcmp false": lambda a, b: np.zeros_like(a < b),
        "fcmp oeq": np.equal,
        "fcmp ogt": np.greater,
        "fcmp oge": np.greater_equal,
        "fcmp olt": np.less,
        "fcmp ole": np.less_equal,
        "fcmp one": lambda a, b: (a < b) | (a > b),
        "fcmp ord": lambda a, b: ~_is_unordered(a, b),
        "fcmp ueq": lambda a, b: ~((a < b) | (a > b)),
        "fcmp ugt": lambda a, b: ~(a <= b),
        "fcmp uge": lambda a, b: ~(a < b),
        "fcmp ult": lambda a, b: ~(a >= b),
        "fcmp ule": lambda a, b: ~(a > b),
        "fcmp une": np.not_equal,
        "fcmp uno": _is_unordered,
        "fcmp true": lambda a, b: np.ones_like(a < b),
        "IsNaN": np.isnan,
        "IsInf": np.isinf,
        "IsFinite": np.isfinite,
        "IsNormal": lambda a: np.isfinite(a) & (np.abs(a) >= np.finfo(a.dtype).smallest_normal),
        "Cos": _precisely(np.cos),
        "Sin": _precisely(np.sin),
        "Tan": _precisely(np.tan),
        "Acos": _precisely(np.arccos),
        "Asin": _precisely(np.arcsin),
        "Atan": _precisely(np.arctan),
        "Hcos": _precisely(np.cosh),
        "Hsin": _precisely(np.sinh),
        "Htan": _precisely(np.tanh),
        "Exp": _precisely(np.exp2),
        "Log": _precisely(np.log2),
        "Sqrt": np.sqrt,
        "Rsqrt": lambda a: 1 / np.sqrt(a),
        "Frc": _fraction,
        "Round_ne": np.rint,
        "Round_ni": np.floor,
        "Round_pi": np.ceil,
        "Round_z": np.trunc,
    }
)
arithmetic({"FAbs": np.abs, "fneg": np.negative}, keeps_bits=True)
