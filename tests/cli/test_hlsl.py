"""HLSL as an input of commands. tests/editors does the same with a real Clang."""

import os
import sys

import pytest

from shaderlens_server.hlsl import programs
from tests.compilers import Compiler, needs_scripts
from tests.support import EXAMPLES, example

pytestmark = needs_scripts
SHINE = example("shine.hlsl") + f"// prints {EXAMPLES / 'shine.ll'}\n"
POW_LINE = SHINE[: SHINE.index("pow(")].count("\n") + 1


@pytest.fixture(autouse=True)
def dxc(tmp_path_factory, monkeypatch):
    compiler = Compiler(tmp_path_factory.mktemp("bin"))
    monkeypatch.setenv("PATH", str(compiler.path.parent))
    monkeypatch.delenv("SHADERLENS_DXC", raising=False)
    return compiler


@pytest.mark.parametrize(
    ("run_line", "project", "options", "expected"),
    [
        ("%dxc -T ps_6_0 -E Shade -DA=1 %s | FileCheck %s", "", [], "-T ps_6_0 -E Shade -DA=1"),
        ("%dxc /Tcs_6_2 /Od -HV 2021 -Zi -Fo %t.o %s > %t", "", [], "-Od -HV 2021 -T cs_6_2"),
        ("%dxc -T cs_6_0 \\\n// RUN: -I %S/inc %s", "", [], "-T cs_6_0 -IHERE/fx/inc"),
        ("%dxc_target %if Vulkan %{ -spirv %} -T cs_6_0 %s", "", [], "-T cs_6_0"),
        ("%clang_cc1 -triple dxil-pc-shadermodel6.3-library -fnative-half-type -o - %s", "", [], "-enable-16bit-types -T lib_6_3"),
        ("", 'profile = "vs_6_1"\nentry = "Move"\ndefines = ["B"]\nincludes = ["inc"]', [], "-T vs_6_1 -E Move -DB -IHERE/inc"),
        ("", 'profile = "vs_6_1"\nfiles."a.*" = "-T ps_6_5"\nfiles."b.*" = "-Od"', [], "-T ps_6_5"),
        ("%dxc -T ps_6_0 -DA=1 %s", 'profile = "vs_6_1"\ndefines = ["A=0", "B"]', [], "-T ps_6_0 -DA=1 -DB"),
        ("%dxc -T ps_6_0 -DA=1 %s", "", ["-T", "ps_6_7", "-DA=2", "-I/sdk", "--compiler-arg=-Vi"], "-Vi -T ps_6_7 -DA=2 -I/sdk"),
    ],
)  # fmt: skip
def test_where_arguments_come_from(shaderlens, write, dxc, tmp_path, run_line, project, options, expected):
    write("shaderlens.toml", f"[compile]\n{project}")
    write("fx/a.hlsl", f"// RUN: {run_line}\n{SHINE}")
    assert shaderlens("analyze", "fx/a.hlsl", *options)[0] == 0
    assert dxc.calls == [f"-Zi -Qembed_debug {expected} /.HERE/fx/a.hlsl".replace("HERE", str(tmp_path))]


@pytest.mark.parametrize(
    "arguments",
    [
        "-external evil.dll",
        "-Xclang -load -Xclang evil.so",
        "--dxv-path=.",
        "@more.rsp",
        "-E @more.rsp",
        "-HV -Fre",
        "-MF out.d",
        "-ftime-trace=out.json",
        "-setprivate secret",
        "-import-binding-table secret",
        "-Wp,-load,evil.so",
        "-I /etc",
        "-I ../../..",
        r"-I \\share.invalid\fx",
        "other.hlsl",
    ],
)
@pytest.mark.parametrize("in_project", [False, True])
def test_a_repository_cannot_load_or_write_files(shaderlens, write, dxc, arguments, in_project):
    write("shaderlens.toml", f"compile.files.'*' = '{arguments}'" * in_project)
    write("a.hlsl", f"// RUN: %dxc -T cs_6_0 {'' if in_project else arguments} %s\n{SHINE}")
    status, _, errors = shaderlens("analyze", "a.hlsl")
    assert (status, dxc.calls) == (2, [])
    assert ("in the settings" if in_project else "in its RUN line") in errors


@pytest.mark.parametrize("key", ["compiler", "compile.program", "server.compiler"])
def test_a_repository_cannot_choose_the_program(shaderlens, write, tmp_path, key):
    planted = Compiler(tmp_path, "planted")
    write("a.hlsl", f"// RUN: ./planted -T cs_6_0 %s\n{SHINE}")
    write("shaderlens.toml", f"{key} = './planted'")
    assert (shaderlens("analyze", "-Tcs_6_0", "a.hlsl")[0], planted.calls) == (2, [])


@pytest.mark.parametrize(("platform", "name"), [("linux", "dxc"), ("win32", "dxc.exe"), ("win32", "dxc.bat")])
def test_the_current_folder_is_never_searched(write, tmp_path, monkeypatch, platform, name):
    Compiler(tmp_path, name)
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", "sub/.."]))
    with monkeypatch.context() as patch, pytest.raises(programs.NoCompiler, match="Get DXC from https://"):
        patch.setattr(sys, "platform", platform)
        programs.find_compiler("")


