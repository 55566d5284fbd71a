"""Root signatures: their syntax, their binary form, and a shader against one."""

import json
import struct

import pytest

from shaderlens.base.settings import Settings
from shaderlens.binary.region import Region
from shaderlens.binary.root_signature.decode import decode_root_signature
from shaderlens.binary.root_signature.parse import RootSignatureError, parse_root_signature
from shaderlens.binary.root_signature.text import root_signature_text
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import hover
from shaderlens.ide.overview.summary import overview
from shaderlens.syntax.document import Position
from shaderlens_server.loader.load import load_bytes
from tests.binary.samples import FOLDER, c_array, container, dumped, findings, parts_of, sample, with_word

OWN = (
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0, flags=DATA_STATIC), DescriptorTable(SRV(t0), "
    "SRV(t4, numDescriptors=8, space=1), UAV(u1), visibility=SHADER_VISIBILITY_PIXEL), SRV(t1), "
    "RootConstants(b1, num32BitConstants=4), StaticSampler(s0, filter=FILTER_MIN_MAG_MIP_LINEAR, "
    "addressU=TEXTURE_ADDRESS_CLAMP, mipLODBias=-0.3)"
)
LAYERS = "SRV(t4, numDescriptors=8, space=1)"
INCOMPATIBLE = "ContainerRootSignatureIncompatible"


def decoded(*words):
    data = b"".join(struct.pack("<f" if isinstance(word, float) else "<I", word) for word in words)
    signature = decode_root_signature(Region(data, ""))
    text = root_signature_text(signature)
    assert parse_root_signature(text) == signature._replace(version="")
    return signature.version, text


def against(old, new):
    assert old in OWN
    return findings(dumped("lit.dxil").encode(), OWN.replace(old, new))


def test_the_compiled_one_is_that_of_the_source():
    signature = decode_root_signature(Region(parts_of("lit.dxil")["RTS0"], ""))
    assert (root_signature_text(signature), signature.version, signature.dwords) == (OWN, "1.1", 9)
    assert parse_root_signature(sample("lit.hlsl").decode()) == signature._replace(version="")


def test_version_1_0_has_no_flags():
    table, descriptor = (1, 56, 1, 0xFFFFFFFF, 2, 3, 7), (5, 6)
    assert decoded(1, 2, 24, 0, 0, 0, 0, 1, 48, 3, 0, 76, *table, *descriptor) == (
        "1.0",
        "DescriptorTable(UAV(u2, numDescriptors=unbounded, space=3, offset=7), "
        "visibility=SHADER_VISIBILITY_VERTEX), SRV(t5, space=6)",
    )


def test_version_1_2_has_flags_for_samplers():
    samplers = [(0x54, 1, 1, 1, 0.0, 16, 4, 2, 0.0, 8.0, register, 0, 0, register) for register in (1, 2)]
    common = "filter=FILTER_MIN_MAG_ANISOTROPIC_MIP_POINT, maxLOD=8"
    assert decoded(3, 0, 24, 2, 24, 0, *samplers[0], *samplers[1]) == (
        "1.2",
        f"StaticSampler(s1, {common}, flags=UINT_BORDER_COLOR), "
        f"StaticSampler(s2, {common}, flags=NON_NORMALIZED_COORDINATES)",
    )


def test_words_take_any_case_order_and_spacing():
    loose = "rootflags( 0 ),\n\tcbv( SPACE = 1 , b2 ) , StaticSampler(s0, maxLOD=3.402823466e+38f),"
    assert root_signature_text(parse_root_signature(loose)) == "CBV(b2, space=1), StaticSampler(s0)"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "CBV(t0)",
            "Expected a register such as `b0`, `space`, `visibility` or `flags` after `CBV(`, not `t0`",
        ),
        ("CBV(b0) SRV(t0)", "Expected `,` after `CBV(b0)`, not `SRV`"),
        ("CBV(b0, space=1, space=2)", "`space` is given twice, the second time after `CBV(b0, space=1,`"),
        ("RootConstants(b0)", "Expected `num32BitConstants`"),
        ("SRV(t0, visibility=SHADER_VISIBILITY_PIXLE)", "SHADER_VISIBILITY_PIXEL"),
        ("DescriptorTable(SRV(t0", "not the end"),
        ("CBV(b4294967296)", "a whole number up to 4294967295"),
        ('#define A "CBV(b0)"\n#define B "CBV(b1)"', "It has 2 root signatures"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(RootSignatureError) as raised:
        parse_root_signature(text)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "reason", "use"),
    [
        ("SRV(t1), ", "", "Lamps (t1). No range has that register; the nearest is `SRV(t0)`", "rawBufferLoad"),
        (", UAV(u1)", "", "It has no UAV range in space 0. Add `DescriptorTable(UAV(u1))`", "bufferUpdateCounter"),
        ("=8, space=1", "=8, space=2", "is in space 2, not 1", "textureLoad"),
        ("=8,", "=5,", "binds only part of its range", "textureLoad"),
        (LAYERS, "SRV(t6, numDescriptors=2, space=1), SRV(t8, numDescriptors=2, space=1)", "only part", "textureLoad"),
        ("SRV(t1)", "SRV(t1, visibility=SHADER_VISIBILITY_HULL)", "needs `SHADER_VISIBILITY_PIXEL` or", "rawBufferLoad"),
        ("DescriptorTable(SRV(t0), ", "SRV(t0), DescriptorTable(", "cannot hold a `Texture2D`", "op.sample"),
        (", UAV(u1), visibility=SHADER_VISIBILITY_PIXEL)", "), UAV(u1)", "cannot hold a buffer's counter", "Counter"),
        ("StaticSampler(s0", "StaticSampler(s1", "Smooth (s0)", "op.sample"),
    ],
)  # fmt: skip
def test_a_resource_that_is_not_bound_gets_the_reason_where_it_is_used(old, new, reason, use):
    ((code, message, line),) = against(old, new)
    assert (code, reason in message, use in line) == (INCOMPATIBLE, True, True), (message, line)


