"""Sorts instructions by the kind of work that they do."""

from enum import StrEnum

from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.function import Function
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import is_dxil_call, operation_name
from shaderlens.model.views import Call
from shaderlens.passes.lanes.arithmetic import arithmetic_of
from shaderlens.syntax import keywords
from shaderlens.syntax.statements import Form


class Work(StrEnum):
    ARITHMETIC = "arithmetic"
    TEXTURE = "texture"
    MEMORY = "memory"
    FLOW = "flow"
    OTHER = "other"


_OPCODES = {
    **dict.fromkeys((*keywords.BINARY_OPERATORS, *keywords.CASTS), Work.ARITHMETIC),
    **dict.fromkeys(("fneg", "icmp", "fcmp", "select"), Work.ARITHMETIC),
    **dict.fromkeys(("load", "store", "atomicrmw", "cmpxchg", "fence"), Work.MEMORY),
    **dict.fromkeys(keywords.TERMINATORS, Work.FLOW),
}
# By how a name starts; the first match decides.
_OPERATIONS = {
    Work.OTHER: "SampleIndex Wave Quad Experimental",
    Work.TEXTURE: "Sample Texture CalculateLOD WriteSamplerFeedback",
    Work.MEMORY: """
        Buffer RawBuffer CBuffer Atomic Barrier TempReg MinPrecXReg LinAlgMatrixLoad LinAlgMatrixStore
        LinAlgMatrixAccumulateTo LinAlgVectorAccumulateTo""",
    Work.FLOW: """
        Discard IgnoreHit AcceptHit ReportHit CallShader DispatchMesh TraceRay RayQuery_TraceRay
        RayQuery_Proceed HitObject_TraceRay HitObject_Invoke""",
    Work.ARITHMETIC: """
        LinAlgMatVec LinAlgConvert LinAlgMatrixMultiply LinAlgMatrixAccumulate LinAlgMatrixOuterProduct""",
}
_INTRINSICS = {
    Work.TEXTURE: """
        resource.sample resource.gather resource.calculate resource.load.level resource.load.ms
        resource.load.texture resource.store.texture""",
    Work.MEMORY: """
        resource.load resource.store resource.atomic resource.update interlocked mem masked. all.memory
        device.memory group.memory""",
    Work.FLOW: "discard trap",
    Work.OTHER: """
        resource wave quad load store thread group flattened subgroup num lifetime invariant assume expect
        experimental donothing structured""",
}


@memoized
def work_of(form: Form) -> Work | None:
    """None for what only carries debug info."""
    if not Call.of(form):
        return _OPCODES.get(form.opcode, Work.OTHER)
    if is_debug_marker(form):
        return None
    if is_dxil_call(form):
        name, table, otherwise = operation_name(form), _OPERATIONS, Work.OTHER
    elif intrinsic_name(form):
        name, table, otherwise = intrinsic_name(form), _INTRINSICS, Work.ARITHMETIC
    else:
        return Work.FLOW
    listed = (work for work, starts in table.items() if name.startswith(tuple(starts.split())))
    return next(listed, Work.ARITHMETIC if arithmetic_of(form) else otherwise)


def instruction_mix(function: Function) -> dict[Work, int]:
    """Each instruction counts once, however often it runs."""
    mix = dict.fromkeys(Work, 0)
    for run in function.runs:
        for form, group in run.by_form.items():
            if work := work_of(form):
                mix[work] += len(group)
    return mix
