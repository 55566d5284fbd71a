import re
from dataclasses import replace

import pytest

from shaderlens.ide.hovers import hover
from shaderlens.ide.navigation.signature_help import signature_help
from tests.support import MARKER, cursor_at, example, hover_text, with_hints

LIGHTING = example("lighting.ll")


def hover_at(needle, text=LIGHTING):
    return hover_text(text.replace(needle, needle[0] + MARKER + needle[1:], 1))


def rows(markdown):
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in markdown.split("\n")]


def test_a_call_shows_its_meaning_hlsl_operands_and_requirements():
    found = hover_at("@dx.op.sample.f32(i32 60")
    assert "**Sample** (opcode 60): Filters a texture" in found
    assert "HLSL: `Albedo.Sample(Linear, TEXCOORD0.xy)`" in found
    assert "| `Albedo`: `Texture2D<float4>` at `t3, space1` ([line " in found
    assert ["offset0, offset1, offset2", "`0, 0, undef`", ""] in rows(found)
    assert "Shader model 6.0 and later, in pixel, compute," in found


def test_a_plain_call_stays_short():
    assert "Operands: a `%x`; b `0.5`" in hover_text(
        "call float @dx<|>.op.binary.f32(i32 35, float %x, float 0.5)"
    )
    assert "Shader model 6.5 and later, in every stage." in hover_text(
        "call i32 @dx<|>.op.waveMatch.i32(i32 165, i32 %x)"
    )


def test_a_use_of_a_handle_shows_the_resource_and_its_role():
    found = hover_at("%2, float %4")
    assert "`Linear`: `SamplerState` at `s0`" in found
    assert "Operand **sampler** of Sample." in found
    assert "opcode" not in found


def test_a_declaration_lists_the_operations_that_share_it():
    assert "Sin (13)" in hover_at("@dx.op.unary.f32(i32, ")
    assert "HLSL: `srv.Sample(sampler, coord[, offset][, clamp])`" in hover_at("@dx.op.sample.f32(i32, ")


ANNOTATE = "annotateHandle(i32 216, %dx.types.Handle %h, %dx.types.ResourceProperties"


@pytest.mark.parametrize(
    ("call", "operand", "meaning"),
    [
        ("waveActiveOp.i32(i32 119, i32 %v, i8 3, i8 1)", "sop", "Unsigned"),
        ("waveActiveOp.i32(i32 119, i32 %v, i8 8, i8 1)", "op", "no valid choice"),
        ("atomicBinOp.i32(i32 78, %dx.types.Handle %h, i32 6)", "atomicOp", "UMin"),
        ("barrier(i32 80, i32 9)", "barrierMode", r"SyncThreadGroup \| TGSMFence"),
        ("rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 0, i8 7, i32 4)", "mask", "xyz"),
        (f"{ANNOTATE} {{ i32 20482, i32 1038 }})", "props", "globallycoherent RWTexture2D<unorm float4>"),
        (f"{ANNOTATE} {{ i32 37900, i32 24 }})", "props", "RWStructuredBuffer, 24 bytes an element, with a counter, aligned to 16 bytes"),
        (f"{ANNOTATE} {{ i32 3, i32 262661 }})", "props", "Texture2DMS<uint2, 4>"),
        (f"{ANNOTATE} {{ i32 4113, i32 1 }})", "props", "FeedbackTexture2D, MipRegionUsed"),
        ("createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 -1, i32 1, i8 1 })", "bind", "u2 and up, space1"),
        ("annotateNodeRecordHandle(i32 251, %n %r, %i { i32 97, i32 8 })", "props", r"Input \| DispatchRecord, records of 8 bytes"),
    ],
)  # fmt: skip
def test_enumerations_are_decoded_in_a_lone_call(call, operand, meaning):
    found = {row[0]: row[-1] for row in rows(hover_text(f"call void @dx<|>.op.{call}")) if row}
    assert found[operand] == f"`{meaning}`"


def test_an_intrinsic_names_its_counterpart_in_dxil_only():
    call = "%r = call float @llvm.<|>dx.ddx.fine.f32(float %v)"
    assert "HLSL: `ddx_fine(%v)`" in hover_text(call)
    assert "Its counterpart in DXIL is DerivFineX. Shader model 6.0" in hover_text(call)
    assert "Shader model" not in hover_text(call.replace("dx.ddx", "spv.ddx"))


