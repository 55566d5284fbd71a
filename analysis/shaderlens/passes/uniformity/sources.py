"""How far the result of each operation and intrinsic is the same, whatever its operands."""

from typing import NamedTuple

from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import is_dxil_call
from shaderlens.model.views import Atomic
from shaderlens.passes.decode.catalog import description_of
from shaderlens.passes.lanes.arithmetic import arithmetic_of
from shaderlens.passes.uniformity.extents import Extent
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form

THREAD, QUAD, WAVE, GROUP, DISPATCH = Extent


class Source(NamedTuple):
    widest: Extent | None = DISPATCH
    """Beyond this the result differs even where the operands do not. None where the text does not tell."""
    evens_out: Extent = THREAD
    """Within this it is the same even where the operands differ."""
    has_selector: bool = False
    """Whether the last operand picks the thread to read from, so that it counts in any case."""
    reads: str = ""
    """Set where the module can tell more."""


FOLLOWS, UNKNOWN = Source(), Source(None)
READS_RESOURCE = Source(GROUP, reads="resource")
"""Threads that read one address together get one value, but another group may read after a write."""
OF_PRIMITIVE = Source(QUAD, reads="primitive")
"""In a pixel shader. A quad lies in one primitive, and a wave takes quads from several."""

# By the operation's name, else its class. Arithmetic that is not here follows its operands.
_OPERATIONS = {
    FOLLOWS: """
        CreateHandle CreateHandleForLib CreateHandleFromBinding CreateHandleFromHeap AnnotateHandle
        CBufferLoad CBufferLoadLegacy GetDimensions CheckAccessFullyMapped CalculateLOD
        Sample SampleBias SampleLevel SampleGrad SampleCmp SampleCmpLevelZero SampleCmpLevel SampleCmpGrad
        SampleCmpBias TextureGather TextureGatherCmp TextureGatherRaw Texture2DMSGetSamplePosition
        RenderTargetGetSamplePosition RenderTargetGetSampleCount
        WaveGetLaneCount GetGroupWaveCount DispatchRaysDimensions StartVertexLocation StartInstanceLocation
        createNodeOutputHandle IndexNodeHandle AnnotateNodeHandle AnnotateNodeRecordHandle NodeOutputIsValid
        GetNodeRecordPtr HitObject_MakeMiss HitObject_MakeNop HitObject_StateScalar HitObject_StateVector
        HitObject_StateMatrix HitObject_SetShaderTableIndex HitObject_LoadLocalRootTableConstant
        HitObject_TriangleObjectPosition LinAlgMatrixQueryAccumulatorLayout LinAlgConvert""",
    Source(GROUP): "GroupId GetMeshPayload GetInputRecordCount FinishedCrossGroupSharing",
    Source(WAVE): "GetGroupWaveIndex WaveMatch",
    Source(WAVE, WAVE): "WaveActiveBallot WaveActiveOp WaveActiveBit WaveAllOp",
    Source(DISPATCH, WAVE): "WaveAnyTrue WaveAllTrue WaveActiveAllEqual WaveReadLaneFirst",
    Source(DISPATCH, WAVE, has_selector=True): "WaveReadLaneAt",
    Source(DISPATCH, QUAD): "QuadVote DerivCoarseX DerivCoarseY",
    Source(DISPATCH, QUAD, has_selector=True): "QuadReadLaneAt",
    READS_RESOURCE: "TextureLoad BufferLoad RawBufferLoad RawBufferVectorLoad",
    OF_PRIMITIVE: "PrimitiveID AttributeAtVertex",
    Source(THREAD): """
        LoadInput EvalSnapped EvalSampleIndex EvalCentroid SampleIndex Coverage InnerCoverage IsHelperLane
        ThreadId ThreadIdInGroup FlattenedThreadIdInGroup GSInstanceID OutputControlPointID DomainLocation
        LoadOutputControlPoint LoadPatchConstant AtomicBinOp AtomicCompareExchange BufferUpdateCounter
        WaveIsFirstLane WaveGetLaneIndex WavePrefixOp WaveMultiPrefixOp WaveMultiPrefixBitCount
        DispatchRaysIndex InstanceID InstanceIndex PrimitiveIndex GeometryIndex ClusterID HitKind RayFlags
        WorldRayOrigin WorldRayDirection ObjectRayOrigin ObjectRayDirection ObjectToWorld WorldToObject
        RayTMin RayTCurrent ReportHit TriangleObjectPosition RayQuery_Proceed RayQuery_StateScalar
        RayQuery_StateMatrix RayQuery_StateVector RayQuery_CandidateTriangleObjectPosition
        RayQuery_CommittedTriangleObjectPosition HitObject_TraceRay HitObject_FromRayQuery
        HitObject_FromRayQueryWithAttrs LinAlgMatrixGetCoordinate LinAlgMatrixGetElement""",
    # The specifications leave these to the driver, or to how a node is launched.
    UNKNOWN: """
        ViewID CycleCounterLegacy IsDebuggingEnabled TempRegLoad MinPrecXRegLoad AllocateRayQuery
        AllocateRayQuery2 CreateNodeInputRecordHandle AllocateNodeOutputRecords GetRemainingRecursionLevels
        LinAlgMatrixMultiplyAccumulate LinAlgFillMatrix LinAlgCopyConvertMatrix LinAlgMatrixLength
        LinAlgMatrixLoadFromDescriptor LinAlgMatrixLoadFromMemory LinAlgMatrixSetElement LinAlgMatrixMultiply
        LinAlgMatrixAccumulate LinAlgMatVecMul LinAlgMatVecMulAdd LinAlgMatrixOuterProduct""",
}
# Those that are not lowered to one operation.
_INTRINSICS = {
    FOLLOWS: """
        workgroup.size global.size global.offset num.workgroups subgroup.size subgroup.max.size num.subgroups
        named.boolean.spec.constant gep""",
    Source(WAVE): "subgroup.id",
    Source(WAVE, WAVE): "subgroup.ballot",
    Source(THREAD): "subgroup.local.invocation.id subgroup.prefix.bit.count cmpxchg",
}
_BY_OPERATION = {name: source for source, names in _OPERATIONS.items() for name in names.split()}
_BY_INTRINSIC = {name: source for source, names in _INTRINSICS.items() for name in names.split()}
_GENERAL_INTRINSICS = ("expect", "is.constant", "ptrmask", "threadlocal.address", "structured.gep")


def operation_source(name: str, class_name: str) -> Source | None:
    return _BY_OPERATION.get(name) or _BY_OPERATION.get(class_name)


@memoized
def source_of(form: Form) -> Source:
    """A call of one of the module's own functions is `UNKNOWN` here."""
    if form.callee is None:
        return Source(THREAD) if Atomic.of(form) else UNKNOWN if form.opcode == "va_arg" else FOLLOWS
    description, name = description_of(form), intrinsic_name(form)
    operation = description and description.operation
    if listed := operation_source(operation.name, operation.class_name) if operation else None:
        return listed
    if name in _BY_INTRINSIC or is_dxil_call(form) or not name:
        return _BY_INTRINSIC.get(name) or (FOLLOWS if arithmetic_of(form) else UNKNOWN)
    is_known = description or arithmetic_of(form) or name.startswith(_GENERAL_INTRINSICS)
    is_overflow = name.endswith(".with.overflow") and not has_prefix(form.callee_name, "llvm.dx.")
    return FOLLOWS if is_known or is_overflow else UNKNOWN
