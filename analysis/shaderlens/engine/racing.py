"""Tells the race detector of accesses to shared memory, and words what it finds."""

from math import prod

import numpy as np

from shaderlens.engine.batch import Checks
from shaderlens.engine.call import Call
from shaderlens.engine.findings.log import DATA_RACE, Finding
from shaderlens.engine.findings.races import Accesses, Clashes, Touch
from shaderlens.engine.memory import Memory, VariableMemory
from shaderlens.engine.resources.formats import Array


class Entries:
    """The parts of an access that take place, as flat lists in the order of the threads."""

    def __init__(self, shape: tuple[int, ...], chosen: Array | None, offsets: Array) -> None:
        self._shape, self._size, self.chosen = shape, prod(shape), chosen
        self.offsets = self.of(offsets)

    def of(self, numbers: Array) -> Array:
        if numbers.shape != self._shape and not numbers.size == self._size == self._shape[-1]:
            numbers = np.broadcast_to(numbers, self._shape)
        numbers = numbers.reshape(self._shape)
        return numbers.T.reshape(-1) if self.chosen is None else numbers.T[self.chosen.T]


def observe(
    call: Call,
    memory: Memory,
    entries: Entries,
    width: int,
    touch: Touch,
    is_coherent: bool,
    changes: Array | None = None,
    overwritten: Array | None = None,
) -> None:
    """Of a write: which entries changed what was there, and which lost to another of the same call."""
    batch, checks, seating = call.batch, call.batch.checks, call.threads.seating
    if checks is None or not len(entries.offsets):
        return
    cells = memory.cells(entries.offsets, width)

    def by_cell(numbers: Array) -> Array:
        return numbers if len(cells) == 1 else np.concatenate([numbers] * len(cells))

    threads, event = (
        by_cell(entries.of(call.threads.ids)) + seating.first_number,
        checks.clock.event(call.step),
    )
    if memory.races.record_if_private(touch, cells.reshape(-1), threads, event):
        return
    groups = by_cell(entries.of(call.threads.groups))
    barriers = batch.shared_barriers if isinstance(memory, VariableMemory) else batch.resource_barriers
    new = Accesses(
        cells.reshape(-1),
        threads,
        groups * seating.group_size + seating.first_number,
        seating.group_size,
        barriers[:1] if (barriers == barriers[0]).all() else barriers.take(groups),
    )
    for clashes in memory.races.clashes(touch, new, None if changes is None else by_cell(changes)):
        _report(
            call,
            checks,
            memory,
            touch,
            new,
            _unreleased(call, checks, new, clashes) if is_coherent else clashes,
        )
    if overwritten is not None and overwritten.any():
        _report(call, checks, memory, touch, new, _winners(new, by_cell(overwritten), event))
    memory.races.record(touch, new, event)


def _winners(new: Accesses, overwritten: Array, event: int) -> Clashes:
    losers, order = np.flatnonzero(overwritten), np.argsort(new.cells, kind="stable")
    lasts = order[np.searchsorted(new.cells[order], new.cells[losers], "right") - 1]
    return Clashes(losers, Touch.WRITE, new.threads[lasts], np.full(len(losers), event))


def _unreleased(call: Call, checks: Checks, new: Accesses, clashes: Clashes) -> Clashes:
    """Groups may pass on globally coherent memory: with a device barrier, then an atomic on either side."""
    seating = call.threads.seating
    theirs = clashes.threads - (clashes.threads - seating.first_number) % seating.group_size
    pairs = zip(
        new.group_starts[clashes.entries].tolist(), theirs.tolist(), clashes.events.tolist(), strict=True
    )
    released = checks.released
    kept = np.array(
        [own == other or own not in released or at >= released.get(other, 0) for own, other, at in pairs]
    )
    return Clashes(clashes.entries[kept], clashes.touch, clashes.threads[kept], clashes.events[kept])


def _report(
    call: Call, checks: Checks, memory: Memory, touch: Touch, new: Accesses, clashes: Clashes
) -> None:
    log, step, threads = checks.log, call.step, new.threads[clashes.entries]
    for at in (*range(len(threads))[:1], *np.flatnonzero(threads == log.watched)[:1]):
        if isinstance(memory, VariableMemory):
            log.raced.add(memory.variable)
        thread, other = int(threads[at]), int(clashes.threads[at])
        if not log.wants(DATA_RACE, step, thread):
            continue
        earlier, entry = checks.clock.steps[clashes.events[at]], clashes.entries[at]
        element = memory.element(int(new.cells[entry]) * memory.cell_size)
        did = "writes another value to" if touch is clashes.touch else clashes.touch.value
        is_same_group = 0 <= other - new.group_starts[entry] < new.group_size
        why = (
            "with no barrier between them" if is_same_group else "from another group, which no barrier orders"
        )
        message = (
            f"{log.name(thread)} {touch.value} {element} at line {step.line}, and {log.name(other)} {did} it"
            f" at line {earlier.line}, {why if call.stage.noun == 'thread' else 'in no fixed order'}."
        )
        log.add(Finding(DATA_RACE, message, step, log.point(thread), earlier, log.now(thread)), thread)
