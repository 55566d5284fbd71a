"""DXC's rules for one instruction (`ShaderFlags::CollectShaderFlags`)."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.model.enums import Version
from shaderlens.model.operations import Operation, is_dxil_call, operation_of
from shaderlens.model.resources import annotated_properties
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Atomic, Call, ExtractElement, InsertElement
from shaderlens.passes.flags.barriers import requires_group
from shaderlens.passes.flags.catalog import Bit
from shaderlens.passes.flags.results import Reason
from shaderlens.passes.flags.widths import EXTENDED_OPCODES, GROUP_SHARED, WIDTH_BITS, label
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import DOUBLE, I64, Type, TypeKind


class Versions(NamedTuple):
    """All that a form's flags depend on."""

    validator: Version
    types: TypeTable


_OPERATION_BITS: dict[str, int] = {
    "CheckAccessFullyMapped": Bit.TiledResources,
    "Msad": Bit.Msad,
    "InnerCoverage": Bit.InnerCoverage,
    "ViewID": Bit.ViewId,
    "AllocateRayQuery": Bit.Raytracing11,
    "AllocateRayQuery2": Bit.Raytracing11,
    "GeometryIndex": Bit.Raytracing11,
    "AttributeAtVertex": Bit.Barycentrics,
    "TextureStoreSample": Bit.WriteableMsaa | Bit.AdvancedTextureOps,
    "SampleCmpLevel": Bit.AdvancedTextureOps,
    "TextureGatherRaw": Bit.AdvancedTextureOps,
    "StartVertexLocation": Bit.ExtendedCommandInfo,
    "StartInstanceLocation": Bit.ExtendedCommandInfo,
    "GetGroupWaveIndex": Bit.RequiresGroup,
    "GetGroupWaveCount": Bit.RequiresGroup,
    **dict.fromkeys(
        ("Sample", "SampleBias", "SampleCmp", "SampleCmpBias", "CalculateLOD"), Bit.UsesDerivatives
    ),
    **dict.fromkeys(("DerivFineX", "DerivFineY", "DerivCoarseX", "DerivCoarseY"), Bit.UsesDerivatives),
}
CLAMPED_SAMPLES = frozenset(
    ("Sample", "SampleBias", "SampleGrad", "SampleCmp", "SampleCmpBias", "SampleCmpGrad")
)
_FIRST_OFFSET = {
    "TextureLoad": 6,
    **dict.fromkeys((*CLAMPED_SAMPLES, "SampleLevel", "SampleCmpLevelZero"), 7),
}
TAKEN_AS_DECLARED = "the validator takes this flag as declared"
_FIRST_VALIDATOR: dict[int, Version] = {Bit.Barycentrics: (1, 6), Bit.SamplerFeedback: (1, 9)}


def since(first: Version, validator: Version, reason: Reason) -> Reason:
    """The reason as it counts under a validator that may be too old to notice it."""
    if validator >= first:
        return reason
    return Reason(0, reason.text, f"validators before {first[0]}.{first[1]} do not notice it", reason.bits)


def for_validator(reason: Reason, validator: Version) -> Reason:
    return since(_FIRST_VALIDATOR.get(reason.bits, validator), validator, reason)


def form_reasons(form: Form, versions: Versions) -> tuple[Reason, ...]:
    """`UsesDerivatives` and `RequiresGroup` are given for every validator; the caller drops them."""
    reasons = list(_type_reasons(form, versions.types))
    if operation := operation_of(form):
        reasons += _operation_reasons(form, operation, versions.validator)
    return tuple(for_validator(reason, versions.validator) for reason in reasons)


def _type_reasons(form: Form, table: TypeTable) -> Iterator[Reason]:
    involved = list(dict.fromkeys((table.result(form), *(operand.type for operand in form.operands))))
    blind_spot = ""
    if Call.of(form) and not is_dxil_call(form):
        blind_spot = "DXC skips calls to anything but its own operations"
        if has_prefix(form.callee_name, "llvm."):  # A marker's `i64` is a size or an offset, not a value.
            involved = []
    elif ExtractElement.of(form) or InsertElement.of(form):
        blind_spot = f"DXC skips `{form.opcode}`"
        involved = [of.scalar for of in involved if of.kind is TypeKind.VECTOR][:1]
    elif any(of.kind is TypeKind.POINTER and of.address_space == GROUP_SHARED for of in involved):
        yield Reason(Bit.RequiresGroup, f"`{form.opcode}` of groupshared memory")
    for of in involved:
        if bits := _width_bits(form, of.scalar):
            quirk = blind_spot or ("DXC looks at scalar types only" if of.kind is TypeKind.VECTOR else "")
            yield Reason(0, label(form, of), quirk, bits) if quirk else Reason(bits, label(form, of))
    if I64 in involved and (atomic := Atomic.of(form)):
        elsewhere = atomic.pointer.type.address_space != GROUP_SHARED
        quirk = "DXC does not check that the memory is groupshared" if elsewhere else ""
        yield Reason(Bit.Atomic64GroupShared, label(form, I64), quirk)


def _width_bits(form: Form, scalar: Type) -> int:
    operation = operation_of(form)
    extended = form.opcode in EXTENDED_OPCODES or (operation is not None and operation.name == "Fma")
    return WIDTH_BITS.get(scalar, 0) | (Bit.DoubleExtensions if extended and scalar is DOUBLE else 0)


def _operation_reasons(form: Form, operation: Operation, validator: Version) -> Iterator[Reason]:
    name, operands = operation.name, form.operands
    bits = _OPERATION_BITS.get(name, 0) | (Bit.WaveOps if "wave" in operation.traits else 0)
    bits |= Bit.SamplerFeedback if "feedback" in operation.traits else 0
    bits |= Bit.RequiresGroup if requires_group(name, operands) else 0
    if bits:
        yield Reason(bits, f"`{name}`")
    first_offset = _FIRST_OFFSET.get(name)
    offsets = operands[first_offset : first_offset + 3] if first_offset else ()
    if varying := [axis for axis, offset in enumerate(offsets) if offset.is_local]:
        reason = Reason(Bit.AdvancedTextureOps, f"`{name}` with an offset that is not constant")
        is_unseen = name == "TextureLoad" and varying == [1]
        yield (
            Reason(0, reason.text, "DXC does not look at a load's y offset", reason.bits)
            if is_unseen
            else reason
        )
    if name in CLAMPED_SAMPLES and not operands[-1].is_undef and operands[-1].real != 0:
        yield since((1, 8), validator, Reason(Bit.TiledResources, f"`{name}` with a level-of-detail clamp"))
    if name == "CreateHandleFromHeap" and len(operands) > 2:
        is_sampler = bool(operands[2].integer)
        heap = "SamplerDescriptorHeap" if is_sampler else "ResourceDescriptorHeap"
        yield Reason(Bit.SamplerHeap if is_sampler else Bit.ResourceHeap, f"a handle from `{heap}`")
    if name == "AnnotateHandle" and len(operands) > 2:
        properties = annotated_properties(operands[2])
        if properties and properties.is_rov:
            yield Reason(0, f"a handle to a `{properties.hlsl_type}`", TAKEN_AS_DECLARED, Bit.Rovs)
        if properties and properties.is_uav:
            is_multisampled = properties.kind.is_multisampled and validator >= (1, 8)
            bits = Bit.MayNotAlias | (Bit.WriteableMsaa if is_multisampled else 0)
            yield Reason(bits, f"a handle to a `{properties.hlsl_type}`")