def test_a_name_from_the_file_stays_text():
    found = hover_at("@dx.op.sample.f32(i32 60", LIGHTING.replace("; Albedo ", "; [a](b)|`c "))
    assert "| `` [a](b)\\|`c ``: " in found


def test_metadata_records_get_field_names():
    resource = hover_at("!5 = ")
    assert "**SRV** `Albedo`: `Texture2D<float4>` at `t3, space1`" in resource
    assert ["kind", "`2` Texture2D"] in rows(resource)
    assert ["extra properties", "`!6` (element type `9` F32)"] in rows(resource)
    assert ["interpolation mode", "`2` Linear"] in rows(hover_at("!16 = "))
    assert ["signatures", "`!12`"] in rows(hover_at("!11 = "))
    assert ["minor", "`8`"] in rows(hover_at("!dx.valver"))
    assert hover_at("i8 16") == "Signature element, **system value**: `16` Target"


TAGS = """
!dx.valver = !{!2}
!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, null, !1}
!1 = !{i32 8, i32 4, i32 2, !2, i32 99, !1}
!2 = !{i32 3, i32 4}
"""


def test_tags_are_named_and_a_shared_node_follows_its_mention():
    assert ["shader kind (tag 8)", "`4` domain"] in rows(hover_at("!1 = ", TAGS))
    assert "**unknown tag** (tag 99)" in hover_at("i32 99", TAGS)
    assert ["domain", "`3` Quad"] in rows(hover_at("!2, i32 99", TAGS))
    assert "Validator version" not in hover_at("!2, i32 99", TAGS)
    assert {"**Validator version**", "**Domain shader state**"} <= set(hover_at("!2 = ", TAGS).split("\n"))


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("%a = fadd float %x, 0x3FB9<|>9999A0000000", "float **0.1**, more exactly 0.10000000149011612, with the bits `0x3DCCCCCD`."),
        ("%a = fadd double %x, 0x3FB9<|>99999999999A", "double **0.1**."),
        ("%a = fmul float %x, 0x3FF7<|>154760000000", "float **1.442695**, nearest to log2(e)"),
        ("%a = fadd half %x, 0xH3<|>E00", "half **1.5**."),
        ("@g = constant [1 x float] [float 0xFFF0<|>000000000000]", "float **-inf**"),
        ("%a = fadd float %x, 0x7FF8<|>000000000000", "float **NaN**"),
    ],
)  # fmt: skip
def test_hex_floats_show_their_value(marked, words):
    assert words in hover_text(marked)


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("%k = bitcast i32 10569<|>64608 to float", "`0x3F000000`, are the float **0.5**."),
        ("%k = bitcast i32 -1082130432 to float\n%m = fmul float %x, %<|>k", "float **-1.0**."),
        ("%m = fmul float %x, bitcast (i32 10569<|>64608 to float)", "float **0.5**."),
        ("%<|>k = bitcast double 2.0 to i64", "`0x4000000000000000`, are the i64 **4611686018427387904**."),
        ("%<|>k = call half @dx.op.bitcastI16toF16(i32 124, i16 15872)", "half **1.5**."),
    ],
)  # fmt: skip
def test_a_cast_of_constant_bits_shows_what_they_become(marked, words):
    assert words in hover_text(marked)


DEBUG = r"""
define void @main() {
  %a = fadd float 1.0, 2.0, !dbg !0
}
!dx.source.contents = !{!5}
!0 = !DILocation(line: 2, column: 7, scope: !1, inlinedAt: !3)
!1 = distinct !DISubprogram(name: "glow", file: !2)
!2 = !DIFile(filename: "fx/glow.hlsl", directory: "game")
!3 = !DILocation(line: 9, column: 3, scope: !4)
!4 = distinct !DISubprogram(name: "main", file: !2)
!5 = !{!"fx/glow.hlsl", !"first\0A  return a + b;"}
"""


