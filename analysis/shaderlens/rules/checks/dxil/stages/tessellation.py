"""The state of hull and domain shaders, and the tessellation factors that their domain needs."""

from shaderlens.base.wording import plural
from shaderlens.model.enums import EntryTag, Stage
from shaderlens.model.semantics import FACTORS, INPUTS, OUTPUTS, PATCH
from shaderlens.passes.flags.catalog import Bit
from shaderlens.rules.validator.dispatch import on_entry
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.fields import WORD, Part
from shaderlens.rules.validator.shared_rules import MALFORMED
from shaderlens.rules.validator.sites import EntrySite, Findings
from shaderlens.syntax.statements import FunctionHeader


def _domain(domain: object = 2, points: object = 3) -> str:
    return f"; ds_6_0\n!0 = !{{i32 2, !{{i32 {domain}, i32 {points}}}}}"


def _hull(
    points: str = "3, i32 3",
    domain: object = 1,
    partitioning: object = 1,
    output: object = 2,
    factor: str = "64.0",
) -> str:
    state = f"i32 {points}, i32 {domain}, i32 {partitioning}, i32 {output}, float {factor}"
    return f"; hs_6_0\n!0 = !{{i32 3, !{{void ()* @patch, {state}}}}}"


def _factors(name: str, kind: int, rows: str) -> str:
    return example_signature("", 2, example_fields(name, kind, mode=0, rows=rows, column=3))


def _passing(points: str, rows: object = 1) -> str:
    outputs = example_fields(rows=rows, columns=4)
    return f"""{_hull(points).replace("hs_6_0", "lib_6_3").replace("!{i32 3,", "!{i32 8, i32 3, i32 3,")}
declare void @passThrough()
call void @passThrough()
!91 = !{{void ()* @passThrough, !"passThrough", !{{null, !{{!3}}, !{{!96}}}}, null, !0}}
!3 = !{{i32 0, {outputs}}}"""


UNKNOWN_DOMAIN = validator_rule(
    "SmValidDomain",
    "Invalid Tessellator Domain specified",
    "The domain is `isoline` (1), `tri` (2) or `quad` (3).",
    _domain("«0|2»"),
)
DOMAIN_POINTS = validator_rule(
    "SmDSInputControlPointCountRange",
    "DS input control point count must be",
    "A domain shader's patch has at most 32 control points.",
    _domain(points="«33|32»"),
)
HULL_INPUT_POINTS = validator_rule(
    "SmHSInputControlPointCountRange",
    "HS input control point count must be",
    "A hull shader's input patch has at most 32 control points.",
    _hull("«33|32», i32 3"),
)
HULL_OUTPUT_POINTS = validator_rule(
    "SmOutputControlPointCountRange",
    "output control point count must be",
    "A hull shader writes 1 to 32 control points.",
    _hull("3, i32 «0|3»"),
)
INPUTS_WITHOUT_POINTS = validator_rule(
    "SmZeroHSInputControlPointWithInput",
    "When HS input control point count is 0",
    "A hull shader whose input patch has no control points has no inputs.",
    _hull("«0|3», i32 3") + f"\n!2 = !{{!{{!3}}, null, !{{!96}}}}\n!3 = !{{i32 0, {example_fields()}}}",
)
NO_PARTITIONING = validator_rule(
    "MetaTessellatorPartition",
    "Invalid Tessellator Partitioning specified",
    "The partitioning is `integer` (1), `pow2` (2), `fractional_odd` (3) or `fractional_even` (4).",
    _hull(partitioning="«0|1»"),
)
NO_OUTPUT = validator_rule(
    "MetaTessellatorOutputPrimitive",
    "Invalid Tessellator Output Primitive specified",
    "The tessellator makes a `point` (1), `line` (2), `triangle_cw` (3) or `triangle_ccw` (4).",
    _hull(output="«0|2»"),
)
TRIANGLES_FROM_LINES = validator_rule(
    "SmIsoLineOutputPrimitiveMismatch",
    "Hull Shader declared with IsoLine Domain must",
    "The domain `isoline` (1) gives points (1) or lines (2).",
    _hull(output="«3|2»"),
)
LINES_FROM_SURFACE = validator_rule(
    "SmTriOutputPrimitiveMismatch",
    "Hull Shader declared with Tri Domain must",
    "The domains `tri` (2) and `quad` (3) give points or triangles, and no lines (2).",
    _hull(domain="«2|1»"),
)
MAX_FACTOR = validator_rule(
    "MetaMaxTessFactor",
    "Hull Shader MaxTessFactor must be",
    "`maxtessfactor` is 1 to 64.",
    _hull(factor="«128.0|64.0»"),
)
NO_FACTORS = validator_rule(
    "SmTessFactorForDomain",
    "Required TessFactor for domain not found",
    """A hull shader's patch constants hold `SV_TessFactor` and, unless the domain is `isoline`,
    `SV_InsideTessFactor`.""",
    _hull(domain="«2|1»", output=1),
)
EDGE_FACTORS = validator_rule(
    "SmTessFactorSizeMatchDomain",
    r"TessFactor rows, columns \(",
    "`SV_TessFactor` is one column, with 2 rows for `isoline`, 3 for `tri` and 4 for `quad`.",
    f"{_domain()}\n{_factors('SV_TessFactor', 25, '«4|3»')}",
)
INSIDE_FACTORS = validator_rule(
    "SmInsideTessFactorSizeMatchDomain",
    r"InsideTessFactor rows, columns \(",
    "`SV_InsideTessFactor` is one column, with 1 row for `tri` and 2 for `quad`.",
    f"{_domain()}\n{_factors('SV_InsideTessFactor', 26, '«2|1»')}",
)
PASSES_MORE_POINTS = validator_rule(
    "SmHullPassThruControlPointCountMatch",
    "For pass thru hull shader, input control point count",
    "A hull shader without a body passes its control points on, so it cannot give more than it takes.",
    _passing("3, i32 «4|3»"),
)
PASSES_TOO_MUCH = validator_rule(
    "SmOutputControlPointsTotalScalars",
    "Total number of scalars across all HS output control points",
    "A hull shader without a body passes on at most 3,968 scalars in all its control points.",
    _passing("32, i32 32", "«32|31»"),
)

