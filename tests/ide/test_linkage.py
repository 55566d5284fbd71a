import pytest

from shaderlens.ide.explain.questions import explain
from shaderlens.ide.reports.linkage import File, link_files
from shaderlens.model.source import Source
from shaderlens.passes.signatures.problems import Fault
from shaderlens.passes.signatures.shaders import SignatureError
from shaderlens.rules.rule import all_rules
from tests.stages import stage

POSITION = "SV_Position F32 0.xyzw"
COLOR = "COLOR0 F32 1.xy"
FACTORS = "SV_TessFactor[3] F32 0.w"
HULL = "!{i32 3, !{null, i32 3, i32 3, i32 2, i32 1, i32 3, float 64.0}}"


def linked(earlier, later, **options):
    return link_files(File("a.ll", Source.parse(earlier)), File("b.ll", Source.parse(later)), **options)


def codes(earlier, later):
    return [finding.code.removeprefix("Link") for finding in linked(earlier, later).findings]


@pytest.mark.parametrize(
    ("output", "wanted", "expected"),
    [
        (COLOR, "color0 F32 1.xy", []),
        ("COLOR0[2] F32 1.xy", "COLOR1 F32 2.xy", ["OutputUnread"]),
        ("FLAG0 I1 1.x", "FLAG0 U32 1.x", []),
        (COLOR, "COLOR0 F32 1.x", ["OutputUnread"]),
        (COLOR, "COLOR0 F32 1.xy none", ["OutputUnread"]),
        (COLOR, "COLOR1 F32 1.xy", ["InputMissing", "OutputUnread"]),
        (COLOR, "COLOR0 F32 2.xy", ["RegisterMismatch"]),
        (COLOR, "COLOR0 F32 1.zw", ["ComponentMismatch"]),
        (COLOR, "COLOR0 F32 1.xyz", ["ComponentMismatch"]),
        (COLOR, "COLOR0 I32 1.xy", ["TypeMismatch"]),
        (COLOR, "COLOR0 F16 1.xy", ["TypeMismatch"]),
        ("COLOR0 F32 1.zw x", "COLOR0 F32 1.zw", ["InputUnwritten"]),
        ("COLOR0 F32 1.zw y", "COLOR0 F32 1.w", ["OutputUnread"]),
        ("SV_ClipDistance F32 1.x", "SV_IsFrontFace U32 2.x", []),
        ("SV_ClipDistance F32 1.x", "SV_PrimitiveID U32 2.x", []),
        ("SV_ClipDistance F32 1.x", "SV_InstanceID U32 2.x", ["InputMissing"]),
    ],
)
def test_vertex_to_pixel(output, wanted, expected):
    assert codes(stage("vs", outputs=[POSITION, output]), stage("ps", [wanted])) == expected


def test_only_the_rasterizer_reads_the_position_for_itself():
    assert codes(stage("vs", outputs=[POSITION]), stage("gs", [POSITION + " none"])) == ["OutputUnread"]


@pytest.mark.parametrize("profile", ["gs", "ms"])
def test_a_stage_that_makes_primitives_must_number_them(profile):
    assert codes(stage(profile, outputs=[POSITION]), stage("ps", ["SV_PrimitiveID U32 1.x"])) == [
        "InputMissing"
    ]


def test_only_stream_0_is_rasterized():
    geometry = stage("gs", outputs=[POSITION, "1/" + COLOR])
    assert codes(geometry, stage("ps", [POSITION])) == []
    assert codes(geometry, stage("ps", [COLOR])) == ["InputMissing"]


def test_mesh_outputs_match_by_name_and_size():
    mesh = stage("ms", outputs=[POSITION, COLOR], patch=["ID0 U32 2.x", "SV_CullPrimitive I1 -1.x"])
    assert codes(mesh, stage("ps", ["ID0 U32 0.w", "COLOR0 F32 3.zw"])) == []
    assert codes(mesh, stage("ps", ["ID0 U32 2.x", "COLOR0 F32 1.x"])) == ["ComponentMismatch"]


