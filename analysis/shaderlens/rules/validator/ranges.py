"""Ranges of registers or bytes that may not overlap."""

from bisect import bisect_left
from typing import Generic, TypeVar

Owner = TypeVar("Owner")


class Ranges(Generic[Owner]):
    def __init__(self) -> None:
        self._taken: list[tuple[int, int, Owner]] = []

    def claim(self, first: int, last: int, owner: Owner) -> Owner | None:
        """Takes the range, or gives the owner of one that is in the way."""
        position = bisect_left(self._taken, first, key=lambda taken: taken[1])
        if position < len(self._taken) and self._taken[position][0] <= last:
            return self._taken[position][2]
        self._taken.insert(position, (first, last, owner))
        return None
