"""How buffers are addressed, and the rules of their counters and atomics."""

from shaderlens.model.enums import ResourceClass, ResourceKind
from shaderlens.model.function import Function
from shaderlens.model.operations import operation_name
from shaderlens.rules.checks.dxil.operations.operands import not_constant
from shaderlens.rules.rule import Note
from shaderlens.rules.validator.dispatch import calls_in, on_function, on_operation
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.facts import Target
from shaderlens.rules.validator.handles import TYPED_BUFFERS, class_of
from shaderlens.rules.validator.sites import Call, Findings


def example_load(buffer: str, offset: str = "undef") -> str:
    return example_call("ResRet.f32", "bufferLoad.f32", f"i32 68, handle %{buffer}, i32 0, i32 {offset}")


def _count(buffer: str, step: str = "1") -> str:
    return f"call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %{buffer}, i8 {step})"


BUFFER_KIND = validator_rule(
    "InstrResourceKindForBufferLoadStore",
    "buffer load/store only works on",
    "Buffer operations take a buffer, and the `RawBuffer` ones only a byte-address or structured buffer.",
    example_load("«texture|buffer»"),
)
OFFSET_UNUSED = validator_rule(
    "InstrCoordinateCountForRawTypedBuf",
    "raw/typed buffer (offset must be undef|don't need 2 coordinates)",
    "A typed or byte-address buffer has one coordinate. The slot of the second must be `undef`.",
    example_load("buffer", "«0|undef»"),
)
OFFSET_MISSING = validator_rule(
    "InstrCoordinateCountForStructBuf",
    "structured buffer requires? (defined index|2 coordinates)",
    "A structured buffer is addressed by an element's index and a byte offset within the element.",
    example_load("rw.structured", "«undef|0»"),
)
VARIABLE_ALIGNMENT = validator_rule(
    "InstrConstAlignForRawBuf",
    "Raw Buffer alignment value must be a constant",
    "The last operand of a raw load or store is its alignment in bytes, and must be a literal.",
    example_call(
        "ResRet.i32", "rawBufferLoad.i32", "i32 139, handle %bytes, i32 0, i32 undef, i8 1, i32 «%n|4»"
    ),
)
ATOMIC_ON_OTHER = validator_rule(
    "InstrAtomicIntrinNonUAV",
    "Non-UAV destination to atomic intrinsic",
    "An atomic operation writes, so its resource must be a UAV.",
    example_call(
        "i32",
        "atomicBinOp.i32",
        "i32 78, handle %«bytes|rw.bytes», i32 0, i32 0, i32 undef, i32 undef, i32 1",
    ),
)
COUNTER_ON_OTHER = validator_rule(
    "InstrBufferUpdateCounterOnUAV",
    "BufferUpdateCounter valid only on UAV",
    "Only a UAV has a counter.",
    "%slot = " + _count("«bytes|rw.counted»"),
)
COUNTER_KIND = validator_rule(
    "SmCounterOnlyOnStructBuf",
    "BufferUpdateCounter valid only on structured buffers",
    "Only a structured buffer has a counter.",
    "%slot = " + _count("«rw.bytes|rw.counted»"),
)
NO_COUNTER = validator_rule(
    "InstrBufferUpdateCounterOnResHasCounter",
    "BufferUpdateCounter valid only when HasCounter",
    "The buffer's metadata, or its `annotateHandle`, must say that it has a counter.",
    "%slot = " + _count("«rw.structured|rw.counted»"),
)
BOTH_DIRECTIONS = validator_rule(
    "InstrOnlyOneAllocConsume",
    "may increment or decrement their counters, but not both",
    "One shader may append to a buffer or consume from it, not both.",
    f"%first = {_count('rw.counted')}\n%second = {_count('rw.counted', '«-1|1»')}",
)

_OFFSET_OPERANDS = {"BufferLoad": "wot", "BufferStore": "coord1"}


def addressing(call: Call, handle: str) -> Findings:
    is_raw = call.name.startswith("Raw")
    if is_raw and call["alignment"].integer is None:
        message = f"alignment of {call.name} must be a constant, not {call.written('alignment')}."
        yield call.fault(VARIABLE_ALIGNMENT, "alignment", message)
    buffer, offset = call.resource(handle), _OFFSET_OPERANDS.get(call.name, "elementOffset")
    if buffer is None:
        return
    is_typed = buffer.kind in TYPED_BUFFERS
    if buffer.kind is ResourceKind.StructuredBuffer:
        if call[offset].is_undef:
            yield call.missing(
                OFFSET_MISSING, offset, f"{call.title(handle)} needs an offset within its element"
            )
    elif buffer.kind is ResourceKind.RawBuffer or (is_typed and not is_raw):
        if not call[offset].is_undef:
            yield call.unused(OFFSET_UNUSED, offset, f"{call.title(handle)} has only one coordinate")
    else:
        yield call.wrong_resource(
            BUFFER_KIND, handle, "a byte-address or structured buffer" if is_raw else "a buffer"
        )


@on_operation("AtomicBinOp", "AtomicCompareExchange")
def atomic_destination(call: Call) -> Findings:
    resource = call.resource("handle")
    if resource and class_of(resource) is not ResourceClass.UAV:
        yield call.wrong_resource(ATOMIC_ON_OTHER, "handle", "a UAV")


@on_operation("BufferUpdateCounter")
def counter(call: Call) -> Findings:
    if call["inc"].integer is None:
        yield not_constant(call, "inc")
    buffer = call.resource("uav")
    if buffer and not buffer.is_uav:
        yield call.wrong_resource(COUNTER_ON_OTHER, "uav", "a UAV")
    if buffer and buffer.kind is not ResourceKind.StructuredBuffer:
        yield call.wrong_resource(COUNTER_KIND, "uav", "a structured buffer")
    if buffer and not (buffer.has_counter or buffer.is_comparison):
        yield call.fault(NO_COUNTER, "uav", f"{call.title('uav')} is declared without a counter.")


@on_function
def counter_direction(function: Function, target: Target) -> Findings:
    """The validator follows only the handles of `createHandle` here."""
    first_by_range: dict[int | None, Call] = {}
    for call in calls_in(function, target, "BufferUpdateCounter"):
        maker = function.producer(call["uav"])
        range_id = maker.operand(2) if maker and operation_name(maker.form) == "CreateHandle" else None
        if range_id is None or call["inc"].integer is None:
            continue
        first = first_by_range.setdefault(range_id.unsigned, call)
        if (first["inc"].integer == 1) != (call["inc"].integer == 1):
            message = f"The counter of {call.title('uav')} is both incremented and decremented."
            yield BOTH_DIRECTIONS.at(call.span(2), message, (Note(first.span(2), "The other direction."),))
