"""A root signature as a flat list of the registers that it binds."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.wording import plural
from shaderlens.binary.root_signature.model import (
    APPEND,
    Constants,
    Descriptor,
    Range,
    RootSignature,
    StaticSampler,
    Table,
)
from shaderlens.binary.root_signature.text import clause_text
from shaderlens.model.enums import ResourceClass
from shaderlens.model.resources import UNBOUNDED


class Slot(NamedTuple):
    clause: Range | Constants | Descriptor | StaticSampler
    number: int
    """Of the root parameter, or of the static sampler."""
    resource_class: ResourceClass
    last: int
    """Register. It passes 32 bits in a range that is too long."""
    visibility: int
    offset: int = 0
    """In its table."""

    @property
    def first(self) -> int:
        return self.clause.register

    @property
    def owner(self) -> str:
        kind = "static sampler" if isinstance(self.clause, StaticSampler) else "root parameter"
        return f"{kind} {self.number}"

    @property
    def title(self) -> str:
        return f"`{clause_text(self.clause)}` ({self.owner})"

    def place_of(self, register: int) -> str:
        match self.clause:
            case Range():
                return f"{self.owner}, table offset {self.offset + register - self.first}"
            case Constants(dwords=dwords):
                return f"{self.owner}, {plural(dwords, 'root constant')}"
            case Descriptor():
                return f"{self.owner}, a root descriptor"
        return self.owner

    def is_visible(self, visibility: int) -> bool:
        return self.visibility in (0, visibility)


def slots_of(signature: RootSignature) -> Iterator[Slot]:
    for number, parameter in enumerate(signature.parameters):
        if isinstance(parameter, Table):
            yield from _table_slots(parameter, number)
        else:
            of = ResourceClass.CBuffer if isinstance(parameter, Constants) else parameter.resource_class
            yield Slot(parameter, number, of, parameter.register, parameter.visibility)
    for number, sampler in enumerate(signature.samplers):
        yield Slot(sampler, number, ResourceClass.Sampler, sampler.register, sampler.visibility)


def _table_slots(table: Table, number: int) -> Iterator[Slot]:
    end = 0
    for each in table.ranges:
        offset = end if each.offset == APPEND else each.offset
        is_unbounded = each.size == UNBOUNDED
        last = UNBOUNDED if is_unbounded else each.register + each.size - 1
        yield Slot(each, number, each.resource_class, last, table.visibility, offset)
        end = UNBOUNDED + 1 if is_unbounded else offset + each.size
