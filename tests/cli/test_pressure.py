import json
from xml.etree import ElementTree

import pytest

SHADER = """\
target triple = "dxil-pc-shadermodel6.6-library"
@tile = addrspace(3) global [4 x float] undef
define float @"a<b"(ptr %p) {
  %x = load float, ptr %p
  %y = load <3 x float>, ptr %p
  store <3 x float> %y, ptr %p
  ret float %x
}
define void @empty() {
}
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "shader.ll").write_text(SHADER)
    return tmp_path / "shader.ll"


def test_terminal_report(shaderlens, path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "32")
    assert shaderlens("pressure", path, "--function", "a<b", "--pressure-budget", 3)[1].splitlines() == [
        "a<b: peak pressure 4 lanes at line 5, over the budget of 3",
        "",
        "  4 ┤     █████",
        *["    │     █████"] * 3,
        "    │▄▄▄▄▄█████▄▄▄▄▄",
        "    │███████████████",
        "  0 └────────────────────",
        "     line 4        line 7",
        "",
        "  Live at the peak, the longest-lived first: 4 varying and 0 uniform lanes",
        "",
        "  value  lanes      lines   source",
        "  %x     1 varying  4 to 7",
        "  %y     3 varying  5 to 6",
        "",
        "  pool   variables  slots  fullest at",
        "  F32    f_0        1      line 4",
        "  F32x3  f3_0       1      line 5",
        "",
        "  varying peak  4 lanes at line 5",
        "  instructions  0 arithmetic, 0 texture, 3 memory, 1 flow, 0 other",
        "  local arrays  0 bytes",
        "  payload       0 bytes",
        "",
        "groupshared memory: 16 bytes",
    ]


def test_svg_has_a_panel_for_each_function(shaderlens, path):
    assert shaderlens("pressure", path, "--svg", "-o", path.with_suffix(".svg")) == (0, "", "")
    titles = ElementTree.parse(path.with_suffix(".svg")).iterfind(".//*[@class='title']")
    assert [title.text for title in titles] == [
        "a<b: peak pressure 4 lanes at line 5",
        "empty: peak pressure 0 lanes at line 9",
    ]


def test_json(shaderlens, path):
    assert json.loads(shaderlens("pressure", path, "--json")[1])["a<b"]["peak lanes"] == 4


def test_unknown_function(shaderlens, path):
    status, _, complaint = shaderlens("pressure", path, "--function", "emty")
    assert status == 2 and "Did you mean empty?" in complaint


@pytest.mark.parametrize(("budget", "status"), [(3, 1), (4, 0)])
def test_check_enforces_the_budget(shaderlens, path, budget, status):
    path.write_text(SHADER.partition("define void")[0])
    found = shaderlens("check", path, "--no-verifier", "--pressure-budget", budget)
    assert (found[0], found[1].count(":5:3: error: a<b has 4 lanes live")) == (status, status)