def test_the_compiler_does_not_run_beside_a_repository_s_libraries(shaderlens, write):
    write("libdxil.dylib", "")
    write("a.hlsl", SHINE)
    write("a.test", "#--- libdxil.so\n" + offload_test())
    assert shaderlens("analyze", "-Tcs_6_0", "a.hlsl", "a.test")[0] == 0


def test_the_user_chooses_the_program(shaderlens, write, dxc, tmp_path):
    clang = Compiler(tmp_path / "llvm", "clang-23")
    write("-a.hlsl", SHINE)
    assert shaderlens("analyze", "--compiler", "llvm/clang-23", "-Tcs_6_0", "./-a.hlsl")[0] == 0
    (call,) = clang.calls
    assert (call.startswith("--driver-mode=dxc"), call.split()[-1], dxc.calls) == (
        True,
        f"/.{tmp_path}/-a.hlsl",
        [],
    )


def test_without_a_profile_one_is_suggested(shaderlens, write):
    write("a.hlsl", "float4 Shade(float4 c : COLOR) : SV_Target { return c; }")
    assert "`-T ps_6_6 -E Shade`" in shaderlens("check", "a.hlsl")[2]


def test_the_compilers_errors_are_on_the_source(shaderlens, write):
    write("fx/a.hlsl", "\n\n  @")
    status, _, errors = shaderlens("analyze", "-Tcs_6_0", "fx/a.hlsl")
    assert (status, errors.splitlines()[0]) == (2, "fx/a.hlsl:3:3: error: stray sign")


def test_a_compiler_that_hangs_is_ended(shaderlens, write, dxc, monkeypatch):
    dxc.path.write_text(f"#!{sys.executable}\nimport time; time.sleep(600)")
    monkeypatch.setattr("shaderlens_server.hlsl.compiler.MAX_COMPILE_SECONDS", 0)
    write("a.hlsl", SHINE)
    assert "took longer than" in shaderlens("analyze", "-Tcs_6_0", "a.hlsl")[2]


@pytest.mark.parametrize("command", [["check", "--no-verifier"], ["analyze"]])
def test_findings_have_the_lines_of_the_hlsl(shaderlens, write, command):
    write("shine.hlsl", SHINE)
    output = shaderlens(*command, "-Tcs_6_0", "--forbid", "EnableRawAndStructuredBuffers", "shine.hlsl")[1]
    line = SHINE[: SHINE.index("void main")].count("\n") + 1
    assert f"shine.hlsl:{line}:1: error: " in output


def test_diff_and_disassemble(shaderlens, write):
    write("a.hlsl", SHINE)
    write("b.hlsl", f"// prints {EXAMPLES / 'blur.ll'}")
    assert "WaveOps" in shaderlens("diff", "-Tcs_6_0", "a.hlsl", "b.hlsl")[1]
    assert shaderlens("disassemble", "-Tcs_6_0", "b.hlsl")[1].strip() == example("blur.ll").strip()


def test_run_takes_hlsl(shaderlens, write):
    write("shine.hlsl", SHINE)
    status, output, _ = shaderlens("run", "-Tcs_6_0", EXAMPLES / "shine.yaml", "shine.hlsl")
    assert (status, f"\nshine.hlsl:{POW_LINE}:" in output, "[RunNaN]" in output) == (1, True, True)


def offload_test(source=SHINE, part="source.hlsl", pipeline=None):
    return f"""#--- {part}
{source}//--- pipeline.yaml
{pipeline or example("shine.yaml")}#--- end
# RUN: split-file %s %t
# RUN: %dxc_target -T ps_6_0 -Fo %t-unused.o %t/{part}
# RUN: %dxc_target -T cs_6_0 -Fo %t.o %t/{part}
# RUN: %offloader %t/pipeline.yaml %t.o
"""


def test_run_takes_an_offload_test_whole(shaderlens, write, dxc):
    write("a.test", offload_test())
    status, output, _ = shaderlens("run", "a.test")
    assert (status, "Highlights" in output, "[RunNaN]" in output) == (1, True, True)
    assert dxc.calls == ["-Zi -Qembed_debug -T cs_6_0 parts/source.hlsl"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (offload_test("\n  @\n"), "a.test:3:3: error: stray sign"),
        (offload_test(pipeline="Shaders: 3\n"), f"a.test:{SHINE.count(chr(10)) + 3}: "),
        (offload_test(part="../escape.hlsl"), "must have a plain name"),
        (offload_test().replace("#--- source", "#--- other"), "need %t/source.hlsl"),
    ],
    ids=["hlsl", "yaml", "name", "part"],
)
def test_faults_of_a_test_have_its_lines(shaderlens, write, text, message):
    write("a.test", text)
    status, _, errors = shaderlens("run", "a.test")
    assert (status, message in errors) == (2, True)


def test_what_a_search_finds_is_never_compiled(shaderlens, write, dxc):
    for name in ("fx/a.hlsl", "fx/b.ll", "fx/c.h"):
        write(name, SHINE)
    assert (shaderlens("check", "-Tcs_6_0", "fx")[0], dxc.calls) == (2, [])
