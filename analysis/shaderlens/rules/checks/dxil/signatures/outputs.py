"""System values that must be written whole. The validator counts stores, and ignores paths and rows."""

from shaderlens.base.wording import lane_name, listed
from shaderlens.model.entries import Element
from shaderlens.model.enums import SemanticKind, Stage
from shaderlens.model.function import Function
from shaderlens.rules.checks.dxil.signatures.accesses import accessed_element
from shaderlens.rules.validator.dispatch import calls_in, on_function
from shaderlens.rules.validator.examples import example_element, validator_rule
from shaderlens.rules.validator.facts import Entry, Target
from shaderlens.rules.validator.sites import Call, Findings, function_span


def _store(column: int) -> str:
    return f"call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 {column}, float 1.0)\n"


UNWRITTEN = validator_rule(
    "SmUndefinedOutput",
    r"Not all elements of output \S+ were written",
    """Every component of a system value needs a store. A pixel shader's `SV_Target` and user semantics are
    exempt, and of a hull shader's outputs only the patch constants count.""",
    f"«|{_store(0)}»" + example_element(1, "SV_Depth", 17, register=-1),
)
PARTIAL_POSITION = validator_rule(
    "SmCompletePosition",
    "Not all elements of SV_Position were written",
    "The rasterizer needs all four components of `SV_Position`. It is usually `.w` that is missing.",
    f"; vs_6_0\n{_store(0)}{_store(1)}{_store(2)}«|{_store(3)}»"
    + example_element(1, "SV_Position", 3, interpolation=4, columns=4),
)
BOTH_COVERAGES = validator_rule(
    "SmPSCoverageAndInnerCoverage",
    "InnerCoverage and Coverage are mutually exclusive",
    "A pixel shader may read `SV_Coverage` or `SV_InnerCoverage`, not both.",
    """%inner = call i32 @dx.op.innerCoverage.i32(i32 92)«
    %outer = call i32 @dx.op.coverage.i32(i32 91)|»""",
)

_MOST_COLUMNS = 32


@on_function
def complete_outputs(function: Function, target: Target) -> Findings:
    if target.is_patch_function:
        stores = list(calls_in(function, target, "StorePatchConstant"))
        for entry in target.entries:
            yield from _incomplete(function, entry, entry.point.patch_constants, stores)
    elif target.own_entry and target.stage is not Stage.HULL:
        stores = list(calls_in(function, target, "StoreOutput", "StoreVertexOutput"))
        yield from _incomplete(function, target.own_entry, target.own_entry.point.outputs, stores)


def _incomplete(
    function: Function, entry: Entry, signature: tuple[Element, ...], stores: list[Call]
) -> Findings:
    columns: dict[Element | None, set[int | None]] = {}
    for store in {call.form: call for call in stores}.values():
        columns.setdefault(accessed_element(store, entry.point), set()).add(store.form.operands[3].unsigned)
    for element in signature:
        is_target = element.kind is SemanticKind.Target and entry.point.stage is Stage.PIXEL
        if is_target or element.kind is SemanticKind.Arbitrary:
            continue
        stored = columns.get(element, set())
        counted = {column for column in stored if column is not None and column <= element.columns}
        if fault := _difference(element, counted, min(element.columns, _MOST_COLUMNS)):
            yield UNWRITTEN.at(function_span(function), fault)
        is_emitted = element.stream in range(4) and entry.streams >> element.stream & 1
        is_drawn = is_emitted if entry.point.stage is Stage.GEOMETRY else element.stream == 0
        # For this rule, a column that is not constant counts as .x.
        fault = _difference(element, {column or 0 for column in stored}, 4)
        if fault and element.kind is SemanticKind.Position and is_drawn:
            yield PARTIAL_POSITION.at(function_span(function), f"The position is incomplete. {fault}")


def _difference(element: Element, written: set[int], count: int) -> str | None:
    name = element.semantic() + (f" of stream {element.stream}" if element.stream else "")
    if missing := [column for column in range(count) if column not in written]:
        return f"Nothing writes {listed(map(lane_name, missing))} of the output {name}."
    if surplus := sorted(column for column in written if column >= count):
        return f"A store writes {listed(map(lane_name, surplus))} of {name}, which has no such lane."
    return None


@on_function
def one_coverage(function: Function, target: Target) -> Findings:
    reads = {call.name: call for call in calls_in(function, target, "Coverage", "InnerCoverage")}
    if len(reads) == 2:
        message = "A shader cannot read both SV_InnerCoverage and SV_Coverage."
        yield reads["InnerCoverage"].fault(BOTH_COVERAGES, None, message)
