"""Which instructions work lane by lane, and which combine lanes."""

from enum import Enum, auto

from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_of
from shaderlens.syntax.keywords import BINARY_OPERATORS, CASTS
from shaderlens.syntax.statements import Form


class Arithmetic(Enum):
    PER_COMPONENT = auto()
    COMBINING = auto()
    """Every lane of the result needs every lane of the operands."""
    CROSS = auto()


_PER_COMPONENT_OPCODES = BINARY_OPERATORS | {"fneg", "icmp", "fcmp", "select", "freeze"}

_INTRINSICS = {
    Arithmetic.PER_COMPONENT: """
        abs acos asin atan atan2 bitreverse bswap canonicalize ceil copysign cos cosh ctlz ctpop cttz exp
        exp10 exp2 fabs floor fma fmuladd fptosi.sat fptoui.sat fshl fshr is.fpclass ldexp llrint llround log
        log10 log2 lrint lround maximum maximumnum maxnum minimum minimumnum minnum nearbyint pow powi rint
        round roundeven sadd.sat scmp sin sinh smax smin sqrt sshl.sat ssub.sat tan tanh trunc uadd.sat ucmp
        umax umin ushl.sat usub.sat
        asdouble ddx ddx.coarse ddx.fine ddy ddy.coarse ddy.fine degrees firstbitlow firstbitshigh
        firstbituhigh frac fwidth imad isfinite isinf isnan legacyf16tof32 legacyf32tof16 lerp nclamp radians
        rsqrt saturate sclamp sign smoothstep step uclamp umad
        quad.read.across.diagonal quad.read.across.x quad.read.across.y wave.all.equal wave.prefix.product
        wave.prefix.sum wave.prefix.uproduct wave.prefix.usum wave.product wave.readlane wave.reduce.and
        wave.reduce.max wave.reduce.min wave.reduce.or wave.reduce.sum wave.reduce.umax wave.reduce.umin
        wave.reduce.usum wave.reduce.xor wave.uproduct""",
    Arithmetic.COMBINING: """
        all any distance dot2 dot2add dot3 dot4 dot4add.i8packed dot4add.u8packed faceforward fdot length
        normalize packhalf2x16 reflect refract sdot udot unpackhalf2x16""",
    Arithmetic.CROSS: "cross",
}
_OPERATION_CLASSES = {
    Arithmetic.PER_COMPONENT: """
        Unary UnaryBits IsSpecialFloat Binary Tertiary Quaternary MakeDouble BitcastI16toF16 BitcastF16toI16
        BitcastI32toF32 BitcastF32toI32 BitcastI64toF64 BitcastF64toI64 LegacyF32ToF16 LegacyF16ToF32
        LegacyDoubleToFloat LegacyDoubleToSInt32 LegacyDoubleToUInt32 WaveActiveAllEqual WaveActiveOp
        WaveActiveBit WavePrefixOp WaveMultiPrefixOp WaveReadLaneAt WaveReadLaneFirst QuadOp
        QuadReadLaneAt""",
    Arithmetic.COMBINING: """
        BinaryWithTwoOuts BinaryWithCarryOrBorrow Dot Dot2 Dot3 Dot4 Dot2AddHalf Dot4AddPacked SplitDouble
        Pack4x8 Unpack4x8 VectorReduce""",
}
_BY_INTRINSIC = {name: kind for kind, names in _INTRINSICS.items() for name in names.split()}
_BY_CLASS = {name: kind for kind, names in _OPERATION_CLASSES.items() for name in names.split()}


@memoized
def arithmetic_of(form: Form) -> Arithmetic | None:
    """None for what moves lanes, touches memory or is unknown."""
    if form.opcode in _PER_COMPONENT_OPCODES:
        return Arithmetic.PER_COMPONENT
    if form.opcode in CASTS:
        return Arithmetic.PER_COMPONENT if form.type.lanes == form.operands[0].type.lanes else None
    if operation := operation_of(form):
        return _BY_CLASS.get(operation.class_name)
    name = intrinsic_name(form)
    return Arithmetic.COMBINING if name.startswith("vector.reduce.") else _BY_INTRINSIC.get(name)


def is_per_component(form: Form) -> bool:
    """Whether lane n of the result depends only on lane n of the operands."""
    return arithmetic_of(form) is Arithmetic.PER_COMPONENT
