"""LLVM's rules for one instruction (`DXILShaderFlags.cpp`)."""

from collections.abc import Iterator

from shaderlens.model.enums import ResourceClass
from shaderlens.model.memo import memoized
from shaderlens.model.resources import Properties, target_properties
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import ElementPointer, ExtractElement, InsertElement, Load, Store, view
from shaderlens.passes.flags.catalog import Bit
from shaderlens.passes.flags.llvm_overlooked import overlooked_reasons
from shaderlens.passes.flags.results import Reason
from shaderlens.passes.flags.widths import EXTENDED_OPCODES, WIDTH_BITS, is_group_shared_atomic, label
from shaderlens.syntax.names import has_prefix, plain_name
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import DOUBLE, I64, TypeKind

BINDING, HEAP = "resource.handlefrombinding", "resource.handlefromheap"
LOADS_WITH_STATUS = ("resource.load.typedbuffer", "resource.load.rawbuffer")
_TYPED_LOADS = ("resource.load.typedbuffer", "resource.load.level")
_ATOMICS = ("resource.atomic.binop", "resource.atomic.compare.exchange")
_OFFSET_OPERAND = {
    "resource.load.level": 3,
    "resource.sample": 3,
    "resource.samplebias": 4,
    "resource.samplelevel": 4,
    "resource.samplegrad": 5,
}
_WAVE = frozenset(
    (
        *(f"wave.{name}" for name in ("is.first.lane", "getlaneindex", "get.lane.count", "any", "all")),
        *(f"wave.{name}" for name in ("readlane", "active.countbits", "ballot", "product", "uproduct")),
        *(
            f"wave.reduce.{name}"
            for name in ("or", "xor", "and", "sum", "usum", "max", "umax", "min", "umin")
        ),
        *(f"wave.prefix.{name}" for name in ("bit.count", "sum", "usum", "product", "uproduct")),
        *(f"quad.read.across.{name}" for name in ("x", "y", "diagonal")),
    )
)
_KNOWN = frozenset((BINDING, HEAP, *LOADS_WITH_STATUS, *_ATOMICS, *_OFFSET_OPERAND, *_WAVE))
_LONGEST_NAME = 5


def intrinsic_of(form: Form) -> str:
    """The longest prefix of an `llvm.dx.*` name that matters to flags; type suffixes are often wrong."""
    if not has_prefix(form.callee_name, "llvm.dx."):
        return ""
    words = plain_name(form.callee_name).split(".")[2 : 2 + _LONGEST_NAME]
    prefixes = (".".join(words[:length]) for length in range(len(words), 0, -1))
    return next((prefix for prefix in prefixes if prefix in _KNOWN), "")


def _is_intrinsic(form: Form, name: str) -> bool:
    return f"{form.callee_name}.".startswith(f"@llvm.{name}.")


@memoized
def form_reasons(form: Form, table: TypeTable) -> tuple[Reason, ...]:
    return (*_type_reasons(form, table), *_intrinsic_reasons(form))


def _type_reasons(form: Form, table: TypeTable) -> Iterator[Reason]:
    operands = (*form.operands, *form.bundled)
    involved = dict.fromkeys((table.result(form), *(operand.type for operand in operands)))
    is_fma = _is_intrinsic(form, "fma")
    for of in involved:
        bits = WIDTH_BITS.get(of.scalar, 0)
        if of.scalar is DOUBLE and (is_fma or form.opcode in EXTENDED_OPCODES):
            bits |= Bit.DoubleExtensions
        if bits == Bit.Int64 and _is_only_index(form):
            yield Reason(bits, f"an i64 index of `{form.opcode}`", "LLVM counts it even when it is constant")
        elif bits and not _is_intrinsic(form, "lifetime"):
            yield Reason(bits, label(form, of))
    if is_fma and form.type.scalar is not DOUBLE:
        yield Reason(Bit.DoubleExtensions, label(form, form.type), "LLVM sets it for `llvm.fma` of any type")
    if is_group_shared_atomic(form) and form.operands[1].type is I64:
        yield Reason(Bit.Atomic64GroupShared, f"`{form.opcode} i64` on groupshared memory")
    if access := Load.of(form) or Store.of(form):
        moved = table.resolve(access.accessed)
        hidden = 0
        for part in table.parts(moved)[1] if moved.kind is not TypeKind.VECTOR else ():
            hidden |= WIDTH_BITS.get(part.scalar, 0)
        if hidden:
            yield Reason(
                0, f"`{form.opcode}` of an aggregate", "LLVM does not look inside aggregates", hidden
            )


def _is_only_index(form: Form) -> bool:
    if not isinstance(view(form), ElementPointer | ExtractElement | InsertElement):
        return False
    return all(operand.integer is not None for operand in form.operands if operand.type.scalar is I64) and (
        form.type.scalar is not I64
    )


def _handle(form: Form) -> Properties | None:
    return target_properties(form.operands[0].type) if form.operands else None


def _intrinsic_reasons(form: Form) -> Iterator[Reason]:
    name = intrinsic_of(form)
    text = f"`llvm.dx.{name}`"
    if form.callee_name and not name:
        yield from overlooked_reasons(form)
    if name in _WAVE:
        yield Reason(Bit.WaveOps, text)
    if name in (BINDING, HEAP):
        yield from _creation_reasons(name, target_properties(form.type))
    handle = _handle(form) if name else None
    if handle and handle.kind.is_typed:
        if name in _TYPED_LOADS and handle.is_uav and handle.component_count > 1:
            yield Reason(
                Bit.TypedUavLoads,
                f"a load from a `{handle.hlsl_type}` of {handle.component_count} components",
            )
        if name in _ATOMICS and form.type is I64:
            yield Reason(Bit.Atomic64Typed, f"a 64-bit atomic on a `{handle.hlsl_type}`")
    offsets = form.operands[_OFFSET_OPERAND[name] :] if name in _OFFSET_OPERAND else ()
    if offsets and offsets[0].is_local:
        yield Reason(Bit.AdvancedTextureOps, f"{text} with an offset that is not constant")


def _creation_reasons(name: str, created: Properties | None) -> Iterator[Reason]:
    text = f"a handle to a `{created.hlsl_type}`" if created else "a handle"
    if name == HEAP:
        is_sampler = created is not None and created.resource_class is ResourceClass.Sampler
        yield Reason(Bit.SamplerHeap if is_sampler else Bit.ResourceHeap, f"{text} from the heap")
    if created and created.kind.is_raw_or_structured:
        overlooked = Reason(0, text, "LLVM sets it for bound buffers only", Bit.RawBuffers)
        yield Reason(Bit.RawBuffers, text) if name == BINDING else overlooked
    if created and created.is_uav:
        yield Reason(Bit.MayNotAlias, text)
    if created and created.is_rov:
        yield Reason(0, text, "LLVM's analysis never sets it", Bit.Rovs)
