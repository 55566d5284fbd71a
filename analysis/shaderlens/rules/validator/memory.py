"""Types and pointers, as the validator looks through them."""

from shaderlens.model.function import Definitions
from shaderlens.model.views import View
from shaderlens.passes.flags.widths import GROUP_SHARED
from shaderlens.syntax.statements import FunctionHeader, GlobalVariable, Instruction
from shaderlens.syntax.types import Type, TypeKind
from shaderlens.syntax.values import Value

_RESULTS = ("i32c", "twoi32", "fouri32", "fouri16", "Dimensions", "Handle", "SamplePos", "splitdouble")
_LONGEST_CHAIN = 1000


def pointee_of(of: Type) -> Type:
    """Any other type than a typed pointer stands for itself."""
    return of.element if of.kind is TypeKind.POINTER and of.element else of


def without_arrays(of: Type) -> Type:
    while of.kind is TypeKind.ARRAY and of.element:
        of = of.element
    return of


def is_struct(of: Type) -> bool:
    return of.kind in (TypeKind.NAMED, TypeKind.STRUCT)


def is_result_struct(of: Type, has_native_16_bit: bool) -> bool:
    """Whether DXIL's operations return it. A row of 16-bit constants has eight members only with native
    types.
    """
    name = of.text.removeprefix("%dx.types.") if of.text.startswith("%dx.types.") else ""
    if name.startswith(("CBufRet.f16", "CBufRet.i16")):
        return name.endswith(".8") == has_native_16_bit
    return name in _RESULTS or name.startswith(("ResRet.", "CBufRet."))


def is_shader_memory(variable: GlobalVariable) -> bool:
    """Whether it is `static` or `groupshared`."""
    is_static = variable.address_space == 0 and "internal" in variable.keywords
    return is_static or variable.address_space == GROUP_SHARED


def root_of(value: Value, scope: Definitions, *opcodes: str) -> Value | None:
    """What a value is made from, seen through the first operands of these opcodes. None where the text does
    not tell.
    """
    for _ in range(_LONGEST_CHAIN):
        if value.is_local and not isinstance(scope.definition(value.text), Instruction | FunctionHeader):
            return None
        step = View.of(scope.producer(value) or value)
        if step is None or step.opcode not in opcodes:
            return value
        value = step.operands[0]
    return None
