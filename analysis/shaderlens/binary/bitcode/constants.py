"""Constants, each with its text."""

import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shaderlens.base.limits import MAX_NESTING
from shaderlens.binary.bitcode import opcodes
from shaderlens.binary.bitcode.bitstream import Record
from shaderlens.binary.bitcode.reading import Reading
from shaderlens.binary.bitcode.types import Kind, Type, Types
from shaderlens.binary.errors import Malformed
from shaderlens.binary.spelling import characters, quoted


@dataclass(eq=False, slots=True)
class Value:
    type: Type
    text: str
    parts: Sequence["Value"] = ()
    """An aggregate's elements, or an expression's operands."""
    number: int | None = None
    """An integer's, unsigned."""
    is_variable: bool = False
    """Whether it is a global variable."""
    is_new: bool = False
    """Whether it is a constant whose types `meet_constant` has yet to see."""

    @property
    def typed(self) -> str:
        return f"{self.type.text} {self.text}"


_SET_TYPE, _NULL, _UNDEF, _INTEGER, _WIDE_INTEGER, _FLOAT, _AGGREGATE, _STRING, _C_STRING = range(1, 10)
_BINARY, _CAST, _ADDRESS, _SELECT, _EXTRACT, _INSERT, _SHUFFLE, _COMPARE = range(10, 18)
_WIDENING_SHUFFLE, _INBOUNDS_ADDRESS, _DATA = 19, 20, 22
_ZEROS = frozenset(("0", "false", "0.000000e+00", "0xH0000", "null", "zeroinitializer"))


def meet_constant(types: Types, constant: Value) -> None:
    waiting = [constant]
    while waiting:
        if (value := waiting.pop()).is_new:
            value.is_new = False
            types.meet(value.type)
            waiting += reversed(value.parts)


def read_constants(
    records: list[Record], earlier: list[Value], types: Types, reading: Reading
) -> list[Value]:
    """They are numbered on from `earlier`, and may refer to those that follow them."""
    rows, current = [], types.integer(32)
    for code, operands in reading.each(records):
        if code == _SET_TYPE:
            current = types.table[operands[0]]
        else:
            rows.append((current, code, operands, reading.at))
    built: dict[int, Value] = {}

    def value(number: int, depth: int = 0) -> Value:
        if number < len(earlier):
            return earlier[number]
        if number not in built:
            of, code, operands, reading.at = rows[number - len(earlier)]
            if depth > MAX_NESTING:
                raise Malformed("a constant holds itself, or is nested too deeply")
            built[number] = _constant(of, code, operands, lambda part: value(part, depth + 1), types, reading)
            reading.budget.spend(len(built[number].text))
        return built[number]

    return [value(len(earlier) + index) for index in range(len(rows))]


