"""`PSV0`: what the runtime needs to validate a pipeline, so that it never has to read the code."""

import struct
from dataclasses import dataclass, field
from typing import NamedTuple

from shaderlens.binary.region import Region
from shaderlens.model.enums import STAGE_BY_KIND, Stage

INFO_SIZES = (24, 36, 48, 52, 56)
"""By the part's version, which it states in no other way."""
ELEMENT_SIZE = 16
_STAGE_SIZE = 16
VECTOR_FIELDS = tuple(f"SigOutputVectors[{stream}]" for stream in range(4))
ELEMENT_FIELDS = ("SigInputElements", "SigOutputElements", "SigPatchConstOrPrimElements")

# Fields have DXC's names, which its listing and its validator's messages show.
_STAGE_FIELDS = {
    Stage.VERTEX: ("B", "OutputPositionPresent"),
    Stage.HULL: (
        "4I",
        "InputControlPointCount OutputControlPointCount TessellatorDomain TessellatorOutputPrimitive",
    ),
    Stage.DOMAIN: ("IB3xI", "InputControlPointCount OutputPositionPresent TessellatorDomain"),
    Stage.GEOMETRY: ("3IB", "InputPrimitive OutputTopology OutputStreamMask OutputPositionPresent"),
    Stage.PIXEL: ("BB", "DepthOutput SampleFrequency"),
    Stage.MESH: (
        "3IHH",
        "GroupSharedBytesUsed GroupSharedBytesDependentOnViewID PayloadSizeInBytes MaxOutputVertices "
        "MaxOutputPrimitives",
    ),
    Stage.AMPLIFICATION: ("I", "PayloadSizeInBytes"),
}
_COMMON_FIELDS = (
    (16, "II", "MinimumExpectedWaveLaneCount MaximumExpectedWaveLaneCount"),
    (
        24,
        "BB2x8B",
        f"ShaderStage UsesViewID {' '.join(ELEMENT_FIELDS)} SigInputVectors {' '.join(VECTOR_FIELDS)}",
    ),
    (36, "3I", "NumThreadsX NumThreadsY NumThreadsZ"),
    (48, "I", "EntryFunctionName"),
    (52, "I", "NumBytesGroupSharedMemory"),
)


class Binding(NamedTuple):
    type: int
    space: int
    lower_bound: int
    upper_bound: int
    kind: int = 0
    flags: int = 0


class PackedElement(NamedTuple):
    name_offset: int
    indices_offset: int
    rows: int
    start_row: int
    columns_and_start: int
    kind: int
    component_type: int
    interpolation: int
    dynamic_mask_and_stream: int
    reserved: int


@dataclass
class PipelineState:
    stage: Stage | None
    info_size: int
    info: dict[str, int]
    binding_size: int = 0
    bindings: list[Binding] = field(default_factory=list)
    strings: Region = field(default_factory=lambda: Region(b"", ""))
    indices: tuple[int, ...] = ()
    element_size: int = 0
    elements: list[list[PackedElement]] = field(default_factory=list)
    """Inputs, outputs, and patch constants or primitives."""
    dependences: tuple[int, ...] = ()
    """The masks of what depends on the view, then the tables of what depends on each input."""

    @property
    def entry_name(self) -> str:
        return self.strings.string(
            self.info["EntryFunctionName"], "the entry point's name", len(self.strings)
        )


def mask_words(vectors: int) -> int:
    return -(-vectors // 8)


def read_pipeline_state(part: Region, program_kind: int) -> PipelineState:
    """The first version does not name its stage, so it comes from the program's header."""
    size = part.word(0, "the size of the runtime info")
    raw = part.slice(4, max(size, INFO_SIZES[0]), "the runtime info")
    stage = STAGE_BY_KIND.get(raw.data[24] if size >= INFO_SIZES[1] else program_kind)
    state, at = PipelineState(stage, size, _info(raw, stage)), 8 + len(raw)
    if count := part.word(at - 4, "the number of resources"):
        state.binding_size = part.word(at, "the size of a resource")
        layout = "6I" if state.binding_size >= 24 else "4I"
        state.bindings = [
            Binding(*row)
            for row in part.rows(layout, at + 4, count, "the list of resources", state.binding_size or 1)
        ]
        at += 4 + count * state.binding_size
    if size >= INFO_SIZES[1]:
        at = _read_signatures(part, at, state)
    if at != len(part) and size <= INFO_SIZES[-1]:
        raise part.corrupt(at, f"{len(part) - at:,} bytes follow its end")
    return state


def _info(raw: Region, stage: Stage | None) -> dict[str, int]:
    shared = (
        ("H", "MaxVertexCount")
        if stage is Stage.GEOMETRY
        else ("BB", "SigPatchConstOrPrimVectors MeshOutputTopology")
    )
    groups = [(0, *_STAGE_FIELDS[stage])] if stage in _STAGE_FIELDS else []
    known = max(size for size in INFO_SIZES if size <= len(raw))
    used = struct.calcsize(f"<{groups[0][1]}") if groups else 0
    return {"UnusedBytes": int.from_bytes(raw.data[used:_STAGE_SIZE], "little")} | {
        name: value
        for offset, layout, names in (*groups, *_COMMON_FIELDS, (26, *shared))
        if offset < known
        for name, value in zip(names.split(), raw.unpack(layout, offset, "the runtime info"), strict=True)
    }


def _read_signatures(part: Region, at: int, state: PipelineState) -> int:
    state.strings = part.slice(at + 4, part.word(at, "the size of the strings"), "the table of strings")
    if len(state.strings) % 4 or state.strings.data[-1:].strip(b"\0"):
        raise part.corrupt(at, "the table of strings does not end with NULs up to a multiple of four bytes")
    at += 4 + len(state.strings)
    state.indices = part.words(
        at + 4, part.word(at, "the number of indices"), "the table of semantic indices"
    )
    at += 4 + 4 * len(state.indices)
    counts = [state.info[name] for name in ELEMENT_FIELDS]
    if any(counts):
        state.element_size = part.word(at, "the size of an element")
        at += 4
    for count in counts:
        rows = part.rows("II8B", at, count, "a signature", state.element_size or 1)
        state.elements.append([PackedElement(*row) for row in rows])
        at += count * state.element_size
    state.dependences = part.words(at, _dependence_words(state), "the tables of dependences")
    return at + 4 * len(state.dependences)


def _dependence_words(state: PipelineState) -> int:
    info = state.info
    outputs = sum(mask_words(info[name]) for name in VECTOR_FIELDS)
    patch = info.get("SigPatchConstOrPrimVectors", 0)
    masks = outputs + (mask_words(patch) if state.stage in (Stage.HULL, Stage.MESH) else 0)
    from_patch = 4 * patch * mask_words(info[VECTOR_FIELDS[0]]) if state.stage is Stage.DOMAIN else 0
    return masks * (bool(info["UsesViewID"]) + 4 * info["SigInputVectors"]) + from_patch
