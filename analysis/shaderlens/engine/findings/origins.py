"""Where a bad value began. Nothing is reported until it reaches an effect.

A taint is a number: from the top, its kind, the event that made it, and its place among that event's
threads. Where two meet, the greater goes on, so a bad read outranks the NaN that follows from it.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from shaderlens.engine.findings.log import NAN, OUT_OF_BOUNDS, UNDEFINED_VALUE, Finding, Log
from shaderlens.engine.program import Step
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.threads import Site
from shaderlens.engine.values import widened

_KIND_SHIFT, _EVENT_SHIFT = 56, 24
_MOST_DETAILS = 1 << 22
"""Past this many bad values in a batch, an instruction's earlier one stands for its later ones."""


class Taint(IntEnum):
    NAN = 1
    UNDEF = 2
    """The constant. In place of an event, it has the step that uses it."""
    UNDEFINED = 3
    OUT_OF_BOUNDS = 4


LEAST_UNDEFINED = Taint.UNDEF << _KIND_SHIFT
_CODES = {Taint.NAN: NAN, Taint.OUT_OF_BOUNDS: OUT_OF_BOUNDS}


def undef_taint(step: int) -> int:
    return LEAST_UNDEFINED | step << _EVENT_SHIFT


def kind_of(taint: int) -> Taint:
    return Taint(taint >> _KIND_SHIFT)


class _Event(NamedTuple):
    step: Step
    threads: Array
    describe: Callable[..., str]
    details: list[Array]
    time: int | None
    unwritten: object


class Origins:
    """Those of one batch."""

    def __init__(self, log: Log, steps: Sequence[Step], recorded: int | None) -> None:
        """`recorded` is the number of a thread of the batch whose wave has a history."""
        self._log, self._steps, self._recorded = log, steps, recorded
        self._events: list[_Event] = []
        self._latest: dict[tuple[Step, Taint], int] = {}
        self._details = 0

    def begin(
        self,
        site: Site,
        kind: Taint,
        is_bad: Array,
        describe: Callable[..., str],
        details: Sequence[Array] = (),
        unwritten: object = None,
    ) -> Array:
        """Taints for the numbers that are bad. `describe` says what a thread did, given its details."""
        is_bad = widened(is_bad, site.threads.count)
        key = site.step, kind
        if self._details > _MOST_DETAILS and key in self._latest:
            return np.where(is_bad, self._latest[key], 0)
        columns = np.flatnonzero(is_bad.reshape(-1, site.threads.count).any(axis=0))
        rows = is_bad[..., columns].reshape(-1, len(columns)).argmax(axis=0)
        kept = [
            np.broadcast_to(d, is_bad.shape).reshape(-1, site.threads.count)[rows, columns] for d in details
        ]
        first = self._latest[key] = kind << _KIND_SHIFT | len(self._events) << _EVENT_SHIFT
        threads = site.threads.ids[columns] + site.threads.seating.first_number
        time = None if self._recorded is None else self._log.now(self._recorded)
        self._events.append(_Event(site.step, threads, describe, kept, time, unwritten))
        self._details += len(columns) + 64
        taint = np.zeros(site.threads.count, np.int64)
        taint[columns] = first + np.arange(len(columns))
        return np.where(is_bad, taint, 0)

    def reach(self, site: Site, taint: Array, effect: str) -> None:
        """Reports each origin of the taints. `effect` reads on from "reaches"."""
        threads = site.threads
        taint = widened(taint, threads.count)
        places = np.flatnonzero(taint)
        found = taint.ravel()[places]
        numbers = threads.ids[places % threads.count] + threads.seating.first_number
        _, firsts = np.unique(found >> _EVENT_SHIFT, return_index=True)
        for at in (*firsts, *np.flatnonzero(numbers == self._log.watched)):
            self._report(int(found[at]), site.step, int(numbers[at]), effect)

    def _report(self, taint: int, step: Step, receiver: int, effect: str) -> None:
        log, kind = self._log, kind_of(taint)
        index, place = divmod(taint & (1 << _KIND_SHIFT) - 1, 1 << _EVENT_SHIFT)
        if kind is Taint.UNDEF:
            thread = np.array([receiver])
            event = _Event(self._steps[index], thread, lambda: "uses `undef`", [], log.now(receiver), None)
        else:
            event = self._events[index]
        code, maker = _CODES.get(kind, UNDEFINED_VALUE), int(event.threads[place])
        if not log.wants(code, event.step, maker):
            return
        did = event.describe(*(detail[place].item() for detail in event.details))
        where = "" if step is event.step else f" at line {step.line}"
        whose = "" if maker == receiver else f", in {log.name(receiver)}"
        message = f"{log.name(maker)} {did}, and the value reaches {effect}{where}{whose}."
        time = None if log.now(maker) is None else event.time
        related = None if step is event.step else step
        log.add(Finding(code, message, event.step, log.point(maker), related, time, event.unwritten), maker)