@pytest.mark.parametrize("needle", ["!dbg", "!0\n", "!0 = ", "DILocation"])
def test_a_debug_location_gives_the_position_and_its_callers(needle):
    expected = "Source: glow.hlsl:2:7 in `glow`: `return a + b;`\n- inlined at glow.hlsl:9:3 in `main`"
    assert hover_at(needle, DEBUG).endswith(expected)


def test_an_instruction_links_to_its_source_file():
    cursor = replace(
        cursor_at(DEBUG.replace("fadd", "fa<|>dd")), find_source=lambda f: f"file:///{f.directory}/{f.name}"
    )
    assert "Source: [glow.hlsl:2:7](file:///game/fx/glow.hlsl#L2)" in hover(cursor).markdown


def labels(text, **settings):
    return re.findall("«(.*?)»", with_hints(text, register_hints=False, **settings))


def test_names_show_as_hints_unless_turned_off():
    expected = {"Albedo", "TEXCOORD0.y", "Albedo.Sample(Linear, …)", "Sun.direction.z", "SV_Target.w ="}
    assert expected <= set(labels(LIGHTING))
    assert "%20 =«Sun.ambient» extractvalue" in with_hints(LIGHTING, register_hints=False)
    assert labels(LIGHTING, resource_hints=False) == []


def test_a_name_hint_never_looks_like_a_register():
    found = labels(LIGHTING.replace("ambient;", "r17;").replace("; Albedo ", "; r0 "))
    assert {"Sun.r₁₇", "r₀"} <= set(found)
    assert not re.search(r"\br\d+\b", " ".join(found))


def test_nothing_is_hinted_where_no_name_is_known():
    assert labels("%a = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)") == []
    assert labels("%a = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %h, i8 1)") == []


def test_operand_names_are_optional():
    call = "%a = call float @dx.op.binary.f32(i32 35, float %x, float 0.0)"
    assert "(«FMax:»i32 35, «a:»float %x, «b:»float 0.0)" in with_hints(call, operand_hints=True)
    assert labels(call) == []


def active(marked):
    found = signature_help(cursor_at(marked))
    return found and (found.signatures[0].name, found.signatures[0].parameters[found.active_parameter].label)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("%a = call float @dx.op.binary.f32(i32 36, float %x, <|>", ("FMin", "T b")),
        ("%a = call float @dx.op.binary.f32(<|>i32 36, float %x, float %y)", ("FMin", "i32 36")),
        ("call %h @dx.op.createHandleFromBinding(i32 217, %b { i32 0, i32 <|>0, i32 0, i8 0 }, i32 0", ("CreateHandleFromBinding", "%dx.types.ResBind bind")),
        ('call %h @"dx.op.createHandleForLib.a<b, c>"(i32 160, <|>', ("CreateHandleForLib", "T Resource")),
        ("call void @dx.op.debugBreak(i32 -2147483615<|>", ("DebugBreak", "i32 2147483681")),
        ("%a = call float @llvm.dx.lerp.f32(<2 x float> <float 0.0, float 1.0>,<|>", ("lerp", "to")),
        ("declare half @dx.op.unary.f16(i32, half)\n%a = call half @dx.op.unary.f16(i32 7,\n   half <|>%x)", ("Saturate", "half value")),
        ("declare void @f(i32, float %gain)\ncall void @f(i32 0, <|>)", ("f", "float %gain")),
        ("%a = call float @dx.op.unary.f32(i32 7, float %x)<|>", None),
        ("%a = call float @dx.op.un<|>ary.f32(i32 7, float %x)", None),
        ("declare float @dx.op.unary.f32(i32, <|>float)", None),
    ],
)  # fmt: skip
def test_signature_help_follows_the_cursor(marked, expected):
    assert active(marked) == expected


def test_signature_help_offers_each_operation_until_the_opcode_is_typed():
    found = signature_help(cursor_at("call i32 @dx.op.dot4AddPacked.i32(<|>"))
    assert [signature.name for signature in found.signatures] == ["Dot4AddI8Packed", "Dot4AddU8Packed"]


def test_signature_help_lists_an_enumeration():
    (signature,) = signature_help(cursor_at("call i32 @dx.op.waveActiveBit.i32(i32 120, <|>")).signatures
    assert signature.parameters[2].documentation == "One of: 0 And, 1 Or, 2 Xor"
