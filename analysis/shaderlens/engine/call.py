"""What a row of the table is given: one step, the threads at it, and their operands."""

import numpy as np

from shaderlens.engine.batch import Batch
from shaderlens.engine.descriptors import Descriptor
from shaderlens.engine.findings.origins import LEAST_UNDEFINED, Taint
from shaderlens.engine.program import Step
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.samplers import Sampler
from shaderlens.engine.stages import Stage
from shaderlens.engine.threads import Site, Threads
from shaderlens.engine.values import DType, Tainted, Value, bare, rearranged, selected, taken, widened


class Call(Site):
    """Operands go by their names in the table of operations."""

    __slots__ = ("batch", "inherited", "operands", "whole")

    def __init__(self, step: Step, threads: Threads, batch: Batch, operands: list[Value]) -> None:
        self.step, self.threads, self.batch, self.operands = step, threads, batch, operands
        self.inherited: Array | None = None
        """The taints of what was read with `[]`, which go on to the result."""
        self.whole: tuple[Call, Array] | None = None
        """The call that this one is a part of, and its positions there."""

    def part(self, positions: Array) -> "Call":
        operands = [taken(operand, positions) for operand in self.operands]
        part = Call(self.step, self.threads.some(positions), self.batch, operands)
        part.whole = self, positions
        return part

    @property
    def name(self) -> str:
        return self.step.name

    @property
    def dtype(self) -> DType:
        return self.step.dtype

    @property
    def count(self) -> int:
        return self.threads.count

    @property
    def stage(self) -> Stage:
        return self.batch.stage

    @property
    def indices(self) -> Array:
        return self.threads.indices

    def has(self, name: str) -> bool:
        return name in self.step.positions

    def is_undef(self, name: str) -> bool:
        return self.step.positions[name] in self.step.undefined

    def value(self, name: str) -> Value:
        """As it is held, with its taints."""
        return self.operands[self.step.positions[name]]

    def constant(self, name: str) -> int:
        return int(bare(self.value(name))[0])

    def __getitem__(self, name: str) -> Array:
        value = self.value(name)
        if isinstance(value, Tainted) and not self.is_undef(name):
            self.inherit(value.taint)
        return widened(bare(value), self.count)

    def inherit(self, taint: Array) -> None:
        self.inherited = taint if self.inherited is None else np.maximum(self.inherited, taint)

    def address(self, name: str) -> Array:
        return widened(self.short_address(name), self.count)

    def short_address(self, name: str) -> Array:
        """With one column where all threads agree."""
        value = self.value(name)
        return bare(value) if self.is_undef(name) else self.effect(value, "an address")

    def stored(self, name: str) -> Array:
        return widened(self.effect(self.value(name), "a store", counts_nan=True), self.count)

    def effect(self, value: Value, what: str, counts_nan: bool = False) -> Array:
        """The numbers, once their taints are reported. A helper thread has no effects."""
        if isinstance(value, Tainted) and self.batch.origins:
            taint = value.taint if counts_nan else np.where(value.taint < LEAST_UNDEFINED, 0, value.taint)
            real = self.batch.real(self.threads)
            self.batch.origins.reach(self, taint if real is None else taint * real, what)
        return bare(value)

    def descriptor(self, name: str) -> Descriptor:
        return self.batch.descriptors.made[int(self.effect(self.value(name), "an address")[0])]

    def resource(self, name: str) -> Buffer | Sampler | None:
        return self.descriptor(name).resource

    def derivatives(self, name: str) -> tuple[Array, Array]:
        """Coarse, in x and in y."""
        if self.whole:
            whole, positions = self.whole
            across, down = whole.derivatives(name)
            return across[..., positions], down[..., positions]
        corner, right, below = (self.in_quad(name, np.array([seat])) for seat in range(3))
        return right - corner, below - corner

    def in_quad(self, name: str, corners: Array) -> Array:
        """An operand of a derivative, as another thread of the quad has it.

        One that is not active still has what it computed before it left. Any other value of its is undefined.
        """
        threads, slot = self.threads, self.step.operands[self.step.positions[name]]
        if slot in self.batch.program.constants:
            return self[name]
        own, seats = self.value(name), threads.seats & ~3 | corners
        found = rearranged(lambda numbers: threads.unseated(threads.seated(numbers), seats), own)
        if not (is_there := threads.are_at(seats)).all():
            lanes = threads.lanes & ~3 | corners
            others = np.minimum(threads.ids - threads.lanes + lanes, threads.seating.size - 1)
            kept, has_kept = self.batch.kept.get(slot, (own, np.zeros(threads.seating.size, bool)))
            is_known = has_kept[others] & (
                threads.in_group - threads.lanes + lanes < threads.seating.group_size
            )
            found = selected(is_there, found, selected(is_known, taken(kept, others), own))
            if self.batch.origins and (is_missing := ~(is_there | is_known)).any():
                did = "takes a derivative of a value that thread {} of its wave has not computed".format
                self.inherit(self.batch.origins.begin(self, Taint.UNDEFINED, is_missing, did, [lanes]))
        if isinstance(found, Tainted):
            self.inherit(found.taint)
        return bare(found)
