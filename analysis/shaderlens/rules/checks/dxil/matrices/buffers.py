"""Linear algebra: the layouts, strides and alignments of matrices in buffers."""

from shaderlens.base.wording import listed
from shaderlens.model.enums import ResourceKind
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_operation
from shaderlens.rules.validator.examples import example_matrix, example_operation, validator_rule
from shaderlens.rules.validator.operands import not_constant, not_multiple
from shaderlens.rules.validator.sites import Call, Findings


def _load(scope: int, buffer: str = "bytes", stride: str = "0", layout: str = "0", align: str = "128") -> str:
    place = f"handle %{buffer}, i32 0, i32 {stride}, i32 {layout}, i32 {align}"
    return example_operation("MatrixLoadFromDescriptor", 14, example_matrix(0, scope), place)


def _store(buffer: str = "rw.bytes", layout: str = "0") -> str:
    place = f"handle %{buffer}, i32 0, i32 0, i32 {layout}, i32 128"
    return example_operation("MatrixStoreToDescriptor", 20, "void", example_matrix(0), place)


LAYOUT_FOR_SCOPE = validator_rule(
    "InstrLinAlgMatrixScopeReqLayout2",
    r"matrix with scope '\w+' requires layout",
    """A matrix that threads share is row-major (layout 0) or column-major (1). A thread accumulates its own
    in one of the two outer-product layouts (4 and 5).""",
    _load(1, layout="«2|0»"),
)
STORED_LAYOUT = validator_rule(
    "InstrLinAlgMatrixRequiresLayout2",
    "requires layout",
    "A matrix is stored row-major (layout 0) or column-major (1).",
    _store(layout="«2|0»"),
)
OPAQUE_STRIDE = validator_rule(
    "InstrLinAlgMatrixLayoutReqStride",
    "requires stride 0",
    "The optimal layouts (2 to 5) are the driver's own, so their stride is 0.",
    _load(0, stride="«16|0»", layout="2"),
)
NO_ALIGNMENT = validator_rule(
    "InstrParamMinimumValue",
    r"parameter '\w+' must be greater than",
    "A matrix's alignment cannot be 0.",
    _load(0, align="«0|128»"),
)
THREAD_SOURCE = validator_rule(
    "InstrLinAlgMatrixLoadThreadRequiresBAB",
    "Thread scope requires ByteAddressBuffer",
    "A thread's own matrix is loaded from a read-only `ByteAddressBuffer`.",
    _load(0, "«rw.bytes|bytes»"),
)
DESTINATION = validator_rule(
    "InstrLinAlgMatrixRequiresRWBAB",
    "requires RWByteAddressBuffer",
    "A matrix is stored or accumulated to a `RWByteAddressBuffer`.",
    _store("«rw.structured|rw.bytes»"),
)

_LOAD, _STORE, _ACCUMULATE = (
    f"LinAlgMatrix{verb}Descriptor" for verb in ("LoadFrom", "StoreTo", "AccumulateTo")
)
_PLAIN_LAYOUTS = {0: "RowMajor", 1: "ColumnMajor"}
_OUTER_PRODUCT_LAYOUTS = {4: "OuterProductOptimal", 5: "OuterProductOptimalTranspose"}
_ALIGNMENT = 128


@on_operation(_LOAD, _STORE, _ACCUMULATE)
def matrix_in_buffer(call: Call) -> Findings:
    layout = call["layout"].unsigned
    if layout is None:
        yield not_constant(call, "layout")
        return
    scope = next((matrix.scope for matrix in call.matrices.values()), None)
    if call.name == _STORE:
        yield from _one_of(call, STORED_LAYOUT, _PLAIN_LAYOUTS)
    elif scope in ("Wave", "ThreadGroup"):
        yield from _one_of(call, LAYOUT_FOR_SCOPE, _PLAIN_LAYOUTS)
    elif scope == "Thread" and call.name == _ACCUMULATE:
        yield from _one_of(call, LAYOUT_FOR_SCOPE, _OUTER_PRODUCT_LAYOUTS)
    if call.name != _STORE and layout not in _PLAIN_LAYOUTS:
        if call["stride"].integer is None:
            yield not_constant(call, "stride")
        elif call["stride"].integer:
            yield call.fault(OPAQUE_STRIDE, "stride", f"stride must be 0 with layout {layout}.")
    if call["align"].integer is None:
        yield not_constant(call, "align")
    elif call["align"].integer == 0:
        yield call.fault(NO_ALIGNMENT, "align", f"align must be at least {_ALIGNMENT}.")
    yield from not_multiple(call, "align", _ALIGNMENT)
    yield from _buffer(call, scope)


def _one_of(call: Call, rule: Rule, layouts: dict[int, str]) -> Findings:
    if call["layout"].unsigned not in layouts:
        allowed = listed((f"{number} ({name})" for number, name in layouts.items()), "or")
        yield call.fault(rule, "layout", f"layout is {call.written('layout')}; here it must be {allowed}.")


def _buffer(call: Call, scope: str | None) -> Findings:
    buffer, writes = call.resource("handle"), call.name != _LOAD
    if buffer is None or (buffer.kind is ResourceKind.RawBuffer and buffer.is_uav == writes):
        return
    if writes:
        yield call.wrong_resource(DESTINATION, "handle", "a RWByteAddressBuffer")
    elif scope == "Thread":
        yield call.wrong_resource(THREAD_SOURCE, "handle", "a ByteAddressBuffer at thread scope")
