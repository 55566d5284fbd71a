"""Which pool of variables a value belongs to, and how many 32-bit lanes it fills."""

from itertools import groupby
from typing import NamedTuple

from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_of
from shaderlens.model.type_table import TypeFold, TypeTable, repeated
from shaderlens.passes.pressure.fields import field_types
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
_SIGNED_INTRINSICS = """
    smax smin scmp abs sadd.sat ssub.sat sshl.sat fptosi.sat smul.fix sdiv.fix smul.fix.sat sdiv.fix.sat
    vector.reduce.smax vector.reduce.smin sclamp imad sdot sign firstbitshigh dot4add.i8packed wave.product
    wave.reduce.max wave.reduce.min wave.reduce.sum wave.prefix.sum wave.prefix.product"""
_DXIL_TYPES = "%dx.types."


class Pool(NamedTuple):
    name: str
    """Empty for a parameter, which fills lanes but has a name of its own and so needs no variable."""
    prefix: str
    lanes: int
    """Of one value."""
    has_fields: bool = False
    """Then the lanes are counted field by field."""

    @property
    def own_lanes(self) -> int:
        return 0 if self.has_fields else self.lanes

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
    return Pool(name, name.lower() + "_", lanes, bool(field_types(result, types)))


def nameless_pools(name: str, of: Type, types: TypeTable) -> Pools:
    """For what fills lanes and has no variable: a parameter, or the fields of a struct."""
    parts = field_types(of, types) or {"": of}
    counts = {name + suffix: lanes_of(part, types) for suffix, part in parts.items()}
    return {key: Pool("", "", lanes) if lanes else None for key, lanes in counts.items()}


def _is_signed(form: Form) -> bool:
    operation = operation_of(form)
    if operation is None:
        return form.opcode in _SIGNED_OPCODES or intrinsic_name(form) in _SIGNED_INTRINSICS.split()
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
    name = of.text.removeprefix(_DXIL_TYPES)
    # A short name, or one with a number near its start, could be that of a scalar's pool.
    is_dxil_result = name != of.text and len(name) >= 4 and name[:4].isalpha()
    words = groupby(name if is_dxil_result else f"Agg {of.text[:60]}", lambda c: c.isascii() and c.isalnum())
    return "_".join("".join(letters) for is_word, letters in words if is_word)