_MOST_POINTS, _MOST_SCALARS = 32, 3968
_ISOLINE, _LINE, _TRIANGLES, _BEYOND_OUTPUTS = 1, 2, (3, 4), 5
_DOMAINS = {1: ("isoline", 2, 0), 2: ("tri", 3, 1), 3: ("quad", 4, 2)}
"""The name, and how many edge and inside factors it has."""
_OVERWRITING = {
    EntryTag.RayPayloadSize: "A payload size",
    EntryTag.RayAttribSize: "An attribute size",
    EntryTag.ShaderFlags: "The flag for early depth-stencil",
}


@on_entry
def domain(site: EntrySite) -> Findings:
    entry = site.entry
    if entry.stage not in (Stage.HULL, Stage.DOMAIN) or entry.is_node:
        return
    rule = HULL_INPUT_POINTS if entry.stage is Stage.HULL else DOMAIN_POINTS
    yield from site.bounded(rule, "input_points", "number of input control points", 0, _MOST_POINTS)
    stated = entry.state["domain"]
    if stated.value not in _DOMAINS:
        yield site.fault(
            UNKNOWN_DOMAIN,
            stated,
            f"The domain is {stated.value}; it must be 1 (isoline), 2 (tri) or 3 (quad).",
        )
        return
    name, *counts = _DOMAINS[stated.value]
    for kind, rule, count in zip(FACTORS, (EDGE_FACTORS, INSIDE_FACTORS), counts, strict=True):
        elements = entry.signatures[PATCH].of_kind(kind)
        if count and not elements and entry.stage is Stage.HULL:
            yield site.fault(
                NO_FACTORS, stated, f"The domain {name} needs SV_{kind.name} among the patch constants."
            )
        for element in elements:
            if element.rows != count or element.columns > 1:
                part = Part.ROWS if element.rows != count else Part.COLUMNS
                yield site.at_element(
                    rule, element, part, f"must have {plural(count, 'row')} of 1 column in the domain {name}"
                )


@on_entry
def tessellator(site: EntrySite) -> Findings:
    entry = site.entry
    if entry.stage is not Stage.HULL or entry.is_node:
        return
    yield from site.bounded(
        HULL_OUTPUT_POINTS, "output_points", "number of output control points", 1, _MOST_POINTS
    )
    for tag, title in _OVERWRITING.items() if entry.point.patch_function else ():
        field = entry.scalars.get(tag)
        is_early_depth = field and tag is EntryTag.ShaderFlags and field.value & Bit.ForceEarlyDepthStencil
        if is_early_depth or field in (entry.state["function"], entry.state["upper_half"]):
            message = f"{title} overwrites a hull shader's patch constant function in DXC. Remove it."
            yield site.fault(MALFORMED, field, message)
    if entry.signatures[INPUTS].elements and not entry.number("input_points"):
        yield site.fault(
            INPUTS_WITHOUT_POINTS,
            entry.state["input_points"],
            "The shader has inputs, so its patch needs a control point.",
        )
    # The validator lets every other unknown number pass.
    if not entry.number("partitioning"):
        yield site.fault(
            NO_PARTITIONING, entry.state["partitioning"], "The partitioning is 0; it must be 1 to 4."
        )
    output, shape = entry.state["output"], entry.number("domain")
    if output.value in (0, _BEYOND_OUTPUTS):
        yield site.fault(NO_OUTPUT, output, f"The output primitive is {output.value}; it must be 1 to 4.")
    elif shape == _ISOLINE and output.value in _TRIANGLES:
        yield site.fault(
            TRIANGLES_FROM_LINES, output, "The domain isoline gives points (1) or lines (2), not triangles."
        )
    elif shape != _ISOLINE and shape in _DOMAINS and output.value == _LINE:
        message = f"The domain {_DOMAINS[shape][0]} gives points (1) or triangles (3 or 4), not lines."
        yield site.fault(LINES_FROM_SURFACE, output, message)
    if entry.max_factor < 1 or entry.max_factor > 64:
        message = f"The greatest tessellation factor is {entry.max_factor:g}; it must be 1 to 64."
        yield site.fault(MAX_FACTOR, entry.state["max_factor"], message)


@on_entry
def pass_through(site: EntrySite) -> Findings:
    entry, header = site.entry, site.symbols.definitions.get(site.entry.point.function)
    if entry.stage is not Stage.HULL or not isinstance(header, FunctionHeader) or header.is_definition:
        return
    taken, given = entry.number("input_points"), entry.state["output_points"]
    if given.value > taken:
        yield site.fault(
            PASSES_MORE_POINTS,
            given,
            f"The shader has no body, so it can give only the {taken} control points that it takes.",
        )
    if (scalars := entry.signatures[OUTPUTS].scalars * given.value) & WORD > _MOST_SCALARS:
        yield site.fault(
            PASSES_TOO_MUCH,
            given,
            f"The control points have {scalars:,} scalars, and the limit is {_MOST_SCALARS:,}.",
        )
