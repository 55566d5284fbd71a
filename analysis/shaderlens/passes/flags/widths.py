"""The scalar types that need a flag in both rule sets."""

from shaderlens.model.views import Atomic
from shaderlens.passes.flags.catalog import Bit
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import DOUBLE, HALF, I16, I64, Type

WIDTH_BITS: dict[Type, int] = {
    DOUBLE: Bit.Doubles,
    HALF: Bit.LowPrecision,
    I16: Bit.LowPrecision,
    I64: Bit.Int64,
}
EXTENDED_OPCODES = frozenset(("fdiv", "uitofp", "sitofp", "fptoui", "fptosi"))
"""On doubles, these need the 11.1 extensions."""
GROUP_SHARED = 3


def is_group_shared_atomic(form: Form) -> bool:
    atomic = Atomic.of(form)
    return atomic is not None and atomic.pointer.type.address_space == GROUP_SHARED


def label(form: Form, of: Type) -> str:
    """`fdiv double`, `llvm.sqrt.f64 on double`."""
    return f"`{form.callee_name[1:]}` on `{of}`" if form.callee_name else f"`{form.opcode} {of}`"