def _constant(
    of: Type, code: int, operands: list[int], value: Callable[[int], Value], types: Types, reading: Reading
) -> Value:
    if code == _INTEGER:
        return _scalar(of, opcodes.signed(operands[0]))
    if code == _WIDE_INTEGER:
        words = (opcodes.signed(word) % (1 << 64) for word in operands[: of.size // 64 + 1])
        return _scalar(of, sum(word << 64 * index for index, word in enumerate(words)))
    if code == _FLOAT:
        return _scalar(of, operands[0])
    if code == _NULL:
        if of.kind in (Kind.INTEGER, Kind.FLOAT):
            return _scalar(of, 0)
        return Value(of, "null" if of.kind is Kind.POINTER else "zeroinitializer", is_new=True)
    if code in (_STRING, _C_STRING, _DATA):
        return _aggregate(of, [_scalar(of.element, n) for n in operands + [0] * (code == _C_STRING)], reading)
    if code == _AGGREGATE:
        return _aggregate(of, list(map(value, operands)), reading)
    if code in (_ADDRESS, _INBOUNDS_ADDRESS):
        parts = list(map(value, operands[len(operands) % 2 + 1 :: 2]))
        return _address(parts, code == _INBOUNDS_ADDRESS, types, reading)
    expression = _expression(of, code, operands, value)
    if (
        expression is None
    ):  # LLVM takes any code that it does not know for `undef`, later LLVM's `poison` too.
        return Value(of, "undef", is_new=True)
    opening, parts, closing = expression
    return Value(
        of, f"{opening}{reading.budget.join(part.typed for part in parts)}{closing})", parts, is_new=True
    )


def _address(parts: list[Value], is_inbounds: bool, types: Types, reading: Reading) -> Value:
    """Its type is worked out, as DXC does: Clang states one for a whole run of pointers."""
    base, first, *indices = parts
    reached, is_inside = base.type.element, base.is_variable and first.number == 0
    for index in indices:
        is_inside &= index.number is not None and (reached.kind is Kind.STRUCT or index.number < reached.size)
        reached = reached.member(index.number or 0)
    word = "getelementptr inbounds" if is_inbounds or is_inside else "getelementptr"
    text = f"{word} ({base.type.element.text}, {reading.budget.join(part.typed for part in parts)})"
    return Value(types.pointer(reached, base.type.size), text, parts, is_new=True)


def _expression(
    of: Type, code: int, operands: list[int], value: Callable[[int], Value]
) -> tuple[str, list[Value], str] | None:
    if code == _CAST:
        return f"{opcodes.CASTS[operands[0]]} (", [value(operands[2])], f" to {of.text}"
    if code == _BINARY:
        word = opcodes.binary_operation(of, operands[0], sum(operands[3:4]))
        return f"{word} (", [value(operands[1]), value(operands[2])], ""
    if code == _COMPARE:
        parts = [value(operands[1]), value(operands[2])]
        return f"{opcodes.comparison(parts[0].type, operands[3])} (", parts, ""
    word, numbers = {
        _SELECT: ("select", operands[:3]),
        _EXTRACT: ("extractelement", operands[1:2] + operands[-1:]),
        _INSERT: ("insertelement", operands[:2] + operands[-1:]),
        _SHUFFLE: ("shufflevector", operands[:3]),
        _WIDENING_SHUFFLE: ("shufflevector", operands[1:4]),
    }.get(code, ("", []))
    return (f"{word} (", list(map(value, numbers)), "") if word else None


def _aggregate(of: Type, parts: list[Value], reading: Reading) -> Value:
    texts = {part.text for part in parts}
    if texts <= _ZEROS or texts == {"undef"}:
        return Value(of, "undef" if "undef" in texts else "zeroinitializer", is_new=True)
    numbers = [part.number for part in parts if part.number is not None]
    if of.kind is Kind.ARRAY and of.element.text == "i8" and len(numbers) == len(parts):
        return Value(of, f"c{quoted(characters(numbers))}", parts, is_new=True)
    listed = reading.budget.join(part.typed for part in parts)
    if of.kind is Kind.STRUCT:
        text = f"<{{ {listed} }}>" if of.is_packed else f"{{ {listed} }}"
    else:
        text = f"[{listed}]" if of.kind is Kind.ARRAY else f"<{listed}>"
    return Value(of, text, parts, is_new=True)


def _scalar(of: Type, bits: int) -> Value:
    if of.kind not in (Kind.INTEGER, Kind.FLOAT):
        raise Malformed("a number has a type that DXIL has no numbers of")
    bits &= (1 << of.size) - 1
    if of.kind is Kind.FLOAT:
        return Value(of, _float_text(of.size, bits))
    if of.size == 1:
        return Value(of, "true" if bits else "false", number=bits)
    return Value(of, str(bits - (bits >> of.size - 1 << of.size)), number=bits)


def _float_text(width: int, bits: int) -> str:
    """Decimal where six places give the number back, else the bits of the equal double."""
    if width == 16:
        return f"0xH{bits:04X}"
    (number,) = struct.unpack("<f" if width == 32 else "<d", bits.to_bytes(width // 8, "little"))
    if math.isfinite(number) and float(f"{number:e}") == number:
        return f"{number:e}"
    if width == 32 and math.isnan(number):  # The processor's conversion would make a signalling NaN quiet.
        bits = bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7FFFFF) << 29
    elif width == 32:
        bits = int.from_bytes(struct.pack("<d", number), "little")
    return f"0x{bits:X}"
