"""What the metadata says of the module and its entry points: versions, thread groups and wave sizes."""

from collections.abc import Iterator
from math import prod

from shaderlens.model.entry_properties import properties_node
from shaderlens.model.enums import EntryTag, Stage, Version, version_text
from shaderlens.model.symbols import Node, Symbols
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_metadata
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import GROUP_STAGES, PREVIEW_MODEL, Entry, Launch, Targets
from shaderlens.rules.validator.sites import Findings, a_shader, name_span
from shaderlens.syntax.names import short_name

_Faults = Iterator[tuple[Rule, str]]


def _threads(sizes: str, more: str = "", profile: str = "cs_6_8") -> str:
    return f"; {profile}\n!0 = !{{i32 4, !{{{sizes}}}{more}}}"


def _waves(sizes: str, tag: int = EntryTag.RangedWaveSize, profile: str = "cs_6_8") -> str:
    return _threads("i32 64, i32 1, i32 1", f", i32 {tag:d}, !{{{sizes}}}", profile)


UNSUPPORTED_VERSION = validator_rule(
    "MetaVersionSupported",
    "version in metadata .* is not supported",
    """The module asks for a version that the validator does not have. Validator 0.0 marks a module that is
    not meant to be validated or run, such as a `lib_6_x` library before linking.""",
    "!dx.valver = !{!3}\n!3 = !{i32 «0, i32 0|1, i32 8»}",
)
OTHER_DXIL_VERSION = validator_rule(
    "SmDxilVersion",
    "Shader model requires Dxil Version",
    "Shader model 6.N goes with DXIL 1.N.",
    "; ps_6_5\n!dx.version = !{!3}\n!3 = !{i32 1, i32 «4|5»}",
)
GROUP_EXTENT = validator_rule(
    "SmThreadGroupChannelRange",
    r"Declared Thread Group \w size",
    "A group's X and Y are 1 to 1024, and its Z 1 to 64. In mesh and amplification shaders, 1 to 128.",
    _threads("i32 1, i32 1, i32 «128|64»"),
)
GROUP_SIZE = validator_rule(
    "SmMaxTheadGroup",
    "Declared Thread Group Count",
    "A thread group has at most 1024 threads, or 128 in mesh and amplification shaders.",
    _threads("i32 «64|32», i32 32, i32 1"),
)
COMPUTE_AS_NODE = validator_rule(
    "MetaComputeWithNode",
    "has unexpected node shader metadata",
    "A compute shader (kind 5) has no launch type (tag 13). That is for nodes (kind 15).",
    _threads("i32 1, i32 1, i32 1", ", i32 8, i32 5«, i32 13, i32 1|»", "lib_6_8"),
)
WAVE_SIZE = validator_rule(
    "SmWaveSizeValue",
    r"WaveSize \w+ \(\d+\) outside valid range",
    "A wave size is a power of two from 4 to 128. Tag 23 gives the least, the greatest and the preferred.",
    _waves("i32 «24|16», i32 64, i32 0"),
)
WAVES_WITHOUT_LEAST = validator_rule(
    "SmWaveSizeAllZeroWhenUndefined",
    "must be 0 when Min is 0",
    "A greatest or preferred wave size needs a least one.",
    _waves("i32 «0|16», i32 64, i32 0"),
)
PREFERRED_WITHOUT_RANGE = validator_rule(
    "SmWaveSizeMaxAndPreferredZeroWhenNoRange",
    "must be 0 to encode min==max",
    "A single wave size leaves nothing to prefer.",
    _waves("i32 32, i32 0, i32 «32|0»"),
)
WAVES_REVERSED = validator_rule(
    "SmWaveSizeMaxGreaterThanMin",
    r"WaveSize Max \(\d+\) is less than Min",
    "The least wave size comes first.",
    _waves("i32 «64, i32 16|16, i32 64», i32 0"),
)
PREFERRED_OUTSIDE = validator_rule(
    "SmWaveSizePreferredInRange",
    r"outside Min\.\.Max range",
    "The preferred wave size lies between the least and the greatest.",
    _waves("i32 16, i32 32, i32 «64|32»"),
)
WAVES_IN_OTHER_STAGE = validator_rule(
    "SmWaveSizeOnComputeOrNode",
    "WaveSize only allowed on compute or node shaders",
    "Only compute shaders and nodes choose their wave size.",
    _threads("i32 1, i32 1, i32 1", ", i32 8, i32 «7|5», i32 23, !{i32 32, i32 0, i32 0}", "lib_6_8"),
)
OLD_WAVE_TAG = validator_rule(
    "SmWaveSizeNeedsSM66or67",
    r"WaveSize is valid only for Shader Model 6\.6 and 6\.7",
    "Tag 11 gives the wave size in shader models 6.6 and 6.7. From 6.8, tag 23 replaces it.",
    _waves("i32 32", EntryTag.WaveSize, "cs_6_«8|7»"),
)
NEW_WAVE_TAG = validator_rule(
    "SmWaveSizeRangeNeedsSM68Plus",
    "WaveSize Range is valid only for",
    "Tag 23, a range of wave sizes, needs shader model 6.8.",
    _waves("i32 16, i32 64, i32 0", profile="cs_6_«7|8»"),
)
BOTH_WAVE_TAGS = validator_rule(
    "SmWaveSizeTagDuplicate",
    "tag may only appear once per entry point",
    "An entry point states its wave size once.",
    _waves("i32 32, i32 0, i32 0«}, i32 23, !{i32 32, i32 0, i32 0|»"),
)

