"""Sorts instructions by the kind of work that they do."""

import re
from enum import StrEnum

from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.function import Function
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import is_dxil_call, operation_name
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
# In both tables the first match decides.
_OPERATIONS = {
    Work.TEXTURE: r"Sample(?!Index)|Texture|CalculateLOD|WriteSamplerFeedback",
    Work.MEMORY: r"(Raw|C)?Buffer|Atomic|Barrier|TempReg|MinPrecXReg|LinAlg\w*(Descriptor|Memory)",
    Work.FLOW: r"Discard|(Ignore|Accept|Report)Hit|CallShader|DispatchMesh|\w*(TraceRay|_Proceed|_Invoke)",
    Work.ARITHMETIC: (
        r"FAbs|Saturate|Is(NaN|Inf|Finite|Normal)|[AH](cos|sin|tan)|Cos|Sin|Tan|Exp$|Frc|Log|Sqrt|Rsqrt"
        r"|Round_|Bfrev|Countbits|Firstbit|[FIU](Max|Min|Mul|Mad)|U(Div|Addc|Subb)|Fma|Msad|[IU]bfe|Bfi"
        r"|F?Dot|Deriv|(Make|Split)Double|Bitcast|Legacy|(Unp|P)ack4x8|VectorReduce"
        r"|LinAlg(MatVec|Convert|Matrix(Multiply|Accumulate|OuterProduct))"
    ),
}
_INTRINSICS = {
    Work.TEXTURE: r"resource\.(sample|gather|(load|store)\.(level|ms|texture)|calculate)",
    Work.MEMORY: r"resource\.(load|store|atomic|update)|interlocked|.*barrier|mem|masked\.",
    Work.FLOW: r"discard|trap",
    Work.OTHER: (
        r"resource|wave|quad|load|store|thread|group|flattened|subgroup|num|.*handle"
        r"|lifetime|invariant|assume|expect|experimental|donothing|structured"
    ),
    Work.ARITHMETIC: "",
}


@memoized
def work_of(form: Form) -> Work | None:
    """None for what only carries debug info."""
    if form.opcode != "call":
        return _OPCODES.get(form.opcode, Work.OTHER)
    if is_debug_marker(form):
        return None
    if is_dxil_call(form):
        name, patterns = operation_name(form), _OPERATIONS
    elif intrinsic_name(form):
        name, patterns = intrinsic_name(form), _INTRINSICS
    else:
        return Work.FLOW
    return next((work for work, pattern in patterns.items() if re.match(pattern, name)), Work.OTHER)


def instruction_mix(function: Function) -> dict[Work, int]:
    """Each instruction counts once, however often it runs."""
    mix = dict.fromkeys(Work, 0)
    for run in function.runs:
        for form, group in run.by_form.items():
            if work := work_of(form):
                mix[work] += len(group)
    return mix
