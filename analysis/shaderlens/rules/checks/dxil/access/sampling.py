"""Sampling, gathering and `CalculateLOD`: the sampler, the texture, and the coordinates that it takes."""

from shaderlens.model.enums import ComponentType, ResourceClass, ResourceKind
from shaderlens.model.resources import Properties
from shaderlens.rules.validator.coordinates import OFFSET_MISSING, OFFSET_UNUSED, coordinates, offsets
from shaderlens.rules.validator.dispatch import on_operation
from shaderlens.rules.validator.examples import example_call, example_sample, validator_rule
from shaderlens.rules.validator.handles import CUBES, class_of
from shaderlens.rules.validator.sites import Call, Findings

_UV = "float 0.5, float 0.5, float undef, float undef"


def _compare(texture: str, sampler: str) -> str:
    return example_call(
        "ResRet.f32",
        "sampleCmpLevelZero.f32",
        f"i32 65, handle %{texture}, handle %{sampler}",
        f"{_UV}, i32 0, i32 0, i32 undef, float 0.5",
    )


def _level(texture: str, sampler: str) -> str:
    operands = f"i32 81, handle %{texture}, handle %{sampler}"
    return example_call("float", "calculateLOD.f32", operands, "float 0.5, float 0.5, float undef, i1 true")


NEEDS_PLAIN_SAMPLER = validator_rule(
    "InstrSamplerModeForSample",
    "gather instruction requires sampler declared in default mode",
    "A sample or gather that compares nothing needs a `SamplerState`.",
    example_sample(sampler="«comparison|sampler»"),
)
NEEDS_COMPARISON_SAMPLER = validator_rule(
    "InstrSamplerModeForSampleC",
    "require sampler declared in comparison mode",
    "A sample or gather that compares needs a `SamplerComparisonState`.",
    _compare("texture", "«sampler|comparison»"),
)
LEVEL_SAMPLER = validator_rule(
    "InstrSamplerModeForLOD",
    "lod instruction requires sampler",
    "`CalculateLOD` needs a `SamplerState`. From shader model 6.8, a `SamplerComparisonState` will do too.",
    _level("texture", "«comparison|sampler»"),
)
NOT_SRV = validator_rule(
    "InstrResourceClassForSamplerGather",
    "sample, lod and gather should be on srv",
    "Only read-only textures can be sampled. Load from a `RWTexture`, or bind it as an SRV.",
    example_sample(texture="«rw.texture|texture»"),
)
NOT_FILTERABLE = validator_rule(
    "InstrSampleCompType",
    "declared to return UNORM, SNORM or FLOAT",
    """A sampled texture must hold 16-bit or 32-bit floats, `unorm` or `snorm`. From shader model 6.7 it may
    hold integers of those widths, unless the sample compares.""",
    example_sample(texture="«integers|texture»"),
)
SAMPLE_KIND = validator_rule(
    "InstrResourceKindForSample",
    "sample/_l/_d requires resource declared",
    "Buffers and multisampled textures cannot be sampled. Load from them.",
    example_sample(texture="«multisampled|texture»"),
)
COMPARE_KIND = validator_rule(
    "InstrResourceKindForSampleC",
    "samplec requires resource declared",
    "A sample that compares takes a 1D, 2D or cube texture, or an array of them.",
    _compare("«volume|texture»", "comparison"),
)
LEVEL_KIND = validator_rule(
    "InstrResourceKindForCalcLOD",
    "lod requires resource declared",
    "Buffers and multisampled textures have no mip levels.",
    _level("«multisampled|texture»", "sampler"),
)
GATHER_KIND = validator_rule(
    "InstrResourceKindForGather",
    "gather requires resource declared",
    "A gather takes a 2D or cube texture, or an array of them.",
    example_call(
        "ResRet.f32",
        "textureGather.f32",
        "i32 73, handle %«multisampled|texture», handle %sampler",
        f"{_UV}, i32 0, i32 0, i32 0",
    ),
)
BIAS_RANGE = validator_rule(
    "InstrImmBiasForSampleB",
    "bias amount for sample_b",
    "A constant mip bias must lie between -16 and 15.99.",
    example_call(
        "ResRet.f32",
        "sampleBias.f32",
        "i32 61, handle %texture, handle %sampler",
        f"{_UV}, i32 0, i32 0, i32 undef, float «16.0|15.0», float undef",
    ),
)

