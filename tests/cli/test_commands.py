import io
import json
import re
import sys

import pytest

from shaderlens.api import analyze, flag_names
from tests.support import EXAMPLES, FAST, example

BLUR, BUGS, ORBIT = (EXAMPLES / name for name in ("blur.ll", "bugs.ll", "orbit.ll"))


def test_version_and_help(shaderlens):
    assert re.fullmatch(r"shaderlens [\d.]+\n", shaderlens("--version")[1])
    assert all(name in shaderlens("--help")[1] for name in ("serve", "analyze", "check", "stream-output"))


def test_analyze_table(shaderlens):
    status, output, _ = shaderlens("analyze", BLUR)
    assert status == 0
    assert re.search(r"@main +0x00080000 +6\.0 +WaveOps", output)
    assert "PIX" not in output


def test_analyze_gives_the_debuggers_numbers_of_a_debug_build(shaderlens):
    assert (
        "@main  #0–#49  r0 shine, r1 facing, r2 normal.x," in shaderlens("analyze", EXAMPLES / "shine.ll")[1]
    )


def test_analyze_prints_llvms_listing(shaderlens):
    output = shaderlens("analyze", "--format", "llvm", ORBIT)[1]
    assert output.startswith("; Combined Shader Flags for Module\n; Shader Flags Value: 0x00002044\n")
    assert "; Function pull : 0x00000044" in output


def test_a_bad_file_does_not_stop_the_others(shaderlens, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BUGS.read_bytes())))
    status, output, errors = shaderlens("analyze", "--json", tmp_path / "absent.ll", "-", tmp_path, BLUR)
    assert (status, errors.count("\n")) == (2, 2)
    assert [json.loads(line)["file"] for line in output.splitlines()] == ["-", str(BLUR)]


def test_names_cannot_drive_the_terminal(shaderlens, tmp_path):
    (tmp_path / "a.ll").write_text('define void @"\\1B[2J"() {\n%x = add i64 %"\\1B[2J", 1\nret void\n}')
    for command in ("analyze", "explain", "check"):
        output = shaderlens(command, tmp_path / "a.ll")[1]
        assert "[2J" in output
        assert "\x1b" not in output


def test_check_statuses_and_format(shaderlens):
    status, output, _ = shaderlens("check", FAST, BUGS)
    assert status == 1
    assert re.search(rf"(?m)^{re.escape(str(BUGS))}:\d+:\d+: error: .* \[MetaFlagsUsage\]$", output)
    assert shaderlens("check", FAST, "absent.ll", BUGS)[0] == 2


def test_every_example_but_one_is_clean(shaderlens):
    status, output, errors = shaderlens("check", *(path for path in EXAMPLES.glob("*.ll") if path != BUGS))
    assert (status, [line for line in output.splitlines() if ": hint: " not in line]) == (0, [])
    assert re.fullmatch(r"\d+ files checked, 0 skipped: .*\n", errors)


def test_check_walks_directories_in_order_on_several_processes(shaderlens):
    assert shaderlens("check", FAST, "-j2", "--forbid", "Doubles", EXAMPLES) == shaderlens(
        "check", FAST, "-j1", "--forbid", "Doubles", EXAMPLES
    )


