"""Operands, constants and metadata values."""

import struct
from dataclasses import dataclass, replace
from enum import Enum, auto

from shaderlens.syntax.types import Type, TypeKind


class ValueKind(Enum):
    LOCAL = auto()  # `%x`: a value, or a block when the type is `label`
    GLOBAL = auto()
    INTEGER = auto()  # `true` and `false` too
    FLOAT = auto()
    NULL = auto()  # `null` and `none`
    UNDEF = auto()  # `undef` and `poison`; `text` tells which
    ZERO = auto()
    AGGREGATE = auto()
    SPLAT = auto()
    BYTES = auto()  # `c"..."`; `text` is decoded
    EXPRESSION = auto()  # `text` is the opcode
    ASM = auto()
    REFERENCE = auto()  # `!12`
    NODE = auto()  # `!{...}`, or a specialised node whose `text` is its kind, such as `DILocation`
    STRING = auto()  # `!"..."`; `text` is decoded
    WORD = auto()  # an enumerator in a specialised node
    WRAPPED = auto()  # `metadata float %x`: the one element is the value


NO_SLOT = -1
NESTED_SLOT = -2


@dataclass(slots=True, unsafe_hash=True)
class Value:
    """Never changed once made; not frozen only because that doubles the cost of making one."""

    type: Type
    kind: ValueKind
    text: str
    elements: tuple["Value", ...] = ()
    fields: tuple[str, ...] = ()
    """The names of a specialised node's elements."""
    slot: int = NO_SLOT
    """In a `Form`, local names and `!N` are blank: this says which of the statement's names goes here."""
    keywords: tuple[str, ...] = ()
    """An expression's flags and predicate, `distinct` on a node, the words and constraints of `asm`."""
    element_type: Type | None = None
    """What a `getelementptr` expression indexes; what a cast expression converts to."""
    data: bytes = b""
    """The bytes of `c"..."`, and of any other string that is not UTF-8."""

    def filled(self, names: tuple[str, ...]) -> "Value":
        if self.slot >= 0:
            return Value(self.type, self.kind, names[self.slot])
        if self.slot == NO_SLOT:
            return self
        return replace(self, elements=tuple(element.filled(names) for element in self.elements), slot=NO_SLOT)

    @property
    def is_local(self) -> bool:
        return self.kind is ValueKind.LOCAL

    @property
    def is_undef(self) -> bool:
        return self.kind is ValueKind.UNDEF

    @property
    def integer(self) -> int | None:
        """An integer constant as it is written, sign included."""
        if self.kind is ValueKind.ZERO and self.type.kind is TypeKind.INTEGER:
            return 0
        if self.kind is not ValueKind.INTEGER:
            return None
        if self.text in ("true", "false"):
            return int(self.text == "true")
        return int(self.text.lstrip("us"), 16) if "x" in self.text else int(self.text)

    @property
    def unsigned(self) -> int | None:
        """An integer constant's bits: `i8 -1` gives 255."""
        number = self.integer
        return None if number is None else number & ((1 << (self.type.bits or 64)) - 1)

    @property
    def real(self) -> float | None:
        """A floating-point constant, unless it is wider than a double."""
        if self.kind is ValueKind.ZERO and self.type.kind is TypeKind.FLOAT:
            return 0.0
        if self.kind is not ValueKind.FLOAT:
            return None
        try:
            return _read_float(self.text, self.type)
        except (ValueError, OverflowError, struct.error):
            return None

    def lane(self, index: int) -> "Value | None":
        """One element of a constant vector, array or literal struct, however it is spelled."""
        if self.kind is ValueKind.AGGREGATE:
            return self.elements[index] if 0 <= index < len(self.elements) else None
        if self.kind is ValueKind.SPLAT:
            return self.elements[0]
        if self.kind not in (ValueKind.ZERO, ValueKind.UNDEF):
            return None
        if self.type.kind is TypeKind.STRUCT and 0 <= index < len(self.type.members):
            return Value(self.type.members[index], self.kind, self.text)
        return Value(self.type.element, self.kind, self.text) if self.type.element else None

    def field(self, name: str) -> "Value | None":
        return self.elements[self.fields.index(name)] if name in self.fields else None


def _read_float(text: str, of: Type) -> float:
    if text.startswith("0xH"):
        code, digits = "e", text[3:]
    elif text.startswith("0xR"):
        code, digits = "f", text[3:] + "0000"
    elif text.startswith("f0x"):
        code = {"half": "e", "double": "d"}.get(of.text, "f")
        digits = text[3:] + "0000" * (of.text == "bfloat")
    elif text.startswith("0x"):
        code, digits = "d", text[2:]
    else:
        return float(text.replace("qnan", "nan").replace("snan", "nan"))
    value: float = struct.unpack(f">{code}", int(digits, 16).to_bytes(struct.calcsize(code)))[0]
    return value