_SAMPLES = ("Sample", "SampleBias", "SampleLevel", "SampleGrad")
_COMPARISONS = ("SampleCmp", "SampleCmpBias", "SampleCmpLevel", "SampleCmpLevelZero", "SampleCmpGrad")
_PLANES = (ResourceKind.Texture2D, ResourceKind.Texture2DArray)
_COMPARABLE = (*_PLANES, *CUBES, ResourceKind.Texture1D, ResourceKind.Texture1DArray)
_WITH_LEVELS = (*_COMPARABLE, ResourceKind.Texture3D)
_FLOATS = {of for of in ComponentType if of.name.endswith(("F16", "F32"))}
_INTEGERS = {ComponentType.I16, ComponentType.U16, ComponentType.I32, ComponentType.U32}
_LARGEST_BIAS = 15.989999771118164  # 15.99 as a float


def _is_sampler(sampler: Properties, compares: bool) -> bool:
    return sampler.kind is ResourceKind.Sampler and sampler.is_comparison == compares


@on_operation(*_SAMPLES, *_COMPARISONS, "TextureGather", "TextureGatherCmp")
def sampler_mode(call: Call) -> Findings:
    sampler, compares = call.resource("sampler"), "Cmp" in call.name
    if sampler and not _is_sampler(sampler, compares):
        rule = NEEDS_COMPARISON_SAMPLER if compares else NEEDS_PLAIN_SAMPLER
        yield call.wrong_resource(
            rule, "sampler", "a SamplerComparisonState" if compares else "a SamplerState"
        )


@on_operation(*_SAMPLES, *_COMPARISONS)
def sampled_texture(call: Call) -> Findings:
    texture, compares = call.resource("srv"), call.name in _COMPARISONS
    if texture is None:
        return
    takes_integers = not compares and not call.facts.is_before((6, 7))
    held = texture.component_type
    if held not in _FLOATS and not (takes_integers and held in _INTEGERS):
        contents = "no typed texels" if held is ComponentType.Invalid else held.hlsl_name
        yield call.fault(
            NOT_FILTERABLE, "srv", f"{call.name} cannot filter {call.title('srv')}, which holds {contents}."
        )
    if class_of(texture) is not ResourceClass.SRV:
        yield call.wrong_resource(NOT_SRV, "srv", "a read-only texture")
    if compares and texture.kind not in _COMPARABLE:
        yield call.wrong_resource(COMPARE_KIND, "srv", "a 1D, 2D or cube texture")
    elif texture.kind not in _WITH_LEVELS:
        yield call.wrong_resource(SAMPLE_KIND, "srv", "a texture that is not multisampled")
    if texture.kind in _WITH_LEVELS:
        yield from coordinates(call, "srv", texture.kind)
        yield from offsets(call, texture.kind)


@on_operation("TextureGather", "TextureGatherCmp")
def gathered_texture(call: Call) -> Findings:
    texture = call.resource("srv")
    if texture is None:
        return
    if class_of(texture) is not ResourceClass.SRV:
        yield call.wrong_resource(NOT_SRV, "srv", "a read-only texture")
        return
    yield from coordinates(call, "srv", texture.kind)
    if texture.kind in CUBES:
        given = [name for name in call.numbered("offset") if not call[name].is_undef]
        yield from (
            call.unused(OFFSET_UNUSED, name, f"{call.title('srv')} takes no offset") for name in given
        )
    elif texture.kind not in _PLANES:
        yield call.wrong_resource(GATHER_KIND, "srv", "a 2D or cube texture")
    elif call["offset1"].is_undef and not call["offset0"].is_undef:
        yield call.missing(OFFSET_MISSING, "offset1", f"an offset into {call.title('srv')} needs .y too")


@on_operation("CalculateLOD")
def level_of_detail(call: Call) -> Findings:
    sampler, texture = call.resource("sampler"), call.resource("handle")
    may_compare = not call.facts.is_before((6, 8))
    if sampler and not (_is_sampler(sampler, False) or (may_compare and _is_sampler(sampler, True))):
        yield call.wrong_resource(LEVEL_SAMPLER, "sampler", "a sampler" if may_compare else "a SamplerState")
    if texture and class_of(texture) is not ResourceClass.SRV:
        yield call.wrong_resource(NOT_SRV, "handle", "a read-only texture")
    elif texture:
        yield from coordinates(call, "handle", texture.kind)
        if texture.kind not in _WITH_LEVELS:
            yield call.wrong_resource(LEVEL_KIND, "handle", "a texture with mip levels")


@on_operation("SampleBias", "SampleCmpBias")
def bias_range(call: Call) -> Findings:
    bias = call["bias"].real or 0
    if bias < -16 or bias > _LARGEST_BIAS:
        yield call.fault(BIAS_RANGE, "bias", f"bias is {bias:g}, which is outside -16 to 15.99.")
