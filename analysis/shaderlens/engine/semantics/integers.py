"""Integer arithmetic. It wraps, a shift uses the low bits of its count, and dividing by 0 gives all ones."""

from collections.abc import Callable

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.findings.origins import LEAST_UNDEFINED
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import arithmetic, operation
from shaderlens.engine.values import Tainted, Value, bare, bits, signed, taint_of, tainted

Binary = Callable[[Array, Array], Array]


def as_signed(function: Binary) -> Binary:
    return lambda a, b: function(signed(a), signed(b)).astype(a.dtype)


def _signed_test(function: Binary) -> Binary:
    return lambda a, b: function(signed(a), signed(b))


def _count(count: Array) -> Array:
    return count & (count.itemsize * 8 - 1)


def _dividing(function: Binary) -> Binary:
    return lambda a, b: function(a, b) if b.all() else np.where(b == 0, ~b.dtype.type(0), function(a, b))


def _signed_quotient(a: Array, b: Array) -> Array:
    quotient = bits(np.abs(signed(a))) // bits(np.abs(signed(b)))
    return np.where(signed(a ^ b) < 0, -quotient, quotient)


def _halves(product: Array) -> tuple[Array, Array]:
    """The high one first."""
    return (product >> 32).astype(np.uint32), product.astype(np.uint32)


_quotient, _remainder = _dividing(np.floor_divide), _dividing(lambda a, b: a - a // b * b)

arithmetic(
    {
        "add": lambda a, b: a ^ b if a.dtype.kind == "b" else a + b,
        "sub": lambda a, b: a ^ b if a.dtype.kind == "b" else a - b,
        "mul": np.multiply,
        "udiv": _quotient,
        "urem": _remainder,
        "sdiv": _dividing(_signed_quotient),
        "srem": _dividing(as_signed(np.fmod)),
        "xor": np.bitwise_xor,
        "shl": lambda a, b: a << _count(b),
        "lshr": lambda a, b: a >> _count(b),
        "ashr": lambda a, b: bits(signed(a) >> signed(_count(b))),
        "icmp eq": np.equal,
        "icmp ne": np.not_equal,
        "icmp ult": np.less,
        "icmp ule": np.less_equal,
        "icmp ugt": np.greater,
        "icmp uge": np.greater_equal,
        "icmp slt": _signed_test(np.less),
        "icmp sle": _signed_test(np.less_equal),
        "icmp sgt": _signed_test(np.greater),
        "icmp sge": _signed_test(np.greater_equal),
        "IMax": as_signed(np.maximum),
        "IMin": as_signed(np.minimum),
        "UMax": np.maximum,
        "UMin": np.minimum,
        "IMad": lambda a, b, c: a * b + c,
        "UMad": lambda a, b, c: a * b + c,
        "IMul": lambda a, b: _halves(signed(a).astype(np.int64) * signed(b)),
        "UMul": lambda a, b: _halves(a.astype(np.uint64) * b),
        "UDiv": lambda a, b: (_quotient(a, b), _remainder(a, b)),
        "UAddc": lambda a, b: (a + b, a + b < a),
        "USubb": lambda a, b: (a - b, a < b),
        "VectorReduceAnd": np.bitwise_and.reduce,
        "VectorReduceOr": np.bitwise_or.reduce,
    }
)


@operation("and", "or")
def _masking(call: Call) -> Value:
    """A sound operand that settles the result hides the other, as `i < n && data[i]` does once flattened."""
    left, right = call.operands
    a, b = bare(left), bare(right)
    result = a & b if call.name == "and" else a | b
    if not (isinstance(left, Tainted) or isinstance(right, Tainted)):
        return np.asarray(result)
    settling = a.dtype.type(0) if call.name == "and" else ~a.dtype.type(0)
    is_settled = (a == settling) & (taint_of(left) == 0) | (b == settling) & (taint_of(right) == 0)
    taint = np.maximum(taint_of(left), taint_of(right))
    return tainted(result, np.where(is_settled | (taint < LEAST_UNDEFINED), 0, taint))
