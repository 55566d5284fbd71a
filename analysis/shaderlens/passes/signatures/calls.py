"""The calls that read and write signature elements."""

from enum import StrEnum
from typing import NamedTuple

from shaderlens.model.entries import Element, EntryPoint
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_name
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import I8, VOID


class Side(StrEnum):
    INPUT = "input"
    OUTPUT = "output"
    PATCH = "patchConstant"
    """Patch constants, or a mesh shader's primitive outputs."""

    def elements(self, entry: EntryPoint) -> tuple[Element, ...]:
        return {Side.INPUT: entry.inputs, Side.OUTPUT: entry.outputs, Side.PATCH: entry.patch_constants}[self]


class SignatureCall(NamedTuple):
    """Which signature a call touches, and the indices of its operands."""

    side: Side
    element: int
    row: int
    column: int
    value: int | None
    """None for a read."""


_OPERATION_SIDES = {
    **dict.fromkeys(("LoadInput", "EvalSnapped", "EvalSampleIndex", "EvalCentroid"), Side.INPUT),
    "AttributeAtVertex": Side.INPUT,
    **dict.fromkeys(("StoreOutput", "StoreVertexOutput", "LoadOutputControlPoint"), Side.OUTPUT),
    **dict.fromkeys(("LoadPatchConstant", "StorePatchConstant", "StorePrimitiveOutput"), Side.PATCH),
}
_INTRINSIC_SIDES = {"load.input": Side.INPUT, "store.output": Side.OUTPUT}


@memoized
def signature_call(form: Form) -> SignatureCall | None:
    """None for other instructions, and while operands are missing."""
    operands, is_write = form.operands, form.type is VOID
    if side := _OPERATION_SIDES.get(operation_name(form)):
        column, value = 3, 4
    elif side := _INTRINSIC_SIDES.get(".".join(intrinsic_name(form).split(".")[:2])):
        # LLVM's releases differ in what surrounds element, row and column; only the column is an `i8`.
        column = next((index for index, operand in enumerate(operands) if operand.type is I8), 0)
        value = len(operands) - 1
    else:
        return None
    if column < 2 or len(operands) <= column + is_write:
        return None
    return SignatureCall(side, column - 2, column - 1, column, value if is_write else None)
