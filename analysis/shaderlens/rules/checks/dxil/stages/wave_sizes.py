"""The wave sizes that an entry point asks for."""

from shaderlens.base.wording import plural
from shaderlens.model.enums import EntryTag, Stage
from shaderlens.model.symbols import Node, Symbols
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_entry, on_metadata
from shaderlens.rules.validator.entries import listed_properties, tag_places
from shaderlens.rules.validator.examples import example_threads, validator_rule
from shaderlens.rules.validator.facts import Facts, Targets
from shaderlens.rules.validator.fields import field_of, field_span
from shaderlens.rules.validator.sites import EntrySite, Findings, a_shader


def _waves(sizes: str, tag: int = EntryTag.RangedWaveSize, profile: str = "cs_6_8") -> str:
    return example_threads("i32 64, i32 1, i32 1", f", i32 {tag:d}, !{{{sizes}}}", profile)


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
    example_threads("i32 1, i32 1, i32 1", ", i32 8, i32 «7|5», i32 23, !{i32 32, i32 0, i32 0}", "lib_6_8"),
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
LONG_SIZE = validator_rule(
    "SmWaveSizeExpectsOneParam",
    "WaveSize tag expects exactly 1 parameter",
    "Tag 11 gives one wave size. A range needs tag 23 and shader model 6.8.",
    _waves("i32 32«, i32 64|»", EntryTag.WaveSize, "cs_6_6"),
)
LONG_RANGE = validator_rule(
    "SmWaveSizeRangeExpectsThreeParams",
    "WaveSize Range tag expects exactly 3 parameters",
    "Tag 23 gives the least, the greatest and the preferred wave size, and nothing more.",
    _waves("i32 16, i32 64, i32 32«, i32 0|»"),
)

_WAVE_SIZES = (4, 8, 16, 32, 64, 128)


@on_entry
def wave_sizes(site: EntrySite) -> Findings:
    entry = site.entry
    least, greatest, preferred = entry.wave_sizes
    if least.value and entry.stage is not Stage.COMPUTE and not entry.is_node:
        yield site.fault(
            WAVES_IN_OTHER_STAGE, least, f"{a_shader(entry.stage).capitalize()} cannot choose its wave size."
        )
    counted = (least, greatest, preferred) if least.value < greatest.value else (least, greatest)
    if not least.value:
        if greatest.value or preferred.value:
            yield site.fault(WAVES_WITHOUT_LEAST, least, "The range of wave sizes has no least size.")
    elif odd := [size for size in counted if size.value and size.value not in _WAVE_SIZES]:
        yield site.fault(WAVE_SIZE, odd[0], f"The wave size {odd[0].value} is no power of two from 4 to 128.")
    elif preferred.value and not greatest.value:
        message = f"The only wave size is {least.value}, so the preferred size must be 0."
        yield site.fault(PREFERRED_WITHOUT_RANGE, preferred, message)
    elif 0 < greatest.value < least.value:
        message = f"The greatest wave size, {greatest.value}, is below the least, {least.value}."
        yield site.fault(WAVES_REVERSED, greatest, message)
    elif (
        preferred.value
        and least.value < greatest.value
        and not least.value <= preferred.value <= greatest.value
    ):
        message = f"The preferred wave size, {preferred.value}, is outside {least.value} to {greatest.value}."
        yield site.fault(PREFERRED_OUTSIDE, preferred, message)


@on_metadata
def wave_tags(symbols: Symbols, targets: Targets) -> Findings:
    for properties in listed_properties(symbols):
        places = tag_places(properties, EntryTag.WaveSize, EntryTag.RangedWaveSize)
        for place in places:
            if fault := _tag_fault(properties, place, place == places[0], targets.facts):
                yield fault[0].at(field_span(symbols, field_of(symbols, properties, place)), fault[1])


def _tag_fault(properties: Node, place: int, is_first: bool, facts: Facts) -> tuple[Rule, str] | None:
    tag, count = properties.integer(place), len(properties.child(place + 1) or ())
    is_range = tag == EntryTag.RangedWaveSize
    if is_range and facts.is_before((6, 8)):
        return NEW_WAVE_TAG, "Tag 23, a range of wave sizes, needs shader model 6.8."
    if facts.shader.stage not in (Stage.COMPUTE, Stage.LIBRARY):
        return None
    if not is_first:
        return BOTH_WAVE_TAGS, "The wave size is stated twice."
    if count != (wanted := 3 if is_range else 1):
        return (
            LONG_RANGE if is_range else LONG_SIZE,
            f"Tag {tag} takes {plural(wanted, 'number')}, not {count}.",
        )
    if not is_range and facts.shader.model not in ((6, 6), (6, 7)):
        return OLD_WAVE_TAG, "Tag 11, a single wave size, is only for shader models 6.6 and 6.7."
    return None
