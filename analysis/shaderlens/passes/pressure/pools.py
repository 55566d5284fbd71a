"""Which pool of variables a value belongs to, and how many 32-bit lanes it fills."""

import re
from typing import NamedTuple

from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_of
from shaderlens.model.type_table import TypeFold, TypeTable, repeated
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import I32, I64, Type, TypeKind

POOL_SLOTS = 511

_STANDARD = {
    "i1": ("U1", "b_"), "<2 x half>": ("F16x2", "f16x2_"),
    "i32": ("U32", "u_"), "float": ("F32", "f_"), "i64": ("U64", "u64_"), "double": ("F64", "d_"),
    "<2 x i32>": ("U32x2", "u2_"), "<3 x i32>": ("U32x3", "u3_"), "<4 x i32>": ("U32x4", "u4_"),
    "<2 x float>": ("F32x2", "f2_"), "<3 x float>": ("F32x3", "f3_"), "<4 x float>": ("F32x4", "f4_"),
}  # fmt: skip
_SIGNED = {I32: ("S32", "s_"), I64: ("S64", "s64_")}
_SIGNED_OPCODES = frozenset({"sdiv", "srem", "ashr", "sext", "fptosi"})
_SIGNED_OPERATIONS = frozenset(
    {"IMax", "IMin", "IMad", "Ibfe", "FirstbitSHi", "Dot4AddI8Packed", "LegacyDoubleToSInt32"}
)
_SIGNED_INTRINSIC = re.compile(
    r"s(max|min|cmp)|abs|(sadd|ssub|sshl|fptosi)\.sat|s(mul|div)\.fix(\.sat)?|vector\.reduce\.sm(ax|in)"
    r"|sclamp|imad|sdot|sign|firstbitshigh|dot4add\.i8packed|wave\.(reduce\.|prefix\.)?(max|min|sum|product)"
)
_DXIL_RESULT = re.compile(r"%dx\.types\.([A-Za-z]{4}[\w.]*)")


class Pool(NamedTuple):
    name: str
    """Empty for a parameter, which fills lanes but has a name of its own and so needs no variable."""
    prefix: str
    lanes: int
    """Of one value."""

    @property
    def temporary(self) -> str:
        """The one variable for all results that nothing uses."""
        return self.prefix + "tmp"


Pools = dict[str, Pool | None]
"""By the names of values."""


def lanes_of(of: Type, types: TypeTable) -> int:
    """Handles and pointers fill none."""
    return _lane_counts(types)(of)


@memoized
def _lane_counts(types: TypeTable) -> TypeFold[int]:
    return TypeFold(types, _leaf_lanes, lambda _, repeat, parts: repeated(repeat, sum(parts)))


def _leaf_lanes(of: Type) -> int:
    if of.scalar.kind not in (TypeKind.INTEGER, TypeKind.FLOAT):
        return 0
    # Narrow numbers share a lane; a boolean has one to itself.
    return of.lanes if of.scalar.bits == 1 else (of.lanes * of.scalar.bits + 31) // 32


@memoized
def pool_of(form: Form, types: TypeTable) -> Pool | None:
    """None for a result that needs no register."""
    result = types.result(form)
    lanes = lanes_of(result, types)
    if not lanes:
        return None
    names = _SIGNED[result] if result in _SIGNED and _is_signed(form) else _STANDARD.get(result.text)
    if names:
        return Pool(*names, lanes)
    name = _own_pool_name(result)
    return Pool(name, name.lower() + "_", lanes)


def _is_signed(form: Form) -> bool:
    operation = operation_of(form)
    if operation is None:
        return form.opcode in _SIGNED_OPCODES or bool(_SIGNED_INTRINSIC.fullmatch(intrinsic_name(form)))
    # Wave arithmetic says in its `sop` operand whether it is signed (0) or unsigned (1).
    position = operation.positions.get("sop", len(form.operands))
    is_signed_wave = position < len(form.operands) and form.operands[position].integer == 0
    return is_signed_wave or operation.name in _SIGNED_OPERATIONS


def _own_pool_name(of: Type) -> str:
    """`F16`, `I16x4`, `ResRet_f32`, `Agg_float_i1`. With `U`, an `i2` would get U32x2's prefix."""
    scalar = of.scalar
    if scalar.kind in (TypeKind.INTEGER, TypeKind.FLOAT):
        letter = "I" if scalar.kind is TypeKind.INTEGER else "BF" if scalar.text == "bfloat" else "F"
        return f"{letter}{scalar.bits}" + (f"x{of.length}" if of is not scalar else "")
    result = _DXIL_RESULT.fullmatch(of.text)
    return "_".join(re.findall(r"[A-Za-z0-9]+", result[1] if result else f"Agg {of.text[:60]}"))
