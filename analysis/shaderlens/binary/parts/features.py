"""`SFI0`: the optional features that a device must have."""

from shaderlens.binary.region import Region

REQUIRED = (
    "Double-precision floating point", "Raw and Structured buffers", "UAVs at every shader stage",
    "64 UAV slots", "Minimum-precision data types", "Double-precision extensions for 11.1",
    "Shader extensions for 11.1", "Comparison filtering for feature level 9", "Tiled resources",
    "PS Output Stencil Ref", "PS Inner Coverage", "Typed UAV Load Additional Formats", "Raster Ordered UAVs",
    "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer",
    "Wave level operations", "64-Bit integer", "View Instancing", "Barycentrics", "Use native low precision",
    "Shading Rate", "Raytracing tier 1.1 features", "Sampler feedback", "64-bit Atomics on Typed Resources",
    "64-bit Atomics on Group Shared", "Derivatives in mesh and amplification shaders",
    "Resource descriptor heap indexing", "Sampler descriptor heap indexing", "Wave Matrix",
    "64-bit Atomics on Heap Resources", "Advanced Texture Ops", "Writeable MSAA Textures",
    "SampleCmp with gradient or bias", "Extended command info",
)  # fmt: skip
"""By bit, in the words of DXC's listing."""
FIRST_OPTIONAL = 40
OPTIONAL = ("Function uses derivatives", "Function requires visible group")


def read_features(part: Region) -> int:
    low, high = part.words(0, 2, "the mask of features")
    return high << 32 | low
