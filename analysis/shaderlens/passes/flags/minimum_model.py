"""The lowest shader model that a DXIL function runs on, as DXC records it for libraries."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import RAY_STAGES, Stage, Version
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_of
from shaderlens.passes.flags.barriers import has_legacy_mode, requires_reordering
from shaderlens.passes.flags.catalog import Bit, flags_in
from shaderlens.passes.flags.results import ModelNeed
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import I64

BASELINE = ModelNeed((6, 0), "nothing in it needs more")
_STAGE_MODELS = {
    **dict.fromkeys(RAY_STAGES, (6, 3)),
    Stage.MESH: (6, 5),
    Stage.AMPLIFICATION: (6, 5),
    Stage.NODE: (6, 8),
}
_NATIVE_16_BITS = Bit.LowPrecision | Bit.NativeLowPrecisionMode
# These raise no minimum by themselves: two are options, and derivatives depend on the stage.
_FREE_BITS = Bit.NativeLowPrecisionMode | Bit.MayNotAlias | Bit.MeshDerivatives


_MODEL = attrgetter("model")


class Profile(NamedTuple):
    validator: Version
    is_library: bool


def highest(needs: Iterable[ModelNeed]) -> ModelNeed:
    """The first of the highest."""
    return max((BASELINE, *needs), key=_MODEL)


@memoized
def form_model(form: Form, target: Profile) -> tuple[Version, str]:
    operation = operation_of(form)
    if operation is None:
        return BASELINE.model, ""
    name = operation.name
    if target.validator >= (1, 5):
        if requires_reordering(name, form.operands):
            return (6, 9), f"`{name}` with reorder scope"
        if name in ("AtomicBinOp", "AtomicCompareExchange") and form.type is I64:
            return (6, 6), f"`{name}` on i64"
        untranslatable = name == "BarrierByMemoryType" and not has_legacy_mode(form.operands)
        if untranslatable or (target.validator == (1, 6) and operation.model == (6, 6)):
            return operation.model, f"`{name}`"
    return operation.library_model if target.is_library else operation.model, f"`{name}`"


def flag_needs(mask: int, validator: Version) -> Iterator[ModelNeed]:
    counted = ~_FREE_BITS if validator >= (1, 8) else Bit.Barycentrics | Bit.ViewId
    for flag in flags_in(mask & counted):
        yield ModelNeed(flag.model, f"the flag {flag.dxc_name}", flag=flag)
    if mask & _NATIVE_16_BITS == _NATIVE_16_BITS:
        yield ModelNeed((6, 2), "native 16-bit types", flag=flags_in(Bit.LowPrecision)[0])


def entry_needs(entry: EntryPoint, mask: int) -> Iterator[ModelNeed]:
    """From validator 1.8 on."""
    if mask & Bit.UsesDerivatives and entry.stage in (Stage.COMPUTE, Stage.MESH, Stage.AMPLIFICATION):
        yield ModelNeed(
            (6, 6), f"derivatives in a {entry.stage} shader", flag=flags_in(Bit.UsesDerivatives)[0]
        )
    if any(entry.wave_size):
        is_range = any(entry.wave_size[1:2])
        yield (
            ModelNeed((6, 8), "a range of wave sizes") if is_range else ModelNeed((6, 6), "a fixed wave size")
        )
    if entry.stage in _STAGE_MODELS:
        yield ModelNeed(_STAGE_MODELS[entry.stage], f"the {entry.stage} stage")
