"""Solves a function run by run, so that after an edit only the runs whose inputs changed are solved again."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, TypeVar

from shaderlens.base.cancel import checkpoint
from shaderlens.model.memo import HasMemo, memoized
from shaderlens.model.runs import Run
from shaderlens.syntax.statements import Instruction

T = TypeVar("T")
Q = TypeVar("Q")
A = TypeVar("A")
Masks = dict[str, int]
"""Some lanes of each named value. A value with none is left out."""

_RESULTS_KEPT = 4


@memoized
def _answers(owner: HasMemo) -> dict[object, Any]:
    return {}


def remembered(owner: HasMemo, key: object, inputs: object, compute: Callable[[], T]) -> T:
    """Like `memoized`, but keeps a few answers: a loop brings the solver back with other inputs."""
    return remembered_asking(owner, key, inputs, bool, lambda _: compute())


def remembered_asking(
    owner: HasMemo,
    key: object,
    inputs: object,
    ask: Callable[[Q], A],
    compute: Callable[[Callable[[Q], A]], T],
) -> T:
    """For a result that also holds only while `ask` gives the replies that it gave to `compute`."""
    answers = _answers(owner)
    kept: tuple[tuple[object, dict[Q, A], T], ...] = answers.get(key, ())
    for known, asked, result in kept:
        if known == inputs and (
            not asked or all(ask(question) == reply for question, reply in asked.items())
        ):
            return result
    checkpoint()
    replies: dict[Q, A] = {}
    result = compute(lambda question: replies.setdefault(question, ask(question)))
    answers[key] = ((inputs, replies, result), *kept[: _RESULTS_KEPT - 1])
    return result


@memoized
def outside_names(run: Run) -> frozenset[str]:
    """The local names that a run uses and does not define."""
    return frozenset(name for name in run.uses.difference(run.definitions) if name[0] == "%")


def merge(masks: Masks, more: Mapping[str, int]) -> None:
    both = {name: masks[name] | more[name] for name in masks.keys() & more.keys()}
    masks.update(more)
    masks.update(both)


def settle(reads: Sequence[Set[str]], solve: Callable[[int, Masks], Masks], masks: Masks) -> Masks:
    """Grows `masks` until no part has more to add. Part n sees the masks of `reads[n]` alone."""
    seen: list[Masks | None] = [None] * len(reads)
    order = range(len(reads))
    is_stable = False
    while not is_stable:
        checkpoint()
        is_stable = True
        for part in order:
            inputs = {name: masks[name] for name in masks.keys() & reads[part]}
            if inputs != seen[part]:
                seen[part], is_stable = inputs, False
                if found := solve(part, inputs):
                    merge(masks, found)
        # Turning round takes a chain of back edges in one sweep.
        order = order[::-1]
    return masks


def drain(first: Iterable[Instruction], visit: Callable[[Instruction], Iterable[Instruction]]) -> None:
    """Visits instructions, and those that each visit asks for, until none is waiting."""
    waiting = dict.fromkeys(first)
    while waiting:
        checkpoint()
        batch = list(waiting)
        for instruction in batch:
            del waiting[instruction]
            waiting.update(dict.fromkeys(visit(instruction)))