_WAVE_SIZES = (4, 8, 16, 32, 64, 128)
_OFFLINE_MODEL = (6, 15)


@on_metadata
def versions(symbols: Symbols, targets: Targets) -> Findings:
    """A later minor version than this code knows is taken for a later compiler's."""
    shader = targets.facts.shader
    if shader.validator and shader.validator[0] != 1:
        message = f"No validator accepts a module that asks for validator {version_text(shader.validator)}."
        yield UNSUPPORTED_VERSION.at(name_span(symbols, "!dx.valver"), message)
    if not (
        shader.model and shader.model[0] == 6 and shader.dxil_version and "!dx.version" in symbols.definitions
    ):
        return
    wanted = (1, (PREVIEW_MODEL if shader.model == _OFFLINE_MODEL else shader.model)[1])
    if shader.dxil_version != wanted:
        message = (
            f"This shader model needs DXIL {version_text(wanted)}, not {version_text(shader.dxil_version)}."
        )
        yield OTHER_DXIL_VERSION.at(name_span(symbols, "!dx.version"), message)


@on_metadata
def entry_properties(symbols: Symbols, targets: Targets) -> Findings:
    shader = targets.facts.shader
    for entry in filter(None, (target.own_entry for target in targets.by_function.values())):
        properties = properties_node(symbols, entry.point)
        faults = [*_thread_group(entry), *_wave_sizes(entry)]
        if properties and shader.model and shader.stage in (Stage.COMPUTE, Stage.LIBRARY):
            faults += _wave_tags(properties, shader.model)
        for rule, fault in faults:
            span = name_span(symbols, properties.name if properties else entry.point.node)
            yield rule.at(span, f"{short_name(entry.point.function)}: {fault}")


def _thread_group(entry: Entry) -> _Faults:
    stage, sizes = entry.point.stage, entry.point.thread_group
    if stage is Stage.COMPUTE and entry.launch is not Launch.Invalid:
        yield COMPUTE_AS_NODE, "a compute shader cannot have a node's launch type."
    if stage not in GROUP_STAGES or len(sizes) != 3:
        return
    limits = (128, 128, 128) if stage in (Stage.MESH, Stage.AMPLIFICATION) else (1024, 1024, 64)
    for axis, size, limit in zip("XYZ", sizes, limits, strict=True):
        if not 1 <= size <= limit:
            yield GROUP_EXTENT, f"the thread group's {axis} is {size}; it must be 1 to {limit}."
    if prod(sizes) > limits[0]:
        yield GROUP_SIZE, f"the group has {prod(sizes)} threads, and the limit is {limits[0]}."


def _wave_sizes(entry: Entry) -> _Faults:
    least, greatest, preferred = (*entry.point.wave_size, 0, 0, 0)[:3]
    if least and entry.point.stage not in (Stage.COMPUTE, Stage.NODE) and entry.launch is Launch.Invalid:
        yield WAVES_IN_OTHER_STAGE, f"{a_shader(entry.point.stage)} cannot choose its wave size."
    counted = (least, greatest, preferred if least < greatest else 0)
    if not least:
        if greatest or preferred:
            yield WAVES_WITHOUT_LEAST, "the range of wave sizes has no least size."
    elif odd := [size for size in counted if size and size not in _WAVE_SIZES]:
        yield WAVE_SIZE, f"the wave size {odd[0]} is no power of two from 4 to 128."
    elif preferred and not greatest:
        yield PREFERRED_WITHOUT_RANGE, f"the only wave size is {least}, so the preferred size must be 0."
    elif 0 < greatest < least:
        yield WAVES_REVERSED, f"the greatest wave size, {greatest}, is below the least, {least}."
    elif preferred and least < greatest and not least <= preferred <= greatest:
        yield PREFERRED_OUTSIDE, f"the preferred wave size, {preferred}, is outside {least} to {greatest}."


def _wave_tags(properties: Node, model: Version) -> _Faults:
    tags = [tag for tag in properties.integers()[::2] if tag in (EntryTag.WaveSize, EntryTag.RangedWaveSize)]
    has_old_tag = model in ((6, 6), (6, 7))
    if tags[:1] == [EntryTag.WaveSize] and not has_old_tag:
        yield OLD_WAVE_TAG, "tag 11, a single wave size, is only for shader models 6.6 and 6.7."
    elif tags[:1] == [EntryTag.RangedWaveSize] and has_old_tag:
        yield NEW_WAVE_TAG, "tag 23, a range of wave sizes, needs shader model 6.8."
    elif len(tags) > 1:
        yield BOTH_WAVE_TAGS, "the wave size is stated twice."
