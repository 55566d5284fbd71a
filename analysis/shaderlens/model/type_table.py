"""Named types, and the questions about types that need them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from shaderlens.base.lazy import lazy
from shaderlens.model.views import Alloca, ElementPointer, ExtractValue, view
from shaderlens.syntax import types
from shaderlens.syntax.statements import Form, Memo
from shaderlens.syntax.types import OPAQUE, Type, TypeKind

_RESULT_STRUCT = re.compile(r"%dx\.types\.(ResRet|CBufRet)\.(?:v([0-9]{1,4}))?([fi])(16|32|64)(\.8)?")
_FLOATS = {16: types.HALF, 32: types.FLOAT, 64: types.DOUBLE}
_LARGEST = 1 << 64

T = TypeVar("T")


@dataclass
class TypeTable:
    """Never changed. It compares by value, so it can be the context of a cached query."""

    bodies: dict[str, Type]
    typed_pointers: bool = False
    """Whether the module spells `float*`, as DXC does, and not `ptr`."""
    memo: Memo = field(default_factory=dict, compare=False, repr=False)

    def resolve(self, of: Type) -> Type:
        """A named type's body, or `OPAQUE` if the text does not tell it; any other type itself."""
        if of.kind is not TypeKind.NAMED:
            return of
        body = self.bodies.get(of.text) or _standard_body(of.text)
        return OPAQUE if body is None or body.kind is TypeKind.NAMED else body

    def member(self, of: Type, indices: Iterable[int | None]) -> Type:
        """The type reached by indexing; None stands for an index that is not constant."""
        for index in indices:
            of = self.resolve(of)
            if of.kind is TypeKind.STRUCT and index is not None and 0 <= index < len(of.members):
                of = of.members[index]
            elif of.kind in (TypeKind.ARRAY, TypeKind.VECTOR) and of.element:
                of = of.element
            else:
                return OPAQUE
        return of

    def result(self, form: Form) -> Type:
        """An instruction's type, as a use of it would be written."""
        if form.type is not OPAQUE and form.type.kind is not TypeKind.POINTER:
            return form.type
        match view(form):
            case ExtractValue(aggregate=aggregate, indices=indices):
                return self.member(aggregate.type, indices)
            case Alloca() if self.typed_pointers:
                return types.pointer(self.pointee(form), form.type.address_space)
            case ElementPointer(pointer=base) if base.type.element and self.pointee(form) is not OPAQUE:
                return types.pointer(self.pointee(form), form.type.address_space)
        return form.type

    def pointee(self, form: Form) -> Type:
        """What the result of an `alloca` or a `getelementptr` points to."""
        indices = step.indices[1:] if (step := ElementPointer.of(form)) else ()
        return self.member(form.element_type or OPAQUE, (index.integer for index in indices))

    def parts(self, of: Type) -> tuple[int, tuple[Type, ...]]:
        """An aggregate or vector as a repeat count and the types that repeat; no types for a scalar."""
        of = self.resolve(of)
        if of.kind in (TypeKind.ARRAY, TypeKind.VECTOR) and of.element:
            return of.length, (of.element,)
        return (1 if of.members else 0, of.members) if of.kind is TypeKind.STRUCT else (1, ())

    @lazy
    def scalar_count(self) -> "TypeFold[int]":
        """How many scalars a type flattens to."""
        return TypeFold(self, lambda of: of.lanes, lambda _, repeat, parts: repeated(repeat, sum(parts)))


class TypeFold(Generic[T]):
    """A function of types, computed from scalars and vectors up and once for each type.

    `aggregate` gets a struct or an array, its repeat count, and the results for what repeats. A type that
    is endless, because it or a member holds itself, counts as the leaf `OPAQUE`.
    """

    def __init__(
        self, table: TypeTable, leaf: Callable[[Type], T], aggregate: Callable[[Type, int, list[T]], T]
    ) -> None:
        self._table = TypeTable(table.bodies)  # The table may hold this fold, which must not hold it.
        self._leaf, self._aggregate = leaf, aggregate
        self._results: dict[Type, T] = {}
        self._endless: set[Type] = set()

    def __call__(self, of: Type) -> T:
        results, stack, entered = self._results, [of], set()
        while stack:
            current = stack.pop()
            if current in results:
                continue
            body = self._table.resolve(current)
            repeat, parts = self._table.parts(body)
            if body.kind not in (TypeKind.STRUCT, TypeKind.ARRAY):
                results[current] = self._leaf(body)
            elif current not in entered:
                entered.add(current)
                stack += [current, *parts]
            elif all(part in results and part not in self._endless for part in parts):
                results[current] = self._aggregate(body, repeat, [results[part] for part in parts])
            else:
                self._endless.add(current)
                results[current] = self._leaf(OPAQUE)
        return results[of]


def repeated(repeat: int, size: int) -> int:
    """Stops growing, since arrays of arrays can describe numbers too long to print."""
    return min(repeat * size, _LARGEST)


def _standard_body(name: str) -> Type | None:
    """DXIL's result structs follow from their names, which helps in fragments."""
    if name in _FIXED_BODIES:
        return types.struct(_FIXED_BODIES[name])
    found = _RESULT_STRUCT.fullmatch(name)
    if not found:
        return None
    family, lanes, letter, bits = found[1], found[2], found[3], int(found[4])
    scalar = _FLOATS[bits] if letter == "f" else types.integer(bits)
    if family == "CBufRet":
        return types.struct((scalar,) * (8 if found[5] else 2 if bits == 64 else 4))
    return types.struct((*((types.vector(int(lanes), scalar),) if lanes else (scalar,) * 4), types.I32))


_FIXED_BODIES = {
    "%dx.types.Dimensions": (types.I32,) * 4,
    "%dx.types.fouri32": (types.I32,) * 4,
    "%dx.types.fouri16": (types.I16,) * 4,
    "%dx.types.twoi32": (types.I32,) * 2,
    "%dx.types.splitdouble": (types.I32,) * 2,
    "%dx.types.i32c": (types.I32, types.I1),
    "%dx.types.SamplePos": (types.FLOAT,) * 2,
}
