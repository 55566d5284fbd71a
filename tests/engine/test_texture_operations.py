"""The rows for textures, on DXC's output for shaders/textures.hlsl."""

from pathlib import Path

import pytest

from shaderlens.engine.execution import Options
from shaderlens.engine.launch import launch
from shaderlens.engine.lowering.routines import lower
from shaderlens.engine.pipeline.made_up import made_up_pipeline
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.pipeline.reader import read_pipeline
from tests.support import module_of

FILE = Path(__file__).parent / "shaders" / "textures.yaml"
MODULE = module_of(FILE.with_suffix(".ll").read_text())


def run(pipeline, module=MODULE):
    return launch(read_pipeline(pipeline), [lower(module, module.shader.entries[0])], Options())


def test_each_operation_reads_what_the_specification_says():
    outcome = run(FILE.read_text())
    assert outcome.memory.written["Out"][0].elements.tolist() == [
        [10, 5.5, 1, 3],
        [4, 0.25, 10, 3],
        [3, 4, 2, 1],
        [4, 3.5, -0.25, 1],
        [1, 2, 2, 3],
        [0, 0, 0, 0],
    ]
    assert outcome.memory.written["Counts"][0].elements.tolist() == [[0], [65535]]
    (finding,) = outcome.executions[0].findings
    assert "`Mips[0, 0]`, outside its 2 × 2 texels and 2 mip levels, at mip level 2" in finding.message


def test_an_empty_heap_slot_is_named():
    with pytest.raises(PipelineError, match=r"heap slot 3.*'Kind: RWTexture2D' and 'HeapIndex: 3'"):
        run(FILE.read_text().replace("HeapIndex: 3", "HeapIndex: 2"))


def test_made_up_inputs_fit_every_kind_of_texture():
    outcome = run(made_up_pipeline(MODULE, MODULE.shader.entries[0]))
    assert outcome.executions[0].findings == []
    assert outcome.memory.written["Out"][0].elements[5].all()


def test_a_level_needs_the_whole_quad_only_for_a_coordinate_from_inside_the_branch():
    text = FILE.with_suffix(".ll").read_text()
    unclamped = next(
        line for line in text.split("\n") if "@dx.op.calculateLOD" in line and "i1 false" in line
    )
    assert text.index("  br i1") < text.index(unclamped)
    inside = "  %inside = fadd float %17, 1.0\n" + unclamped.replace("float %17", "float %inside")
    findings = run(FILE.read_text(), module_of(text.replace(unclamped, inside))).executions[0].findings
    assert [finding.code for finding in findings] == ["RunUndefinedValue", "RunOutOfBounds"]
