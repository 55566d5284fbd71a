"""Hit objects and ray queries."""

from shaderlens.model.enums import ResourceKind
from shaderlens.rules.validator.dispatch import EVERY, on_operation
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.operands import not_constant, not_multiple, out_of_range, undefined
from shaderlens.rules.validator.sites import Call, Findings

_NOP = "; lib_6_9\n%hit = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)\n"

UNDEFINED_HIT = validator_rule(
    "InstrUndefHitObject",
    "HitObject is undef",
    "A hit object is used before anything made it.",
    _NOP + "%missed = call i1 @dx.op.hitObject_StateScalar.i1(i32 269, %dx.types.HitObject «undef|%hit»)",
)
UNDEFINED_HINT = validator_rule(
    "InstrMayReorderThreadUndefCoherenceHintParam",
    "Use of undef coherence hint",
    "`MaybeReorderThread` needs the number of hint bits, and the hint unless that number is 0.",
    _NOP + "call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %hit, i32 undef, i32 «1|0»)",
)
NOT_A_SCENE = validator_rule(
    "InstrResourceKindForTraceRay",
    "TraceRay should only use RTAccelerationStructure",
    "A hit object's ray is traced through a `RaytracingAccelerationStructure`.",
    "; lib_6_9\n%Payload = type { float }\n%payload = alloca %Payload"
    + example_call(
        "HitObject",
        "hitObject_TraceRay.Payload",
        "i32 262, handle %«bytes|scene», i32 0, i32 255, i32 0, i32 1, i32 0",
        "float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 9.0",
        "%Payload* %payload",
    ),
)
_VARIABLE_FLAGS = {
    "AllocateRayQuery": validator_rule(
        "DeclAllocateRayQueryFlagsAreConst",
        "argument of AllocateRayQuery must be constant",
        "A ray query's flags are a template argument in HLSL, and a literal here.",
        "%query = call i32 @dx.op.allocateRayQuery(i32 178, i32 «%n|0»)",
    ),
    "AllocateRayQuery2": validator_rule(
        "DeclAllocateRayQuery2FlagsAreConst",
        "arguments of AllocateRayQuery2 must be constant",
        "Both of a ray query's sets of flags must be literals.",
        "; cs_6_9\n%query = call i32 @dx.op.allocateRayQuery2(i32 258, i32 0, i32 «%n|1»)",
    ),
}
MICROMAPS_NOT_ALLOWED = validator_rule(
    "DeclAllowOpacityMicromapsExpectedGivenForceOMM2State",
    "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS must be set",
    "A query that forces two-state opacity micromaps (ray flag 1024) must allow them (query flag 1).",
    "; cs_6_9\n%query = call i32 @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 «0|1»)",
)

_FORCE_TWO_STATES, _ALLOW_MICROMAPS = 1024, 1
_MUST_BE_DEFINED = {
    "HitObject_MakeMiss": slice(2),
    "HitObject_FromRayQuery": slice(None),
    "HitObject_FromRayQueryWithAttrs": slice(None),
    "HitObject_Invoke": slice(1, None),
    "HitObject_LoadLocalRootTableConstant": slice(1, None),
    "HitObject_SetShaderTableIndex": slice(1, None),
    "HitObject_TraceRay": slice(1, None),
    "RayQuery_CandidateClusterID": slice(1),
    "RayQuery_CommittedClusterID": slice(1),
    "RayQuery_CandidateTriangleObjectPosition": slice(1),
    "RayQuery_CommittedTriangleObjectPosition": slice(1),
}
_VECTORS = [
    f"HitObject_{space}Ray{part}" for space in ("World", "Object") for part in ("Origin", "Direction")
]
_EXTENTS = {"component": (3, "component"), "row": (3, "row"), "col": (4, "column")}


@on_operation(EVERY)
def defined_hit_object(call: Call) -> Findings:
    is_checked = "hitObject" in call.operation.positions and call.name != "HitObject_Attributes"
    if is_checked and call["hitObject"].is_undef:
        yield call.fault(UNDEFINED_HIT, "hitObject", f"hitObject of {call.name} is undefined.")


@on_operation(*_MUST_BE_DEFINED)
def defined_operands(call: Call) -> Findings:
    operands = call.operation.operands[_MUST_BE_DEFINED[call.name]]
    return (undefined(call, operand.name) for operand in operands if call[operand.name].is_undef)


@on_operation(*_VECTORS, "HitObject_WorldToObject3x4", "HitObject_ObjectToWorld3x4")
def element_indices(call: Call) -> Findings:
    for operand in call.operation.operands[1:]:
        index, (count, noun) = call[operand.name].unsigned, _EXTENTS[operand.name]
        if index is None:
            yield not_constant(call, operand.name)
        elif index >= count:
            yield out_of_range(call, operand.name, call.name, count, noun)


@on_operation("HitObject_LoadLocalRootTableConstant")
def root_constant_offset(call: Call) -> Findings:
    return not_multiple(call, "offset", 4)


@on_operation("HitObject_TraceRay")
def traced_scene(call: Call) -> Findings:
    scene = call.resource("accelerationStructure")
    if scene and scene.kind is not ResourceKind.RTAccelerationStructure:
        yield call.wrong_resource(NOT_A_SCENE, "accelerationStructure", "an acceleration structure")


@on_operation("MaybeReorderThread")
def coherence_hint(call: Call) -> Findings:
    bits = "numCoherenceHintBitsFromLSB"
    for operand in (bits, "coherenceHint") if call[bits].integer else (bits,):
        if call[operand].is_undef:
            yield call.fault(UNDEFINED_HINT, operand, f"{operand} of {call.name} is undefined.")


@on_operation(*_VARIABLE_FLAGS)
def query_flags(call: Call) -> Findings:
    for operand in call.operation.positions:
        # The validator stops with an exception at an `undef` in the second form.
        if call[operand].is_local or (call[operand].is_undef and call.name == "AllocateRayQuery2"):
            message = f"{operand} must be a constant, not {call.written(operand)}."
            yield call.fault(_VARIABLE_FLAGS[call.name], operand, message)
    query = call["constRayQueryFlags"].unsigned if call.name == "AllocateRayQuery2" else None
    forces_two_states = (call["constRayFlags"].unsigned or 0) & _FORCE_TWO_STATES
    if forces_two_states and query is not None and not query & _ALLOW_MICROMAPS:
        message = (
            "The ray flags force two-state opacity micromaps, but constRayQueryFlags does not allow them."
        )
        yield call.fault(MICROMAPS_NOT_ALLOWED, "constRayQueryFlags", message)
