"""Every dependency has a wheel on each platform that the manual names, so no C compiler is needed."""

import json
import sys

import pytest

from tests.install.programs import ROOT, SCRIPTS, SHADER, SPIRV_SHADER, run

NEWEST = "3.14"
WITH_LLVM = [
    ("x86_64-pc-windows-msvc", "3.11"),
    ("x86_64-pc-windows-msvc", NEWEST),
    ("aarch64-pc-windows-msvc", "3.12"),
    ("aarch64-apple-darwin", "3.11"),
    ("aarch64-apple-darwin", NEWEST),
    ("x86_64-manylinux_2_28", NEWEST),
    ("aarch64-manylinux_2_28", "3.11"),
]
WITHOUT_LLVM = [("x86_64-apple-darwin", "3.11"), ("aarch64-pc-windows-msvc", "3.11")]
UNKNOWN_TO_MARKERS = [
    ("x86_64-unknown-linux-musl", "3.11"),
    ("aarch64-unknown-linux-musl", "3.12"),
    ("i686-pc-windows-msvc", "3.11"),
]
UV = [sys.executable, "-m", "uv"]


def resolved(requirements, platform, python):
    options = ["--python-platform", platform, "--python-version", python, "--only-binary", ":all:"]
    if (platform, python) == ("aarch64-pc-windows-msvc", "3.11"):
        options += ["--no-binary", "PyYAML"]  # It has no wheel there; see the last test.
    lines = run(*UV, "pip", "compile", "--no-header", "--no-annotate", *options, requirements).splitlines()
    return {line.partition("==")[0] for line in lines}


@pytest.fixture(scope="module")
def without_llvm(tmp_path_factory):
    """A requirements file with the wheel as it is built on musl."""
    folder = tmp_path_factory.mktemp("without-llvm")
    run(*UV, "build", "--wheel", "--out-dir", folder, ROOT, SHADERLENS_WITHOUT_LLVM="1")
    (folder / "requirements.txt").write_text(next(folder.glob("*.whl")).as_uri())
    return folder / "requirements.txt"


@pytest.mark.parametrize("target", WITH_LLVM + WITHOUT_LLVM, ids="-".join)
def test_markers_ask_for_llvmlite_where_it_has_a_wheel(target):
    found = resolved(ROOT / "pyproject.toml", *target)
    assert {"pygls", "numpy", "pyyaml"} <= found
    assert ("llvmlite" in found) == (target in WITH_LLVM)


@pytest.mark.parametrize("target", UNKNOWN_TO_MARKERS, ids="-".join)
def test_the_wheel_without_llvm_serves_the_others(without_llvm, target):
    found = resolved(without_llvm, *target)
    assert "numpy" in found and "llvmlite" not in found


def test_without_llvm_and_without_a_compiler_the_rest_works_and_what_needs_it_says_so(without_llvm, tmp_path):
    run(*UV, "venv", "--python", sys.executable, tmp_path / "env")
    install = [
        "pip",
        "install",
        "--python",
        tmp_path / "env",
        "--no-binary",
        "PyYAML",
        "--requirement",
        without_llvm,
    ]
    run(*UV, *install, CC="false")
    program, shader, spirv = tmp_path / "env" / SCRIPTS / "shaderlens", tmp_path / "a.ll", tmp_path / "b.ll"
    shader.write_text(SHADER)
    spirv.write_text(SPIRV_SHADER)

    assert json.loads(run(program, "analyze", "--json", shader))["flags"] == "0x00000004"
    run(program, "check", "--no-verifier", shader)
    shine = [ROOT / "examples" / name for name in ("shine.yaml", "shine.ll")]
    assert json.loads(run(program, "run", "--json", *shine, status=1))["buffers"]
    for arguments in (
        ["check", shader],
        ["spirv", spirv],
        ["analyze", "--json", "--spirv", spirv],
        ["check", "--no-verifier", "--forbid", "Int8", spirv],
    ):
        assert "needs llvmlite, which is not installed" in run(program, *arguments, status=2, stream="stderr")
