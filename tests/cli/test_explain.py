"""`explain` with logs, and with the names of capabilities."""

import io
import sys

import pytest

from tests.shaders import dxil
from tests.support import EXAMPLES

BLUR, BUGS, AVERAGE = (EXAMPLES / name for name in ("blur.ll", "bugs.ll", "average.ll"))
LOG = "error: validation errors\nerror: Flags must match usage.\nnote: Flags declared=16, actual=524304\nValidation failed.\n"


@pytest.fixture
def log(tmp_path):
    def write(text):
        (tmp_path / "dxc.log").write_text(text)
        return tmp_path / "dxc.log"

    return write


def test_the_files_own_log_gets_places_and_no_remark(shaderlens, log):
    output = shaderlens("explain", BUGS, log(LOG))[1]
    assert f"{BUGS}:18:3: WaveOps is needed" in output
    assert "another" not in output and "does not know" not in output
    assert shaderlens("explain", log(LOG), BUGS)[1] == output


def test_a_surplus_flag_is_found_in_the_mask(shaderlens, log, tmp_path):
    lines = BLUR.read_text().replace("i64 524304", "i64 524308").split("\n")
    (tmp_path / "stale.ll").write_text("\n".join(lines))
    number = next(n for n, line in enumerate(lines, 1) if "i64 524308" in line)
    output = shaderlens("explain", tmp_path / "stale.ll", log(LOG.replace("=16", "=524308")))[1]
    assert f"stale.ll:{number}:" in output and "DoublePrecision, which nothing needs" in output


def test_the_log_of_another_shader_is_called_that(shaderlens, log):
    output = shaderlens("explain", BUGS, log(LOG.replace("524304", "524308")))[1]
    assert output.startswith(
        "The log is of another shader or build. The file declares 0x00000010 and needs 0x00080010."
    )
    assert str(BUGS) not in output


def test_the_log_from_before_the_mask_was_mended(shaderlens, log):
    assert shaderlens("explain", BLUR, log(LOG))[1].startswith("The log is of another build.")


@pytest.mark.parametrize("line", ["the linker ran out of pixie dust", "error: the pixie dust is damp"])
@pytest.mark.parametrize("known", [LOG, "error: Assignment of undefined values to UAV.\n"])
def test_a_line_that_is_not_understood_is_quoted(shaderlens, log, known, line):
    assert shaderlens("explain", BUGS, log(known + line))[1].count(line.removeprefix("error: ")) == 1


@pytest.mark.parametrize("text", [LOG, "error: Flags must match usage.\nnote: Flags declared=16, actual=20"])
def test_a_log_alone_is_the_same_as_its_text(shaderlens, log, monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    expected = shaderlens("explain", text)
    assert expected[0] == 0
    assert shaderlens("explain", log(text)) == shaderlens("explain", "-") == expected


def test_a_file_that_is_neither_shader_nor_log_says_what_it_is(shaderlens, log):
    status, _, errors = shaderlens("explain", log("%%\n[a-z]+ return WORD;\n%%\n"))
    assert (status, "lex scanner" in errors) == (2, True)


def test_a_capability_by_name(shaderlens):
    assert shaderlens("explain", "float64")[1].startswith("Float64 is a SPIR-V capability.")
    assert "Float64 is needed for `double`." in shaderlens("explain", AVERAGE, "Float64")[1]
    assert "does not need it" in shaderlens("explain", AVERAGE, "Int16")[1]


@pytest.mark.parametrize(
    ("shader", "setting", "question"),
    [
        (AVERAGE, 'spirv.extensions = ["SPV_KHR_float_controls2"]', "FloatControls2"),
        (BLUR, 'check.forbid = ["WaveOps"]\nrules.ForbiddenFlag = "off"', "ForbiddenFlag"),
    ],
)
def test_the_answer_follows_the_project_file(shaderlens, write, shader, setting, question):
    write("a.ll", shader.read_bytes())
    assert "\na.ll:" not in shaderlens("explain", "a.ll", question)[1]
    write("shaderlens.toml", setting)
    assert "\na.ll:" in shaderlens("explain", "a.ll", question)[1]


@pytest.mark.parametrize(("mask", "kind"), [(0x800020, "NativeLowPrecision"), (0x20, "MinimumPrecision")])
def test_low_precision_is_named_for_its_mode(shaderlens, tmp_path, mask, kind):
    (tmp_path / "a.ll").write_text(dxil("%a = add i16 1, 2", properties=f"!{{i32 0, i64 {mask}}}"))
    for question in (tmp_path / "a.ll", mask):
        output = shaderlens("explain", question)[1]
        assert f"({kind})" in output and f"here that is {kind}" in output


def test_a_log_from_a_web_page_and_an_empty_one(shaderlens, log):
    assert shaderlens("explain", BUGS, LOG.replace(" ", "\xa0")) == shaderlens("explain", BUGS, LOG)
    assert shaderlens("explain", BUGS, log(""))[0] == 2
