"""Which slot of a root signature binds a resource, or why none does."""

from shaderlens.binary.root_signature import keywords
from shaderlens.binary.root_signature.model import Descriptor, Range, RootSignature, Table
from shaderlens.binary.root_signature.text import clause_text
from shaderlens.model.enums import ResourceClass, ResourceKind, Stage
from shaderlens.model.resources import UNBOUNDED, Resource
from shaderlens.passes.root_signature.slots import Slot, slots_of

_ADDRESSED_KINDS = (
    ResourceKind.RawBuffer,
    ResourceKind.StructuredBuffer,
    ResourceKind.RTAccelerationStructure,
)


def wanted_range(resource: Resource) -> Range:
    return Range(
        resource.properties.resource_class, resource.lower_bound, resource.range_size, resource.space
    )


class Coverage:
    def __init__(self, signature: RootSignature, stage: Stage | None) -> None:
        self.signature, self._stage = signature, stage
        self._visibility = keywords.VISIBLE_STAGES.index(stage) + 1 if stage in keywords.VISIBLE_STAGES else 0
        self._slots: dict[ResourceClass, list[Slot]] = {of: [] for of in ResourceClass}
        for slot in slots_of(signature):
            self._slots[slot.resource_class].append(slot)

    def slot_of(self, resource: Resource) -> Slot | None:
        last = _last_needed(resource)
        touching = (slot for slot in self._touching(resource) if slot.clause.space == resource.space)
        holding = (slot for slot in touching if slot.first <= resource.lower_bound and last <= slot.last)
        return next((slot for slot in holding if slot.is_visible(self._visibility)), None)

    def obstacle(self, resource: Resource) -> str:
        """Whole sentences; empty where the resource is bound."""
        slot = self.slot_of(resource)
        if slot is None:
            return self._why_unbound(resource)
        if isinstance(slot.clause, Descriptor) and (lacking := _beyond_a_root_descriptor(resource)):
            table = clause_text(Table((wanted_range(resource),), slot.visibility))
            return f"{slot.title} is a root descriptor, which cannot hold {lacking}. Use `{table}`."
        denial = keywords.DENY_FLAGS.get(self._stage, 0) if self._stage else 0
        if self.signature.flags & denial:
            return f"The flag `{keywords.ROOT_FLAGS[denial]}` hides {slot.title} from this stage."
        return ""

    def _touching(self, resource: Resource) -> list[Slot]:
        """In any space, and for any stage."""
        last = _last_needed(resource)
        return [
            s
            for s in self._slots[resource.properties.resource_class]
            if s.first <= last and resource.lower_bound <= s.last
        ]

    def _why_unbound(self, resource: Resource) -> str:
        touching, wanted = self._touching(resource), wanted_range(resource)
        here = [slot for slot in touching if slot.clause.space == resource.space]
        if visible := [slot for slot in here if slot.is_visible(self._visibility)]:
            bound = f"{visible[0].title} binds only part of its range"
            return f"{bound}, and an array must lie within one range, such as `{clause_text(wanted)}`."
        if here:
            stated = keywords.VISIBILITIES.get(here[0].visibility, here[0].visibility)
            needed = " or ".join(
                f"`{keywords.VISIBILITIES[each]}`" for each in dict.fromkeys((self._visibility, 0))
            )
            return f"{here[0].title} has the visibility `{stated}`, and this shader needs {needed}."
        addition = f"Add `{clause_text(Table((wanted,)))}`."
        if other := next((slot for slot in touching if slot.is_visible(self._visibility)), None):
            return f"{other.title} is in space {other.clause.space}, not {resource.space}. {addition}"
        same_space = [
            slot for slot in self._slots[wanted.resource_class] if slot.clause.space == resource.space
        ]
        if nearest := min(
            same_space, key=lambda s: max(s.first - wanted.register, wanted.register - s.last), default=None
        ):
            return f"No range has that register; the nearest is {nearest.title}. {addition}"
        word = keywords.CLASS_WORDS[wanted.resource_class]
        return f"It has no {word} range in space {resource.space}. {addition}"


def _last_needed(resource: Resource) -> int:
    """Of an array without an end, only the first register must be bound."""
    last = resource.lower_bound + resource.range_size - 1
    return resource.lower_bound if resource.range_size == UNBOUNDED or last >= UNBOUNDED else last


def _beyond_a_root_descriptor(resource: Resource) -> str:
    properties = resource.properties
    if properties.has_counter and properties.kind is ResourceKind.StructuredBuffer:
        return "a buffer's counter"
    is_addressed = properties.resource_class is ResourceClass.CBuffer or properties.kind in _ADDRESSED_KINDS
    return "" if is_addressed else f"a `{properties.hlsl_type}`"
