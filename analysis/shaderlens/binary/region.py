"""A stretch of a file that checks every read, and knows its place for the error."""

import struct
from dataclasses import dataclass
from typing import Any

from shaderlens.binary.errors import Corrupt


@dataclass(frozen=True, slots=True)
class Region:
    data: bytes
    place: str
    """`the PSV0 part`."""
    start: int = 0
    """Its offset in the file."""

    def __len__(self) -> int:
        return len(self.data)

    def corrupt(self, offset: int, problem: str) -> Corrupt:
        return Corrupt(self.place, self.start + offset, problem)

    def require(self, offset: int, size: int, what: str) -> None:
        if offset + size > len(self.data):
            left = max(len(self.data) - offset, 0)
            problem = f"{what} needs {size:,} bytes, and {left:,} are left"
            raise self.corrupt(min(offset, len(self.data)), problem)

    def slice(self, offset: int, size: int, what: str) -> "Region":
        self.require(offset, size, what)
        return Region(self.data[offset : offset + size], self.place, self.start + offset)

    def unpack(self, layout: str, offset: int, what: str) -> tuple[Any, ...]:
        """Little-endian and unpadded."""
        self.require(offset, struct.calcsize(f"<{layout}"), what)
        return struct.unpack_from(f"<{layout}", self.data, offset)

    def words(self, offset: int, count: int, what: str) -> tuple[int, ...]:
        return self.unpack(f"{count}I", offset, what)

    def word(self, offset: int, what: str) -> int:
        return self.words(offset, 1, what)[0]

    def rows(self, layout: str, offset: int, count: int, what: str, stride: int = 0) -> list[tuple[Any, ...]]:
        """A table. A row may be longer than `layout`, as later versions of a format add fields."""
        row = struct.Struct(f"<{layout}")
        stride = stride or row.size
        if count and stride < row.size:
            raise self.corrupt(offset, f"{what} has rows of {stride} bytes, and needs {row.size}")
        if count:
            self.require(offset, count * stride, what)
        return [row.unpack_from(self.data, offset + index * stride) for index in range(count)]

    def string(self, offset: int, what: str, longest: int = 4096) -> str:
        """Up to a NUL, one character a byte."""
        end = self.data.find(b"\0", offset, offset + longest + 1)
        if end < 0:
            raise self.corrupt(min(offset, len(self.data)), f"{what} has no end")
        return self.data[offset:end].decode("latin-1")