@pytest.mark.parametrize(
    ("inputs", "patch", "state", "expected"),
    [
        ([COLOR], [FACTORS + " none"], "i32 2, i32 3", []),
        (["COLOR0 F32 1.x"], [FACTORS], "i32 2, i32 3", ["ComponentMismatch"]),
        ([], [FACTORS], "i32 2, i32 3", ["OutputUndeclared"]),
        ([COLOR], [FACTORS, "BEND0 F32 0.x"], "i32 2, i32 3", ["InputMissing"]),
        ([COLOR], [FACTORS], "i32 3, i32 4", ["PatchMismatch"] * 2),
    ],
)
def test_hull_and_domain_must_be_equal(inputs, patch, state, expected):
    hull = stage("hs", outputs=[COLOR], patch=[FACTORS], properties=HULL)
    assert codes(hull, stage("ds", inputs, patch=patch, properties=f"!{{i32 2, !{{{state}}}}}")) == expected


@pytest.mark.parametrize(("size", "expected"), [(16, []), (0, []), (20, ["PayloadMismatch"])])
def test_payload_sizes_must_agree(size, expected):
    amplification = stage("as", properties="!{i32 10, !{null, i32 16}}")
    mesh = stage("ms", properties=f"!{{i32 9, !{{null, i32 3, i32 1, i32 2, i32 {size}}}}}")
    assert codes(amplification, mesh) == expected


def test_broken_code_may_read_and_write_anything():
    vertex, pixel = (
        stage("vs", outputs=[COLOR + " x"], body="call void"),
        stage("ps", [COLOR + " y"], body="%x = fadd ?"),
    )
    assert codes(vertex, pixel) == []


def test_findings_point_at_both_files():
    vertex, pixel = stage("vs", outputs=[COLOR]), stage("ps", ["COLOR0 F32 0.xy"])
    assert list(linked(pixel, vertex, either_order=True).lines()) == [
        "a.ll:15:16: error: COLOR0 is in register 1.xy in the vertex shader but in register 0.xy in the pixel "
        "shader. [LinkRegisterMismatch]",
        "    b.ll:13:16: the vertex shader's side",
        "The vertex shader main and the pixel shader main do not link: 1 error.",
    ]


@pytest.mark.parametrize(
    ("earlier", "reason"),
    [
        (stage("hs"), "not adjacent"),
        (stage("cs"), "not adjacent"),
        ("define void @main() {\nret void\n}", "a.ll: it declares no entry point"),
        (stage("vs", outputs=[COLOR]).replace("!10 = ", "; "), "!10 is not defined"),
        (stage("vs", outputs=[COLOR]).replace("!10 = !{", "!10 = !{,"), "line 13 does not parse"),
        (f";--- one.ll\n{stage('vs')};--- two.ll\n{stage('gs')}", "Several pairs"),
        ('target triple = "dxil"\ndefine void @main() "hlsl.shader"="vertex" {\nret void\n}', "are unknown"),
    ],
)
def test_what_cannot_be_judged_is_refused(earlier, reason):
    with pytest.raises(SignatureError, match=reason):
        linked(earlier, stage("ps", [COLOR]))


@pytest.mark.parametrize("fault", Fault)
def test_each_fault_has_a_rule_whose_examples_hold(fault):
    rule = all_rules()[fault]

    def findings(example):
        return linked(
            *(part.partition("\n")[2] for part in rule.scaffold(example).split(";--- ")[1:])
        ).findings

    assert (fault, rule.severity) in [(found.code, found.severity) for found in findings(rule.wrong)]
    assert all(found.code != fault and found.severity != "error" for found in findings(rule.right))
    assert explain(fault, None).text.startswith(f"# {fault}")


def test_a_missing_input_lists_what_the_earlier_stage_provides():
    linkage = linked(stage("vs", outputs=[POSITION, COLOR]), stage("ps", inputs=[POSITION, "FOG0 F32 1.xy"]))
    assert linkage.findings[0].message.endswith("does not output. It outputs SV_Position and COLOR0.")
