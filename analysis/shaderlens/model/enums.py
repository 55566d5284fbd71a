"""DXIL's enumerations, with the numbers that its metadata uses."""

from enum import IntEnum, StrEnum
from typing import TypeVar

Member = TypeVar("Member", bound=IntEnum)
Version = tuple[int, int]


class Dialect(StrEnum):
    DXIL = "dxil"
    DIRECTX = "directx"
    SPIRV = "spirv"
    LLVM = "llvm"


class Stage(StrEnum):
    """In the order of DXIL's shader kinds."""

    PIXEL = "pixel"
    VERTEX = "vertex"
    GEOMETRY = "geometry"
    HULL = "hull"
    DOMAIN = "domain"
    COMPUTE = "compute"
    LIBRARY = "library"
    RAY_GENERATION = "raygeneration"
    INTERSECTION = "intersection"
    ANY_HIT = "anyhit"
    CLOSEST_HIT = "closesthit"
    MISS = "miss"
    CALLABLE = "callable"
    MESH = "mesh"
    AMPLIFICATION = "amplification"
    NODE = "node"


RUNNABLE_STAGES = frozenset((Stage.COMPUTE, Stage.VERTEX, Stage.PIXEL))
RAY_STAGES = frozenset(list(Stage)[7:13])
STAGE_BY_NAME = {stage.value: stage for stage in Stage}
STAGE_BY_KIND = dict(enumerate(Stage))
STAGE_BY_PROFILE = {
    "ps": Stage.PIXEL, "vs": Stage.VERTEX, "gs": Stage.GEOMETRY, "hs": Stage.HULL, "ds": Stage.DOMAIN,
    "cs": Stage.COMPUTE, "lib": Stage.LIBRARY, "ms": Stage.MESH, "as": Stage.AMPLIFICATION,
}  # fmt: skip


class ResourceClass(IntEnum):
    SRV = 0
    UAV = 1
    CBuffer = 2
    Sampler = 3


class ResourceKind(IntEnum):
    Invalid = 0
    Texture1D = 1
    Texture2D = 2
    Texture2DMS = 3
    Texture3D = 4
    TextureCube = 5
    Texture1DArray = 6
    Texture2DArray = 7
    Texture2DMSArray = 8
    TextureCubeArray = 9
    TypedBuffer = 10
    RawBuffer = 11
    StructuredBuffer = 12
    CBuffer = 13
    Sampler = 14
    TBuffer = 15
    RTAccelerationStructure = 16
    FeedbackTexture2D = 17
    FeedbackTexture2DArray = 18

    @property
    def is_typed(self) -> bool:
        return ResourceKind.Texture1D <= self <= ResourceKind.TypedBuffer

    @property
    def is_multisampled(self) -> bool:
        return self in (ResourceKind.Texture2DMS, ResourceKind.Texture2DMSArray)

    @property
    def is_raw_or_structured(self) -> bool:
        return self in (ResourceKind.RawBuffer, ResourceKind.StructuredBuffer)


class ComponentType(IntEnum):
    Invalid = 0
    I1 = 1
    I16 = 2
    U16 = 3
    I32 = 4
    U32 = 5
    I64 = 6
    U64 = 7
    F16 = 8
    F32 = 9
    F64 = 10
    SNormF16 = 11
    UNormF16 = 12
    SNormF32 = 13
    UNormF32 = 14
    SNormF64 = 15
    UNormF64 = 16
    PackedS8x32 = 17
    PackedU8x32 = 18
    I8 = 19
    U8 = 20
    F8_E4M3FN = 21
    F8_E5M2 = 22
    BFloat16 = 23

    @property
    def hlsl_name(self) -> str:
        """`uint`, `unorm float`; with native 16-bit types."""
        norm, _, scalar = self.name.rpartition("Norm")
        return (f"{norm.lower()}norm " if norm else "") + _HLSL_SCALARS.get(scalar, scalar)


_HLSL_SCALARS = {
    "I1": "bool", "I16": "int16_t", "U16": "uint16_t", "I32": "int", "U32": "uint", "I64": "int64_t",
    "U64": "uint64_t", "F16": "half", "F32": "float", "F64": "double",
}  # fmt: skip


class SemanticKind(IntEnum):
    Arbitrary = 0
    VertexID = 1
    InstanceID = 2
    Position = 3
    RenderTargetArrayIndex = 4
    ViewPortArrayIndex = 5
    ClipDistance = 6
    CullDistance = 7
    OutputControlPointID = 8
    DomainLocation = 9
    PrimitiveID = 10
    GSInstanceID = 11
    SampleIndex = 12
    IsFrontFace = 13
    Coverage = 14
    InnerCoverage = 15
    Target = 16
    Depth = 17
    DepthLessEqual = 18
    DepthGreaterEqual = 19
    StencilRef = 20
    DispatchThreadID = 21
    GroupID = 22
    GroupIndex = 23
    GroupThreadID = 24
    TessFactor = 25
    InsideTessFactor = 26
    ViewID = 27
    Barycentrics = 28
    ShadingRate = 29
    CullPrimitive = 30
    StartVertexLocation = 31
    StartInstanceLocation = 32
    Invalid = 33

    @property
    def spelling(self) -> str:
        """`SV_Position`; empty for what is no system value."""
        is_system_value = SemanticKind.Arbitrary < self < SemanticKind.Invalid
        return f"SV_{self.name.replace('ViewPort', 'Viewport')}" if is_system_value else ""


class EntryTag(IntEnum):
    """The tags in an entry point's list of properties."""

    ShaderFlags = 0
    GSState = 1
    DSState = 2
    HSState = 3
    NumThreads = 4
    AutoBindingSpace = 5
    RayPayloadSize = 6
    RayAttribSize = 7
    ShaderKind = 8
    MSState = 9
    ASState = 10
    WaveSize = 11
    EntryRootSig = 12
    NodeLaunchType = 13
    NodeIsProgramEntry = 14
    NodeId = 15
    NodeLocalRootArgumentsTableIndex = 16
    ShareInputOf = 17
    NodeDispatchGrid = 18
    NodeMaxRecursionDepth = 19
    NodeInputs = 20
    NodeOutputs = 21
    NodeMaxDispatchGrid = 22
    RangedWaveSize = 23
    GroupSharedLimit = 24


def member_or(number: int | None, fallback: Member) -> Member:
    """The member of `fallback`'s enumeration with that number."""
    try:
        return fallback if number is None else type(fallback)(number)
    except ValueError:
        return fallback


def version_text(version: Version) -> str:
    return f"{version[0]}.{version[1]}"
