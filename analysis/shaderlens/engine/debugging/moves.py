"""Where a step of the debugger leads. Each gives None past the thread's last instruction, or its first."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from shaderlens.engine.debugging.stacks import NOWHERE, Stacks
from shaderlens.engine.resources.formats import Array

INNERMOST = 1 << 30


class Position(NamedTuple):
    time: int
    level: int = INNERMOST
    """How many frames lie outside the top one. A line that starts with a call stops before entering it."""


def _search(
    stacks: Stacks, lane: int, time: int, is_wanted: Callable[[Array], Array], forward: bool
) -> int | None:
    """The nearest stop after or before a time whose places pass. It looks ever further, as most are near."""
    times, reach = stacks.times(lane), 16
    ahead = times[times.searchsorted(time, "right") :] if forward else times[: times.searchsorted(time)][::-1]
    passes = is_wanted(stacks.places)
    while len(ahead):
        if len(found := np.flatnonzero(passes.take(stacks.rows.take(ahead[:reach])))):
            return int(ahead[found[0]])
        ahead, reach = ahead[reach:], reach * 8
    return None


def _leaving(stacks: Stacks, lane: int, time: int, level: int, forward: bool = True) -> Position | None:
    """The nearest stop at which the frames down to that level stand elsewhere."""
    stack = stacks.stack(time)[: level + 1] or [NOWHERE]
    found = _search(
        stacks, lane, time, lambda places: (places[:, : len(stack)] != stack).any(axis=1), forward
    )
    return None if found is None else _arriving(stacks, stack, found)


def _arriving(stacks: Stacks, stack: list[int], time: int) -> Position:
    new = stacks.stack(time)
    return Position(
        time, next((n for n, place in enumerate(new) if [place] != stack[n : n + 1]), len(new) - 1)
    )


def level_of(stacks: Stacks, position: Position) -> int:
    return max(0, min(position.level, len(stacks.stack(position.time)) - 1))


def first(stacks: Stacks, lane: int) -> Position:
    times = stacks.times(lane)
    return Position(int(times[0]) if len(times) else 0, 0)


def last(stacks: Stacks, lane: int) -> Position:
    times = stacks.times(lane)
    return Position(int(times[-1]) if len(times) else 0)


def nearest(stacks: Stacks, lane: int, position: Position) -> Position:
    """Where a thread stands while its wave is at the position: there, where it waits, or at its end."""
    return position if stacks.history.active(position.time)[lane] else at_or_after(stacks, lane, position)


def at_or_after(stacks: Stacks, lane: int, position: Position) -> Position:
    times = stacks.times(lane)
    found = times.searchsorted(position.time)
    return Position(int(times[found]), position.level) if found < len(times) else last(stacks, lane)


def over(stacks: Stacks, lane: int, position: Position) -> Position | None:
    return _leaving(stacks, lane, position.time, level_of(stacks, position))


def into(stacks: Stacks, lane: int, position: Position) -> Position | None:
    stack, level = stacks.stack(position.time), level_of(stacks, position)
    if level < len(stack) - 1:
        return Position(position.time, level + 1)
    row = stacks.places[stacks.rows[position.time]]
    found = _search(stacks, lane, position.time, lambda places: (places != row).any(axis=1), True)
    return None if found is None else _arriving(stacks, stack, found)


def out(stacks: Stacks, lane: int, position: Position) -> Position | None:
    if (level := level_of(stacks, position)) == 0:
        return None
    callers = stacks.stack(position.time)[:level]

    def has_left(places: Array) -> Array:
        return np.asarray((places[:, :level] != callers).any(axis=1) | (places[:, level] == NOWHERE))

    found = _search(stacks, lane, position.time, has_left, True)
    return None if found is None else _arriving(stacks, callers, found)


def back(stacks: Stacks, lane: int, position: Position) -> Position | None:
    """To the start of the line before, over its calls."""
    earlier = _leaving(stacks, lane, position.time, level_of(stacks, position), forward=False)
    if earlier is None:
        return None
    before = _leaving(stacks, lane, earlier.time, earlier.level, forward=False)
    times = stacks.times(lane)
    return Position(int(times[times.searchsorted(before.time, "right") if before else 0]), earlier.level)
