"""Which of an alloca's registers a pointer stands for, by the arithmetic of DXC's pass."""

from typing import NamedTuple

from shaderlens.model.function import Definitions
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, ElementPointer, Store
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import Type, TypeKind
from shaderlens.syntax.values import Value

_WORD = 0xFFFFFFFF
Index = int | Value


class Destination(NamedTuple):
    alloca: Instruction
    offset: Index


def has_register(of: Type) -> bool:
    return of.kind in (TypeKind.INTEGER, TypeKind.FLOAT)


def register_count(allocated: Type, table: TypeTable) -> int | None:
    """An array takes one register an element, even where its elements are vectors or structs."""
    of = table.resolve(allocated)
    if of.kind in (TypeKind.ARRAY, TypeKind.VECTOR):
        return of.length & _WORD
    if of.kind is TypeKind.STRUCT:
        return table.scalar_count(of) & _WORD
    return 1 if has_register(of) else None


def _members_before(of: Type, member: int, table: TypeTable) -> int:
    return sum(map(table.scalar_count, of.members[:member]))


def _through(value: Value, scope: Definitions) -> tuple[Instruction | None, ElementPointer | None]:
    """The alloca or the `getelementptr` that a pointer is the result of."""
    found = scope.producer(value)
    return found if Alloca.of(found) else None, ElementPointer.of(found)


def alias_of(pointer: Instruction, scope: Definitions, table: TypeTable) -> tuple[Instruction, int] | None:
    """The alloca and offset of a `getelementptr` that applies a constant index directly to an alloca."""
    step = ElementPointer.of(pointer)
    if step is None or not (alloca := _through(step.pointer, scope)[0]):
        return None
    index = _inner_index(step)
    if index is None or index.unsigned is None:
        return None
    source, offset = table.resolve(step.accessed), index.unsigned & _WORD
    return alloca, _members_before(source, offset, table) if source.kind is TypeKind.STRUCT else offset


def destination(store: Instruction, scope: Definitions, table: TypeTable) -> Destination | None:
    alloca, step = _through(store.operands[Store.pointer.index], scope)
    if alloca:
        return Destination(alloca, 0) if has_register(table.resolve(table.pointee(alloca.form))) else None
    if step is None:
        return None
    preceding = 0
    alloca, outer = _through(step.pointer, scope)
    if alloca is None:  # The pass looks through one more `getelementptr`, and no further.
        if outer is None or not (alloca := _through(outer.pointer, scope)[0]):
            return None
        if (holder := table.resolve(outer.accessed)).kind is TypeKind.STRUCT:
            preceding = _members_before(holder, _constant(_inner_index(outer)), table)
        if table.resolve(step.accessed).kind is TypeKind.VECTOR and len(step.indices) == 2:
            preceding += _constant(_inner_index(step))
    return Destination(alloca, _added(_offset(step, table), preceding))


def _inner_index(step: ElementPointer) -> Value | None:
    return next(iter(step.indices[1:]), None)


def _constant(value: Value | None) -> int:
    return (value.unsigned or 0) if value else 0


def _offset(step: ElementPointer, table: TypeTable) -> Index:
    terms: list[Index] = []
    of = table.resolve(step.accessed)
    for index in step.indices[1:]:
        number = index.unsigned
        if of.kind is TypeKind.ARRAY and of.element:
            terms.append(index if number is None else number * table.scalar_count(of.element))
        elif of.kind is TypeKind.STRUCT and number is not None:
            terms.append(_members_before(of, number, table))
        else:
            break
        of = table.resolve(table.member(of, [number]))
    total: Index = 0
    for term in reversed(terms):
        total = _added(term, total)
    return total


def _added(left: Index, right: Index) -> Index:
    """The pass adds constants only: beside a variable, it keeps whichever side comes first and is not 0."""
    if isinstance(left, int) and isinstance(right, int):
        return (left + right) & _WORD
    return right if isinstance(left, int) and left == 0 else left


def split_lanes(store: Instruction, scope: Definitions, table: TypeTable) -> int:
    """How many scalar stores the pass turns a store into; 0 if it leaves it alone."""
    stored = store.form.operands[Store.value.index].type
    return stored.length if stored.kind is TypeKind.VECTOR and destination(store, scope, table) else 0
