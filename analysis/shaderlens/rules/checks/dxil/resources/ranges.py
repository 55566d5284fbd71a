"""The resources that `!dx.resources` declares."""

from collections.abc import Iterator

from shaderlens.model.enums import ResourceClass, ResourceKind, Stage
from shaderlens.model.resources import UNBOUNDED, Resource
from shaderlens.model.symbols import Symbols
from shaderlens.rules.checks.dxil.access.buffers import COUNTER_KIND
from shaderlens.rules.rule import Note, Rule
from shaderlens.rules.validator.dispatch import on_metadata
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Targets
from shaderlens.rules.validator.handles import CUBES, last_register
from shaderlens.rules.validator.sites import Findings, a_shader, name_span


def _uav(kind: str = "2", flags: str = "i1 false, i1 false, i1 false", tag: str = "0, i32 9") -> str:
    head = 'i32 0, %Resource* undef, !"Output", i32 0, i32 0, i32 1'
    return f"!1 = !{{null, !{{!3}}, null, null}}\n!3 = !{{{head}, i32 {kind}, {flags}, !{{i32 {tag}}}}}"


OVERLAP = validator_rule(
    "SmResourceRangeOverlap",
    "overlap with other resource with base",
    "Two resources of one class share a register in one space. An array takes a register for each element.",
    """!1 = !{null, null, null, !{!3, !4}}
    !3 = !{i32 0, %Resource* undef, !"Linear", i32 0, i32 0, i32 1, i32 0, null}
    !4 = !{i32 1, %Resource* undef, !"Point", i32 0, i32 «0|1», i32 1, i32 0, null}""",
)
ORDERED_OUTSIDE_PIXEL = validator_rule(
    "SmROVOnlyInPS",
    "RasterizerOrdered objects are only allowed",
    "Only a pixel shader has a rasterizer's order. The third flag of a UAV asks for it.",
    "; «cs|ps»_6_0\n" + _uav(flags="i1 false, i1 false, i1 true"),
)
WRITABLE_CUBE = validator_rule(
    "SmInvalidTextureKindOnUAV",
    r"TextureCube\[Array\] resources are not supported with UAVs",
    "A cube (kind 5 or 9) cannot be a UAV. Write to it as a `RWTexture2DArray` (kind 7).",
    _uav("«5|7»"),
)
COHERENT_COUNTER = validator_rule(
    "MetaCoherenceNotOnAppendConsume",
    "coherent cannot be used (on buffer with counter|with append/consume)",
    "A buffer with a counter (a UAV's second flag) cannot be `globallycoherent` (its first).",
    _uav("12", "i1 «true|false», i1 true, i1 false", "1, i32 4"),
)
LONG_STRIDE = validator_rule(
    "MetaStructBufAlignmentOutOfBound",
    "structured buffer elements cannot be larger than",
    "An element of a structured buffer has at most 2048 bytes.",
    _uav("12", tag="1, i32 «4096|2048»"),
)
LARGE_CBUFFER = validator_rule(
    "SmCBufferSize",
    "exceeding maximum of 65536 bytes",
    "A constant buffer has at most 4096 rows of 16 bytes.",
    """!1 = !{null, null, !{!3}, null}
    !3 = !{i32 0, %Resource* undef, !"Bones", i32 0, i32 0, i32 1, i32 «65552|65536», null}""",
)

_LONGEST_STRIDE, _LARGEST_CBUFFER = 2048, 65536


def _faults(resource: Resource, stage: Stage | None) -> Iterator[tuple[Rule, str]]:
    properties = resource.properties
    is_structured = properties.kind is ResourceKind.StructuredBuffer
    if properties.is_rov and stage not in (Stage.PIXEL, Stage.LIBRARY):
        yield ORDERED_OUTSIDE_PIXEL, f"is rasterizer-ordered, which {a_shader(stage)} cannot honour"
    if properties.is_uav and properties.kind in CUBES:
        yield WRITABLE_CUBE, "is a cube, which cannot be a UAV"
    if properties.has_counter and not is_structured:
        yield COUNTER_KIND, "has a counter, but is no structured buffer"
    if properties.has_counter and properties.is_globally_coherent:
        yield COHERENT_COUNTER, "has a counter, so it cannot be globallycoherent"
    if is_structured and properties.size > _LONGEST_STRIDE:
        yield LONG_STRIDE, f"has elements of {properties.size:,} bytes, and the limit is {_LONGEST_STRIDE:,}"
    if properties.resource_class is ResourceClass.CBuffer and properties.size > _LARGEST_CBUFFER:
        yield LARGE_CBUFFER, f"has {properties.size:,} bytes, and the limit is {_LARGEST_CBUFFER:,}"


@on_metadata
def declared_resources(symbols: Symbols, targets: Targets) -> Findings:
    shader = targets.facts.shader
    for resource in shader.resources:
        for rule, fault in _faults(resource, shader.stage):
            yield rule.at(name_span(symbols, resource.node), f"{resource.title} {fault}.")


@on_metadata
def overlapping_ranges(symbols: Symbols, targets: Targets) -> Findings:
    bound = (resource for resource in targets.facts.shader.resources if resource.lower_bound != UNBOUNDED)
    farthest: dict[tuple[ResourceClass, int], Resource] = {}
    for resource in sorted(bound, key=lambda each: each.lower_bound):
        space = resource.properties.resource_class, resource.space
        other = farthest.get(space)
        if other and resource.lower_bound <= last_register(other):
            message = f"{resource.title} starts at {resource.binding}, which belongs to {other.title}."
            note = Note(name_span(symbols, other.node), f"{other.title} is declared here.")
            yield OVERLAP.at(name_span(symbols, resource.node), message, (note,))
        farthest[space] = max(other or resource, resource, key=last_register)
