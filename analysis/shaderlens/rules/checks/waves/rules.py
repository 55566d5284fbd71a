"""The rules about waves. `findings.py` raises them."""

from shaderlens.rules.rule import Rule, Severity
from shaderlens.rules.validator.scaffold import scaffold

_HEAP_HANDLE = "%heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %id, i1 false, i1 {})"
_THREAD_ID = "; cs_6_6\n%id = call i32 @dx.op.threadId.i32(i32 93, i32 0)\n"
_GROUP_ID = "; cs_6_6\n%id = call i32 @dx.op.groupId.i32(i32 94, i32 0)\n"
_BARRIER = """%first = icmp ult i32 %id, 2
br i1 %first, label %wait, label %done
wait:
call void @dx.op.barrier(i32 80, i32 9)
br label %done
done:"""
_EDGE = """; ps_6_0
%u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
{}%right = fcmp ogt float %u, 0.5
br i1 %right, label %edge, label %done
edge:
{}%slope = call float @dx.op.unary.f32(i32 83, float %square)
br label %done
done:"""
_SQUARE = "%square = fmul float %u, %u\n"

NON_UNIFORM_INDEX = Rule(
    "WaveNonUniformIndex",
    Severity.WARNING,
    """An array of resources or a descriptor heap is indexed by a value that can differ within a wave, and the
    index is not marked as non-uniform.

    Some GPUs fetch one descriptor for the whole wave, so every thread gets the first one's resource; on
    others the shader works. Write `Textures[NonUniformResourceIndex(i)]`, with the whole index inside the
    mark: DXC drops a mark that is added to afterwards. The notes lead to where the difference comes from.""",
    wrong=_THREAD_ID + _HEAP_HANDLE.format("false"),
    right=_THREAD_ID + _HEAP_HANDLE.format("true"),
    scaffold=scaffold,
)
NEEDLESS_MARK = Rule(
    "WaveNeedlessMark",
    Severity.HINT,
    """An index is marked with `NonUniformResourceIndex`, and is provably the same across the wave.

    Unless the driver proves that too, it wraps each use in a loop over the wave's distinct indices.""",
    wrong=_GROUP_ID + _HEAP_HANDLE.format("true"),
    right=_GROUP_ID + _HEAP_HANDLE.format("false"),
    scaffold=scaffold,
)
DIVERGENT_DERIVATIVE = Rule(
    "WaveDivergentDerivative",
    Severity.WARNING,
    """`Sample`, `ddx` or another operation that takes derivatives stands where only part of a quad may run,
    on a coordinate that is computed there.

    The threads that went the other way never computed it, so the derivative and the mip level are undefined.
    It shows as sparkles along the edge of the branch, on some GPUs. Compute the coordinate before the branch,
    or take its derivatives there and use `SampleGrad`, or use `SampleLevel`. A `discard` does not count,
    since it leaves the thread running as a helper.""",
    wrong=_EDGE.format("", _SQUARE),
    right=_EDGE.format(_SQUARE, ""),
    scaffold=scaffold,
)
DIVERGENT_BARRIER = Rule(
    "WaveDivergentBarrier",
    Severity.WARNING,
    """A barrier that waits for the group stands where only part of the group may run.

    The GPU may hang, or let the threads through before the others have written. The usual cause is an early
    `return` for threads past the end of the data: put the work under the test instead, and leave the barrier
    outside it. A test that is only the same across each wave is not enough.""",
    wrong=_THREAD_ID + _BARRIER,
    right=_GROUP_ID + _BARRIER,
    scaffold=scaffold,
)
