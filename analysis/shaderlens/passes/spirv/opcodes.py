"""The SPIR-V opcode that LLVM 22 selects for an instruction."""

import re

from shaderlens.model.intrinsics import without_overloads
from shaderlens.model.views import (
    AtomicUpdate,
    Branch,
    Call,
    Cast,
    Compare,
    ElementPointer,
    ExtractElement,
    InsertElement,
    Load,
    Return,
    Store,
    view,
)
from shaderlens.passes.spirv.target import Environment
from shaderlens.syntax.names import plain_name
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import I1, TypeKind


def _table(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


_PLAIN = _table(
    """add=IAdd sub=ISub mul=IMul udiv=UDiv sdiv=SDiv urem=UMod srem=SRem shl=ShiftLeftLogical
    lshr=ShiftRightLogical ashr=ShiftRightArithmetic and=BitwiseAnd or=BitwiseOr xor=BitwiseXor
    fadd=FAdd fsub=FSub fmul=FMul fdiv=FDiv frem=FRem fneg=FNegate trunc=UConvert zext=UConvert sext=SConvert
    fptrunc=FConvert fpext=FConvert fptoui=ConvertFToU fptosi=ConvertFToS uitofp=ConvertUToF
    sitofp=ConvertSToF ptrtoint=ConvertPtrToU inttoptr=ConvertUToPtr select=Select phi=Phi alloca=Variable
    extractvalue=CompositeExtract insertvalue=CompositeInsert shufflevector=VectorShuffle switch=Switch
    cmpxchg=AtomicCompareExchange fence=MemoryBarrier unreachable=Unreachable"""
)
_ON_BOOLEANS = _table(
    """and=LogicalAnd or=LogicalOr xor=LogicalNotEqual add=LogicalNotEqual sub=LogicalNotEqual zext=Select
    sext=Select eq=LogicalEqual ne=LogicalNotEqual"""
)
_RELATIONS = _table("eq=Equal ne=NotEqual lt=LessThan le=LessThanEqual gt=GreaterThan ge=GreaterThanEqual")
_PREDICATES = {
    "icmp": {
        **{name: f"I{_RELATIONS[name]}" for name in ("eq", "ne")},
        **{sign + name: sign.upper() + relation for name, relation in _RELATIONS.items() for sign in "su"},
    },
    "fcmp": {
        **_table("ord=Ordered uno=Unordered"),
        **{f"o{name}": f"FOrd{relation}" for name, relation in _RELATIONS.items()},
        **{f"u{name}": f"FUnord{relation}" for name, relation in _RELATIONS.items()},
    },
}
_ATOMICS = _table(
    """xchg=Exchange add=IAdd sub=ISub and=And or=Or xor=Xor max=SMax min=SMin umax=UMax umin=UMin
    fadd=FAddEXT fsub=FAddEXT fmax=FMaxEXT fmin=FMinEXT"""
)
_MATH = """sqrt sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 log log2 pow fabs floor ceil trunc
    round rint fma"""
INTRINSICS = {
    **dict.fromkeys(
        f"""{_MATH} roundeven nearbyint fmuladd minnum maxnum minimum maximum smin smax umin umax abs
        spv.frac spv.rsqrt spv.saturate spv.degrees spv.radians spv.step spv.smoothstep spv.lerp spv.nclamp
        spv.sclamp spv.uclamp spv.length spv.distance spv.normalize spv.cross spv.reflect""".split(),
        "ExtInst",
    ),
    **_table(
        """ctpop=BitCount bitreverse=BitReverse spv.fdot=Dot spv.isinf=IsInf spv.isnan=IsNan spv.ddx=DPdx
        spv.ddy=DPdy spv.ddx.coarse=DPdxCoarse spv.ddy.coarse=DPdyCoarse spv.ddx.fine=DPdxFine
        spv.ddy.fine=DPdyFine spv.fwidth=Fwidth spv.wave.is.first.lane=GroupNonUniformElect
        spv.wave.any=GroupNonUniformAny spv.wave.all=GroupNonUniformAll
        spv.wave.readlane=GroupNonUniformShuffle spv.group.memory.barrier.with.group.sync=ControlBarrier
        spv.thread.id=Load spv.group.id=Load spv.thread.id.in.group=Load spv.flattened.thread.id.in.group=Load
        spv.wave.reduce.umax=GroupNonUniformUMax spv.wave.reduce.umin=GroupNonUniformUMin"""
    ),
}
"""By name, without `llvm.` and the type suffixes."""
_REDUCTIONS = {"sum": ("IAdd", "FAdd"), "max": ("SMax", "FMax"), "min": ("SMin", "FMin")}
OPENCL_FUNCTIONS = {
    **dict.fromkeys(f"{_MATH} fmin fmax fmod mad rsqrt mix log10 exp10 cbrt hypot".split(), "ExtInst"),
    **_table("get_global_id=Load get_local_id=Load get_group_id=Load barrier=ControlBarrier dot=Dot"),
    **_table("atomic_add=AtomicIAdd atom_add=AtomicIAdd atomic_sub=AtomicISub atomic_inc=AtomicIIncrement"),
}
_MANGLED = re.compile(r"_Z(\d{1,4})(.*)")


def spirv_opcode(form: Form, target: Environment, calls_definition: bool) -> str:
    """Empty where it takes several instructions or none, or where the choice depends on more than this."""
    name = _call(form, target, calls_definition) if Call.of(form) else _operation(form, target)
    return name and f"Op{name}"


def _call(form: Form, target: Environment, calls_definition: bool) -> str:
    callee = plain_name(form.callee_name)
    if callee.startswith("llvm."):
        name = without_overloads(callee.removeprefix("llvm."))
        return "" if target.is_amd else _intrinsic(name, form)  # AMD's driver gets most of them as calls.
    if not calls_definition and (mangled := _MANGLED.match(callee)):  # It may be a built-in function.
        return "" if target.is_vulkan else OPENCL_FUNCTIONS.get(mangled[2][: int(mangled[1])], "")
    is_built_in = not calls_definition and callee.startswith(("__spirv", "__hlsl"))
    return "FunctionCall" if callee and not is_built_in else ""


def _intrinsic(name: str, form: Form) -> str:
    if name.startswith("spv.resource.getpointer"):
        return "AccessChain" if _resource(form) == "spirv.VulkanBuffer" else ""
    if name.startswith("spv.wave.reduce.") and (choices := _REDUCTIONS.get(name.rpartition(".")[2])):
        return f"GroupNonUniform{choices[form.type.scalar.kind is TypeKind.FLOAT]}"
    return INTRINSICS.get(name, "")


def _resource(form: Form) -> str:
    return form.operands[0].type.target_name if form.operands else ""


def image_opcode(access: Form, address: Form) -> str:
    """For a load or store through the result of `address`, if that is a texel."""
    if not _resource(address).endswith("Image"):
        return ""
    is_sampled = address.operands[0].type.target_numbers[4:5] == (1,)
    return "OpImageWrite" if Store.of(access) else "OpImageFetch" if is_sampled else "OpImageRead"


def _operation(form: Form, target: Environment) -> str:
    opcode, operands = form.opcode, form.operands
    first = operands[0].type.scalar if operands else None
    if compare := Compare.of(form):
        names = _ON_BOOLEANS if first is I1 else _PREDICATES[opcode]
        return "" if first and first.kind is TypeKind.POINTER else names.get(compare.predicate, "")
    if first is I1 and opcode in _ON_BOOLEANS:
        return _ON_BOOLEANS[opcode]
    if (first is I1 and opcode.endswith("itofp")) or (opcode == "trunc" and form.type.scalar is I1):
        return ""
    match view(form):
        case Load() | Store():
            return "Atomic" * ("atomic" in form.keywords) + opcode.capitalize()
        case AtomicUpdate(operator=operator):
            return f"Atomic{_ATOMICS[operator]}" if operator in _ATOMICS else ""
        case ElementPointer():
            bounds = "InBounds" * ("inbounds" in form.keywords)
            return f"{bounds}AccessChain" if target.is_vulkan else f"{bounds}PtrAccessChain"
        case ExtractElement(index=index) | InsertElement(index=index):
            action = opcode.removesuffix("element").capitalize()
            return f"Vector{action}Dynamic" if index.is_local else f"Composite{action}"
        case Cast(opcode="bitcast"):
            return "" if operands[0].type is form.type else "Bitcast"
        case Branch(condition=condition):
            return "BranchConditional" if condition else "Branch"
        case Return(value=value):
            return "ReturnValue" if value else "Return"
    return _PLAIN.get(opcode, "")
