"""Arrays inside `static` structs. They stay globals, and PIX's debugger copies each store to a register."""

from typing import NamedTuple

from shaderlens.model.debug_info.types import RECORDS, SourceType
from shaderlens.model.debug_info.variables import Variable, global_variables
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Symbols
from shaderlens.model.views import ElementPointer, Store
from shaderlens.syntax.names import plain_name
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.values import ValueKind


class StaticArray(NamedTuple):
    owner: Variable
    offset: int
    element_bits: int
    length: int


@memoized
def static_arrays(symbols: Symbols) -> dict[str, StaticArray]:
    """By the name of the global that holds each. The pass tells an array's owner by offset and size alone."""
    variables = [(each, each.type) for each in global_variables(symbols) if each.type]
    owners = [(each, of) for each, of in variables if each.is_static and of.tag in (*RECORDS, "array_type")]
    pieces = [(each.name, of) for each, of in variables if not each.is_static and of.tag == "member"]
    arrays: dict[str, StaticArray] = {}
    for name, piece in pieces:
        for owner, of in owners:
            if bits := _element_bits(of, piece.offset, piece.bits):
                arrays[name] = StaticArray(owner, piece.offset, bits, piece.bits // bits)
                break
    return arrays


def _element_bits(of: SourceType | None, offset: int, bits: int) -> int:
    """Of the array that is exactly those bits of a type; 0 if there is none, or its elements are typedefs."""
    if of is None or offset < 0:
        return 0
    if of.tag in RECORDS:
        holders = (member for member in of.members if offset - member.offset < member.underlying.bits)
        return next(filter(None, (_element_bits(each, offset - each.offset, bits) for each in holders)), 0)
    element = of.base
    if of.tag != "array_type" or element is None:
        return _element_bits(element, offset, bits)
    if element.tag == "base_type":
        return element.bits if offset == 0 and bits in (n * element.bits for n in of.lengths) else 0
    index, inside = divmod(offset, element.bits) if element.bits else (0, offset)
    return _element_bits(element, inside, bits) if index < max(of.lengths, default=0) else 0


def stored_element(instruction: Instruction, arrays: dict[str, StaticArray]) -> tuple[Variable, int] | None:
    """The static and the offset in it that a store writes, which the pass tells by name."""
    store = Store.of(instruction)
    if store is None or instruction.attachment("!dbg") is None:
        return None
    pointer = store.pointer
    if step := ElementPointer.of(pointer):
        indices = [index.unsigned for index in step.indices]
        if len(indices) != 2 or indices[0] != 0 or step.pointer.kind is not ValueKind.GLOBAL:
            return None
        name, index = plain_name(step.pointer.text), indices[1]
    else:
        name, _, digits = plain_name(pointer.text).rpartition(".")
        index = int(digits) if digits.isdecimal() and len(digits) < 10 else None
    array = arrays.get(name)
    if array is None or index is None or index >= array.length:
        return None
    return array.owner, array.offset + index * array.element_bits
