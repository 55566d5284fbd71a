"""LLVM types. They are interned by their canonical text, so `is` compares them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from threading import Lock
from weakref import WeakValueDictionary


class TypeKind(Enum):
    VOID = auto()
    INTEGER = auto()
    FLOAT = auto()
    POINTER = auto()
    VECTOR = auto()
    ARRAY = auto()
    STRUCT = auto()
    NAMED = auto()
    FUNCTION = auto()
    TARGET = auto()
    OTHER = auto()


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True, repr=False)
class Type:
    kind: TypeKind
    text: str
    bits: int = 0
    element: "Type | None" = None
    """Of a vector or array; a typed pointer's pointee; a function's result."""
    length: int = 0
    members: tuple["Type", ...] = ()
    """Of a struct; a function's parameters; a target type's type parameters."""
    address_space: int = 0
    is_packed: bool = False
    is_scalable: bool = False
    target_name: str = ""
    target_numbers: tuple[int, ...] = ()

    def __repr__(self) -> str:
        return self.text

    @property
    def scalar(self) -> "Type":
        """A vector's element type, else the type itself."""
        return self.element if self.kind is TypeKind.VECTOR and self.element else self

    @property
    def lanes(self) -> int:
        return self.length if self.kind is TypeKind.VECTOR else 1


_interned: WeakValueDictionary[str, Type] = WeakValueDictionary()
_interning = Lock()


def _intern(new: Type) -> Type:
    with _interning:
        return _interned.setdefault(new.text, new)


def integer(bits: int) -> Type:
    return _intern(Type(TypeKind.INTEGER, f"i{bits}", bits))


def pointer(pointee: Type | None = None, address_space: int = 0) -> Type:
    space = f" addrspace({address_space})" if address_space else ""
    text = f"{pointee.text}{space}*" if pointee else f"ptr{space}"
    return _intern(Type(TypeKind.POINTER, text, element=pointee, address_space=address_space))


def vector(length: int, element: Type, scalable: bool = False) -> Type:
    text = f"<{'vscale x ' if scalable else ''}{length} x {element.text}>"
    return _intern(Type(TypeKind.VECTOR, text, element=element, length=length, is_scalable=scalable))


def array(length: int, element: Type) -> Type:
    return _intern(Type(TypeKind.ARRAY, f"[{length} x {element.text}]", element=element, length=length))


def struct(members: tuple[Type, ...], packed: bool = False) -> Type:
    text = "{ " + ", ".join(member.text for member in members) + " }" if members else "{}"
    return _intern(Type(TypeKind.STRUCT, f"<{text}>" if packed else text, members=members, is_packed=packed))


def named(name: str) -> Type:
    """A reference such as `%struct.Light`; the model's `TypeTable` resolves it."""
    return _intern(Type(TypeKind.NAMED, name))


def function(result: Type, parameters: tuple[Type, ...], variadic: bool = False) -> Type:
    written = [parameter.text for parameter in parameters] + ["..."] * variadic
    text = f"{result.text} ({', '.join(written)})"
    return _intern(Type(TypeKind.FUNCTION, text, element=result, members=parameters))


def target(name: str, types: tuple[Type, ...], numbers: tuple[int, ...]) -> Type:
    text = "target(" + ", ".join([f'"{name}"', *(t.text for t in types), *map(str, numbers)]) + ")"
    return _intern(Type(TypeKind.TARGET, text, members=types, target_name=name, target_numbers=numbers))


_FLOAT_BITS = {
    "half": 16, "bfloat": 16, "float": 32, "double": 64, "x86_fp80": 80, "fp128": 128, "ppc_fp128": 128,
}  # fmt: skip
VOID = Type(TypeKind.VOID, "void")
PTR = pointer()
I1, I8, I16, I32, I64 = map(integer, (1, 8, 16, 32, 64))
KEYWORD_TYPES: dict[str, Type] = {
    **{known.text: known for known in (VOID, I1, I8, I16, I32, I64)},
    **{name: Type(TypeKind.FLOAT, name, bits) for name, bits in _FLOAT_BITS.items()},
    **{name: Type(TypeKind.OTHER, name) for name in ("label", "metadata", "token", "x86_mmx", "x86_amx")},
}
HALF, FLOAT, DOUBLE = KEYWORD_TYPES["half"], KEYWORD_TYPES["float"], KEYWORD_TYPES["double"]
LABEL, METADATA, TOKEN = KEYWORD_TYPES["label"], KEYWORD_TYPES["metadata"], KEYWORD_TYPES["token"]
OPAQUE = Type(TypeKind.OTHER, "opaque")
"""The body of an opaque struct, and any type that the text does not let us know."""


def nested_types(roots: Iterable[Type]) -> set[Type]:
    """The types and all that they spell out. Named types are not opened."""
    found, pending = set(), list(roots)
    for of in pending:
        if of not in found:
            found.add(of)
            pending += filter(None, (of.element, *of.members))
    return found


def may_be(one: Type, other: Type) -> bool:
    """Whether they could be one type, since a pointer has two spellings and not every type is known."""
    return one is other or OPAQUE in (one, other) or one.kind is other.kind is TypeKind.POINTER
