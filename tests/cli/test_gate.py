"""`check` must not pass by accident."""

import json
import os
import subprocess
import sys

import pytest

from shaderlens_server.llvm import child
from tests.shaders import dxil
from tests.support import EXAMPLES, FAST, example, posix_only

BLUR, BUGS = example("blur.ll"), example("bugs.ll")
FLEX = "%option noyywrap\n%%\n[a-z]+ return WORD;\n%%\n"
STALE = BLUR.replace("i64 524304", "i64 16")


@pytest.mark.parametrize(
    ("option", "rule"),
    [
        (("--forbid", "WaveOps"), "ForbiddenFlag"),
        (("--pressure-budget", "1"), "PressureOverBudget"),
        (("--max-shader-model", "6.0"), "TargetModelTooHigh"),
    ],
)
@pytest.mark.parametrize("severity", ["off", "warning"])
def test_no_project_file_softens_an_option(shaderlens, write, option, rule, severity):
    write("d/sub/a.ll", dxil("") if rule == "TargetModelTooHigh" else BLUR)
    write("d/sub/shaderlens.toml", f'rules.{rule} = "{severity}"')
    status, output, _ = shaderlens("check", FAST, *option, "d")
    assert (status, f"[{rule}]" in output) == (1, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ll", ""),
        ("a.ll", "; only a comment\n"),
        ("a.dxil", ""),
        ("a.cso", ""),
        ("a.cso", bytes(range(256))),
        ("a.dxo", b"DXB"),
        ("a.dxil", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 3120\n"),
        ("a.dxil", b"BC\xc0\xde" + bytes(8)),
        ("a.ll", "shade.hlsl:3:1: error: unknown type name\nflaot x;\n^\n"),
    ],
)
@pytest.mark.parametrize("found", [True, False])
def test_what_a_failed_compile_leaves_fails(shaderlens, write, name, content, found):
    write("d/good.ll", BLUR)
    write(f"d/{name}", content)
    status, _, errors = shaderlens("check", FAST, "d" if found else f"d/{name}")
    assert (status, f"{name}: " in errors, "1 failed" in errors) == (2, True, True)


@pytest.mark.parametrize("header", ["shader.h", "shader.inc", "SHADER.HPP"])
def test_a_header_of_dxcs_is_found_and_other_files_are_counted(shaderlens, write, header):
    write(f"d/{header}", f"#if 0\n{BUGS}\n#endif\n".replace("\n", "\r\n"))
    write("d/plain.h", "#pragma once\n")
    write("d/old.d3dasm", "cs_5_0\ndcl_temps 1\n")
    write("d/scanner.ll", FLEX)
    status, output, errors = shaderlens("check", FAST, "d")
    assert (status, f"{header}:" in output) == (1, True)
    assert "old.d3dasm: skipped, as it is DXBC assembly" in errors
    assert errors.splitlines()[-1].startswith("1 file checked, 3 skipped: 2 errors")


@pytest.mark.parametrize("content", [None, FLEX])
def test_a_folder_without_a_shader_fails(shaderlens, write, content):
    write("d/scanner.ll" if content else "d/notes.txt", content or "")
    status, _, errors = shaderlens("check", FAST, "d")
    assert (status, errors.count("d: no shader in this folder")) == (2, 1)


def test_the_hook_skips_a_flex_file(shaderlens, write):
    hook = (EXAMPLES.parent / ".pre-commit-hooks.yaml").read_text()
    command = hook.partition("entry: shaderlens ")[2].splitlines()[0].split()
    assert shaderlens(*command, write("scanner.ll", FLEX))[0] == 0
    assert shaderlens(*command, FAST, "scanner.ll", write("bugs.ll", BUGS))[0] == 1
    assert shaderlens("check", "scanner.ll")[0] == 2


def test_a_verifier_that_cannot_start_fails_the_run(shaderlens, write, monkeypatch):
    write("a.ll", "define i32 @unseen() {\n  ret i32 1141\n}\n")
    with monkeypatch.context() as patch:
        patch.setattr(child, "_COMMAND", ("no-such-python",))
        status, output, errors = shaderlens("check", "--format", "sarif", "a.ll")
    assert (status, "could not start" in errors, "--no-verifier" in errors) == (2, True, True)
    assert json.loads(output)["runs"][0]["invocations"][0]["executionSuccessful"] is False
    assert shaderlens("check", "a.ll")[0] == 0


