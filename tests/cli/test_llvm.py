import json
import shutil
import subprocess

import pytest

from shaderlens_server.llvm import runner
from tests.support import EXAMPLES, example

AVERAGE = EXAMPLES / "average.ll"


@pytest.fixture
def unlowerable(tmp_path):
    path = tmp_path / "gap.ll"
    path.write_text(
        example("average.ll").replace(
            "fmul fast double %sum, 5.000000e-01", "call double @llvm.exp10.f64(double %sum)"
        )
    )
    return path


def test_spirv_classifies_and_counts(shaderlens):
    status, out, _ = shaderlens("spirv", AVERAGE)
    rows = [" ".join(line.split()) for line in out.split("\n")]
    assert (status, rows[0]) == (0, "; Capabilities: Float64, Shader")
    assert "OpCapability Float64 ; header" in rows
    assert f"; type {sum(row.endswith(' ; type') for row in rows)}" in rows
    assert f"; total {sum('Op' in row for row in rows)}" in rows


def test_extensions_come_from_the_option_and_the_project_file(shaderlens, tmp_path):
    wanted = "; Extensions: SPV_KHR_float_controls2"
    assert wanted in shaderlens("spirv", AVERAGE, "--extension", "SPV_KHR_float_controls2")[1]
    (tmp_path / "shaderlens.toml").write_text('spirv.extensions = ["SPV_KHR_float_controls2"]')
    assert wanted in shaderlens("spirv", shutil.copy(AVERAGE, tmp_path))[1]
    status, _, err = shaderlens("spirv", AVERAGE, "--extension", "SPV_KHR_wishes")
    assert status == 1 and "Unknown SPIR-V extension: +SPV_KHR_wishes" in err


def test_the_binary(shaderlens, tmp_path):
    assert shaderlens("spirv", AVERAGE, "-o", tmp_path / "out.spv")[0] == 0
    assert (tmp_path / "out.spv").read_bytes()[:8] == bytes.fromhex("03022307 00060100")


@pytest.mark.skipif(not shutil.which("spirv-val"), reason="needs spirv-val")
def test_spirv_val_accepts_the_binary(shaderlens, tmp_path):
    shaderlens("spirv", AVERAGE, "-o", tmp_path / "out.spv")
    subprocess.run(["spirv-val", tmp_path / "out.spv"], check=True)


def test_refusals_write_nothing(shaderlens, tmp_path, unlowerable):
    status, out, err = shaderlens("spirv", unlowerable, "-o", tmp_path / "out.spv")
    assert (status, out) == (1, "") and "back end aborted" in err and "G_FEXP10" in err
    status, _, err = shaderlens("spirv", EXAMPLES / "blur.ll", "-o", tmp_path / "out.spv")
    assert status == 2 and "the triple is dxil-ms-dx" in err
    assert shaderlens("spirv", unlowerable, "-o", unlowerable)[0] == 2
    assert list(tmp_path.iterdir()) == [unlowerable]


def test_analyze_gives_requirements_or_one_reason(shaderlens, unlowerable):
    good, bad = map(
        json.loads, shaderlens("analyze", "--json", "--spirv", AVERAGE, unlowerable)[1].splitlines()
    )
    assert good["spirv"] == {"capabilities": ["Float64", "Shader"], "extensions": []}
    assert bad["spirv"] is None
    assert [found["code"] for found in bad["diagnostics"] if found["severity"] != "hint"] == [
        "SpirvBackEndFailed"
    ]


def test_check_runs_the_verifier(shaderlens, tmp_path, unlowerable):
    path = tmp_path / "wrong.ll"
    path.write_text("define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n")
    status, out, _ = shaderlens("check", path)
    assert status == 1 and out.startswith(f"{path}:2:16: error: The definition of %b does not dominate")
    assert shaderlens("check", "--no-verifier", path)[:2] == (0, "")
    status, out, _ = shaderlens("check", unlowerable)
    assert (status, out.count("information")) == (0, 1)


def test_a_run_lines_triple_without_a_vendor_is_read_as_llc_does(shaderlens, tmp_path):
    text = "; RUN: llc -mtriple=spirv1.6-vulkan1.3-library %s\ndefine void @f() {\n  ret void\n}\n"
    (tmp_path / "a.ll").write_text(text)
    assert shaderlens("spirv", tmp_path / "a.ll")[1].startswith("; Capabilities: Linkage, Shader\n")


def test_a_capability_that_the_back_end_lacks_is_named_on_its_line(shaderlens, tmp_path):
    (tmp_path / "a.ll").write_text(
        'target triple = "spirv1.6-unknown-vulkan-library"\n@cell = internal addrspace(3) global i64 0\n'
        "define void @f() {\n  %old = atomicrmw xor ptr addrspace(3) @cell, i64 1 monotonic\n  ret void\n}\n"
    )
    output = shaderlens("check", tmp_path / "a.ll")[1]
    assert "a.ll:4:3: information: LLVM's SPIR-V back end cannot declare Int64Atomics " in output


@pytest.mark.parametrize(("name", "status"), [("Float64", 1), ("Shader", 1), ("Linkage", 0), ("Int8", 0)])
def test_the_back_end_decides_on_a_forbidden_capability(shaderlens, name, status):
    found, output, _ = shaderlens("check", "--no-verifier", "--forbid", name, AVERAGE)
    lines = [line for line in output.splitlines() if "[ForbiddenFlag]" in line]
    assert (found, len(set(lines))) == (status, len(lines))


def test_many_files_share_one_child_and_a_failure_is_still_found(shaderlens, write, unlowerable, monkeypatch):
    for number in range(3):
        write(f"d/spirv{number}.ll", example("average.ll").replace("5.000000e-01", f"{number}.25"))
        write(f"d/dxil{number}.ll", example("blur.ll").replace("%x, -1", f"%x, -{number + 7}"))
    starts, real = [], runner.Child
    monkeypatch.setattr(runner, "Child", lambda **options: starts.append(1) or real(**options))
    assert (shaderlens("check", "-j1", "d")[0], len(starts)) == (0, 1)
    assert "G_FEXP10" in shaderlens("check", "-j1", "d", unlowerable)[1]
