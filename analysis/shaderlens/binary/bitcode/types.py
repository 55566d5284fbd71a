"""The table of types, and the order in which a listing defines the named ones."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from shaderlens.binary.bitcode.bitstream import Record
from shaderlens.binary.bitcode.reading import Reading
from shaderlens.binary.errors import Malformed
from shaderlens.binary.spelling import characters, identifier


class Kind(Enum):
    VOID = auto()
    INTEGER = auto()
    FLOAT = auto()
    POINTER = auto()
    ARRAY = auto()
    VECTOR = auto()
    STRUCT = auto()
    FUNCTION = auto()
    METADATA = auto()
    OTHER = auto()


@dataclass(eq=False, slots=True)
class Type:
    kind: Kind
    text: str
    members: list["Type"] = field(default_factory=list)
    """A function's are its result and then its parameters."""
    size: int = 0
    """A number's bits, a sequence's length, or a pointer's address space."""
    is_packed: bool = False
    is_variadic: bool = False
    name: str = ""
    body: str = ""
    """What follows `= type`, for a struct with an identity."""
    is_new: bool = True
    """Whether `Types.meet` has yet to see it."""

    @property
    def element(self) -> "Type":
        return self.members[0]

    @property
    def scalar(self) -> "Type":
        return self.members[0] if self.kind is Kind.VECTOR else self

    def member(self, index: int) -> "Type":
        return self.members[index if self.kind is Kind.STRUCT else 0]


_COUNT, _OPAQUE, _INTEGER, _POINTER, _ARRAY, _VECTOR = 1, 6, 7, 8, 11, 12
_LITERAL_STRUCT, _STRUCT_NAME, _NAMED_STRUCT, _FUNCTION = 18, 19, 20, 21
_PLAIN = {
    2: (Kind.VOID, "void", 0), 3: (Kind.FLOAT, "float", 32), 4: (Kind.FLOAT, "double", 64),
    5: (Kind.OTHER, "label", 0), 10: (Kind.FLOAT, "half", 16), 16: (Kind.METADATA, "metadata", 0),
    13: (Kind.OTHER, "x86_fp80", 80), 14: (Kind.OTHER, "fp128", 128), 15: (Kind.OTHER, "ppc_fp128", 128),
    17: (Kind.OTHER, "x86_mmx", 64),
}  # fmt: skip
_WIDEST_INTEGER = 1024
_NAMELESS = re.compile("\0[0-9]+\0")


class Types:
    def __init__(self, records: list[Record], reading: Reading) -> None:
        self._budget = reading.budget
        self._by_text: dict[str, Type] = {}
        self._structs: list[Type] = []
        self.boolean = self.integer(1)
        self.table: list[Type] = []
        # A struct may hold a pointer to itself, so structs get their names before any gets its members.
        self._named = self._name_structs(records, reading)
        for code, operands in reading.each(records):
            if code not in (_COUNT, _STRUCT_NAME):
                self.table.append(self._read(code, operands))

    def integer(self, bits: int) -> Type:
        return self._interned(Type(Kind.INTEGER, f"i{bits}", size=bits))

    def pointer(self, pointee: Type, space: int = 0) -> Type:
        text = f"{pointee.text} addrspace({space})*" if space else f"{pointee.text}*"
        return self._by_text.get(text) or self._interned(Type(Kind.POINTER, text, [pointee], space))

    def vector(self, element: Type, count: int) -> Type:
        return self._interned(Type(Kind.VECTOR, f"<{count} x {element.text}>", [element], count))

    def struct(self, members: list[Type], is_packed: bool = False) -> Type:
        return self._interned(Type(Kind.STRUCT, self._body(members, is_packed), members, is_packed=is_packed))

    def meet(self, first: Type) -> None:
        """LLVM defines structs in the order in which it comes upon them."""
        if not first.is_new:
            return
        first.is_new = False
        waiting = [first]
        while waiting:
            found = waiting.pop()
            if found.body:
                self._structs.append(found)
            for member in reversed(found.members):
                if member.is_new:
                    member.is_new = False
                    waiting.append(member)

    def definitions(self) -> list[str]:
        nameless_first = sorted(self._structs, key=lambda struct: bool(struct.name))
        return [f"{struct.text} = type {struct.body}" for struct in nameless_first]

    def with_numbers(self, listing: str) -> str:
        """A nameless struct's number is known only once the whole module is printed."""
        nameless = (struct for struct in self._structs if not struct.name)
        numbers = {struct.text[1:]: str(number) for number, struct in enumerate(nameless)}
        return (
            _NAMELESS.sub(lambda found: numbers.get(found[0], "0"), listing) if "\0" in listing else listing
        )

    def _interned(self, new: Type) -> Type:
        if new.text not in self._by_text:
            self._budget.spend(len(new.text))
        return self._by_text.setdefault(new.text, new)

    def _body(self, members: list[Type], is_packed: bool) -> str:
        braced = f"{{ {self._budget.join(member.text for member in members)} }}" if members else "{}"
        return f"<{braced}>" if is_packed else braced

    def _name_structs(self, records: list[Record], reading: Reading) -> dict[int, Type]:
        named, name, number = {}, "", 0
        for code, operands in reading.each(records):
            if code == _STRUCT_NAME:
                name = characters(operands)
            elif code != _COUNT:
                if code in (_NAMED_STRUCT, _OPAQUE):
                    text = f"%{identifier(name)}" if name else f"%\0{number}\0"
                    named[number], name = Type(Kind.STRUCT, text, name=name, body="opaque"), ""
                number += 1
        return named

    def _read(self, code: int, operands: list[int]) -> Type:
        if code in _PLAIN:
            kind, text, bits = _PLAIN[code]
            return self._interned(Type(kind, text, size=bits))
        if code == _INTEGER and 0 < operands[0] <= _WIDEST_INTEGER:
            return self.integer(operands[0])
        if code == _POINTER:
            pointee = self._named.get(operands[0]) or self.table[operands[0]]
            return self.pointer(pointee, operands[1] if len(operands) == 2 else 0)
        if code == _OPAQUE:
            return self._named[len(self.table)]
        first, members = operands[0], [self.table[number] for number in operands[1:]]
        if code == _ARRAY:
            return self._interned(Type(Kind.ARRAY, f"[{first} x {members[0].text}]", members[:1], first))
        if code == _VECTOR:
            return self.vector(members[0], first)
        if code == _LITERAL_STRUCT:
            return self.struct(members, bool(first))
        if code == _NAMED_STRUCT:
            struct = self._named[len(self.table)]
            struct.members, struct.is_packed, struct.body = (
                members,
                bool(first),
                self._body(members, bool(first)),
            )
            self._budget.spend(len(struct.body))
            return struct
        if code == _FUNCTION:
            parameters = self._budget.join([*(member.text for member in members[1:]), *["..."] * bool(first)])
            text = f"{members[0].text} ({parameters})"
            return self._interned(Type(Kind.FUNCTION, text, members, is_variadic=bool(first)))
        raise Malformed(f"a type has the code {code}, or a size, that DXIL does not have")
