"""Which semantics a signature may have together."""

from shaderlens.model.entries import Element
from shaderlens.model.enums import RAY_STAGES, SemanticKind, Stage
from shaderlens.model.semantics import DEPTHS, DISTANCES, UNSET
from shaderlens.rules.validator.dispatch import on_entry
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.fields import Part
from shaderlens.rules.validator.sites import EntrySite, Findings, a_shader, element_title


def _inputs(*elements: str) -> str:
    return example_signature("ps_6_5", 0, *elements)


def _depth(name: str, kind: int) -> str:
    return example_fields(name, kind, mode=0, row=-1, column=-1)


def _write(identifier: int) -> str:
    return f"\ncall void @dx.op.storeOutput.f32(i32 5, i32 {identifier}, i32 0, i8 0, float 1.0)"


def _distances(row: int, columns: object, first_row: object = None, column: object = 0) -> str:
    where = row if first_row is None else first_row
    return example_fields(
        "SV_ClipDistance", 6, indices=f"i32 {row}", columns=columns, row=where, column=column
    )


def _barycentrics(index: int, mode: object) -> str:
    return example_fields(
        "SV_Barycentrics", 28, indices=f"i32 {index}", mode=mode, columns=3, row=-1, column=-1
    )


REPEATED_SEMANTIC = validator_rule(
    "MetaNoSemanticOverlap",
    "Semantic '.*' overlap at",
    """A semantic and its index stand once in a signature, in whatever case. An array takes an index for each
    row.""",
    _inputs(example_fields(), example_fields(indices="i32 «0|1»", row=1)),
)
REPEATED_SYSTEM_VALUE = validator_rule(
    "MetaDuplicateSysValue",
    "appears more than once in the same signature",
    """A system value stands once in a signature, even under another index. The distances and targets are
    exempt.""",
    _inputs(
        example_fields("SV_Position", 3, mode=4, columns=4),
        example_fields("«SV_Position|POSITION»", "«3|0»", indices="i32 1", mode=4, columns=4, row=1),
    ),
)
DISTANCE_ROWS = validator_rule(
    "MetaClipCullMaxRows",
    "ClipDistance and CullDistance occupy more than",
    "Clip and cull distances together lie in two registers.",
    _inputs(_distances(0, 1), _distances(1, 1), _distances(2, 1, "«2|1»", 1)),
)
DISTANCE_COUNT = validator_rule(
    "MetaClipCullMaxComponents",
    "ClipDistance and CullDistance use more than",
    "There are eight clip and cull distances together.",
    _inputs(_distances(0, 4), _distances(1, "«4|3»"), _distances(2, 1, 1, 3)),
)
SECOND_DEPTH = validator_rule(
    "SmPSMultipleDepthSemantic",
    "only allows one type of depth semantic",
    "A pixel shader writes one of `SV_Depth`, `SV_DepthLessEqual` and `SV_DepthGreaterEqual`.",
    example_signature("ps_6_5", 1, _depth("SV_Depth", 17), _depth("SV_DepthLessEqual", 18)).replace(
        ", !4", "«, !4|»"
    )
    + _write(0),
)
LIKE_BARYCENTRICS = validator_rule(
    "MetaBarycentricsTwoPerspectives",
    "There can only be up to two input attributes of SV_Barycentrics",
    """A pixel shader reads `SV_Barycentrics` once with perspective correction, and once as `noperspective`
    (mode 4).""",
    _inputs(_barycentrics(0, 2), _barycentrics(1, "«2|4»")),
)
FOREIGN_PIXEL_OUTPUT = validator_rule(
    "SmPSOutputSemantic",
    "Pixel Shader allows output semantics to be",
    "A pixel shader writes only `SV_Target`, a depth, `SV_Coverage` and `SV_StencilRef`.",
    example_signature("ps_6_5", 1, example_fields("«COLOR|SV_Target»", "«0|16»", mode=0)),
)
CENTRED_POSITION = validator_rule(
    "SmPSConsistentInterp",
    "Interpolation mode for PS input position must be",
    """A shader that writes a conservative depth, and runs once for a pixel, reads `SV_Position` as
    `noperspective centroid` (mode 5) or `noperspective sample` (7).""",
    "!2 = !{!{!3}, !{!4}, null}"
    + f"\n!3 = !{{i32 0, {example_fields('SV_Position', 3, mode='«4|5»', columns=4)}}}"
    + f"\n!4 = !{{i32 0, {_depth('SV_DepthLessEqual', 18)}}}"
    + _write(0),
)
COMPUTE_SIGNATURE = validator_rule(
    "SmCSNoSignatures",
    "Compute shaders must not have shader signatures",
    "A compute shader reads its IDs with operations, and has no inputs or outputs.",
    example_signature("cs_6_0", 0, example_fields()).replace("!{!3}", "«!{!3}|null»"),
)
RAY_SIGNATURE = validator_rule(
    "SmRayShaderSignatures",
    "should not have any shader signatures",
    "A ray tracing shader has parameters, and no inputs or outputs.",
    example_signature("lib_6_3", 0, example_fields()).replace("!{!3}", "«!{!3}|null»"),
)

