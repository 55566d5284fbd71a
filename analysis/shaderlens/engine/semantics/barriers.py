"""Barriers. A group's threads already run in step, so a barrier matters only to the findings."""

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.findings.log import DIVERGENT_BARRIER, Finding, Log
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import operation

_SYNC, _DEVICE_FENCE, _GROUP_FENCE, _SHARED_FENCE = 1, 2, 4, 8
_RESOURCE_MEMORY, _SHARED_MEMORY = 1, 2
_DEVICE_SCOPE = 4


def _mode(call: Call) -> int:
    """As the operand of `Barrier` would say it."""
    if call.has("barrierMode"):
        return call.constant("barrierMode")
    memory = call.constant("MemoryTypeFlags") if call.has("MemoryTypeFlags") else _RESOURCE_MEMORY
    meaning = call.constant("SemanticFlags")
    resources = _DEVICE_FENCE if meaning & _DEVICE_SCOPE else _GROUP_FENCE
    return (
        meaning & _SYNC
        | resources * bool(memory & _RESOURCE_MEMORY)
        | _SHARED_FENCE * bool(memory & _SHARED_MEMORY)
    )


@operation("Barrier", "BarrierByMemoryType", "BarrierByMemoryHandle")
def _barrier(call: Call) -> None:
    """It orders accesses only if it waits for the group, and only those to the memory that it names."""
    batch, threads = call.batch, call.threads
    if batch.checks is None:
        return
    mode, now = _mode(call), batch.checks.clock.barrier()
    groups: Array | slice = slice(None)
    if not threads.is_everyone:
        arrived = np.bincount(threads.groups)
        groups = np.flatnonzero(arrived)
        if mode & _SYNC:
            _report_partial_groups(call, batch.checks.log, arrived)
    if mode & _DEVICE_FENCE:
        batch.device_fences[groups] = now
    if mode & _SYNC and mode & _SHARED_FENCE:
        batch.shared_barriers[groups] = now
    if mode & _SYNC and mode & (_DEVICE_FENCE | _GROUP_FENCE):
        batch.resource_barriers[groups] = now


def _report_partial_groups(call: Call, log: Log, arrived: Array) -> None:
    threads, (_, size, _, _, first_number) = call.threads, call.threads.seating
    waiting = threads.ids[arrived[threads.groups] < size] + first_number
    for thread in (*waiting[:1].tolist(), *waiting[waiting == log.watched].tolist()):
        if log.wants(DIVERGENT_BARRIER, call.step, thread):
            group = (thread - first_number) // size
            absent = np.setdiff1d(np.arange(group * size, (group + 1) * size), threads.ids)[0]
            message = (
                f"only {arrived[group]} of a group's {size} threads reach this barrier:"
                f" {log.name(thread)} does, and {log.name(int(absent) + first_number)} does not."
            )
            log.add(
                Finding(DIVERGENT_BARRIER, message, call.step, log.point(thread), None, log.now(thread)),
                thread,
            )