def test_warnings_can_fail(shaderlens, write):
    softened = ("check", FAST, "--rule", "MetaFlagsUsage=warning", write("a.ll", STALE))
    assert shaderlens(*softened)[::2] == (0, "1 file checked, 0 skipped: 1 warning.\n")
    assert shaderlens(*softened, "--fail-on", "warning")[0] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
def test_fix_changes_the_mask_and_no_other_byte(shaderlens, write, encoding):
    def saved(text):
        mark = "\ufeff" * (encoding == "utf-16-be")
        return f"{mark}; café\r; old Mac\n{text.replace(chr(10), chr(13) + chr(10))}".encode(encoding)

    path = write("a.ll", saved(STALE))
    status, output, errors = shaderlens("check", FAST, "--fix", "a.ll")
    assert (status, output, "fixed: Declare the flags 0x00080010" in errors) == (0, "", True)
    assert path.read_bytes() == saved(BLUR)


def test_fix_leaves_guesses_and_headers_alone(shaderlens, write):
    bugs, header = write("bugs.ll", BUGS), write("a.h", f"#if 0\n{STALE}\n#endif\n")
    status, output, _ = shaderlens("check", FAST, "--fix", ".")
    assert (status, output.count("[MetaFlagsUsage]")) == (1, 1)
    assert (bugs.read_text(), STALE in header.read_text()) == (BUGS.replace("i64 16", "i64 524304"), True)


@posix_only
@pytest.mark.parametrize("path", ["d", "d/**/*.ll", "d/**"])
def test_links_are_followed_once_and_pipes_and_locks_are_left(shaderlens, write, path):
    write("d/sub/blur.ll", BLUR)
    write("elsewhere/bugs.ll", BUGS)
    write("d/._blur.ll", b"\0\5\26\7" * 9)
    for link, target in {
        "linked": "../elsewhere",
        "sub/up": "..",
        "sub/again": "..",
        ".#blur.ll": "me@host.1",
    }.items():
        os.symlink(target, f"d/{link}")
    os.mkfifo("d/p.ll")
    status, output, errors = shaderlens("check", FAST, path)
    assert (status, output.startswith("d/linked/bugs.ll:")) == (1, True)
    assert errors.splitlines()[-1].startswith("2 files checked")


@posix_only
def test_a_link_to_a_missing_shader_fails(shaderlens, write):
    write("d/blur.ll", BLUR)
    os.symlink("gone", "d/a.ll")
    assert shaderlens("check", FAST, "d")[0] == shaderlens("check", FAST, "d/*.ll")[0] == 2


@posix_only
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("check - <&-", 2),
        ("serve <&-", 2),
        ("debug <&-", 2),
        ("analyze a.ll >&-", 2),
        ("check --no-verifier a.ll 2>&-", 0),
    ],
)
def test_a_closed_stream(write, command, status):
    write("a.ll", BLUR)
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m shaderlens_server {command}', sys.executable], capture_output=True
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False)


@pytest.mark.parametrize("toml", ["a = " + "[" * 5000, "rules.X" + ".a" * 3000 + " = 1"])
def test_a_deeply_nested_project_file(shaderlens, write, toml):
    write("shaderlens.toml", toml)
    status, _, errors = shaderlens("check", FAST, write("a.ll", BLUR))
    assert (status, "shaderlens.toml: " in errors) == (2, True)


def test_a_crash_is_not_taken_for_a_finding(shaderlens, write, monkeypatch):
    monkeypatch.setattr("shaderlens_server.cli.examine.diagnose", lambda *arguments: 1 // 0)
    monkeypatch.setattr("shaderlens.base.registry.log.disabled", True)
    status, _, errors = shaderlens("check", FAST, write("a.ll", BLUR), write("b.ll", BLUR))
    assert (status, "b.ll: a fault in shaderlens" in errors) == (2, True)
    monkeypatch.setattr("shaderlens_server.cli.commands.analyze.diagnose", lambda *arguments: 1 // 0)
    assert shaderlens("analyze", "a.ll")[0] == 2


def test_spawned_workers_agree_with_one_process(shaderlens, write):
    """Windows and macOS do not fork."""
    for number in range(4):
        write(f"d/{number}.ll", BUGS.replace("%id", f"%id{number}") + "define i32 @f() {\n  ret i64 0\n}\n")
    program = (
        "import multiprocessing, sys; from shaderlens_server.cli import main;"
        "multiprocessing.set_start_method('spawn'); sys.exit(main(['check', '-j2', '--no-cache', 'd']))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == shaderlens("check", "-j1", "d")
    assert done.stdout.count("[LlvmWrongType]") == 4
