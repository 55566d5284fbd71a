"""`shaderlens run`, from files to what it prints."""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest

from shaderlens.rules.rule import all_rules
from tests.engine.kernels import kernel_text
from tests.support import EXAMPLES

QUAD = Path(__file__).parents[1] / "engine" / "shaders"
DRAW = ("quad.yaml", "quad.vs.ll", "quad.ps.ll")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for path in (*EXAMPLES.glob("shine.*"), EXAMPLES / "blur.ll", *QUAD.glob("quad.*")):
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)


def edit(name, old, new):
    assert old in Path(name).read_text()
    Path(name).write_text(Path(name).read_text().replace(old, new))


def target(shaderlens, *options):
    status, output, errors = shaderlens("run", "--json", *options, *DRAW)
    assert (status, errors) == (0, "")
    return np.frombuffer(bytes.fromhex(json.loads(output)["buffers"]["Target"]), "f4").reshape(-1, 4).tolist()


def test_the_readme_shows_what_the_example_prints(shaderlens, monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    status, output, _ = shaderlens("run", "examples/shine.yaml", "examples/shine.ll")
    assert status == 1
    assert "NaN" in output and output.replace("examples\\", "examples/") in Path("README.md").read_text(
        "utf-8"
    )


def test_findings_follow_the_formats_and_rule_settings_of_check(shaderlens):
    edit("shine.yaml", "0.4039, 0.125,", "0.4039, nan,")
    files = ("shine.yaml", "shine.ll")
    status, output, _ = shaderlens("run", "--json", *files)
    (finding,) = json.loads(output)["findings"]
    assert (status, finding["code"], finding["source"]) == (1, "RunNaN", {"file": "shine.hlsl", "line": 12})
    assert "::error " in shaderlens("run", "--format", "github", "--rule", "RunNaN=error", *files)[1]
    assert (
        json.loads(shaderlens("run", "--format", "sarif", *files)[1])["runs"][0]["results"][0]["ruleId"]
        == "RunNaN"
    )
    assert (
        shaderlens("run", "--rule", "RunNaN=off", *files)[0]
        == shaderlens("run", "--no-findings", *files)[0]
        == 0
    )


@pytest.mark.parametrize(
    "rule", [rule for rule in all_rules().values() if rule.needs_run], ids=lambda rule: rule.name
)
def test_the_examples_of_the_rules(shaderlens, rule):
    for example, expected in ((rule.wrong, [rule.name]), (rule.right, [])):
        Path("example.ll").write_text(rule.scaffold(example))
        found = json.loads(shaderlens("run", "--json", "example.ll")[1])["findings"]
        assert [finding["code"] for finding in found] == expected


def test_init_writes_the_inputs_that_are_made_up_and_replaces_nothing(shaderlens):
    made_up = shaderlens("run", "--json", "--seed", 7, "blur.ll")
    assert made_up != shaderlens("run", "--json", "blur.ll")
    assert shaderlens("run", "--init", "--seed", 7, "blur.ll")[0] == 0
    assert shaderlens("run", "--json", "blur.yaml", "blur.ll") == made_up
    assert "exists already" in shaderlens("run", "--init", "blur.ll")[2]
    assert shaderlens("run", "--json", "blur.yaml", "blur.ll") == made_up


def test_a_draw_interpolates_samples_discards_and_keeps_the_nearest(shaderlens):
    assert target(shaderlens) == [[0.25, 0.5, 0, -3], [0.5, 0.5, 0.5, 0], [0.75, 0.5, 0, -3], [0, 0, 0, 0]]


def test_a_static_sampler_comes_from_the_root_signature(shaderlens):
    edit("quad.yaml", "      - {Name: Smooth, Kind: Sampler, DirectXBinding: {Register: 0, Space: 0}}\n", "")
    assert "Nothing is bound to the shader's Smooth (s0)" in shaderlens("run", *DRAW)[2]
    assert target(shaderlens, "--root-signature", "DescriptorTable(SRV(t0)), StaticSampler(s0)")[1][0] == 0.5


def test_a_render_target_is_saved_as_png(shaderlens):
    assert shaderlens("run", "--png", "Target=out.png", *DRAW)[0] == 0
    png = Path("out.png").read_bytes()
    assert png[:26] == b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\2\x08\x06"
    assert list(zlib.decompress(png[41:]))[:9] == [0, 64, 128, 0, 0, 128, 128, 128, 0]
    assert "Did you mean Target?" in shaderlens("run", "--png", "Targe=out.png", *DRAW)[2]
    assert "would replace" in shaderlens("run", "--png", "Target=quad.yaml", *DRAW)[2]


def test_a_pixel_or_a_vertex_runs_alone(shaderlens):
    edit("quad.yaml", "{Stage: Vertex, Entry: vertex}, ", "")
    edit(
        "quad.yaml",
        "Samplers:",
        "Inputs: [{Name: TexCoord, Data: [0.25, 0.75], Ddx: [2]}, {Name: FIRST, Data: [-9]}]\nSamplers:",
    )
    assert "SV_Target  0.75  2  -0.75  -9\n" in shaderlens("run", "quad.yaml", "quad.ps.ll")[1]
    edit("quad.yaml", "[0.25, 0.75]", "[0.75, 0.75]")
    assert "The pixel is discarded" in shaderlens("run", "quad.yaml", "quad.ps.ll")[1]

    inputs = "[{Name: POSITION, Data: [1, 2, 3, 4]}, {Name: TEXCOORD0, Data: [5, 6]}, {Name: SV_VertexID, Data: [7]}]"
    Path("one.yaml").write_text(f"Shaders: [{{Stage: Vertex, Entry: vertex}}]\nInputs: {inputs}")
    outputs = json.loads(shaderlens("run", "--json", "one.yaml", "quad.vs.ll")[1])["outputs"]
    assert outputs == {"SV_Position": [1, 2, 3, 4], "TEXCOORD0": [5, 6], "FIRST0": [-7]}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["shine.yaml"], "give the compiled shaders after the pipeline"),
        (["absent.yaml", "shine.ll"], "absent.yaml: No such file"),
        (["quad.vs.ll", "quad.ps.ll"], "quad.vs.ll:"),
        (["quad.yaml", "quad.ps.ll"], "quad.yaml:1: 'Shaders' lists 2 shaders, and the run has 1."),
        (
            ["quad.yaml", "quad.ps.ll", "quad.vs.ll"],
            "quad.yaml:1: 'Stage' is Vertex, and quad.ps.ll is a pixel shader.",
        ),
        (["--step-limit", "5", "shine.ll"], "shine.ll:"),
    ],
)
def test_what_cannot_run_says_why(shaderlens, arguments, expected):
    status, output, errors = shaderlens("run", "--json", *arguments)
    assert (status, output) == (2, "") and expected in errors


