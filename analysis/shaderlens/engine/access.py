"""Every read and write of memory goes through here, so that none leaves its bounds or goes unobserved."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.findings.log import OUT_OF_BOUNDS, Finding
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.findings.races import Touch
from shaderlens.engine.memory import UNWRITTEN, WRITTEN, BufferMemory, Memory, VariableMemory
from shaderlens.engine.racing import Entries, observe
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.values import CLEAN, DType, Leaf, Tainted, bare, bits, taint_of, tainted


class Place(NamedTuple):
    memory: Memory | None
    """None where the handle holds nothing."""
    offsets: Array
    """In bytes. A first axis, if any, is for the parts that one thread accesses together."""
    inside: Array
    describe: Callable[..., str]
    """Names a place outside, given its details."""
    details: Sequence[Array] = ()
    is_ordered: bool = False
    """A rasteriser-ordered view has no races."""
    is_coherent: bool = False

    def present(self) -> Array:
        mapped = self.memory.mapped_bytes if self.memory else 0
        return self.inside if mapped is None else self.inside & (self.offsets < mapped)


def _starts_trouble(call: Call, place: Place) -> bool:
    """A bad handle is reported where it was made."""
    return not (place.inside.all() or (place.memory is None and isinstance(call.operands[0], Tainted)))


def load(call: Call, place: Place, dtype: DType) -> Leaf:
    """Zero outside."""
    memory, present = place.memory, place.present()
    if memory is None or not present.any():
        return tainted(np.zeros(present.shape, dtype), read_taint(call, place, dtype.itemsize))
    is_whole = present.all()
    offsets = place.offsets if is_whole else np.where(present, place.offsets, 0)
    numbers = memory.view(dtype)[memory.indices(offsets, dtype)]
    if not is_whole:
        numbers = np.where(present, numbers, dtype.type(0))
    return tainted(numbers, read_taint(call, place, dtype.itemsize))


def read_taint(call: Call, place: Place, width: int, touch: Touch = Touch.READ) -> Array | None:
    """Tells the findings of a read of that many bytes."""
    origins, memory = call.batch.origins, place.memory
    if origins is None:
        return None
    if memory and memory.is_shared and touch is Touch.READ and not place.is_ordered:
        observe(call, memory, entries_of(call, place), width, touch, place.is_coherent)
    taint = stored_taint(call, memory, place, width) if isinstance(memory, VariableMemory) else CLEAN
    if _starts_trouble(call, place):
        outside = place.describe
        bad = origins.begin(
            call, Taint.OUT_OF_BOUNDS, ~place.inside, lambda *at: f"reads {outside(*at)}", place.details
        )
        taint = np.maximum(taint, bad)
    return taint


def stored_taint(call: Call, memory: VariableMemory, place: Place, width: int) -> Array:
    if memory.shadow is None or call.batch.origins is None:
        return CLEAN
    marks = memory.shadow.take(memory.cells(place.offsets, width), mode="clip")
    if (marks == WRITTEN).all():
        return CLEAN
    taint = np.where(place.inside & (marks > WRITTEN), marks, 0).max(axis=0)
    if not (is_unwritten := place.inside & (marks == UNWRITTEN).any(axis=0)).any():
        return np.asarray(taint)

    def describe(offset: int) -> str:
        return f"reads {memory.element(offset)}, which nothing has written"

    new = call.batch.origins.begin(
        call, Taint.UNDEFINED, is_unwritten, describe, [place.offsets], memory.variable
    )
    return np.asarray(np.maximum(taint, new))


def entries_of(call: Call, place: Place) -> Entries:
    """The accesses that take place: those inside, of threads that are no helpers."""
    shape = (*place.offsets.shape[:-1], call.count)
    happens, real = place.present(), call.batch.real(call.threads)
    is_private = isinstance(place.memory, VariableMemory) and not place.memory.is_shared
    if real is not None and not is_private:
        happens = happens & real
    return Entries(shape, None if happens.all() else np.broadcast_to(happens, shape), place.offsets)


def report_outside(call: Call, place: Place, verb: str) -> None:
    if call.batch.checks is None or not _starts_trouble(call, place):
        return
    log, real = call.batch.checks.log, call.batch.real(call.threads)
    shape = (*place.offsets.shape[:-1], call.count)
    outside = Entries(
        shape, np.broadcast_to(~place.inside if real is None else ~place.inside & real, shape), place.offsets
    )
    threads = outside.of(call.threads.ids) + call.threads.seating.first_number
    for at in (*range(len(threads))[:1], *np.flatnonzero(threads == log.watched)[:1]):
        thread = int(threads[at])
        if log.wants(OUT_OF_BOUNDS, call.step, thread):
            what = place.describe(*(outside.of(detail)[at].item() for detail in place.details))
            message = f"{log.name(thread)} {verb} {what}."
            log.add(
                Finding(OUT_OF_BOUNDS, message, call.step, log.point(thread), None, log.now(thread)), thread
            )


def store(call: Call, place: Place, value: Leaf) -> None:
    """Dropped outside. A variable keeps the taints; for a resource, the caller has reported them."""
    report_outside(call, place, "writes")
    memory, entries = place.memory, entries_of(call, place)
    if memory is None or not len(entries.offsets):
        return
    numbers = bits(entries.of(bare(value)))
    view, indices = memory.view(numbers.dtype), memory.indices(entries.offsets, numbers.dtype)
    is_observed = call.batch.checks is not None and memory.is_shared and not place.is_ordered
    changes = view[indices] != numbers if is_observed else None
    commit(call, memory, entries, numbers, taint_of(value))
    if changes is not None:
        overwritten = view[indices] != numbers
        observe(call, memory, entries, numbers.itemsize, Touch.WRITE, place.is_coherent, changes, overwritten)


def commit(call: Call, memory: Memory, entries: Entries, numbers: Array, taint: Array) -> None:
    """Of several writes to one place, the last stays."""
    if isinstance(memory, BufferMemory) and not memory.buffer.is_writable:
        raise CannotRun(
            f"This writes `{memory.title}`, whose 'Kind' in the pipeline is read-only.", call.step.line
        )
    if recorder := call.batch.recorder:
        recorder.write(memory, entries.of(call.threads.ids), entries.offsets, numbers, entries.of(taint))
    memory.view(numbers.dtype)[memory.indices(entries.offsets, numbers.dtype)] = numbers
    if memory.shadow is not None:
        marks = WRITTEN if taint is CLEAN else np.maximum(entries.of(taint), WRITTEN)
        memory.shadow[memory.cells(entries.offsets, numbers.itemsize)] = marks
