from shaderlens.base.settings import Settings
from shaderlens.ide.hovers import hover
from shaderlens.ide.lenses import lenses
from shaderlens.ide.markdown import to_plain
from shaderlens.passes.pressure.profile import QUICK_STATEMENTS
from tests.support import cursor_at, example, hover_text, parse, with_hints

LOOP = """\
define float @sum(float %step) {
entry:
  %scale = fmul float %step, 2.0
  br label %loop
loop:
  %total = phi float [ 0.0, %entry ], [ %next, %loop ]
  %term = fadd float %total, %scale
  %unused = fneg float %term
  %next = fadd float %total, %term
  call void @llvm.dbg.value(metadata float %scale, metadata !0, metadata !DIExpression())
  br i1 undef, label %loop, label %done
done:
  ret float %next
}
!0 = !DILocalVariable(name: "gain")
"""


def shown(needle, text=LOOP):
    return to_plain(hover_text(text.replace(needle, f"{needle[0]}<|>{needle[1:]}", 1)))


def test_a_value_read_in_a_loop_lives_to_the_end_of_the_loop():
    assert "Variable f_0 (1 lane), live from line 3 to line 11" in shown("%scale")


def test_parameters_and_unused_results():
    assert "\n1 lane, live from line 1 to line 3" in shown("%step")
    assert "temporary f_tmp" in shown("%unused")


def test_a_name_that_is_defined_again_after_its_last_use():
    assert "live from line 1 to line 3" in shown("%step", LOOP.replace("%unused", "%step"))


def test_the_peak_lists_what_is_live():
    assert "Peak pressure: 3 lanes at line 7" in shown("@sum")
    assert "Peak" not in shown("%total, %scale")
    assert shown("%term").partition("Peak pressure: ")[2].splitlines()[:6] == [
        "3 lanes in 3 values, the longest-lived first: 3 varying and 0 uniform lanes",
        "",
        "| Value | Variable | Lanes | Lines | Source |",
        "| %scale | f_0 | 1 varying | 3 to 11 | gain |",
        "| %total | f_1 | 1 varying | 6 to 9 |  |",
        "| %term | f_2 | 1 varying | 7 to 9 |  |",
    ]


def test_the_lens_leads_to_a_hover_that_names_resources():
    text = example("lighting.ll")
    (lens,) = (lens for lens in lenses(parse(text), Settings()) if lens.kind == "pressure")
    (target,) = lens.targets()
    table = shown(target.span.statement.text.strip(), text).partition("Peak pressure: ")[2]
    assert lens.title() == f"peak pressure {table.partition(' in ')[0]}"
    assert "Albedo.Sample" in table


def test_the_lens_can_be_turned_off():
    assert "pressure" not in [lens.kind for lens in lenses(parse(LOOP), Settings(pressure_lenses=False))]


def test_a_hover_in_a_large_function_does_not_compute_liveness():
    padding = "  fence seq_cst\n" * QUICK_STATEMENTS
    cursor = cursor_at(LOOP.replace("  %scale =", padding + "  %<|>scale ="))
    assert "f_0" not in hover(cursor).markdown
    next(lens for lens in lenses(cursor.source, Settings()) if lens.kind == "pressure").targets()
    assert "f_0" in hover(cursor).markdown


def test_hints():
    assert "«f_" not in with_hints(LOOP) and "lane" not in with_hints(LOOP)
    assert with_hints(LOOP, variable_hints=True, pressure_hints=True, register_hints=False).split("\n")[
        6:9
    ] == [
        "  %term«f_2» = fadd float %total, %scale«3 lanes (peak)»",
        "  %unused«f_tmp» = fneg float %term«3 lanes»",
        "  %next«f_1» = fadd float %total, %term«2 lanes»",
    ]
