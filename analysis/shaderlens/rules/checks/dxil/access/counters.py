"""The counters of buffers, and atomic operations on resources."""

from shaderlens.model.enums import ResourceClass, ResourceKind
from shaderlens.model.function import Function
from shaderlens.model.operations import operation_name
from shaderlens.rules.rule import Note
from shaderlens.rules.validator.dispatch import on_function, on_operation
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.facts import Target
from shaderlens.rules.validator.handles import class_of
from shaderlens.rules.validator.operands import not_constant
from shaderlens.rules.validator.shared_rules import COUNTER_KIND
from shaderlens.rules.validator.sites import Call, Findings
from shaderlens.rules.validator.walk import calls_in


def _count(buffer: str, step: str = "1") -> str:
    return f"call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %{buffer}, i8 {step})"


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


@on_function("BufferUpdateCounter")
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
