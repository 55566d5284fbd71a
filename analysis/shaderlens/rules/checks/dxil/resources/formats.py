"""The kinds, formats and flags of the views and samplers that a module declares."""

from collections.abc import Iterator

from shaderlens.base.wording import plural
from shaderlens.model.enums import ComponentType, ResourceClass, ResourceKind, Stage
from shaderlens.model.resources import Properties, Resource
from shaderlens.model.symbols import Node, Symbols
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_metadata
from shaderlens.rules.validator.examples import example_uav, validator_rule
from shaderlens.rules.validator.facts import INVALID_SAMPLER, Facts, Targets
from shaderlens.rules.validator.fields import field_span, record_field
from shaderlens.rules.validator.handles import CUBES
from shaderlens.rules.validator.shared_rules import COUNTER_KIND, EARLY_REORDERING, MALFORMED
from shaderlens.rules.validator.sites import Findings, a_shader
from shaderlens.syntax.types import TypeKind

ORDERED_OUTSIDE_PIXEL = validator_rule(
    "SmROVOnlyInPS",
    "RasterizerOrdered objects are only allowed",
    "Only a pixel shader has a rasterizer's order. The third flag of a UAV asks for it.",
    "; «cs|ps»_6_0\n" + example_uav(flags="i1 false, i1 false, i1 true"),
)
WRITABLE_CUBE = validator_rule(
    "SmInvalidTextureKindOnUAV",
    r"TextureCube\[Array\] resources are not supported with UAVs",
    "A cube (kind 5 or 9) cannot be a UAV. Write to it as a `RWTexture2DArray` (kind 7).",
    example_uav("«5|7»"),
)
COHERENT_COUNTER = validator_rule(
    "MetaCoherenceNotOnAppendConsume",
    "coherent cannot be used (on buffer with counter|with append/consume)",
    "A buffer with a counter (a UAV's second flag) cannot be `globallycoherent` (its first).",
    example_uav("12", "i1 «true|false», i1 true, i1 false", "i32 1, i32 4"),
)
LONG_STRIDE = validator_rule(
    "MetaStructBufAlignmentOutOfBound",
    "structured buffer elements cannot be larger than",
    "An element of a structured buffer has at most 2048 bytes.",
    example_uav("12", tags="i32 1, i32 «4096|2048»"),
)
UNKNOWN_KIND = validator_rule(
    "SmInvalidResourceKind",
    "Invalid resources kind",
    """An SRV or a UAV is a texture (kinds 1 to 9), a buffer (10 to 12, 15), a scene (16) or a feedback
    texture (17, 18).""",
    example_uav("«13|2»"),
)
UNKNOWN_FORMAT = validator_rule(
    "SmInvalidResourceCompType",
    "Invalid resource return type",
    """Tag 0 gives what a texture or typed buffer holds: integers or floats of 16, 32 or 64 bits, or a 32-bit
    `snorm` or `unorm`. A `bool` is declared as a `uint` (5).""",
    example_uav(tags="i32 0, i32 «1|5»"),
)
UNKNOWN_FEEDBACK = validator_rule(
    "SmInvalidSamplerFeedbackType",
    "Invalid sampler feedback type",
    "Tag 2 of a feedback texture is 0 for the least mip level, or 1 for the regions used.",
    example_uav("17", tags="i32 2, i32 «2|1»"),
)
NEEDLESS_SAMPLES = validator_rule(
    "SmSampleCountOnlyOn2DMS",
    "Only Texture2DMS/2DMSArray could has sample count",
    "Only a multisampled texture (kind 3 or 8) has a sample count.",
    """!1 = !{!{!3}, null, null, null}
    !3 = !{i32 0, %Resource* undef, !"Albedo", i32 0, i32 0, i32 1, i32 2, i32 «4|0», !{i32 0, i32 9}}""",
)
ODD_STRIDE = validator_rule(
    "MetaStructBufAlignment",
    "structured buffer element size must be a multiple of",
    "Without native 16-bit types, the stride of a structured buffer is a multiple of 4.",
    example_uav("12", tags="i32 1, i32 «6|8»"),
)
WIDE_TEXEL = validator_rule(
    "MetaTextureType",
    "elements of typed buffers and textures must fit in four",
    "A texel has at most 16 bytes. Its type is the first member of the resource's struct.",
    "%Image = type { <«4|2» x double> }\n" + example_uav(tags="i32 0, i32 5", of="%Image"),
)
UNKNOWN_SAMPLER = validator_rule(
    "MetaValidSamplerMode",
    "Invalid sampler mode on sampler",
    "A sampler's kind is 0, or 1 where it compares.",
    """!1 = !{null, null, null, !{!3}}
    !3 = !{i32 0, %Resource* undef, !"Linear", i32 0, i32 0, i32 1, i32 «3|0», null}""",
)

