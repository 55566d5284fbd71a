"""Every shader flag: its bits, both compilers' names for it, what it means and what it costs."""

from dataclasses import dataclass, replace
from enum import IntEnum

from shaderlens.model.enums import Dialect, Version


class Bit(IntEnum):
    """Masks of the module bits. An `IntEnum`, because arithmetic on an `IntFlag` is slow."""

    DisableOptimizations = 1 << 0
    DisableMathRefactoring = 1 << 1
    Doubles = 1 << 2
    ForceEarlyDepthStencil = 1 << 3
    RawBuffers = 1 << 4
    LowPrecision = 1 << 5
    DoubleExtensions = 1 << 6
    Msad = 1 << 7
    AllResourcesBound = 1 << 8
    ViewportIndex = 1 << 9
    InnerCoverage = 1 << 10
    StencilRef = 1 << 11
    TiledResources = 1 << 12
    TypedUavLoads = 1 << 13
    Level9Comparison = 1 << 14
    ManyUavs = 1 << 15
    UavsAtEveryStage = 1 << 16
    RawBuffersInModel4 = 1 << 17
    Rovs = 1 << 18
    WaveOps = 1 << 19
    Int64 = 1 << 20
    ViewId = 1 << 21
    Barycentrics = 1 << 22
    NativeLowPrecisionMode = 1 << 23
    ShadingRate = 1 << 24
    Raytracing11 = 1 << 25
    SamplerFeedback = 1 << 26
    Atomic64Typed = 1 << 27
    Atomic64GroupShared = 1 << 28
    MeshDerivatives = 1 << 29
    ResourceHeap = 1 << 30
    SamplerHeap = 1 << 31
    Atomic64Heap = 1 << 32
    MayNotAlias = 1 << 33
    AdvancedTextureOps = 1 << 34
    WriteableMsaa = 1 << 35
    Reserved = 1 << 36
    SampleCmpGradientOrBias = 1 << 37
    ExtendedCommandInfo = 1 << 38
    UsesDerivatives = 1 << 39
    RequiresGroup = 1 << 40


@dataclass(frozen=True, eq=False)
class Flag:
    mask: int
    """Its bit in the module's mask; 0 for the two that only the container's feature mask has."""
    feature_bit: int | None
    name: str
    """LLVM's name."""
    dxc_name: str
    printed: str
    """As `print-dx-shader-flags` words it."""
    meaning: str
    capability: str = ""
    """What to ask Direct3D 12: a `D3D12_FEATURE_DATA_*` field, less that prefix."""
    model: Version = (6, 0)

    @property
    def bit(self) -> int:
        return self.mask.bit_length() - 1

    @property
    def feature(self) -> int:
        return 0 if self.feature_bit is None else 1 << self.feature_bit

    def name_in(self, dialect: Dialect) -> str:
        return self.dxc_name if dialect is Dialect.DXIL else self.name


_TIER_3_BINDING = "D3D12_OPTIONS.ResourceBindingTier (tier 3)"

