"""System values that must be written whole. The validator counts stores, and ignores paths and rows."""

from shaderlens.base.wording import lane_name, listed, shortened
from shaderlens.model.entries import Element
from shaderlens.model.enums import SemanticKind, Stage
from shaderlens.model.function import Function
from shaderlens.model.semantics import OUTPUTS, PATCH, Signature
from shaderlens.rules.validator.dispatch import ENTRY, on_function
from shaderlens.rules.validator.entries import Entry
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.facts import Target
from shaderlens.rules.validator.sites import Call, Findings, element_title, function_span
from shaderlens.rules.validator.walk import calls_in, first_calls_in


def _store(column: int) -> str:
    return f"call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 {column}, float 1.0)\n"


UNWRITTEN = validator_rule(
    "SmUndefinedOutput",
    r"Not all elements of output \S+ were written",
    """Every component of a system value needs a store. A pixel shader's `SV_Target` and user semantics are
    exempt, and of a hull shader's outputs only the patch constants count.""",
    f"«|{_store(0)}»" + example_signature("", 1, example_fields("SV_Depth", 17, mode=0, row=-1, column=-1)),
)
PARTIAL_POSITION = validator_rule(
    "SmCompletePosition",
    "Not all elements of SV_Position were written",
    "The rasterizer needs all four components of `SV_Position`. It is usually `.w` that is missing.",
    f"; vs_6_0\n{_store(0)}{_store(1)}{_store(2)}«|{_store(3)}»"
    + example_signature("", 1, example_fields("SV_Position", 3, mode=4, columns=4)),
)
BOTH_COVERAGES = validator_rule(
    "SmPSCoverageAndInnerCoverage",
    "InnerCoverage and Coverage are mutually exclusive",
    "A pixel shader may read `SV_Coverage` or `SV_InnerCoverage`, not both.",
    """%inner = call i32 @dx.op.innerCoverage.i32(i32 92)«
    %outer = call i32 @dx.op.coverage.i32(i32 91)|»""",
)


@on_function(ENTRY, "StoreOutput", "StoreVertexOutput", "StorePatchConstant")
def complete_outputs(function: Function, target: Target) -> Findings:
    if target.is_patch_function:
        stores = first_calls_in(function, target, "StorePatchConstant")
        for entry in target.entries:
            yield from _incomplete(function, entry, entry.signatures[PATCH], stores)
    elif (own := target.own_entry) and own.stage is not Stage.HULL:
        stores = first_calls_in(function, target, "StoreOutput", "StoreVertexOutput")
        yield from _incomplete(function, own, own.signatures[OUTPUTS], stores)


def _incomplete(function: Function, entry: Entry, signature: Signature, stores: list[Call]) -> Findings:
    """Where the stage has no such signature, no store counts."""
    columns: dict[int | None, set[int | None]] = {}
    for store in stores if signature.exists else ():
        identifier, _, column = store.form.operands[1:4]
        columns.setdefault(identifier.unsigned, set()).add(column.unsigned)
    positions: dict[int, set[int]] = {}
    for identifier_value, element in enumerate(signature.elements):
        stored = columns.get(identifier_value, set())
        counted = {column for column in stored if column is not None and column <= element.columns}
        is_exempt = element.kind in (SemanticKind.Target, SemanticKind.Arbitrary)
        if not is_exempt and (fault := _difference(element, counted, element.columns)):
            yield UNWRITTEN.at(function_span(function), fault)
        if element.kind is SemanticKind.Position:
            # For this rule, a column that is not constant counts as .x.
            positions.setdefault(element.stream, set()).update(column or 0 for column in stored)
    drawn = entry.streams if entry.stage is Stage.GEOMETRY else [0]
    for element in signature.of_kind(SemanticKind.Position):
        if element.stream in drawn and (fault := _difference(element, positions[element.stream], 4)):
            yield PARTIAL_POSITION.at(function_span(function), f"The position is incomplete. {fault}")


def _difference(element: Element, written: set[int], count: int) -> str | None:
    """The validator has a bit for each column, and its shifts wrap round at 32."""
    name = element_title(element) + (f" of stream {element.stream}" if element.stream else "")
    written, count = {column % 32 for column in written}, count % 32
    if missing := [column for column in range(count) if column not in written]:
        return f"Nothing writes {shortened(listed(map(lane_name, missing)))} of the output {name}."
    if surplus := sorted(column for column in written if column >= count):
        return f"A store writes {listed(map(lane_name, surplus))} of {name}, which has no such lane."
    return None


@on_function("Coverage", "InnerCoverage")
def one_coverage(function: Function, target: Target) -> Findings:
    reads = {call.name: call for call in calls_in(function, target, "Coverage", "InnerCoverage")}
    if len(reads) == 2:
        message = "A shader cannot read both SV_InnerCoverage and SV_Coverage."
        yield reads["InnerCoverage"].fault(BOTH_COVERAGES, None, message)
