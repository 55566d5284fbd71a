"""What a call reads or writes: a lane of a signature element, or members of a buffer."""

from shaderlens.model.entries import Element
from shaderlens.model.enums import ResourceKind, Stage
from shaderlens.model.views import ExtractValue
from shaderlens.passes.decode.catalog import Description, description_of
from shaderlens.passes.decode.constants import literal
from shaderlens.passes.decode.glossary import Naming
from shaderlens.passes.decode.members import MOST_LANES_NAMED, ROW_BYTES, LaneName, Offset, lane_at
from shaderlens.passes.decode.origins import joined_name, origins
from shaderlens.passes.decode.pointers import constant_last
from shaderlens.passes.signatures.calls import signature_call
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import Type, TypeKind
from shaderlens.syntax.values import Value

ELEMENT_ID = ("inputSigId", "outputSigId", "outputSigID")
BUFFER_INDEX = ("index", "coord0", "offset0")
OFFSET_IN_ELEMENT = ("elementOffset", "wot", "coord1", "offset1")
_MOST_TERMS = 8


def signature_element(call: Instruction, naming: Naming) -> Element | None:
    access, shader = signature_call(call.form), naming.glossary.shader
    entry = shader.entry_by_function.get(naming.function) or shader.entry_by_patch_function.get(
        naming.function
    )
    if entry is None and len(shader.entries) == 1 and shader.stage is not Stage.LIBRARY:
        entry = shader.entries[0]
    if access is None or entry is None:
        return None
    number, elements = call.form.operands[access.element].unsigned, access.side.elements(entry)
    return elements[number] if number is not None and number < len(elements) else None


def signature_lane(call: Instruction, naming: Naming) -> LaneName | None:
    """`TEXCOORD1.z`; `input2.z`, by the element's number, where the signature is missing."""
    access = signature_call(call.form)
    if access is None:
        return None
    operands, element = call.operands, signature_element(call, naming)
    row, column = operands[access.row], operands[access.column]
    if element and row.unsigned is not None and row.unsigned < element.rows:
        stem = element.semantic(row.unsigned)
    else:
        stem = element.semantic() if element else access.side + literal(operands[access.element])
        stem += "" if row.unsigned == 0 else f"[{literal(row)}]"
    if column.unsigned is None or column.unsigned > 3:
        return LaneName(f"{stem}[{literal(column)}]")
    # LLVM's intrinsics move a whole vector.
    moved = call.form if access.value is None else operands[access.value]
    return LaneName(stem, "xyzw"[column.unsigned :][: moved.type.lanes], 0)


def moved_type(call: Instruction, description: Description, naming: Naming) -> tuple[Type, int]:
    """The scalar type that a load or store moves, and how many of them."""
    stored = description.argument(call, "value", "newValue")
    of = naming.glossary.shader.types.resolve(stored.type if stored else call.form.type)
    count = len(of.members) if description.operation_name == "CBufferLoadLegacy" else 1
    of = of.members[0] if of.kind is TypeKind.STRUCT and of.members else of
    mask = description.argument(call, "mask")
    if mask and mask.unsigned is not None:
        count = (mask.unsigned & 15).bit_length()
    elif description.operation_name == "BufferLoad" and not description.is_intrinsic:
        count = 4
    return of.scalar, count * of.lanes


def buffer_lanes(call: Instruction, naming: Naming, only: int | None = None) -> list[LaneName | None]:
    """The member behind each scalar that a call moves, or behind one; nothing if the buffer has none."""
    description = description_of(call.form)
    if description is None or not description.handles:
        return []
    found = origins(call.operand(description.handles[0]), naming)
    resource = found[0].resource if found else None
    root = naming.glossary.layouts.get(resource.node) if resource else None
    if resource is None or root is None or any(origin.resource is not resource for origin in found):
        return []
    stem = joined_name(found)
    index = description.argument(call, "regIndex", *BUFFER_INDEX)
    scalar, count = moved_type(call, description, naming)
    step = max(scalar.bits // 8, naming.glossary.narrowest_bytes)
    if description.operation_name == "CBufferLoad":
        start = _offset(description.argument(call, "byteOffset"), 1, naming)
    elif resource.properties.kind is ResourceKind.StructuredBuffer:
        start = _offset(description.argument(call, *OFFSET_IN_ELEMENT), 1, naming) if index else None
        stem += f"[{literal(index)}]" if index else ""
    else:
        start, step = _offset(index, ROW_BYTES, naming), ROW_BYTES // max(count, 1)
    if start is None:
        return []
    lanes = (lane for lane in range(min(count, MOST_LANES_NAMED)) if only in (None, lane))
    return [lane_at(root, stem, start._replace(constant=start.constant + lane * step)) for lane in lanes]


def _offset(value: Value | None, scale: int, naming: Naming) -> Offset | None:
    """Takes apart the arithmetic with which DXC indexes an array: `(i << 2) | 1`."""
    constant = 0
    for _ in range(_MOST_TERMS):
        if value is None or value.is_undef:
            break
        if value.integer is not None:
            return Offset(constant + value.integer * scale)
        producer = naming.scope.producer(value)
        if producer is None or producer.opcode not in ("add", "or", "mul", "shl"):
            return Offset(constant, literal(value), scale)
        (left, right), opcode = constant_last(producer), producer.opcode
        number = right.integer
        if number is not None and opcode in ("mul", "shl"):
            return Offset(constant, literal(left), scale * (number if opcode == "mul" else 1 << number % 64))
        if number is None or (opcode == "or" and not _is_clear(left, number, naming)):
            return Offset(constant, literal(value), scale, is_sum=opcode in ("add", "or"))
        constant, value = constant + number * scale, left
    return None


def _is_clear(value: Value, bits: int, naming: Naming) -> bool:
    """Whether `value` is scaled so far that `or` with `bits` adds them."""
    producer = naming.scope.producer(value)
    number = constant_last(producer)[1].unsigned if producer and producer.opcode in ("shl", "mul") else None
    if producer is None or not number or bits < 0:
        return False
    return bits.bit_length() <= number if producer.opcode == "shl" else bits < number & -number


def value_lane(value: Instruction, naming: Naming) -> LaneName | None:
    """What an instruction's result is in the shader's source: `Frame.tint.y`, `TEXCOORD1.z`."""
    if (member := ExtractValue.of(value)) and len(member.indices) == 1:
        load, lane = naming.scope.producer(member.aggregate), member.indices[0]
        if load is None or naming.glossary.shader.types.result(value.form).kind is TypeKind.VECTOR:
            return None
        description = description_of(load.form)
        if description is None or (lane and description.operation_name == "RawBufferVectorLoad"):
            return None
        return next(iter(buffer_lanes(load, naming, only=lane)), None)
    description = description_of(value.form)
    name = description.operation_name if description else ""
    if name == "CBufferLoad":
        return next(iter(buffer_lanes(value, naming)), None)
    is_plain_load = name in ("LoadInput", "LoadPatchConstant") and signature_element(value, naming)
    return signature_lane(value, naming) if is_plain_load else None
