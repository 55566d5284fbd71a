"""The constant that a bit cast makes of another: `bitcast i32 1056964608 to float` is 0.5."""

import struct
from collections.abc import Iterator

from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.model.views import Cast, DxilCall, View
from shaderlens.passes.decode.constants import float_text, narrowed
from shaderlens.syntax.types import DOUBLE, FLOAT, HALF, I16, I32, I64, Type, TypeKind
from shaderlens.syntax.values import Value

_CODES = {HALF: "<e", FLOAT: "<f", DOUBLE: "<d", I16: "<H", I32: "<I", I64: "<Q"}


@sections.add(5)
def cast_constant(cursor: Cursor) -> Iterator[str]:
    instruction, place = cursor.instruction, cursor.operand_index
    operand = (
        instruction.operand(place)
        if instruction is cursor.statement and instruction and place is not None
        else None
    )
    match Cast.of(operand) or View.of(instruction):
        case Cast(opcode="bitcast", value=value) as cast:
            yield from _reinterpreted(value, cast.form.type)
        case DxilCall() as call if call.name.startswith("Bitcast") and (argument := call.get("value")):
            yield from _reinterpreted(argument, call.form.type)


def _reinterpreted(value: Value, result: Type) -> Iterator[str]:
    source, number = value.type, value.unsigned if value.real is None else narrowed(value.real, value.type)
    if number is None or source not in _CODES or result not in _CODES or source.bits != result.bits:
        return
    data = struct.pack(_CODES[source], number)
    (made,) = struct.unpack(_CODES[result], data)
    shown = float_text(made, result) if result.kind is TypeKind.FLOAT else made
    yield f"The bits of `{value.text}`, `0x{data[::-1].hex().upper()}`, are the {result} **{shown}**."
