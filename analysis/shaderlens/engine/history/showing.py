"""One thread's value as text."""

import numpy as np

from shaderlens.engine.descriptors import Descriptors
from shaderlens.engine.findings.origins import Taint, kind_of
from shaderlens.engine.program import Program
from shaderlens.engine.scalars import HANDLE
from shaderlens.engine.values import Value, bare, members, rearranged, signed, taint_of
from shaderlens.syntax.types import Type, TypeKind

UNDEFINED = "undefined"
_MOST_PARTS = 16


def number_text(number: np.generic, taint: Taint | None = None) -> str:
    """A float has the fewest digits that tell it from its neighbours."""
    if taint in (Taint.UNDEF, Taint.UNDEFINED):
        return UNDEFINED
    text = str(number).lower().replace("nan", "NaN")
    return f"{text} (from a read out of bounds)" if taint is Taint.OUT_OF_BOUNDS else text


def taint_kind(value: Value) -> Taint | None:
    taint = int(taint_of(value).max())
    return kind_of(taint) if taint else None


def parts_of(value: Value, of: Type, program: Program) -> list[tuple[Value, Type]]:
    """The members or lanes; none of a scalar, a handle or a pointer."""
    types = program.module.types
    if of.kind is TypeKind.VECTOR:
        return [(rearranged(lambda all, n=n: all[n], value), of.scalar) for n in range(of.length)]
    if of.kind is TypeKind.POINTER or not isinstance(value, tuple):
        return []
    return [(member, types.member(of, [index])) for index, member in enumerate(value)]


def shown(value: Value, of: Type, program: Program, descriptors: Descriptors) -> str:
    """LLVM's integers have no sign, so one with its top bit set is given both ways."""
    if parts := parts_of(value, of, program):
        texts = [shown(*part, program, descriptors) for part in parts[:_MOST_PARTS]]
        inner = ", ".join(texts + ["…"] * (len(parts) > _MOST_PARTS))
        return f"<{inner}>" if of.kind is TypeKind.VECTOR else f"{{{inner}}}"
    if of.kind is TypeKind.POINTER:
        index, offset = (int(bare(part)[0]) for part in members(value))
        variable = program.variables[index]
        return f"&{variable.element_at(offset)}"
    if isinstance(value, tuple):
        return "{}"
    numbers, taint = bare(value), taint_kind(value)
    if of.text == HANDLE:
        resource = descriptors.made[numbers[0]].resource
        return "no resource" if resource is None else getattr(resource, "name", "a sampler")
    text = number_text(numbers.astype(np.uint8)[0] if numbers.dtype.kind == "b" else numbers[0], taint)
    if text == UNDEFINED or numbers.dtype.kind == "f":
        return text
    if numbers.dtype.kind == "b":
        return f"{text} ({'true' if numbers[0] else 'false'})"
    return f"{text} ({signed(numbers)[0]})" if signed(numbers)[0] < 0 else text