_Faults = Iterator[tuple[Rule, int, str]]
"""With the place in the resource's node, and the rest of a sentence about it."""
_VARIABLE, _KIND, _SAMPLES, _COHERENT, _COUNTER, _ORDERED = 1, 6, 7, 7, 8, 9
_FEEDBACK_TAG = 2
_LONGEST_STRIDE, _WIDEST_TEXEL = 2048, 16
_FEEDBACK = (ResourceKind.FeedbackTexture2D, ResourceKind.FeedbackTexture2DArray)
_NO_VIEWS = (ResourceKind.Invalid, ResourceKind.CBuffer, ResourceKind.Sampler)
_FORMATS = {of for of in ComponentType if ComponentType.I16 <= of <= ComponentType.F64}
_FORMATS |= {ComponentType.SNormF32, ComponentType.UNormF32}


@on_metadata
def declared_views(symbols: Symbols, targets: Targets) -> Findings:
    for resource in targets.facts.shader.resources:
        node, of = symbols.node(resource.node), resource.properties.resource_class
        if node is None or of is ResourceClass.CBuffer:
            continue
        if of is ResourceClass.Sampler:
            is_invalid = node.unsigned(_KIND) == INVALID_SAMPLER
            faults = [(UNKNOWN_SAMPLER, _KIND, "needs the kind 0, or 1 if it compares")] * is_invalid
        else:
            faults = [
                *_flag_faults(resource.properties, node, targets.facts),
                *_format_faults(resource, node, targets.facts),
            ]
        for rule, place, fault in faults:
            yield rule.at(
                field_span(symbols, record_field(symbols, resource.node, place)), f"{resource.title} {fault}."
            )


def _flag_faults(view: Properties, node: Node, facts: Facts) -> _Faults:
    if view.is_rov and facts.shader.stage not in (Stage.PIXEL, Stage.LIBRARY):
        yield (
            ORDERED_OUTSIDE_PIXEL,
            _ORDERED,
            f"is rasterizer-ordered, which {a_shader(facts.shader.stage)} cannot honour",
        )
    if view.has_counter and view.kind is not ResourceKind.StructuredBuffer:
        yield COUNTER_KIND, _COUNTER, "has a counter, but is no structured buffer"
    if view.has_counter and (view.is_globally_coherent or view.is_reorder_coherent):
        yield (
            COHERENT_COUNTER,
            _COHERENT,
            "has a counter, so it cannot be globallycoherent or reordercoherent",
        )
    if view.is_reorder_coherent and facts.is_before((6, 9)):
        yield EARLY_REORDERING, len(node) - 1, "is reordercoherent, which needs shader model 6.9"


def _format_faults(resource: Resource, node: Node, facts: Facts) -> _Faults:
    view, kind, extra = resource.properties, resource.properties.kind, len(node) - 1
    tagged = node.child(extra)
    if kind in _NO_VIEWS:
        yield UNKNOWN_KIND, _KIND, "needs the kind of a texture or a buffer: 1 to 12, or 15 to 18"
    elif view.is_uav and kind in CUBES:
        yield WRITABLE_CUBE, _KIND, "is a cube, which cannot be a UAV"
    elif view.sample_count and kind <= ResourceKind.TBuffer and not kind.is_multisampled:
        yield NEEDLESS_SAMPLES, _SAMPLES, f"is a {view.hlsl_type}, so its sample count must be 0"
    if kind in _FEEDBACK:
        if tagged and (tagged.unsigned(tagged.tags().get(_FEEDBACK_TAG, -1)) or 0) & 0xFF > 1:
            yield UNKNOWN_FEEDBACK, extra, "needs the feedback kind 0 or 1 after tag 2"
    elif view.component_type not in _FORMATS and not kind.is_raw_or_structured:
        yield UNKNOWN_FORMAT, extra, "needs an element type after tag 0: 2 to 10, 13 or 14; 9 is float"
    if kind is ResourceKind.StructuredBuffer and view.size % 4 and not facts.has_native_16_bit:
        yield ODD_STRIDE, extra, f"has elements of {plural(view.size, 'byte')}, which is no multiple of 4"
    if kind is ResourceKind.StructuredBuffer and view.size > _LONGEST_STRIDE:
        yield LONG_STRIDE, extra, f"has elements of {view.size:,} bytes, and the limit is {_LONGEST_STRIDE:,}"
    texel = facts.shader.types.member(resource.type, [0])
    if kind.is_typed and resource.type.kind not in (TypeKind.NAMED, TypeKind.STRUCT):
        yield MALFORMED, _VARIABLE, "needs a variable whose type is a struct"
    elif kind.is_typed and (size := facts.data_layout.size_of(texel)) > _WIDEST_TEXEL:
        yield WIDE_TEXEL, _VARIABLE, f"has texels of {size:,} bytes, and the limit is {_WIDEST_TEXEL}"