def test_sarif_and_github_formats(shaderlens):
    (run,) = json.loads(shaderlens("check", FAST, "--format", "sarif", BUGS)[1])["runs"]
    stale = next(result for result in run["results"] if result["ruleId"] == "MetaFlagsUsage")
    assert stale["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 18
    assert {rule["id"] for rule in run["tool"]["driver"]["rules"]} == {r["ruleId"] for r in run["results"]}
    assert re.search(
        r"(?m)^::error file=.*,line=56,.*title=MetaFlagsUsage::Flags",
        shaderlens("check", FAST, "--format", "github", BUGS)[1],
    )


def test_project_file_applies_and_options_override_it(shaderlens, tmp_path):
    (tmp_path / "shaderlens.toml").write_text('[check]\nforbid = ["WaveOps"]\nverifier = false')
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "a.ll").write_text(example("blur.ll"))
    assert shaderlens("check", tmp_path)[0] == 1
    status, output, _ = shaderlens("check", "--rule", "ForbiddenFlag=warning", tmp_path)
    assert (status, output.count("warning: WaveOps is forbidden")) == (0, 2)


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ('[check]\nforbidd = ["WaveOps"]', "'check.forbidd' is not a setting. Did you mean check.forbid"),
        ('[check]\nforbid = ["Waves"]', "Did you mean WaveOps"),
        ("[check]\nmaxShaderModel = 6.5", "'check.maxShaderModel' must be"),
        ('[rules]\nMetaFlagUsage = "off"', "Did you mean MetaFlagsUsage"),
        ("[check", "line 1"),
    ],
)
def test_a_mistake_in_the_project_file_names_its_key(shaderlens, tmp_path, toml, named):
    (tmp_path / "settings.toml").write_text(toml + "\n")
    status, _, errors = shaderlens("check", "--config", tmp_path / "settings.toml", BLUR)
    assert status == 2
    assert named in errors


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["0x80810"], "- StencilRef (bit 11)"),
        (["524304"], "Shader flags 0x00080010"),
        (["Flags declared=16, actual=16"], "The two masks agree."),
        (["Flags declared=20, actual=524304"], "Surplus:\n- EnableDoublePrecision (bit 2)"),
        (["Flags", "declared=16,", "actual=524304", BUGS], f"{BUGS}:18:3: WaveOps is needed"),
        ([ORBIT], "- main → pull → line 13, fdiv double"),
        ([ORBIT, "WaveOps"], "The module does not have it."),
        ([BLUR], "Minimum shader model 6.0"),
        (["meta.flagsusage"], "Wrong:"),
    ],
)
def test_explain(shaderlens, words, expected):
    status, output, _ = shaderlens("explain", *words)
    assert status == 0
    assert expected in output


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([BLUR, "Doubels"], "Did you mean Doubles"),
        (["absent.ll"], "No such file"),
        (["0x1" + "0" * 16], "64 bits"),
    ],
)
def test_explain_refuses(shaderlens, words, expected):
    status, _, errors = shaderlens("explain", *words)
    assert status == 2
    assert expected in errors


def test_diff_says_what_changed_and_why(shaderlens, tmp_path):
    changed = example("blur.ll").replace(
        "call i1 @dx.op.waveIsFirstLane(i32 110)",
        "icmp eq i32 %x, 0\n  %view = call i32 @dx.op.viewID.i32(i32 138)",
    )
    (tmp_path / "new.ll").write_text(
        changed.replace('!"", i32 0, i32 1, i32 1, i32 12', '!"", i32 0, i32 5, i32 1, i32 12')
    )
    status, output, _ = shaderlens("diff", "--exit-code", BLUR, tmp_path / "new.ll")
    assert status == 1
    assert "+ ViewID, for main → line 79, ViewID" in output
    assert "minimum shader model 6.0 → 6.1" in output
    assert "Brightness: RWStructuredBuffer, stride 4 at u1 → RWStructuredBuffer, stride 4 at u5" in output
    assert shaderlens("diff", "--exit-code", BLUR, BLUR)[0] == 0


def test_python_api_agrees_with_the_command_line(shaderlens):
    printed = json.loads(shaderlens("analyze", "--json", "--forbid", "WaveOps", BUGS)[1])
    assert {
        "file": str(BUGS),
        **analyze(example("bugs.ll"), settings={"check.forbid": ["WaveOps"]}),
    } == printed
    assert flag_names(0x80004) == ["Doubles", "WaveOps"]
    with pytest.raises(ValueError, match="not a setting"):
        analyze("", settings={"colour": True})
