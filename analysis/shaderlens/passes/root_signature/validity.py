"""What is wrong with a root signature by itself. DXC then calls it incompatible with any shader."""

import math
from collections.abc import Iterator

from shaderlens.binary.root_signature import keywords
from shaderlens.binary.root_signature.model import Descriptor, Range, RootSignature, StaticSampler, Table
from shaderlens.binary.root_signature.text import as_float
from shaderlens.model.enums import ResourceClass
from shaderlens.model.resources import UNBOUNDED
from shaderlens.passes.root_signature.slots import Slot, slots_of

_FIRST_RESERVED_SPACE = 0xFFFFFFF0
_UNNAMED_ROOT_FLAG = 0x80000000
_UNCHECKED = ("comparison", "border")


def faults_of(signature: RootSignature) -> Iterator[str]:
    """Each completes "The root signature is invalid:"."""
    if unknown := signature.flags & ~sum(keywords.ROOT_FLAGS) & ~_UNNAMED_ROOT_FLAG:
        yield f"its flags have the unknown bits {unknown:#x}"
    for number, table in enumerate(signature.parameters):
        if isinstance(table, Table):
            if table.visibility not in keywords.VISIBILITIES:
                yield f"root parameter {number} has the unknown visibility {table.visibility}"
            if len({each.resource_class is ResourceClass.Sampler for each in table.ranges}) > 1:
                yield f"root parameter {number} has samplers and other descriptors in one table; split it"
    slots = list(slots_of(signature))
    yield from (f"{slot.title} {fault}" for slot in slots for fault in _slot_faults(slot))
    yield from _overlaps(slots)


def _slot_faults(slot: Slot) -> Iterator[str]:
    clause = slot.clause
    for option in keywords.OPTIONS[type(clause)]:
        value = getattr(clause, option.field)
        is_unknown = option.kind == "choice" and value not in option.words and option.field not in _UNCHECKED
        if is_unknown or (option.kind == "flags" and value & ~sum(option.words)) or math.isnan(value):
            yield f"has a value for `{option.keyword}` that Direct3D does not know"
    if clause.space >= _FIRST_RESERVED_SPACE:
        yield f"is in a space that the system reserves; use one below {_FIRST_RESERVED_SPACE}"
    if isinstance(clause, Range | Descriptor):
        data_flags = (clause.flags & sum(keywords.DATA_FLAGS)).bit_count()
        if data_flags and clause.resource_class is ResourceClass.Sampler:
            yield "has a `DATA_` flag, and samplers point to no data"
        elif data_flags > 1:
            yield "has more than one `DATA_` flag"
        elif clause.flags & keywords.DATA_STATIC and clause.flags & keywords.DESCRIPTORS_VOLATILE:
            yield "has static data behind volatile descriptors; use `DATA_STATIC_WHILE_SET_AT_EXECUTE`"
    if isinstance(clause, Range):
        yield from _range_faults(slot, clause.size)
    if isinstance(clause, StaticSampler):
        yield from _sampler_faults(clause)


def _range_faults(slot: Slot, size: int) -> Iterator[str]:
    if size == 0:
        yield "has no descriptors"
    if slot.offset > UNBOUNDED:
        yield "follows an unbounded range, so it needs an `offset`"
    elif size != UNBOUNDED and max(slot.last, slot.offset + size - 1) > UNBOUNDED:
        yield f"ends past register or offset {UNBOUNDED}"


def _sampler_faults(sampler: StaticSampler) -> Iterator[str]:
    if sampler.mip_bias < -16 or sampler.mip_bias > as_float(15.99):
        yield "has a `mipLODBias` outside -16 to 15.99"
    if sampler.max_anisotropy > 16:
        yield "has a `maxAnisotropy` above 16"
    if sampler.filter >> 7 == keywords.COMPARING and not 1 <= sampler.comparison <= 8:
        yield "has a comparison filter, and no `comparisonFunc`"


def _overlaps(slots: list[Slot]) -> Iterator[str]:
    furthest: dict[tuple[int, int, int], Slot] = {}
    """Of the slots so far, the one that ends last: by class, space and visibility."""
    for slot in sorted(slots, key=lambda slot: slot.first):
        of, space = slot.resource_class, slot.clause.space
        rivals = (
            furthest.get((of, space, seen))
            for seen in ((0, slot.visibility) if slot.visibility else keywords.VISIBILITIES)
        )
        if other := next((rival for rival in rivals if rival and rival.last >= slot.first), None):
            yield f"{other.title} and {slot.title} bind the same register for the same stage"
        key = of, space, slot.visibility
        furthest[key] = max(furthest.get(key, slot), slot, key=lambda each: each.last)