@pytest.mark.parametrize(
    ("kind", "word", "messages"),
    [
        ("Buffer", "07000000", []),
        (
            "ByteAddressBuffer",
            "00000000",
            ["takes `Heaped` as a `Buffer`, which is not its 'Kind' in the pipeline"],
        ),
    ],
)
def test_a_computed_slot_of_the_heap_must_hold_the_kind_that_the_shader_takes(
    shaderlens, kind, word, messages
):
    body = """
        %slot = CreateHandleFromHeap %dx.types.Handle(i32 %id, i1 false, i1 true)
        %typed = AnnotateHandle %dx.types.Handle(%dx.types.Handle %slot, %dx.types.ResourceProperties { i32 10, i32 261 })
        %all = BufferLoad %dx.types.ResRet.i32(%dx.types.Handle %typed, i32 0, i32 undef)
        %x = extractvalue %dx.types.ResRet.i32 %all, 0
        write %id, %x"""
    Path("heap.ll").write_text(
        kernel_text(body, size=1, extra="%dx.types.ResourceProperties = type { i32, i32 }")
    )
    Path("heap.yaml").write_text(f"""
        Shaders: [{{Stage: Compute, Entry: main}}]
        Buffers: [{{Name: Heaped, Format: UInt32, Channels: 2, Data: [7, 8]}}, {{Name: Out, Format: UInt32, FillSize: 4}}]
        DescriptorSets:
          - Resources:
            - {{Name: Heaped, Kind: {kind}, HeapIndex: 0}}
            - {{Name: Out, Kind: StructuredBuffer, DirectXBinding: {{Register: 0, Space: 0}}}}
            - {{Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {{Register: 0, Space: 0}}}}""")
    output = json.loads(shaderlens("run", "--json", "heap.yaml", "heap.ll")[1])
    assert output["buffers"]["Out"] == word
    assert [
        found["message"].partition(") ")[2].partition(", and")[0] for found in output["findings"]
    ] == messages


def test_a_shader_of_another_stage_is_refused_by_its_stage(shaderlens):
    Path("hull.ll").write_text(kernel_text("").replace('"cs"', '"hs"').replace("@main()", "@main(i32 %p)"))
    status, _, errors = shaderlens("run", "hull.ll")
    assert status == 2 and "hull.ll:5: This is a hull shader, and only compute" in errors
