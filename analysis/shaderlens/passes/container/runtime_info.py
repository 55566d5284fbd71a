"""What the fixed fields of `PSV0` must say about a module."""

from collections import defaultdict

from shaderlens.binary.parts.pipeline_state import ELEMENT_FIELDS, VECTOR_FIELDS
from shaderlens.model import entry_properties as places
from shaderlens.model.entries import Element, EntryPoint
from shaderlens.model.enums import EntryTag, SemanticKind, Stage
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import Bit
from shaderlens.syntax.statements import GlobalVariable

_GROUP_SHARED = 3
_ANY_WAVE = (0, 0xFFFFFFFF)
_PER_SAMPLE = (6, 7)
_DEPTHS = {SemanticKind.Depth, SemanticKind.DepthLessEqual, SemanticKind.DepthGreaterEqual}
_PROPERTIES: dict[Stage | None, dict[str, places.Place]] = {
    Stage.HULL: {
        "InputControlPointCount": places.HULL_INPUT_POINTS,
        "OutputControlPointCount": places.HULL_OUTPUT_POINTS,
        "TessellatorDomain": places.HULL_PATCH_DOMAIN,
        "TessellatorOutputPrimitive": (EntryTag.HSState, 5),
    },
    Stage.DOMAIN: {
        "InputControlPointCount": places.DOMAIN_INPUT_POINTS,
        "TessellatorDomain": places.DOMAIN_PATCH_DOMAIN,
    },
    Stage.GEOMETRY: {
        "InputPrimitive": places.GEOMETRY_PRIMITIVE,
        "MaxVertexCount": (EntryTag.GSState, 1),
        "OutputStreamMask": places.GEOMETRY_STREAMS,
        "OutputTopology": places.GEOMETRY_TOPOLOGY,
    },
    Stage.MESH: {
        "MaxOutputVertices": (EntryTag.MSState, 1),
        "MaxOutputPrimitives": (EntryTag.MSState, 2),
        "MeshOutputTopology": (EntryTag.MSState, 3),
        "PayloadSizeInBytes": places.MESH_PAYLOAD,
    },
    Stage.AMPLIFICATION: {"PayloadSizeInBytes": places.AMPLIFICATION_PAYLOAD},
}


def expected_info(module: Module, entry: EntryPoint) -> defaultdict[str, int]:
    """Zero for a field that says nothing about the module's stage."""
    stage = entry.stage or Stage.LIBRARY
    info = defaultdict[str, int](int)
    info |= {
        name: places.entry_property(module.symbols, entry, place) or 0
        for name, place in _PROPERTIES.get(stage, {}).items()
    }
    outputs = {element.kind for element in entry.outputs}
    waves = entry.wave_size if stage is Stage.COMPUTE else ()
    lanes = (waves[0], waves[1] if waves[1:] and waves[1] else waves[0]) if waves and waves[0] else _ANY_WAVE
    info |= zip(("MinimumExpectedWaveLaneCount", "MaximumExpectedWaveLaneCount"), lanes, strict=True)
    info |= zip(ELEMENT_FIELDS, map(len, (entry.inputs, entry.outputs, entry.patch_constants)), strict=True)
    info |= {name: _vectors(entry.outputs, stream) for stream, name in enumerate(VECTOR_FIELDS)}
    info |= {
        "ShaderStage": list(Stage).index(stage),
        "UsesViewID": int(bool(module.declared_flags and module.declared_flags.mask & Bit.ViewId)),
        "SigInputVectors": _vectors(entry.inputs),
        "SigPatchConstOrPrimVectors": _vectors(entry.patch_constants),
        "OutputPositionPresent": int(SemanticKind.Position in outputs),
        "OutputStreamMask": info["OutputStreamMask"] or 1,
        "DepthOutput": int(bool(outputs & _DEPTHS)),
        "SampleFrequency": int(
            any(e.interpolation in _PER_SAMPLE or e.kind is SemanticKind.SampleIndex for e in entry.inputs)
        ),
    }
    if stage in (Stage.COMPUTE, Stage.MESH, Stage.AMPLIFICATION):
        info |= zip(("NumThreadsX", "NumThreadsY", "NumThreadsZ"), entry.thread_group, strict=False)
        info["GroupSharedBytesUsed"] = info["NumBytesGroupSharedMemory"] = _group_shared_bytes(module)
    return info


def _vectors(elements: tuple[Element, ...], stream: int = 0) -> int:
    return max((e.start_row + e.rows for e in elements if e.start_row >= 0 and e.stream == stream), default=0)


def _group_shared_bytes(module: Module) -> int:
    variables = (each for each in module.symbols.declarations if isinstance(each, GlobalVariable))
    return sum(
        module.data_layout.size_of(each.type) for each in variables if each.address_space == _GROUP_SHARED
    )
