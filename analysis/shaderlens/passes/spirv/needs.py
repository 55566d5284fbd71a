"""The capabilities and extensions that a type or an instruction can call for. The back end decides."""

from collections.abc import Callable, Iterator

from shaderlens.model.memo import memoized
from shaderlens.model.views import Access, Atomic, AtomicUpdate, ExtractElement, InsertElement, view
from shaderlens.passes.spirv.survival import WRAP_FLAGS
from shaderlens.passes.spirv.target import FLOAT_CONTROLS, NO_WRAP
from shaderlens.syntax.keywords import FAST_MATH_FLAGS
from shaderlens.syntax.names import has_prefix, plain_name
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import DOUBLE, HALF, I8, I16, I64, KEYWORD_TYPES, Type, TypeKind, nested_types

_ONE_DIMENSION, _BUFFER = 0, 5
_READ_ONLY, _WRITABLE = (0, 1), (2,)


def _is(wanted: Type) -> Callable[[Type], bool]:
    return lambda of: of is wanted


def _image_numbers(of: Type) -> tuple[int, ...]:
    """Dimension, depth, arrayed, multisampled, sampled and format."""
    return of.target_numbers if of.target_name in ("spirv.Image", "spirv.SignedImage") else ()


def _image(dimension: int, sampled: tuple[int, ...]) -> Callable[[Type], bool]:
    return lambda of: _image_numbers(of)[:5:4] in [(dimension, each) for each in sampled]


def _calls(*prefixes: str) -> Callable[[Form], bool]:
    return lambda form: has_prefix(form.callee_name, *prefixes)


def _wave(*names: str) -> Callable[[Form], bool]:
    return _calls(*(f"llvm.spv.wave.{name}" for name in names))


def _updates(*operators: str) -> Callable[[Form], bool]:
    return lambda form: (update := AtomicUpdate.of(form)) is not None and update.operator in operators


def _is_wide_atomic(form: Form) -> bool:
    if access := Access.of(form):
        return access.accessed is I64 and (isinstance(access, Atomic) or "atomic" in form.keywords)
    return form.type is I64 and plain_name(form.callee_name).lstrip("_Z0123456789").startswith("atom")


# Names, a test, and the cause in words.
_BY_TYPE: tuple[tuple[str, Callable[[Type], bool], str], ...] = (
    ("Int8", _is(I8), "`i8`"),
    ("Int16", _is(I16), "`i16`"),
    ("Int64", _is(I64), "`i64`"),
    ("Float16 Float16Buffer", _is(HALF), "`half`"),
    ("Float64", _is(DOUBLE), "`double`"),
    ("BFloat16TypeKHR SPV_KHR_bfloat16", _is(KEYWORD_TYPES["bfloat"]), "`bfloat`"),
    ("Vector16", lambda of: of.kind is TypeKind.VECTOR and of.length in (8, 16), "a vector of 8 or 16"),
    ("GenericPointer", lambda of: of.address_space == 4, "a generic pointer"),
    ("ImageBasic", lambda of: of.target_name in ("spirv.Image", "spirv.Sampler"), "an image or sampler"),
    ("SampledBuffer", _image(_BUFFER, _READ_ONLY), "a typed buffer"),
    ("ImageBuffer", _image(_BUFFER, _WRITABLE), "a writable typed buffer"),
    ("Sampled1D", _image(_ONE_DIMENSION, _READ_ONLY), "a 1D image"),
    ("Image1D", _image(_ONE_DIMENSION, _WRITABLE), "a writable 1D image"),
    (
        "StorageImageReadWithoutFormat StorageImageWriteWithoutFormat",
        lambda of: _image_numbers(of)[4:6] == (*_WRITABLE, 0),
        "a writable image of unknown format",
    ),
)
_BY_OPERATION: tuple[tuple[str, Callable[[Form], bool], str], ...] = (
    (
        "DerivativeControl",
        _calls(*(f"llvm.spv.dd{axis}.{grain}" for axis in "xy" for grain in ("coarse", "fine"))),
        "a coarse or fine derivative",
    ),
    ("DemoteToHelperInvocation SPV_EXT_demote_to_helper_invocation", _calls("llvm.spv.discard"), "`discard`"),
    ("GroupNonUniform", _calls("llvm.spv.wave.", "__hlsl_wave_"), "a wave operation"),
    ("GroupNonUniformVote", _wave("any", "all"), "a wave vote"),
    ("GroupNonUniformArithmetic", _wave("reduce", "prefix"), "a wave reduction"),
    (
        "GroupNonUniformBallot",
        _calls("llvm.spv.wave.active.countbits", "llvm.spv.wave.ballot", "llvm.spv.subgroup.ballot"),
        "a ballot",
    ),
    ("GroupNonUniformShuffle", _wave("readlane"), "a read from another thread"),
    (
        "DotProduct DotProductInputAll DotProductInput4x8BitPacked SPV_KHR_integer_dot_product",
        _calls("llvm.spv.sdot", "llvm.spv.udot", "llvm.spv.dot4add"),
        "an integer dot product",
    ),
    ("BitInstructions SPV_KHR_bit_instructions", _calls("llvm.bitreverse"), "a bit reversal"),
    ("ExpectAssumeKHR SPV_KHR_expect_assume", _calls("llvm.assume", "llvm.expect"), "an assumption"),
    ("Int64Atomics", _is_wide_atomic, "an atomic on `i64`"),
    (
        "AtomicFloat32AddEXT AtomicFloat64AddEXT SPV_EXT_shader_atomic_float_add",
        _updates("fadd", "fsub"),
        "an atomic floating-point sum",
    ),
    (
        "AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT SPV_EXT_shader_atomic_float_min_max",
        _updates("fmin", "fmax"),
        "an atomic floating-point minimum or maximum",
    ),
    (
        f"FloatControls2 {FLOAT_CONTROLS}",
        lambda form: not FAST_MATH_FLAGS.isdisjoint(form.keywords),
        "fast-math flags",
    ),
    (
        NO_WRAP,
        lambda form: (
            form.opcode in ("add", "sub", "mul", "shl") and any(w in WRAP_FLAGS for w in form.keywords)
        ),
        "`nsw` or `nuw`",
    ),
)
REASONS = {name: reason for names, _, reason in (*_BY_TYPE, *_BY_OPERATION) for name in names.split()}


def type_needs(*types: Type) -> frozenset[str]:
    inside = nested_types(types)
    return frozenset(name for names, test, _ in _BY_TYPE if any(map(test, inside)) for name in names.split())


@memoized
def form_needs(form: Form) -> frozenset[str]:
    found = (name for names, test, _ in _BY_OPERATION if test(form) for name in names.split())
    return type_needs(*_emitted_types(form)).union(found)


def _emitted_types(form: Form) -> Iterator[Type]:
    if has_prefix(form.callee_name, "llvm.lifetime.", "llvm.dbg."):
        return
    operands = form.operands
    if isinstance(lane := view(form), ExtractElement | InsertElement) and not lane.index.is_local:
        operands = operands[:-1]  # A constant lane becomes a literal.
    yield from (form.type, form.element_type or form.type, *(operand.type for operand in operands))