def test_a_deny_flag_hides_every_resource_from_its_stage_alone():
    flag = "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT"
    assert against(flag, "DENY_VERTEX_SHADER_ROOT_ACCESS") == []
    found = against(flag, "DENY_PIXEL_SHADER_ROOT_ACCESS")
    assert ["`DENY_PIXEL_SHADER_ROOT_ACCESS` hides" in message for _, message, _ in found] == [True] * 7


@pytest.mark.parametrize(
    ("added", "fault"),
    [
        ("DescriptorTable(SRV(t11, space=1))", "bind the same register"),
        ("DescriptorTable(SRV(t11, space=1), visibility=SHADER_VISIBILITY_MESH)", ""),
        ("DescriptorTable(SRV(t20), Sampler(s5))", "samplers and other descriptors"),
        ("DescriptorTable(SRV(t20, numDescriptors=0))", "has no descriptors"),
        ("DescriptorTable(SRV(t20, numDescriptors=unbounded), UAV(u5))", "needs an `offset`"),
        ("DescriptorTable(SRV(t20, numDescriptors=unbounded), UAV(u5, offset=0))", ""),
        ("DescriptorTable(UAV(u4294967295, numDescriptors=2))", "ends past"),
        ("CBV(b5, space=4294967280)", "reserves"),
        ("CBV(b5, flags=DATA_STATIC | DATA_VOLATILE)", "more than one"),
        ("DescriptorTable(CBV(b5, flags=DATA_STATIC | DESCRIPTORS_VOLATILE))", "volatile descriptors"),
        ("DescriptorTable(Sampler(s5, flags=DATA_STATIC))", "no data"),
        ("StaticSampler(s5, mipLODBias=16)", "mipLODBias"),
        ("StaticSampler(s5, mipLODBias=15.99)", ""),
        ("StaticSampler(s5, maxAnisotropy=17)", "maxAnisotropy"),
        ("StaticSampler(s5, filter=FILTER_COMPARISON_ANISOTROPIC, comparisonFunc=COMPARISON_NONE)", "comparisonFunc"),
    ],
)  # fmt: skip
def test_a_signature_that_is_invalid_by_itself(added, fault):
    found = against("SRV(t1)", f"SRV(t1), {added}")
    assert [(code, fault in message) for code, message, _ in found] == [(INCOMPATIBLE, True)] * bool(fault)


def test_the_size_is_held_against_64_dwords():
    assert against("Constants=4", "Constants=59") == []
    ((code, message, _),) = against("Constants=4", "Constants=60")
    assert (code, "takes 65 DWORDs" in message) == ("RootSignatureTooLarge", True)


def test_a_shader_is_held_to_its_own_in_the_container_or_the_metadata():
    denying = with_word("lit.dxil", "RTS0", 20, 0x20)
    assert {code for code, _, _ in findings(denying)} == {INCOMPATIBLE}
    empty = "".join(f"\\{byte:02X}" for byte in struct.pack("<6I", 2, 0, 24, 0, 24, 0))
    text = dumped("lit.dxil") + f'!dx.rootSignature = !{{!900}}\n!900 = !{{[24 x i8] c"{empty}"}}\n'
    assert len(findings(text.encode())) == 7
    assert "the RTS0 part is corrupt" in findings(with_word("lit.dxil", "RTS0", 0, 9))[0][1]


