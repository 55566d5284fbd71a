"""The bytes of groupshared, local-array and payload memory."""

from collections.abc import Iterator

from shaderlens.model.data_layout import DataLayout
from shaderlens.model.entry_properties import AMPLIFICATION_PAYLOAD, MESH_PAYLOAD, RAY_PAYLOAD, entry_property
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_of
from shaderlens.model.type_table import TypeFold, TypeTable, repeated
from shaderlens.model.views import Alloca
from shaderlens.syntax.statements import GlobalVariable
from shaderlens.syntax.types import TypeKind

_GROUPSHARED = 3
_PAYLOAD_OPERANDS = ("payload", "Parameter")
_PAYLOAD_SIZES = (MESH_PAYLOAD, AMPLIFICATION_PAYLOAD, RAY_PAYLOAD)


def groupshared_bytes(module: Module, layout: DataLayout) -> int:
    variables = (found for found in module.symbols.declarations if isinstance(found, GlobalVariable))
    return sum(layout.size_of(v.type) for v in variables if v.address_space == _GROUPSHARED)


@memoized
def _holds_array(types: TypeTable) -> TypeFold[bool]:
    return TypeFold(types, lambda _: False, lambda of, _, parts: of.kind is TypeKind.ARRAY or any(parts))


def local_array_bytes(function: Function, module: Module, layout: DataLayout) -> int:
    """Allocas that hold an array. Other allocas become registers once the compiler optimises."""
    total = 0
    for run in function.runs:
        for form, group in run.by_form.items():
            if not (alloca := Alloca.of(form)):
                continue
            count = (alloca.count.unsigned or 1) if alloca.count else 1
            if _holds_array(module.types)(alloca.allocated) or count > 1:
                total += len(group) * repeated(count, layout.size_of(alloca.allocated))
    return total


def _declared_payload_bytes(function: Function, module: Module) -> int:
    """As a ray-tracing, amplification or mesh entry point states it in its properties."""
    entry = module.shader.entry_by_function.get(function.name)
    if entry is None:
        return 0
    sizes = (entry_property(module.symbols, entry, place) for place in _PAYLOAD_SIZES)
    return next(filter(None, sizes), 0)


def payload_bytes(function: Function, module: Module, layout: DataLayout) -> int:
    """The largest payload that it receives or passes on."""
    return max([_declared_payload_bytes(function, module), *_passed_payloads(function, layout)])


def _passed_payloads(function: Function, layout: DataLayout) -> Iterator[int]:
    for form in {form for run in function.runs for form in run.by_form}:
        operation = operation_of(form)
        for described, operand in zip(
            operation.operands if operation else (), form.operands[1:], strict=False
        ):
            if described.name in _PAYLOAD_OPERANDS and operand.type.element:
                yield layout.size_of(operand.type.element)
