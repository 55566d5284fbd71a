from shaderlens.base.settings import Settings
from shaderlens.ide.overview.summary import MOST_BLOCKS, MOST_POINTS, overview, status
from shaderlens.ide.overview.tables import MOST_ROWS
from tests.support import example, module_of

PIXEL = """
    define void @main() {
    entry:
      %a = fadd double 1.0, 2.0
      %b = fadd double %a, %a
      %c = fcmp olt double %a, %b
      br i1 %c, label %wide, label %done
    wide:
      %d = add i64 1, 2
      br label %done
    done:
      ret void
    }
    !dx.shaderModel = !{!0}
    !dx.entryPoints = !{!1}
    !0 = !{!"ps", i32 6, i32 0}
    !1 = !{void ()* @main, !"main", !2, !5, null}
    !2 = !{!3, null, null}
    !3 = !{!4}
    !4 = !{i32 0, !"TEXCOORD", i8 9, i8 0, !8, i8 2, i32 1, i8 2, i32 3, i8 2, null}
    !5 = !{!6, null, null, null}
    !6 = !{!7}
    !7 = !{i32 0, i8* undef, !"Sky\\1B", i32 1, i32 4, i32 8, i32 2, i32 0, null}
    !8 = !{i32 1}
"""


def overview_of(text, line=0, **settings):
    return overview(module_of(text), line, Settings(**settings))


def rows_of(found, title):
    return [(*row.cells, row.line) for table in found.tables if table.title == title for row in table.rows]


def test_status_names_dialect_stage_model_and_a_mask_that_is_declared_wrongly():
    assert status(module_of(PIXEL)).text == "dxil · pixel 6.0 · 0x00100004 · declares 0x00000000"
    library = 'target triple = "dxil-pc-shadermodel6.3-library"'
    assert status(module_of(library)).text == "directx · library 6.3 · 0x00000000"


def test_each_reason_of_a_flag_leads_to_its_first_place():
    assert rows_of(overview_of(PIXEL), "Flags") == [
        ("EnableDoublePrecision", "`fadd double`", 2),
        ("", "`fcmp double` and 1 more", 4),
        ("Int64Ops", "`add i64`", 7),
    ]


def test_resources_and_signatures_lead_to_their_metadata():
    found = overview_of(PIXEL)
    assert rows_of(found, "Resources") == [("Sky\\1B", "Texture2D[8]", "t4, space1", 21)]
    assert rows_of(found, "Inputs") == [("TEXCOORD1", "float2", "register 3.zw", 18)]


def test_resources_that_code_binds_lead_to_their_call():
    found = overview_of(example("orbit.ll"))
    assert [row[:3] for row in rows_of(found, "Resources")] == [("Bodies", "RWBuffer", "u0")]


def test_curve_and_graph_are_the_main_functions_when_the_cursor_is_elsewhere():
    found = overview_of(PIXEL, line=20, pressure_budget=3)
    assert found.curve.title == "Pressure in main: peak 4 lanes, budget 3"
    assert [(point.line, point.lanes) for point in found.curve.points[:2]] == [(2, 2), (3, 4)]
    assert [(box.name, box.line, box.successors) for box in found.graph.blocks] == [
        ("%entry", 1, [1, 2]),
        ("%wide", 6, [2]),
        ("%done", 9, []),
    ]
    assert found.graph.blocks[1].flags == ("Int64Ops",)


def test_a_long_function_keeps_its_peak_and_shows_the_blocks_around_the_cursor():
    blocks = [f"b{n}:\n  br label %b{n + 1}" for n in range(1000)]
    blocks[777] = "b777:\n  %x = fadd float 1.0, 1.0\n  %y = fadd float %x, %x\n  br label %b778"
    found = overview_of("define void @f() {\n" + "\n".join(blocks) + "\nb1000:\n  ret void\n}", line=1001)
    assert len(found.curve.points) <= MOST_POINTS
    assert [(point.line, point.lanes) for point in found.curve.points if point.lanes] == [(1556, 1)]
    names = [box.name for box in found.graph.blocks]
    assert len(names) == MOST_BLOCKS and "%b500" in names
    assert [box.successors for box in found.graph.blocks[-2:]] == [[MOST_BLOCKS - 1], []]


def test_many_functions_are_cut_and_the_cursor_chooses_one():
    found = overview_of("\n".join(f"define void @f{n}() {{\n  ret void\n}}" for n in range(150)), line=400)
    functions = next(table for table in found.tables if table.title == "Functions")
    assert (len(functions.rows), functions.omitted) == (MOST_ROWS, 150 - MOST_ROWS)
    assert found.graph.title == "Control flow of f133"


def test_every_beginning_of_a_module_has_an_overview():
    for end in range(0, len(PIXEL), 7):
        assert overview_of(PIXEL[:end], line=3).tables[0].title == "Flags"
