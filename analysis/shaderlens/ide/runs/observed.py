"""The values that one wave had, as plain data."""

from collections.abc import Callable
from typing import NamedTuple

from shaderlens.syntax.statements import Instruction


class Observed(NamedTuple):
    thread: str
    """`thread (3, 0, 0)`."""
    position: int
    """The chosen thread's, in its wave."""
    wave_size: int
    value: Callable[[Instruction, int], str | None]
    """An instruction's last result in the thread at a position, if it ran there."""
