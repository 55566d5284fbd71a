"""Which files a command reads and writes, and calls that make no sense."""

import io
import os
import sys

import pytest

from tests.support import FAST, example


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working directory, with `blur.ll` and `deep/bugs.ll`, and no dxc."""
    (tmp_path / "deep").mkdir()
    (tmp_path / "blur.ll").write_text(example("blur.ll"))
    (tmp_path / "deep" / "bugs.ll").write_text(example("bugs.ll"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("SHADERLENS_DXC", raising=False)
    return tmp_path


def test_wildcards_that_the_shell_left_are_expanded(shaderlens, folder):
    assert shaderlens("analyze", "--json", "**/*.ll")[1].count("\n") == 2
    assert shaderlens("check", FAST, "./d*/*.ll")[1].startswith(os.path.join(".", "deep", "bugs.ll:"))
    assert shaderlens("check", FAST, "*.absent")[0] == 2
    (folder / "[b]lur.ll").write_text(example("bugs.ll"))
    assert shaderlens("check", FAST, "[b]lur.ll")[0] == 1


def test_an_unreadable_folder_fails_the_check(shaderlens, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path).endswith("deep"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    status, _, errors = shaderlens("check", FAST, ".")
    assert (status, "deep: Permission denied\n" in errors) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_project_file_as_powershell_writes_it(shaderlens, folder, encoding):
    (folder / "shaderlens.toml").write_text('check.forbid = ["WaveOps"]\r\n', encoding, newline="")
    assert shaderlens("check", FAST, "blur.ll")[0] == 1


def test_a_file_above_does_not_get_the_project_file_of_the_working_directory(shaderlens, folder, monkeypatch):
    (folder / "deep" / "shaderlens.toml").write_text('check.forbid = ["WaveOps"]')
    monkeypatch.chdir("deep")
    assert shaderlens("check", FAST, "../blur.ll")[0] == 0


def test_a_dash_after_output_is_standard_output(shaderlens, folder):
    assert shaderlens("pressure", "--svg", "blur.ll", "-o", "-")[1].startswith("<svg")
    assert not (folder / "-").exists()


def test_a_read_only_file_is_not_replaced(shaderlens, folder, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write anything.
    assert shaderlens("annotate", "-i", "blur.ll") == (
        2,
        "",
        "shaderlens: blur.ll: cannot write: the file is read-only\n",
    )
    assert (folder / "blur.ll").read_text() == example("blur.ll")


def test_a_full_disk_behind_standard_output_is_one_line(shaderlens, folder, monkeypatch):
    class Full(io.TextIOWrapper):
        def write(self, text):
            raise OSError(28, "No space left on device")

    with Full((folder / "out").open("wb")) as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert shaderlens("analyze", "blur.ll") == (2, "", "shaderlens: [Errno 28] No space left on device\n")


def test_explain_reads_messages_from_a_second_file(shaderlens, folder):
    (folder / "dxc.log").write_text("error: Assignment of undefined values to UAV.\n", "utf-16")
    assert "bugs.ll:28:128: The mask 15" in shaderlens("explain", "deep/bugs.ll", "dxc.log")[1]


def test_explain_finds_where_a_file_breaks_a_rule(shaderlens):
    assert "bugs.ll:56:15: Flags must match" in shaderlens("explain", "deep/bugs.ll", "MetaFlagsUsage")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pressure", "--svg", "blur.ll", "-o", "./blur.ll"], "would replace its own source"),
        (["annotate", "blur.ll", "-o", os.sep], "cannot write"),
        (["analyze", "deep"], "this is a directory"),
        (["analyze", "--variables", "blur.ll"], "need --json"),
        (["pressure", "--forbid", "Doubles", "blur.ll"], "unrecognized arguments: --forbid"),
        (["diff", "-", "-"], "only one of the two"),
        (["explain", "My Shaders/absent.ll"], "absent.ll: No such file"),
        (
            ["check", "--max-shader-model", "5.1", "blur.ll"],
            "--max-shader-model must be a shader model from 6.0",
        ),
        (["check", "--rule", "LaneUnused", "blur.ll"], "--rule gives LaneUnused the severity ''"),
        (
            ["check", "--config", "absent.toml", "blur.ll"],
            "shaderlens: absent.toml: No such file or directory\n",
        ),
    ],
)
def test_wrong_calls(shaderlens, folder, arguments, message):
    status, output, errors = shaderlens(*arguments)
    assert (status, output) == (2, "")
    assert message in errors
    assert (folder / "blur.ll").read_text() == example("blur.ll")


def test_a_folder_that_cannot_be_searched_for_the_project_file(shaderlens):
    status, _, errors = shaderlens("check", FAST, "x" * 300 + "/a.ll", "deep/bugs.ll")
    assert (status, errors.count("shaderlens: "), "a.ll: " in errors) == (2, 1, True)
