"""The header's "Pipeline Runtime Information"."""

from collections.abc import Iterator

from shaderlens.binary.parts.pipeline_state import ELEMENT_FIELDS, VECTOR_FIELDS, PipelineState
from shaderlens.model.enums import Stage

_PRINTED = {
    Stage.HULL: "InputControlPointCount OutputControlPointCount TessellatorDomain TessellatorOutputPrimitive",
    Stage.DOMAIN: "InputControlPointCount OutputPositionPresent",
    Stage.GEOMETRY: "InputPrimitive OutputTopology OutputStreamMask OutputPositionPresent",
    Stage.VERTEX: "OutputPositionPresent",
    Stage.PIXEL: "DepthOutput SampleFrequency",
    Stage.COMPUTE: "",
    Stage.AMPLIFICATION: "",
    Stage.MESH: "MeshOutputTopology",
}
_LABELS = {"TessellatorDomain": "Domain", "TessellatorOutputPrimitive": "OutputPrimitive"}
_SWITCHES = ("OutputPositionPresent", "DepthOutput", "SampleFrequency")
_WORDS = {
    "TessellatorDomain": {1: "isoline", 2: "tri", 3: "quad"},
    "TessellatorOutputPrimitive": {1: "point", 2: "line", 3: "triangle_cw", 4: "triangle_ccw"},
    "InputPrimitive": {
        1: "point", 2: "line", 3: "triangle", 6: "lineadj", 7: "triangleadj",
        **{7 + points: f"patch{points}" for points in range(1, 33)},
    },
    "OutputTopology": {1: "point", 3: "line", 5: "triangle"},
    "MeshOutputTopology": {0: "undefined", 1: "line", 2: "triangle"},
}  # fmt: skip


def pipeline_lines(state: PipelineState) -> Iterator[str]:
    info = state.info
    yield from ("", " Pipeline Runtime Information: ", "", "PSVRuntimeInfo:")
    if state.stage and state.stage in _PRINTED:
        yield f" {state.stage.title()} Shader"
        yield from (_field_line(name, info[name]) for name in _PRINTED[state.stage].split() if name in info)
    if state.stage in (Stage.COMPUTE, Stage.AMPLIFICATION, Stage.MESH):
        if "NumThreadsX" in info:
            yield " NumThreads=({NumThreadsX},{NumThreadsY},{NumThreadsZ})".format_map(info)
        yield from _plain_lines(info, "NumBytesGroupSharedMemory")
    if info["MinimumExpectedWaveLaneCount"] == info["MaximumExpectedWaveLaneCount"]:
        yield f" WaveSize={info['MinimumExpectedWaveLaneCount']}"
    else:
        yield from _plain_lines(info, "MinimumExpectedWaveLaneCount", "MaximumExpectedWaveLaneCount")
    if "UsesViewID" in info:
        yield f" UsesViewID: {'true' if info['UsesViewID'] else 'false'}"
        yield from _plain_lines(info, *ELEMENT_FIELDS, "SigInputVectors", *VECTOR_FIELDS)
    if "EntryFunctionName" in info:
        yield f" EntryFunctionName: {state.entry_name}"
    yield ""


def _field_line(name: str, value: int) -> str:
    text = (
        _WORDS[name].get(value, "invalid")
        if name in _WORDS
        else min(value, 1)
        if name in _SWITCHES
        else value
    )
    return f" {_LABELS.get(name, name)}={text}"


def _plain_lines(info: dict[str, int], *names: str) -> Iterator[str]:
    return (f" {name}: {info[name]}" for name in names if name in info)
