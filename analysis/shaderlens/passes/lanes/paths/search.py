"""Searches the paths of a function for one on which something goes wrong."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import partial, reduce
from math import inf
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.flow.search import NO_NODE, depth_first
from shaderlens.passes.lanes.paths.walk import Terrain, Walk

_STEPS_PER_FUNCTION, _STEPS_PER_GOAL, _MOST_WALKS = 60_000, 15_000, 48
_LONGEST_APPROACH = 64


class Verdict(IntEnum):
    RULED_OUT = 0
    UNDECIDED = 1
    SHOWN = 2


Watcher = Callable[[int, int | None], bool | None]
"""Told each block of a walk, and the one before. Says whether it has gone wrong; None if it never will."""


class Goal(NamedTuple):
    route: Sequence[int]
    """Blocks to steer for, in order. It goes wrong in the last."""
    bearing: Iterable[int]
    """The other blocks on which that depends."""
    watch: Callable[[Walk], Watcher]
    avoided: frozenset[int] = frozenset()


def _remoteness(near: dict[int, int], leads_there: dict[int, int], block: int) -> float:
    return near.get(block, len(near) + leads_there.get(block, inf))


class Paths:
    """The searches in one function share a number of steps."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self._flow = terrain, terrain.function.flow
        self._steps = _STEPS_PER_FUNCTION
        self._distances: dict[tuple[int, int, frozenset[int]], dict[int, int]] = {}

    def verdict(self, goal: Goal) -> Verdict:
        """Each walk takes the most promising ways, after one more departure from them than its parent."""
        if self._steps <= 0:
            return Verdict.UNDECIDED
        start, floor = self._start(goal), max(self._steps - _STEPS_PER_GOAL, 0)
        deciding = set(depth_first(self._flow.controllers, [*goal.route, *goal.bearing]).preorder)
        pending, is_doubtful = deque[list[int]]([[]]), start != 0
        for _ in range(_MOST_WALKS):
            checkpoint()
            walk = Walk(self.terrain, pending.popleft())
            went_wrong = self._run(walk, goal, start, deciding, self._steps - floor)
            self._steps -= walk.steps
            if went_wrong and walk.is_shown:
                return Verdict.SHOWN
            is_doubtful |= went_wrong
            others = reversed(walk.alternatives[-_MOST_WALKS:])
            pending += ([*walk.choices[:decision], choice] for decision, choice in others)
            if self._steps <= floor:
                break
            if not pending:
                return Verdict.UNDECIDED if is_doubtful else Verdict.RULED_OUT
        return Verdict.UNDECIDED

    def _start(self, goal: Goal) -> int:
        """The entry, or in a long function a block outside all loops, well before all that matters."""
        dominators = self._flow.dominators
        first = reduce(dominators.common, (*goal.avoided, *goal.route), goal.route[-1])
        chain = dominators.chain(first)[_LONGEST_APPROACH:]
        return next((block for block in chain if self._flow.loops.innermost(block) == NO_NODE), 0)

    def _run(self, walk: Walk, goal: Goal, block: int, deciding: set[int], most_steps: int) -> bool:
        watcher, route, source = goal.watch(walk), list(goal.route[::-1]), None
        start, leads_there = block, self._distances_to(goal.route[-1], block, frozenset())
        while block in leads_there and walk.steps < most_steps:
            walk.enter(block, source)
            if (went_wrong := watcher(block, source)) is not False:
                return bool(went_wrong)
            while len(route) > 1 and route[-1] == block:
                route.pop()
            near = self._distances_to(route[-1], start, goal.avoided)
            onward = walk.next_block(block, partial(_remoteness, near, leads_there), block in deciding)
            source, block = block, NO_NODE if onward is None else onward
        return False

    def _distances_to(self, target: int, start: int, avoided: frozenset[int]) -> dict[int, int]:
        if (target, start, avoided) not in self._distances:
            distances, queue = {target: 0}, [target]
            for block in queue:
                for earlier in self._flow.predecessors[block] if block != start else ():
                    if earlier not in distances and earlier not in avoided:
                        distances[earlier] = distances[block] + 1
                        queue.append(earlier)
            self._steps -= len(queue) // 8
            self._distances[target, start, avoided] = distances
        return self._distances[target, start, avoided]
