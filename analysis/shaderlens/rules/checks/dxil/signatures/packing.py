"""How the elements of a signature share its registers."""

from itertools import islice

from shaderlens.base.wording import plural
from shaderlens.model.entries import Element
from shaderlens.model.enums import RAY_STAGES, Stage
from shaderlens.model.function import Function
from shaderlens.model.semantics import INPUTS, Role, is_placed
from shaderlens.rules.rule import Finding
from shaderlens.rules.validator.dispatch import on_entry, on_function
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.facts import Target
from shaderlens.rules.validator.fields import WORD, Part
from shaderlens.rules.validator.registers import COLUMNS, REGISTERS, Clash, Registers
from shaderlens.rules.validator.sites import EntrySite, Findings, element_title
from shaderlens.rules.validator.walk import calls_in


def _inputs(*elements: str) -> str:
    return example_signature("ps_6_5", 0, *elements)


OUTSIDE = validator_rule(
    "MetaSignatureOutOfRange",
    r"signature element .* is out of range",
    "A signature has 32 rows of 4 columns, and each element lies within them.",
    _inputs(example_fields(columns=2, column="«3|2»")),
)
OVERLAP = validator_rule(
    "MetaSignatureOverlap",
    "overlaps another signature element",
    "Two elements take the same column of a register.",
    _inputs(example_fields(columns=2), example_fields("FOG", column="«1|2»")),
)
INDEXED_ROW = validator_rule(
    "MetaSignatureIndexConflict",
    "has an indexing conflict with another signature element",
    """A system value cannot share a register with an array, since the array's rows may be indexed.
    Tessellation factors can, if the array lies within their rows.""",
    _inputs(
        example_fields("LAYERS", of=5, indices="i32 0, i32 1", mode=1, rows=2),
        example_fields("SV_PrimitiveID", 10, of=5, mode=1, row="«0|2»", column=1),
    ),
)
MIXED_MODES = validator_rule(
    "MetaInterpModeInOneRow",
    "has interpolation mode that differs from another element",
    "A register is interpolated as a whole, so its elements have one mode.",
    _inputs(example_fields(), example_fields("FOG", mode="«4|2»", column=1)),
)
MIXED_WIDTHS = validator_rule(
    "MetaSignatureDataWidth",
    "has data width that differs from another element",
    "The elements of a register have one width. A minimum precision counts as 32 bits.",
    _inputs(example_fields(), example_fields("FOG", of="«10|9»", column=1)),
)
OUT_OF_ORDER = validator_rule(
    "MetaSignatureIllegalComponentOrder",
    "violates component ordering rule",
    """In a register, user semantics come first, then system values, then `SV_PrimitiveID` and
    `SV_IsFrontFace`.""",
    _inputs(
        example_fields("INDEX", of=5, mode=1, column=1),
        example_fields("SV_PrimitiveID", 10, of=5, mode=1, column="«0|2»"),
    ),
)
NO_ROOM_FOR_VIEW = validator_rule(
    "SmViewIDNeedsSlot",
    "lacks available space for ViewID",
    """A driver may pass `SV_ViewID` to a pixel shader as an input, so one that reads it leaves a register
    free.""",
    _inputs(example_fields(rows="«32|31»")) + "\n%view = call i32 @dx.op.viewID.i32(i32 138)",
)

_CLASHES = {
    Clash.INDEXING: (
        INDEXED_ROW,
        Part.ROW,
        "cannot share a register with {}, as the rows of an array may be indexed",
    ),
    Clash.INTERPOLATION: (
        MIXED_MODES,
        Part.INTERPOLATION,
        "shares a register with {}, so it needs the same interpolation mode",
    ),
    Clash.WIDTH: (MIXED_WIDTHS, Part.TYPE, "shares a register with {}, so it needs a type of the same width"),
    Clash.OVERLAP: (OVERLAP, Part.COLUMN, "overlaps {}. Move it to a free row or column"),
    Clash.ORDER: (
        OUT_OF_ORDER,
        Part.COLUMN,
        "stands on the wrong side of {}: user semantics come first in a register",
    ),
}
_PACKED = (Role.USER, Role.SYSTEM, Role.GENERATED, Role.DISTANCE, Role.FACTOR)


def _outside(site: EntrySite, element: Element) -> Finding:
    row, column = (element.start_row, element.start_column) if is_placed(element) else (0, 0)
    if column >= 0 and column + element.columns <= COLUMNS:
        fault = f"has {plural(element.rows, 'row')} from row {row}, and the last is {REGISTERS - 1}"
        return site.at_element(OUTSIDE, element, Part.ROW if element.rows == 1 else Part.ROWS, fault)
    fault = f"has {plural(element.columns, 'column')} from column {column}, and the last is {COLUMNS - 1}"
    return site.at_element(OUTSIDE, element, Part.COLUMN if column else Part.COLUMNS, fault)


@on_entry
def packing(site: EntrySite) -> Findings:
    for signature in site.entry.signatures if site.entry.stage not in RAY_STAGES else ():
        for element in signature.elements:
            if (element.columns + element.start_column * is_placed(element)) & WORD > COLUMNS:
                yield _outside(site, element)
        for elements in signature.by_stream(site.facts.shader.stage):
            registers = Registers(site.facts.has_native_16_bit)
            for element in filter(is_placed, elements):
                role = signature.role(element)
                clash, other = (role in _PACKED and registers.place(element, role)) or (None, None)
                if clash and other:
                    rule, part, fault = _CLASHES[clash]
                    yield site.at_element(rule, element, part, fault.format(element_title(other)), other)
                elif clash:
                    yield _outside(site, element)
                if clash is Clash.OVERRUN:
                    # What lies there in the validator's memory looks like an element in two columns.
                    rule = OVERLAP if element.columns > 2 else MIXED_MODES
                    yield site.at_element(
                        rule,
                        element,
                        Part.ROWS,
                        "runs on beyond the last register, into what is no signature",
                    )


@on_function("ViewID")
def room_for_view(function: Function, target: Target) -> Findings:
    entry = target.own_entry
    if entry is None or target.facts.shader.stage is not Stage.PIXEL:
        return
    inputs = entry.signatures[INPUTS]
    packed = [
        e for e in inputs.elements if inputs.role(e) in _PACKED and is_placed(e) and e.rows <= REGISTERS
    ]
    if all(any(0 <= row - e.start_row < e.rows for e in packed) for row in range(REGISTERS)):
        for call in islice(calls_in(function, target, "ViewID"), 1):
            yield call.fault(
                NO_ROOM_FOR_VIEW, None, f"ViewID needs a free register, and the inputs take all {REGISTERS}."
            )