def test_a_library_s_local_root_signatures_count(shaderlens):
    check = "check", "--no-verifier", FOLDER / "rays.dxil", "--root-signature"
    assert "Root" not in shaderlens(*check, "DescriptorTable(UAV(u0)), SRV(t0)")[1]
    status, output, _ = shaderlens(*check, "SRV(t0)")
    assert (status, "warning: The given root signature does not bind Image (u0)" in output) == (0, True)


SERIALIZED = parts_of("lit.dxil")["RTS0"]
FILES = {
    "text": OWN.encode("utf-16"),
    "hlsl": sample("lit.hlsl"),
    "shader": sample("lit.dxil"),
    "container": container({"RTS0": SERIALIZED}),
    "header": c_array("g_root", container({"RTS0": SERIALIZED})).encode(),
    "part": SERIALIZED,
}


@pytest.mark.parametrize("form", FILES)
def test_the_setting_may_name_a_file(shaderlens, tmp_path, form):
    (tmp_path / "root").write_bytes(FILES[form])
    (tmp_path / "shaderlens.toml").write_text('check.rootSignature = "root"')
    (tmp_path / "a.ll").write_text(dumped("lit.dxil"))
    (given,) = json.loads(shaderlens("analyze", "--json", tmp_path / "a.ll")[1])["root_signatures"]
    assert (given["text"], given["dwords"]) == (OWN, 9)


def test_the_option_fails_the_check_and_a_wrong_one_is_a_wrong_call(shaderlens):
    check = "check", "--no-verifier", FOLDER / "old.dxil", "--root-signature"
    texts = "UAV(u0), DescriptorTable(SRV(t0))", "UAV(u0)", "", "UAV(t0)", "absent.txt"
    assert [shaderlens(*check, text)[0] for text in texts] == [0, 1, 1, 2, 2]


def test_disassemble_prints_it(shaderlens):
    assert (
        shaderlens("disassemble", "--root-signature", FOLDER / "lit.dxil")[1].replace(",\n", ", ")
        == f"{OWN}\n"
    )
    assert shaderlens("disassemble", "--root-signature", FOLDER / "old.dxil")[0] == 2


@pytest.mark.parametrize(
    ("use", "place"),
    [
        ("@dx.op.textureLoad", "root parameter 1, table offset 3"),
        ("@dx.op.bufferUpdateCounter", "root parameter 1, table offset 9"),
        ("@dx.op.rawBufferLoad", "root parameter 2, a root descriptor"),
        ("@dx.op.sample", "static sampler 0"),
    ],
)
def test_a_hover_names_the_root_parameter(use, place):
    line, text = next((n, text) for n, text in enumerate(dumped("lit.dxil").split("\n")) if use in text)
    cursor = Cursor(load_bytes("-", sample("lit.dxil"), Settings()), Position(line, text.index(use) + 1))
    assert place in hover(cursor).markdown


def test_the_overview_has_the_parts_and_the_root_signature():
    module = load_bytes("-", sample("lit.dxil"), Settings()).modules[0]
    tables = {
        table.title: [row.cells for row in table.rows] for table in overview(module, 0, Settings()).tables
    }
    assert ["SFI0", "feature info", "8 bytes"] in tables["Container: signed, and the hash is right"]
    assert ["2", "2 DWORDs", "SRV(t1)"] in tables["The shader's root signature: 9 of 64 DWORDs"]


@pytest.mark.parametrize(
    ("log", "answer"),
    [
        (
            "D3D12 ERROR: ID3D12Device::CreateGraphicsPipelineState: Root Signature doesn't match Pixel Shader: "
            "Shader SRV descriptor range (BaseShaderRegister=6, NumDescriptors=4, RegisterSpace=1) is not fully "
            "bound in root signature\n [ STATE_CREATION ERROR #690: CREATEGRAPHICSPIPELINESTATE_PS_ROOT_SIGNATURE_MISMATCH]",
            "must bind Layers (t6, space1)",
        ),
        (
            "error: Root Signature in DXIL container is not compatible with shader.\nerror: A Shader is declaring a "
            "structured UAV with counter using a register mapped to a root descriptor UAV (RegisterSpace=0, ShaderRegister=1).",
            "must bind Hits (u1)",
        ),
        (
            "Root Signature doesn't match Vertex Shader: Shader CBV descriptor range (BaseShaderRegister=0, "
            "NumDescriptors=1, RegisterSpace=0) is not fully bound in root signature",
            "Is it another shader?",
        ),
    ],
)  # fmt: skip
def test_explain_finds_the_resource_of_direct3d_s_message(shaderlens, log, answer):
    status, output, _ = shaderlens("explain", FOLDER / "lit.dxil", log)
    assert (status, answer in output, "does not know" in output) == (0, True, False), output
