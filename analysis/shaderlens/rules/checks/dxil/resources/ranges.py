"""The IDs and registers of the resources that a module declares."""

from shaderlens.model.enums import ResourceClass
from shaderlens.model.resources import UNBOUNDED, Resource
from shaderlens.model.symbols import Symbols
from shaderlens.rules.rule import Note
from shaderlens.rules.validator.dispatch import on_metadata
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Targets
from shaderlens.rules.validator.fields import WORD, field_span, record_field
from shaderlens.rules.validator.handles import registers
from shaderlens.rules.validator.ranges import Ranges
from shaderlens.rules.validator.sites import Findings, name_span

OVERLAP = validator_rule(
    "SmResourceRangeOverlap",
    "overlap with other resource with base",
    "Two resources of one class share a register in one space. An array takes a register for each element.",
    """!1 = !{null, null, null, !{!3, !4}}
    !3 = !{i32 0, %Resource* undef, !"Linear", i32 0, i32 0, i32 1, i32 0, null}
    !4 = !{i32 1, %Resource* undef, !"Point", i32 0, i32 «0|1», i32 1, i32 0, null}""",
)


SPARSE_ID = validator_rule(
    "MetaDenseResIDs",
    "Resource identifiers must be zero-based and dense",
    "A resource's ID is its position among those of its class. Renumber the others when one is removed.",
    """!1 = !{null, null, null, !{!3}}
    !3 = !{i32 «1|0», %Resource* undef, !"Linear", i32 0, i32 0, i32 1, i32 0, null}""",
)

_ID, _LOWER_BOUND = 0, 4


@on_metadata
def dense_ids(symbols: Symbols, targets: Targets) -> Findings:
    for of, resources in targets.facts.shader.resources_by_class.items():
        for position, resource in enumerate(resources):
            if resource.id != position:
                span = field_span(symbols, record_field(symbols, resource.node, _ID))
                yield SPARSE_ID.at(
                    span,
                    f"{resource.title} is {of.name} number {position}, so its ID cannot be {resource.id}.",
                )
                break


@on_metadata
def overlapping_ranges(symbols: Symbols, targets: Targets) -> Findings:
    spaces: dict[tuple[ResourceClass, int], Ranges[Resource]] = {}
    for resource in targets.facts.shader.resources:
        first, size = resource.lower_bound, resource.range_size
        if first == UNBOUNDED and targets.facts.is_library:
            continue
        last = (first + size - 1) & WORD
        ranges = spaces.setdefault((resource.properties.resource_class, resource.space), Ranges())
        if other := ranges.claim(first, size if last < first else last, resource):
            message = (
                f"{resource.title} at {resource.binding} overlaps {other.title}, "
                f"which has {registers(other.lower_bound, other.last_register)}."
            )
            note = Note(name_span(symbols, other.node), f"{other.title} is declared here.")
            yield OVERLAP.at(
                field_span(symbols, record_field(symbols, resource.node, _LOWER_BOUND)), message, (note,)
            )
