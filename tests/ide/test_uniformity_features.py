import pytest

from shaderlens.base.settings import Settings
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.flow.diagrams import flow_text
from shaderlens.ide.hovers import hover
from shaderlens.ide.overview.summary import overview
from shaderlens.ide.reports.uniformity import uniformity_report
from shaderlens.passes.pressure.peak import live_at_peak, varying_pressure
from shaderlens.passes.uniformity.analysis import prepared_uniformity
from tests.support import cursor_at, diagnostics_of, hover_text, module_of, with_hints

SHADER = """target triple = "dxil-pc-shadermodel6.6-library"
define i32 @pick(i32 %given) {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %size = call i32 @llvm.dx.wave.get.lane.count()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %then, label %end
then:
  br label %end
end:
  %chosen = phi i32 [ %size, %then ], [ 2, %entry ]
  %first = call i32 @llvm.dx.wave.readlane.first.i32(i32 %chosen)
  %sum = add i32 %first, %given
  ret i32 %sum
}"""
SOURCE = "SV_DispatchThreadID.x"


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("%chosen =", f"Varies across the wave: %chosen ← branch at line 7 ← {SOURCE}"),
        ("%size =", "Same across the dispatch or draw"),
        (
            "%first =",
            f"Same across the wave, but no wider: %first ← WaveReadLaneFirst ← branch at line 7 ← {SOURCE}",
        ),
        ("%sum =", "May vary across the wave: %sum ← parameter %given of pick at line 2"),
        ("br i1", f"Divergent: a wave can split here: {SOURCE}"),
        ("then:", f"Divergent: part of a wave can skip it: branch at line 7 ← {SOURCE}"),
    ],
)
def test_the_hover_says_who_agrees_and_why(place, expected):
    marked = SHADER.replace(place, f"{place[0]}<|>{place[1:]}", 1)
    assert expected in markdown.to_plain(hover_text(marked)).split("\n\n")


def test_a_hover_in_a_large_module_waits_for_no_search():
    cursor = cursor_at(SHADER.replace("%sum =", "add i32 1, 1\n" * 2600 + "%s<|>um ="))
    assert "vary" not in hover(cursor).markdown
    prepared_uniformity(cursor.module)
    assert "May vary" in hover(Cursor(cursor.source, cursor.position)).markdown


def test_hints_mark_what_varies():
    marked = [
        line.split()[0]
        for line in with_hints(SHADER, varying_hints=True, register_hints=False).split("\n")
        if "«" in line
    ]
    assert marked == ["%id«varies»", "%odd«varies»", "br«divergent»", "%chosen«varies»", "%sum«varies?»"]
    assert "varies" not in with_hints(SHADER)


def test_graphs_shade_divergent_blocks():
    module = module_of(SHADER)
    assert "  class b1 divergent\n" in flow_text(module, module.functions[0], "mermaid")
    assert flow_text(module, module.functions[0], "dot").count("#d9ccf0") == 1
    panel = overview(module, 0, Settings())
    assert [box.divergent for box in panel.graph.blocks] == [False, True, False]
    assert (panel.curve.points[1].lanes, panel.curve.points[1].varying) == (3, 2)


def test_pressure_is_split_and_the_budget_error_lists_it():
    module = module_of(SHADER)
    live = live_at_peak(module, module.functions[0])
    assert [(value.name, value.kind) for value in live] == [
        ("%given", "varying"),
        ("%size", "uniform"),
        ("%id", "varying"),
    ]
    assert varying_pressure(module, module.functions[0]).peak.amount == 2
    (error,) = (found for found in diagnostics_of(SHADER, pressure_budget=2) if found.severity == "error")
    assert error.message.endswith("2 varying and 1 uniform lane.")
    assert error.notes[1][1] == "%size (WaveGetLaneCount) fills 1 uniform lane until line 9."


def test_the_report_groups_values_by_their_source():
    assert list(uniformity_report(module_of(SHADER))) == [
        "pick: 5 values can differ across a wave; divergent: 1 of 3 blocks",
        "  from parameter %given of pick, line 2: %given, %sum",
        f"  from {SOURCE}, line 4: %id, %odd, %chosen",
    ]
