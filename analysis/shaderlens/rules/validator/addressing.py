"""How loads and stores address a buffer."""

from shaderlens.model.enums import ResourceKind
from shaderlens.rules.validator.examples import example_call, example_load, validator_rule
from shaderlens.rules.validator.handles import TYPED_BUFFERS
from shaderlens.rules.validator.sites import Call, Findings

BUFFER_KIND = validator_rule(
    "InstrResourceKindForBufferLoadStore",
    "buffer load/store only works on",
    "Buffer operations take a buffer, and the `RawBuffer` ones only a byte-address or structured buffer.",
    example_load("«texture|buffer»"),
)
SECOND_COORDINATE = validator_rule(
    "InstrCoordinateCountForRawTypedBuf",
    "raw/typed buffer (offset must be undef|don't need 2 coordinates)",
    "A typed or byte-address buffer has one coordinate. The slot of the second must be `undef`.",
    example_load("buffer", "«0|undef»"),
)
NO_ELEMENT_OFFSET = validator_rule(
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
                NO_ELEMENT_OFFSET, offset, f"{call.title(handle)} needs an offset within its element"
            )
    elif buffer.kind is ResourceKind.RawBuffer or (is_typed and not is_raw):
        if not call[offset].is_undef:
            yield call.unused(SECOND_COORDINATE, offset, f"{call.title(handle)} has only one coordinate")
    else:
        yield call.wrong_resource(
            BUFFER_KIND, handle, "a byte-address or structured buffer" if is_raw else "a buffer"
        )
