"""Types as numpy's, constants as values, and the variables that constants point to."""

import numpy as np

from shaderlens.base.limits import MAX_LANES
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.limits import MAX_VARIABLE_BYTES
from shaderlens.engine.program import Owner, Program, Variable
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.scalars import HANDLE, dtype_of
from shaderlens.engine.values import Value, bare, members, rearranged, tainted, uniform
from shaderlens.model.views import Cast, ElementPointer, view
from shaderlens.syntax import values as syntax
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import GlobalVariable
from shaderlens.syntax.types import I32, Type, TypeKind
from shaderlens.syntax.values import ValueKind

GROUP_SHARED = 3
_MOST_SCALARS = 1 << 16
"""In a value that a register holds."""


def holds_undef(constant: syntax.Value) -> bool:
    return constant.is_undef or any(map(holds_undef, constant.elements))


class Constants:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._types, self._layout = program.module.types, program.module.data_layout
        self._globals: dict[str, int] = {}

    def first_scalar(self, of: Type) -> Type:
        for _ in range(MAX_LANES):
            if of.text == HANDLE or not (parts := self._types.parts(of)[1]):
                return of
            of = parts[0]
        raise CannotRun(f"`{of}` holds itself.")

    def check(self, of: Type) -> None:
        if of.lanes > MAX_LANES or self._types.scalar_count(of) > _MOST_SCALARS:
            raise CannotRun(f"A value of type `{of}` is too large to run.")

    def value(self, constant: syntax.Value, taint: int = 0) -> Value:
        """`undef` is zero, with the taint."""
        of = constant.type
        if of.kind is TypeKind.POINTER:
            return self._pointer(constant, taint)
        self.check(of)
        count, parts = (1, ()) if of.text == HANDLE else self._types.parts(of)
        if not parts:
            return tainted(self._scalar(constant), uniform(taint if constant.is_undef else 0, np.int64))
        self.first_scalar(of)
        inner = tuple(self.value(self._member(constant, n), taint) for n in range(count * len(parts)))
        return rearranged(lambda *lanes: np.stack(lanes), *inner) if of.kind is TypeKind.VECTOR else inner

    def _member(self, constant: syntax.Value, index: int) -> syntax.Value:
        if constant.kind in (ValueKind.ZERO, ValueKind.UNDEF):
            return syntax.Value(self._types.member(constant.type, [index]), constant.kind, constant.text)
        if (member := constant.lane(index)) is None:
            raise CannotRun(f"This constant of type `{constant.type}` cannot run.")
        return member

    def _scalar(self, constant: syntax.Value) -> Array:
        dtype = dtype_of(constant.type)
        is_zero = constant.kind in (ValueKind.ZERO, ValueKind.UNDEF)
        number = 0 if is_zero else constant.real if dtype.kind == "f" else constant.unsigned
        if number is None:
            raise CannotRun(f"The constant `{constant.text}` of type `{constant.type}` cannot run.")
        with np.errstate(all="ignore"):
            return uniform(number, dtype)

    def _pointer(self, constant: syntax.Value, taint: int) -> Value:
        if constant.kind is ValueKind.GLOBAL:
            return uniform(self._global(constant.text)), uniform(0, np.int64)
        match view(constant) if constant.kind is ValueKind.EXPRESSION else None:
            case Cast(value=inner) if inner.type.kind is TypeKind.POINTER:
                return self._pointer(inner, taint)
            case ElementPointer(pointer=base, indices=indices) as pointer:
                variable, start = members(self._pointer(base, taint))
                offset, *strides = self.strides(pointer)
                if not any(strides[: len(indices)]):
                    return variable, bare(start) + offset
        if constant.kind in (ValueKind.NULL, ValueKind.UNDEF):
            nowhere = self.variable(constant.text, constant.type, Owner.ALL, 0)
            return uniform(nowhere), tainted(uniform(0, np.int64), uniform(taint, np.int64))
        raise CannotRun(f"The constant pointer `{constant.text}` cannot run.")

    def loaded(self, pointer: syntax.Value, of: Type) -> syntax.Value | None:
        """The integer that a constant pointer into a constant variable points to."""
        if pointer.kind is not ValueKind.EXPRESSION or holds_undef(pointer) or of is not I32:
            return None
        index, offset = (int(bare(half)[0]) for half in members(self._pointer(pointer, 0)))
        variable = self._program.variables[index]
        if (
            variable.owner is not Owner.ALL
            or variable.initial is None
            or not 0 <= offset <= variable.size - 4
        ):
            return None
        return syntax.Value(
            of, ValueKind.INTEGER, str(variable.initial[offset : offset + 4].view(np.uint32)[0])
        )

    def strides(self, pointer: ElementPointer) -> tuple[int, ...]:
        """The bytes that its constant indices add, then those of one step of each other index, or 0."""
        of, offset, strides = pointer.accessed, 0, []
        for position, index in enumerate(pointer.indices):
            number = index.integer
            member = self._types.member(of, [number]) if position else of
            if number is not None:
                offset += (
                    self._layout.offset_of(of, [number]) if position else number * self._layout.size_of(of)
                )
            strides.append(min(self._layout.size_of(member), MAX_VARIABLE_BYTES) if number is None else 0)
            of = member
        return max(-(1 << 40), min(offset, 1 << 40)), *strides

    def variable(self, name: str, of: Type, owner: Owner, count: int = 1, title: str = "") -> int:
        size = self._layout.size_of(of) * count
        variables = self._program.variables
        if size + sum(other.size for other in variables if other.owner is owner) > MAX_VARIABLE_BYTES:
            raise CannotRun(f"With `{name}`, the variables pass the limit of {MAX_VARIABLE_BYTES >> 10} KB.")
        element = of
        while element.kind is TypeKind.ARRAY and element.element:
            element = element.element
        stride = 0 if element is of and count == 1 else self._layout.size_of(element)
        scalar_size = self._layout.size_of(self.first_scalar(of))
        variables.append(Variable(name, of, owner, title or name, size, stride, scalar_size))
        return len(variables) - 1

    def _global(self, name: str) -> int:
        if name in self._globals:
            return self._globals[name]
        module = self._program.module
        found = module.symbols.definitions.get(name)
        if not isinstance(found, GlobalVariable):
            raise CannotRun(f"`{name}` is no variable of this module.")
        is_shared, resource = found.address_space == GROUP_SHARED, module.shader.resource_by_symbol.get(name)
        is_constant = resource is not None or "constant" in found.keywords
        owner = Owner.GROUP if is_shared else Owner.ALL if is_constant else Owner.THREAD
        index = self._globals[name] = self.variable(
            name, found.type, owner, 0 if resource else 1, short_name(name)
        )
        variable = self._program.variables[index]
        variable.resource = resource
        if found.initializer and not found.initializer.is_undef and not (is_shared or resource):
            variable.initial = np.zeros(variable.size, np.uint8)
            self._fill(variable.initial, found.initializer)
        return index

    def _fill(self, data: Array, constant: syntax.Value) -> None:
        if constant.kind in (ValueKind.ZERO, ValueKind.UNDEF):
            return
        count, parts = self._types.parts(constant.type)
        for index in range(count * len(parts)):
            self._fill(data[self._layout.offset_of(constant.type, [index]) :], self._member(constant, index))
        if not parts:
            stored = self._scalar(constant).view(np.uint8)[: len(data)]
            data[: len(stored)] = stored
