"""The text is DXC's, from every form in which a compiled shader comes."""

import struct

import pytest

from shaderlens.binary.container import program_bitcode, read_container, region
from tests.binary.bit_writer import block, module
from tests.binary.samples import FOLDER, NAMES, c_array, container, dumped, parts_of, sample

FAST = "--no-verifier"
SHADER_MODEL_5 = container({"RDEF": bytes(8), "ISGN": bytes(8), "SHEX": bytes(1200)})


@pytest.fixture
def run(shaderlens, tmp_path, monkeypatch):
    """Runs a command on a file of that content. No `dxc` can be found."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")

    def run(content, *command, name="file"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return shaderlens(*(command or ["disassemble"]), name)

    return run


@pytest.mark.parametrize("name", NAMES)
def test_the_text_is_what_dxc_printed(shaderlens, name):
    assert shaderlens("disassemble", FOLDER / name) == (0, dumped(name), "")


def test_bitcode_reads_bare_wrapped_and_behind_its_program_header(run):
    part = read_container(sample("geometry.dxil")).part("DXIL")
    bitcode, text = program_bitcode(region(part)).data, dumped("geometry.dxil")
    wrapped = struct.pack("<5I", 0x0B17C0DE, 0, 20, len(bitcode), 0) + bitcode
    from_the_module = text[
        text.index(";\n; Input signature:\n;\n; Name                 Index             Interp") :
    ]
    assert [run(form)[1] for form in (bitcode, wrapped, part.data)] == [from_the_module] * 3


@pytest.mark.parametrize("spelling", ["0x{:02x}", "{:3}", "0X{:X}U", "/* , */ {}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_c_array(run, spelling, encoding):
    header = "// Made by a tool { 1, 2 }\r\n" + c_array("g_main", sample("hull.dxil"), spelling)
    assert run(header.encode(encoding)) == (0, dumped("hull.dxil"), "")


def test_an_array_of_words_and_a_list_without_a_declaration(run):
    words = ", ".join(f"{word:#010x}" for (word,) in struct.iter_unpack("<I", sample("mesh.dxil")))
    assert run(f"uint32_t code[] = {{{words}}};")[1] == run(words)[1] == dumped("mesh.dxil")


def test_a_header_gives_a_module_for_each_array_of_dxil(run):
    other = c_array("icon", b"\0" + sample("hull.dxil")[:40]) + c_array("for_11", SHADER_MODEL_5)
    header = c_array("first", sample("hull.dxil")) + other + c_array("second", sample("domain.dxil"))
    assert run(header)[1] == f";--- first\n{dumped('hull.dxil')};--- second\n{dumped('domain.dxil')}"
    report = run(header, "analyze")[1]
    assert "file (first): dxil, hull" in report
    assert "file (second): dxil, domain" in report
    assert report.count("Container: signed") == 2


def test_a_header_with_dxc_s_listing_keeps_its_lines_and_has_the_parts_until_it_is_edited(run):
    unsigned = container(parts_of("hull.dxil"), is_signed=False)
    header = f"#if 0\n{dumped('hull.dxil')}\n#endif\n\n{c_array('g_hull', unsigned)}"
    line = header[: header.index("target datalayout")].count("\n") + 1
    assert f"file:{line}:1: warning: The container is not signed" in run(header, "check", FAST)[1]
    assert run(header.replace("ret void", "unreachable"), "analyze")[1].count("Container") == 0


def test_shader_model_5_gets_its_parts_and_one_message(run):
    status, _, message = run(SHADER_MODEL_5)
    assert (status, message.count("\n")) == (2, 1)
    assert "shader model 5" in message
    assert "RDEF (8 bytes), ISGN (8 bytes) and SHEX (1,200 bytes)" in message


def test_a_search_finds_shaders_by_content_and_counts_the_rest(shaderlens, tmp_path):
    program = bytearray(sample("lit.pdb"))
    program[program.index(b"DXBC")] = 0
    files = {
        "a.cso": sample("hull.dxil"),
        "b.bin": parts_of("mesh.dxil")["DXIL"][24:],
        "c.h": c_array("c", sample("domain.dxil")).encode(),
        "d.pdb": sample("lit.pdb"),
        "old.dxbc": SHADER_MODEL_5,
        "game.pdb": program,
        "level.bin": bytes(100),
        "fourcc.h": b"#define DXBC 0x43425844\n",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    status, _, summary = shaderlens("check", FAST, tmp_path)
    assert (status, "4 files checked, 4 skipped" in summary) == (0, True)


@pytest.mark.parametrize("command", ["analyze", "explain", "pressure", "cfg", "annotate"])
def test_a_command_says_the_same_of_a_container_as_of_its_text(run, command):
    def answer(content):
        return run(content, command)[1].partition("Container:")[0]

    assert answer(sample("mesh.dxil")) == answer(dumped("mesh.dxil")) != ""


def test_the_container_is_never_overwritten_with_its_text(run, tmp_path):
    assert run(sample("mesh.dxil"), "disassemble", "-o", "file")[0] == 2
    assert (tmp_path / "file").read_bytes() == sample("mesh.dxil")


def test_clang_s_constant_addresses_get_their_own_types(run):
    """Its pointers have no types, so it states one for all that follow each other. Checked against DXC."""
    types = block(17, [1, 6], [7, 32], [3], [11, 2, 0], [11, 2, 1], [8, 2, 3], [8, 0, 3], [8, 3, 3])
    variables = [[7, of, 3 << 2 | 2, 0, 0, 0, 0] for of in (2, 3)]
    constants = block(11, [1, 0], [2], [1, 5], [20, 2, 4, 0, 0, 2, 0, 2], [12, 3, 6, 1, 0, 2, 0, 2])
    metadata = block(15, [2, 5, 4], [3, 1], [4, *b"kept"], [10, 1])
    text = run(module(types, *variables, constants, metadata))[1]
    array = "[2 x float]"
    assert (
        f"!0 = !{{float addrspace(3)* getelementptr inbounds ({array}, {array} addrspace(3)* @1, i32 0, i32 0)}}"
        in text
    )


def test_bitcode_of_today_s_llvm_is_read_by_llvm(run):
    import llvmlite.binding as llvm

    text = 'target triple = "dxil-pc-shadermodel6.6-compute"\ndefine i64 @f(ptr %p) {\n%v = load i64, ptr %p\nret i64 %v\n}'
    bitcode = llvm.parse_assembly(text).as_bitcode()
    assert "Int64Ops" in run(bitcode, "analyze")[1]
    assert "LLVM cannot read this bitcode" in run(bitcode[:200])[2]
