"""What Clang's output needs before the passes that LLVM's flag analysis waits for, and on the way to SPIR-V.

None of it is in the mask. The gate and the hovers still want to know.
"""

import re
from collections.abc import Iterator

from shaderlens.model.function import Definitions
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.resources import Properties, target_properties
from shaderlens.model.runs import Run
from shaderlens.model.views import Access, Atomic, ElementPointer, Load, Store, Write
from shaderlens.passes.flags.catalog import Bit
from shaderlens.passes.flags.results import Reason, Site
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import I64, Type

_WAVE_PREFIXES = ("wave.", "quad.", "subgroup.", "num.subgroups")
_SPIRV_IMAGES = ("spirv.Image", "spirv.SignedImage")
_SAMPLED_PARAMETER, _IS_STORAGE = 4, 2
_MOST_STEPS = 8
_SUBSCRIPT = re.compile(
    r"@_ZNK?4hlsl[0-9]+(?P<resource>(?:RW|RasterizerOrdered)(?:Buffer|Texture[123]D(?:Array)?))"
    r"I(?:Dv(?P<components>[1-4])_)?\w{1,3}EixE"
)
"""The mangled `operator[]` of a typed UAV, which stands for `getpointer` until it is inlined."""
NO_REGISTER_YET = "LLVM sets it only once every resource has a register"
_NOT_LOWERED = "LLVM sets it only once the access is lowered"


def overlooked_reasons(form: Form) -> Iterator[Reason]:
    """For a call that LLVM's analysis does not know."""
    name, text = intrinsic_name(form), f"`{form.callee_name[1:]}`"
    if name.startswith(_WAVE_PREFIXES) or has_prefix(form.callee_name, "__hlsl_wave_"):
        yield Reason(0, text, "LLVM's analysis does not know this call", Bit.WaveOps)
    elif name.startswith("resource.load.typedbuffer"):
        if form.operands and _is_storage_image(form.operands[0].type) and form.type.lanes > 1:
            text = f"a load of {form.type.lanes} components from a writable image"
            yield Reason(0, text, "LLVM's analysis does not know this call", Bit.TypedUavLoads)
    elif made := implicitly_bound(form):
        bits = Bit.RawBuffers * made.kind.is_raw_or_structured | Bit.Rovs * made.is_rov
        yield from [Reason(0, f"a handle to a `{made.hlsl_type}`", NO_REGISTER_YET, bits)] * bool(bits)


def implicitly_bound(form: Form) -> Properties | None:
    """The resource, where the call makes a handle to one that has no `register` in the HLSL."""
    is_implicit = intrinsic_name(form).startswith("resource.handlefromimplicitbinding")
    return target_properties(form.type) if is_implicit else None


def _is_storage_image(handle: Type) -> bool:
    numbers = handle.target_numbers
    return handle.target_name in _SPIRV_IMAGES and numbers[_SAMPLED_PARAMETER:][:1] == (_IS_STORAGE,)


def pointer_sites(run: Run, scope: Definitions) -> Iterator[Site]:
    """Clang reaches a resource's elements through `getpointer`, with plain loads, stores and atomics."""
    for form, group in run.by_form.items():
        for instruction in group if Load.of(form) or Write.of(form) else ():
            access = Access.of(instruction)
            uav = access and _typed_uav_behind(access, scope)
            if reason := access and uav and _access_reason(access, *uav):
                yield Site(reason, (instruction,))


def _typed_uav_behind(access: Access, scope: Definitions) -> tuple[str, int] | None:
    """Its kind in words, and the components of one element."""
    producer = scope.producer(access.pointer)
    for _ in range(_MOST_STEPS):
        if not (step := ElementPointer.of(producer)):
            break
        producer = scope.producer(step.pointer)
    if not (producer and producer.form.callee_name and producer.form.operands):
        return None
    if subscript := _SUBSCRIPT.match(producer.form.callee_name):
        return f"`{subscript['resource']}`", int(subscript["components"] or 1)
    if not intrinsic_name(producer.form).startswith("resource.getpointer"):
        return None
    handle = producer.form.operands[0].type
    if (properties := target_properties(handle)) and properties.is_uav and properties.kind.is_typed:
        return f"`{properties.hlsl_type}`", properties.component_count
    return ("writable image", access.accessed.lanes) if _is_storage_image(handle) else None


def _access_reason(access: Access, resource: str, components: int) -> Reason | None:
    match access:
        case Atomic() if access.accessed is I64:
            return Reason(0, f"a 64-bit atomic on a {resource}", _NOT_LOWERED, Bit.Atomic64Typed)
        case Load() if components > 1:
            text = f"a load from a {resource} of {components} components"
        case Store() if access.accessed.lanes < components:  # The GPU loads the rest of the element.
            text = f"a partial store to a {resource} of {components} components"
        case _:
            return None
    return Reason(0, text, _NOT_LOWERED, Bit.TypedUavLoads)