# In LLVM's printing order.
# fmt: off
FLAGS = (
    Flag(Bit.Doubles, 0, "Doubles", "EnableDoublePrecision", "Double-precision floating point",
         "The GPU must do 64-bit floating-point arithmetic, which is optional and usually slow.",
         "D3D12_OPTIONS.DoublePrecisionFloatShaderOps"),
    Flag(Bit.RawBuffersInModel4, 1, "ComputeShadersPlusRawAndStructuredBuffers",
         "CSRawAndStructuredViaShader4X", "CS4 raw and structured buffers",
         "Compute on Direct3D 10 hardware. It has no use in shader model 6."),
    Flag(Bit.UavsAtEveryStage, 2, "UAVsAtEveryStage", "UAVsAtEveryStage", "UAVs at every shader stage",
         "A stage other than pixel or compute has a writable resource bound.",
         "FEATURE_LEVELS.MaxSupportedFeatureLevel (11_1)"),
    Flag(Bit.ManyUavs, 3, "Max64UAVs", "64UAVs", "64 UAV slots",
         "More than the 8 UAV slots that all hardware has are bound.",
         "D3D12_OPTIONS.ResourceBindingTier (tier 2, or feature level 11_1)"),
    Flag(0, 4, "MinimumPrecision", "MinimumPrecision", "Minimum-precision data types",
         "16-bit types are a hint: the GPU may compute them at 32 bits.",
         "D3D12_OPTIONS.MinPrecisionSupport"),
    Flag(Bit.DoubleExtensions, 5, "DX11_1_DoubleExtensions", "EnableDoubleExtensions",
         "Double-precision extensions for 11.1",
         "The GPU must also divide doubles, fuse their multiply-add, and convert them to and from integers.",
         "D3D12_OPTIONS.DoublePrecisionFloatShaderOps"),
    Flag(Bit.Msad, 6, "DX11_1_ShaderExtensions", "EnableMSAD", "Shader extensions for 11.1",
         "The GPU must have the masked sum-of-absolute-differences instruction behind `msad4`."),
    Flag(Bit.Level9Comparison, 7, "LEVEL9ComparisonFiltering", "Level9ComparisonFiltering",
         "Comparison filtering for feature level 9",
         "Shadow sampling on Direct3D 9 hardware. It has no use in shader model 6."),
    Flag(Bit.TiledResources, 8, "TiledResources", "TiledResources", "Tiled resources",
         "The GPU must report whether a read hit mapped memory, or clamp the level of detail of one sample.",
         "D3D12_OPTIONS.TiledResourcesTier (tier 2)"),
    Flag(Bit.StencilRef, 9, "StencilRef", "StencilRef", "PS Output Stencil Ref",
         "The pixel shader, not the pipeline state, supplies the stencil reference value.",
         "D3D12_OPTIONS.PSSpecifiedStencilRefSupported"),
    Flag(Bit.InnerCoverage, 10, "InnerCoverage", "InnerCoverage", "PS Inner Coverage",
         "The rasterizer must tell whether a primitive covers the whole pixel.",
         "D3D12_OPTIONS.ConservativeRasterizationTier (tier 3)"),
    Flag(Bit.TypedUavLoads, 11, "TypedUAVLoadAdditionalFormats", "UAVLoadAdditionalFormats",
         "Typed UAV Load Additional Formats",
         "The GPU must read typed UAVs in formats other than a single 32-bit component.",
         "D3D12_OPTIONS.TypedUAVLoadAdditionalFormats"),
    Flag(Bit.Rovs, 12, "ROVs", "ROVS", "Raster Ordered UAVs",
         "Overlapping pixels must access a resource in the order that their primitives were drawn.",
         "D3D12_OPTIONS.ROVsSupported"),
    Flag(Bit.ViewportIndex, 13, "ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer",
         "ViewportAndRTArrayIndex",
         "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer",
         "A stage before the geometry shader picks the viewport or the render-target slice.",
         "D3D12_OPTIONS.VPAndRTArrayIndexFromAnyShaderFeedingRasterizerSupportedWithoutGSEmulation"),
    Flag(Bit.WaveOps, 14, "WaveOps", "WaveOps", "Wave level operations",
         "Lanes of a wave or quad exchange values directly.",
         "D3D12_OPTIONS1.WaveOps"),
    Flag(Bit.Int64, 15, "Int64Ops", "Int64Ops", "64-Bit integer",
         "The GPU must do 64-bit integer arithmetic.",
         "D3D12_OPTIONS1.Int64ShaderOps"),
    Flag(Bit.ViewId, 16, "ViewID", "ViewID", "View Instancing",
         "One draw renders several views, and the shader reads which one it is in.",
         "D3D12_OPTIONS3.ViewInstancingTier", (6, 1)),
    Flag(Bit.Barycentrics, 17, "Barycentrics", "Barycentrics", "Barycentrics",
         "The pixel shader reads its weights within the triangle, or the vertices' own attributes.",
         "D3D12_OPTIONS3.BarycentricsSupported", (6, 1)),
    Flag(0, 18, "NativeLowPrecision", "NativeLowPrecision", "Native low-precision data types",
         "16-bit types are really 16 bits wide, in arithmetic and in memory.",
         "D3D12_OPTIONS4.Native16BitShaderOpsSupported", (6, 2)),
    Flag(Bit.ShadingRate, 19, "ShadingRate", "ShadingRate", "Shading Rate",
         "The shader reads or sets how many pixels one invocation shades.",
         "D3D12_OPTIONS6.VariableShadingRateTier (tier 2)", (6, 4)),
    Flag(Bit.Raytracing11, 20, "Raytracing_Tier_1_1", "RaytracingTier1_1", "Raytracing tier 1.1 features",
         "The GPU must support inline ray queries and the other additions of raytracing 1.1.",
         "D3D12_OPTIONS5.RaytracingTier (tier 1.1)", (6, 5)),
    Flag(Bit.SamplerFeedback, 21, "SamplerFeedback", "SamplerFeedback", "Sampler feedback",
         "The GPU must record which regions and mip levels a sample would touch.",
         "D3D12_OPTIONS7.SamplerFeedbackTier", (6, 5)),
    Flag(Bit.Atomic64Typed, 22, "AtomicInt64OnTypedResource", "AtomicInt64OnTypedResource",
         "64-bit Atomics on Typed Resources",
         "The GPU must do 64-bit atomics on textures and typed buffers.",
         "D3D12_OPTIONS9.AtomicInt64OnTypedResourceSupported", (6, 6)),
    Flag(Bit.Atomic64GroupShared, 23, "AtomicInt64OnGroupShared", "AtomicInt64OnGroupShared",
         "64-bit Atomics on Group Shared",
         "The GPU must do 64-bit atomics on groupshared memory.",
         "D3D12_OPTIONS9.AtomicInt64OnGroupSharedSupported", (6, 6)),
    Flag(Bit.MeshDerivatives, 24, "DerivativesInMeshAndAmpShaders", "DerivativesInMeshAndAmpShaders",
         "Derivatives in mesh and amplification shaders",
         "The GPU must arrange mesh or amplification threads in quads to take derivatives.",
         "D3D12_OPTIONS9.DerivativesInMeshAndAmplificationShadersSupported", (6, 6)),
    Flag(Bit.ResourceHeap, 25, "ResourceDescriptorHeapIndexing", "ResourceDescriptorHeapIndexing",
         "Resource descriptor heap indexing",
         "The shader takes resources straight from the descriptor heap; the root signature must allow it.",
         _TIER_3_BINDING, (6, 6)),
    Flag(Bit.SamplerHeap, 26, "SamplerDescriptorHeapIndexing", "SamplerDescriptorHeapIndexing",
         "Sampler descriptor heap indexing",
         "The shader takes samplers straight from the sampler heap; the root signature must allow it.",
         _TIER_3_BINDING, (6, 6)),
    Flag(Bit.Reserved, 27, "RESERVED", "Reserved", "<RESERVED>", "No compiler sets this bit."),
    Flag(Bit.Atomic64Heap, 28, "AtomicInt64OnHeapResource", "AtomicInt64OnHeapResource",
         "64-bit Atomics on Heap Resources",
         "The GPU must do 64-bit atomics on resources taken from the descriptor heap.",
         "D3D12_OPTIONS11.AtomicInt64OnDescriptorHeapResourceSupported", (6, 6)),
    Flag(Bit.AdvancedTextureOps, 29, "AdvancedTextureOps", "AdvancedTextureOps", "Advanced Texture Ops",
         "The GPU must take run-time texel offsets, raw gathers, or comparisons at a chosen level.",
         "D3D12_OPTIONS14.AdvancedTextureOpsSupported", (6, 7)),
    Flag(Bit.WriteableMsaa, 30, "WriteableMSAATextures", "WriteableMSAATextures", "Writeable MSAA Textures",
         "The GPU must allow multisampled textures as UAVs.",
         "D3D12_OPTIONS14.WriteableMSAATexturesSupported", (6, 7)),
    Flag(Bit.SampleCmpGradientOrBias, 31, "SampleCmpWithGradientOrBias", "SampleCmpGradientOrBias",
         "SampleCmp with gradient or bias",
         "The GPU must do comparison sampling with explicit gradients or a level bias.",
         "D3D12_OPTIONS21.SampleCmpGradientAndBiasSupported", (6, 8)),
    Flag(Bit.ExtendedCommandInfo, 32, "ExtendedCommandInfo", "ExtendedCommandInfo",
         "Extended command information",
         "The vertex shader reads the draw's first vertex or first instance.",
         "D3D12_OPTIONS21.ExtendedCommandInfoSupported", (6, 8)),
    Flag(Bit.DisableOptimizations, None, "DisableOptimizations", "DisableOptimizations",
         "Disable shader optimizations",
         "Asks the driver not to optimise the shader."),
    Flag(Bit.DisableMathRefactoring, None, "DisableMathRefactoring", "DisableMathRefactoring",
         "Disable math refactoring",
         "Forbids the driver to reorder floating-point arithmetic."),
    Flag(Bit.ForceEarlyDepthStencil, None, "ForceEarlyDepthStencil", "ForceEarlyDepthStencil",
         "Force early depth-stencil test",
         "Depth and stencil are tested before the pixel shader runs, whatever it writes."),
    Flag(Bit.RawBuffers, None, "EnableRawAndStructuredBuffers", "EnableRawAndStructuredBuffers",
         "Raw and structured buffers",
         "Byte-address or structured buffers are bound. Every Direct3D 12 GPU has them."),
    Flag(Bit.LowPrecision, None, "LowPrecisionPresent", "LowPrecisionPresent",
         "Low-precision data types present",
         "The code has 16-bit values: true 16-bit ones in native mode, else minimum-precision hints.",
         "D3D12_OPTIONS4.Native16BitShaderOpsSupported (in native mode only)"),
    Flag(Bit.AllResourcesBound, None, "AllResourcesBound", "AllResourcesBound",
         "All resources bound for the duration of shader execution",
         "Promises the driver that every resource is bound while the shader runs."),
    Flag(Bit.NativeLowPrecisionMode, None, "NativeLowPrecisionMode", "UseNativeLowPrecision",
         "Enable native low-precision data types",
         "Any 16-bit type in the code is really 16 bits wide (`-enable-16bit-types`).",
         "D3D12_OPTIONS4.Native16BitShaderOpsSupported (if 16-bit types are used)", (6, 2)),
    Flag(Bit.MayNotAlias, None, "ResMayNotAlias", "ResMayNotAlias", "Any UAV may not alias any other UAV",
         "Promises the driver that no two UAVs share memory, so it may reorder their accesses.", "", (6, 7)),
    Flag(Bit.UsesDerivatives, 40, "UsesDerivatives", "UsesDerivatives", "",
         "The function needs quads of threads for derivatives. Kept for functions only, never in a module."),
    Flag(Bit.RequiresGroup, 41, "RequiresGroup", "RequiresGroup", "",
         "The function needs a thread group. Kept for functions only, never in a module."),
)
# fmt: on

