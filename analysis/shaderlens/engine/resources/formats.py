"""The formats of a pipeline's buffers, and how a typed access converts to and from them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Format(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    is_normalized: bool = False
    """An integer that stands for a fraction of its largest value."""

    @property
    def size(self) -> int:
        return self.dtype.itemsize

    @property
    def is_float(self) -> bool:
        return self.dtype.kind == "f"

    def decode(self, stored: Array, wanted: np.dtype[Any]) -> Array:
        """Stored channels as a shader's type. Where the two disagree in kind, the bits are kept."""
        if self.is_normalized:
            return np.maximum(stored / np.iinfo(self.dtype).max, -1).astype(wanted)
        if self.is_float != (wanted.kind == "f") and self.size == wanted.itemsize:
            return stored.view(wanted)
        return stored.astype(wanted, copy=False)

    def encode(self, values: Array) -> Array:
        """A shader's values as stored channels. Integers saturate in a narrower format."""
        if self.is_normalized:
            lowest = -1 if self.dtype.kind == "i" else 0
            scaled = np.clip(np.nan_to_num(values.astype(np.float64)), lowest, 1) * np.iinfo(self.dtype).max
            return np.rint(scaled).astype(self.dtype)
        is_float = values.dtype.kind == "f"
        if self.is_float != is_float and self.size == values.itemsize:
            return values.view(self.dtype)
        if not (self.is_float or is_float):
            values = values.view(f"{self.dtype.kind}{values.itemsize}")
            if values.itemsize > self.size:
                values = np.clip(values, np.iinfo(self.dtype).min, np.iinfo(self.dtype).max)
        return values.astype(self.dtype, copy=False)


FORMATS = {
    name: Format(name, np.dtype(code), is_normalized="Norm" in name)
    for name, code in {
        "Hex8": "u1", "Hex16": "u2", "Hex32": "u4", "Hex64": "u8",
        "UInt16": "u2", "UInt32": "u4", "UInt64": "u8",
        "Int16": "i2", "Int32": "i4", "Int64": "i8",
        "Float16": "f2", "Float32": "f4", "Float64": "f8", "Depth32": "f4", "Bool": "u4",
        "UNorm8": "u1", "UNorm16": "u2", "SNorm8": "i1", "SNorm16": "i2",
    }.items()
}  # fmt: skip
