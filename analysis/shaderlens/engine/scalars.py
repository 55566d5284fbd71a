"""DXIL's scalar types, as numpy's."""

import numpy as np

from shaderlens.engine.errors import CannotRun
from shaderlens.engine.values import DType
from shaderlens.syntax.types import Type

HANDLE = "%dx.types.Handle"
"""A struct in the text, and one number in a run."""
_DTYPES = {
    name: np.dtype(code)
    for name, code in {
        "i1": "?", "i8": "u1", "i16": "u2", "i32": "u4", "i64": "u8",
        "half": "f2", "float": "f4", "double": "f8", HANDLE: "u4",
    }.items()
}  # fmt: skip


def dtype_of(scalar: Type) -> DType:
    if scalar.text not in _DTYPES:
        raise CannotRun(f"`{scalar}` is no type of DXIL, so it cannot run.")
    return _DTYPES[scalar.text]