_BY_BIT = sorted((flag for flag in FLAGS if flag.mask), key=lambda flag: flag.mask)
FLAG_NAMES = tuple(name for flag in FLAGS for name in (flag.name, flag.dxc_name))
_BY_NAME = {name.lower(): flag for flag in FLAGS for name in (flag.name, flag.dxc_name)}
KNOWN_BITS = sum(Bit)
MINIMUM_PRECISION, NATIVE_PRECISION = _BY_NAME["minimumprecision"], _BY_NAME["nativelowprecision"]


def find_flag(name: str) -> Flag | None:
    """By either compiler's name, in any case."""
    return _BY_NAME.get(name.strip().lower())


def flags_in(mask: int) -> list[Flag]:
    """Lowest bit first."""
    return [flag for flag in _BY_BIT if mask & flag.mask]


def features_in(features: int) -> list[Flag]:
    """The flags of a feature-info mask."""
    return [flag for flag in FLAGS if features & flag.feature]


def as_set_in(flag: Flag, features: int) -> Flag:
    """`LowPrecisionPresent` means one of two things, and the feature info says which."""
    kinds = [kind for kind in (NATIVE_PRECISION, MINIMUM_PRECISION) if features & kind.feature]
    if flag.mask != Bit.LowPrecision or len(kinds) != 1:
        return flag
    meaning = f"The code has 16-bit values, and here that is {kinds[0].name}: {kinds[0].meaning}"
    return replace(flag, meaning=meaning, capability=kinds[0].capability, model=kinds[0].model)


def mask_text(mask: int) -> str:
    return f"0x{mask:08x}"


def feature_mask(mask: int) -> int:
    """The container's feature info (`SFI0`) for a module mask."""
    features = sum(flag.feature for flag in flags_in(mask))
    if mask & Bit.LowPrecision:
        features |= (NATIVE_PRECISION if mask & Bit.NativeLowPrecisionMode else MINIMUM_PRECISION).feature
    return features