_MOST_DISTANCE_ROWS, _MOST_DISTANCES, _TARGETS = 2, 8, 8
_WITHOUT_PERSPECTIVE, _AT_CENTROID_OR_SAMPLE, _AT_SAMPLE = (4, 5, 7), (5, 7), (6, 7)
_REPEATABLE = (
    *DISTANCES,
    *DEPTHS,
    SemanticKind.Arbitrary,
    SemanticKind.Invalid,
    SemanticKind.Target,
    SemanticKind.Barycentrics,
)


@on_entry
def semantics(site: EntrySite) -> Findings:
    stage = site.entry.stage
    for signature in site.entry.signatures:
        if signature.elements and (stage in RAY_STAGES or stage is Stage.COMPUTE):
            rule = COMPUTE_SIGNATURE if stage is Stage.COMPUTE else RAY_SIGNATURE
            fault = f"must go: {a_shader(stage)} has no {signature.noun}s"
            yield site.at_element(rule, signature.elements[0], Part.NAME, fault)
        for elements in signature.by_stream(site.facts.shader.stage) if stage not in RAY_STAGES else ():
            yield from _repeated_names(site, elements)
            yield from _repeated_kinds(site, elements)
            yield from _distances_beyond(site, [element for element in elements if element.kind in DISTANCES])


def _repeated_names(site: EntrySite, elements: list[Element]) -> Findings:
    owners: dict[tuple[str, int], Element] = {}
    targets: dict[int, Element] = {}
    for element in elements:
        for index in element.semantic_indices:
            if other := owners.get((element.name.upper(), index)):
                fault = f"takes the semantic index {index} a second time. Give it another index or name"
                yield site.at_element(REPEATED_SEMANTIC, element, Part.INDICES, fault, other)
                break
            owners[element.name.upper(), index] = element
        else:
            rows = range(element.start_row, element.start_row + element.rows)
            if element.kind is SemanticKind.Target and rows.start >= 0 and rows.stop <= _TARGETS:
                if other := next(filter(None, map(targets.get, rows)), None):
                    yield site.at_element(
                        REPEATED_SEMANTIC,
                        element,
                        Part.ROW,
                        f"is in the row of {element_title(other)}",
                        other,
                    )
                targets |= dict.fromkeys(rows, element)


def _repeated_kinds(site: EntrySite, elements: list[Element]) -> Findings:
    firsts: dict[SemanticKind, Element] = {}
    for element in elements:
        other = firsts.setdefault(element.kind, element)
        # With the same index as well, the repeated name says it all.
        if element.kind not in _REPEATABLE and element.semantic_indices != other.semantic_indices:
            yield site.at_element(
                REPEATED_SYSTEM_VALUE, element, Part.KIND, "is already in this signature", other
            )
    depths = [element for element in elements if element.kind in DEPTHS]
    for element in depths[1:]:
        yield site.at_element(SECOND_DEPTH, element, Part.KIND, "is a second depth. Keep one", depths[0])
    weights = [element for element in elements if element.kind is SemanticKind.Barycentrics]
    for position, element in enumerate(weights[1:]):
        if position or len({each.interpolation in _WITHOUT_PERSPECTIVE for each in weights[:2]}) == 1:
            fault = "is read twice with the same perspective. One of two must be noperspective"
            yield site.at_element(LIKE_BARYCENTRICS, element, Part.INTERPOLATION, fault, weights[0])


def _distances_beyond(site: EntrySite, elements: list[Element]) -> Findings:
    rows, count = set[int](), 0
    for element in elements:
        rows.update(range(element.start_row, element.start_row + min(element.rows, _MOST_DISTANCE_ROWS + 1)))
        count += element.columns
        if len(rows) > _MOST_DISTANCE_ROWS:
            yield site.at_element(
                DISTANCE_ROWS, element, Part.ROW, "takes a third register, and the distances may have two"
            )
        if count > _MOST_DISTANCES:
            yield site.at_element(
                DISTANCE_COUNT,
                element,
                Part.COLUMNS,
                f"makes {count} distances, and the limit is {_MOST_DISTANCES}",
            )


@on_entry
def pixel_semantics(site: EntrySite) -> Findings:
    if site.entry.stage is not Stage.PIXEL:
        return
    inputs, outputs, _ = site.entry.signatures
    for element in outputs.of_kind(SemanticKind.Invalid):
        fault = "is no output of a pixel shader. Use SV_Target, a depth, SV_Coverage or SV_StencilRef"
        yield site.at_element(FOREIGN_PIXEL_OUTPUT, element, Part.NAME, fault)
    depth = next(iter(outputs.of_kind(*DEPTHS)), None)
    is_per_sample = inputs.of_kind(SemanticKind.SampleIndex) or any(
        e.interpolation in _AT_SAMPLE for e in inputs.elements
    )
    if depth and depth.kind is not SemanticKind.Depth and not is_per_sample:
        for position in inputs.of_kind(SemanticKind.Position)[-1:]:
            if position.interpolation not in (UNSET, *_AT_CENTROID_OR_SAMPLE):
                fault = f"must be noperspective centroid (mode 5), as the shader writes {depth.name}"
                yield site.at_element(CENTRED_POSITION, position, Part.INTERPOLATION, fault, depth)
