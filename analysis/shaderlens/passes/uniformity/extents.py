"""The sets of threads that the analysis speaks of, and the questions that it answers."""

from enum import IntEnum
from typing import NamedTuple


class Extent(IntEnum):
    """Each holds the one before it. Only the threads that are active together count."""

    THREAD = 0
    QUAD = 1
    WAVE = 2
    GROUP = 3
    DISPATCH = 4
    """Or the draw."""


class Question(NamedTuple):
    """Whether something can differ between the threads of one quad, wave, group or dispatch."""

    extent: Extent
    is_cautious: bool = False
    """Whether what the text does not tell, such as an exported function's parameter, counts as differing.
    A cautious no is a proof. Any other yes has a source to show, as a warning must.
    """
    heeds_marks: bool = False
    """Whether a value counts as the same once it has passed `NonUniformResourceIndex`."""
