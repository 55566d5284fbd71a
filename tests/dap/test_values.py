import pytest

from tests.dap.client import SHADERS, Editor, Refused
from tests.support import EXAMPLES

LIGHTS, SOURCE = SHADERS / "lights.ll", SHADERS / "lights.hlsl"


def at(line, **abilities):
    return Editor(**abilities).launch(LIGHTS, [line], SOURCE, thread=[3, 0, 0])


@pytest.fixture(scope="module")
def at_the_end():
    return at(35)


def test_each_frame_of_an_inlined_call_has_its_own_variables():
    editor = at(18)
    assert editor.texts(editor.scope("HLSL variables")) == {
        "light": "{{1.0, 2.0, optimised away}, optimised away}", "scale": "3.0", "sum": "3.0", "total": "3.0",
    }  # fmt: skip
    assert list(editor.texts(editor.scope("HLSL variables", level=1))) == [
        "i",
        "id",
        "lane",
        "turn",
        "pairs",
        "result",
        "total",
    ]


def test_an_inner_variable_hides_an_outer_one():
    assert (at(32).value("result"), at(33).value("result"), at(35).value("result")) == (
        "not assigned yet",
        "3.0",
        "81.0",
    )


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("pairs[1].y", "3.0"),
        ("turn[0][1]", "3.0"),
        ("turn[1]", "optimised away"),
        ("Turn", "{{1.0, 3.0}, {2.0, 4.0}}"),
        ("Lights[Count - 1].colour.zx", "{9.0, 7.0}"),
        ("Marks[2]", "-2"),
        ("%13", "4294967293 (-3)"),
        ("%13 == -3 && asint(%13) < 0", "true"),
        ("%13 % 4 + 1 << 1", "4"),
        ("-7 / 2", "-3"),
        ("id & 1 == 0", "0"),
        ("id > 5 && nothing", "false"),
        ("asfloat(0x40490FDB) == 3.14159274f", "true"),
        ("isnan(result / 0 - result / 0)", "true"),
        ("SV_DispatchThreadID.x", "3"),
        ("%14", "&Marks[3]"),
    ],
)
def test_an_expression_has_its_value(at_the_end, expression, expected):
    assert at_the_end.value(expression) == expected


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("i", "Nothing named `i`"),
        ("pairs[2]", "no element 2"),
        ("pairs[0].x + 1", "`x` is optimised away"),
        ("pairs + 1", "no single number"),
        ("pairs[0].q", "no member `q`"),
        ("id / 0", "cannot be computed"),
        ("id id", "Expected an operator"),
        ("(" * 500, "at most"),
    ],
)
def test_a_wrong_expression_says_why(at_the_end, expression, message):
    with pytest.raises(Refused, match=message):
        at_the_end.value(expression)


@pytest.mark.parametrize(
    ("launched", "among"),
    [
        (lambda: at(35), "Lights[0]"),
        (lambda: Editor().launch(SHADERS / "shade.ll", stopOnEntry=True), "out.SV_Target.x"),
        (lambda: Editor().launch(EXAMPLES / "lighting.ll", stopOnEntry=True), ".mips[1][0]"),
    ],
    ids=["variables", "outputs", "mips"],
)
def test_every_variable_can_be_evaluated_by_the_name_that_it_gives(launched, among):
    editor = launched()
    pending, checked = list(editor.ask("scopes", frameId=editor.frames()[0]["id"])["scopes"]), []
    while pending:
        for variable in list(editor.open(pending.pop()).values())[:6]:
            if "evaluateName" in variable:
                assert editor.value(variable["evaluateName"]) == variable["value"]
                pending += [variable] if variable["variablesReference"] else []
                checked.append(variable["evaluateName"])
    assert any(name.endswith(among) for name in checked)


def test_a_resource_in_a_struct_has_a_name_that_evaluates(tmp_path):
    (tmp_path / "nested.ll").write_text(LIGHTS.read_text().replace('!"Lights"', '!"scene.0.Lights"'))
    editor = Editor().launch(tmp_path / "nested.ll", stopOnEntry=True)
    first = editor.open(editor.open(editor.scope("Resources"))["scene.0.Lights"], start=0, count=1)["[0]"]
    assert first["evaluateName"] == '@"scene.0.Lights"[0]'
    assert editor.value(first["evaluateName"]) == first["value"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('!"-Od"', '!"-Zpr"'),
        ("  float2x2 turn", "  row_major float2x2 turn"),
        ("struct Light", "#pragma pack_matrix(row_major)\\0Astruct Light"),
    ],
)
def test_a_matrix_is_read_in_the_order_that_the_source_asks_for(tmp_path, old, new):
    (tmp_path / "lights.ll").write_text(LIGHTS.read_text().replace(old, new))
    editor = Editor().launch(tmp_path / "lights.ll", pipeline=str(SHADERS / "lights.yaml"), stopOnEntry=True)
    editor.do("next")
    assert editor.value("turn") == "{optimised away, {3.0, optimised away}}"


def test_pix_registers_hold_the_variables_and_the_values():
    editor = at(35)
    registers = editor.texts(editor.scope("PIX registers"))
    assert list(registers) == [f"r{number}" for number in range(len(registers))]
    assert [registers[name] for name in ("r1", "r8", "r27")] == ["15.0", "81.0", "4294967293 (-3)"]


def test_a_value_opens_across_its_wave():
    editor = at(33)
    assert list(editor.texts(editor.evaluate("result")).items())[2:4] == [
        ("thread (2, 0, 0)", "optimised away (inactive)"), ("thread (3, 0, 0)", "3.0"),
    ]  # fmt: skip


def test_memory_is_shown_as_it_was_at_the_time():
    editor = at(26)
    assert editor.texts(editor.scope("Group-shared memory")) == {"Marks": "undefined"}
    editor.do("next")
    assert editor.value("Marks") == "{0, -1, -2, -3, -4, -5, -6, -7}"
    editor.set_breakpoints(SOURCE, 36)
    editor.do("continue")
    assert (editor.value("Out[3]"), editor.do("stepBack"), editor.value("Out[3]")) == (
        "114.0",
        "main:35",
        "0.0",
    )


def test_a_large_buffer_is_paged_by_the_editor_or_else_by_the_adapter():
    editor = at(36, supportsVariablePaging=True)
    out = editor.open(editor.scope("Resources"))["Out"]
    assert out["indexedVariables"] == 25_000
    assert editor.texts(out, filter="indexed", start=3, count=2) == {"[3]": "114.0", "[4]": "139.0"}
    editor = at(36)
    pages = editor.open(editor.open(editor.scope("Resources"))["Out"])
    assert list(pages) == ["[0..9999]", "[10000..19999]", "[20000..24999]"]
    assert editor.texts(editor.open(pages["[0..9999]"])["[0..99]"])["[3]"] == "114.0"


def test_a_pixel_shows_its_inputs_outputs_and_helpers():
    lines = (SHADERS / "shade.ll").read_text().split("\n")
    editor = Editor().launch(
        SHADERS / "shade.ll", [1 + next(n for n, line in enumerate(lines) if "i8 2, float" in line)]
    )
    signals = editor.texts(editor.scope("Inputs and outputs"))
    assert (signals["TEXCOORD0"], editor.value("out.SV_Target")) == (
        "{2.0, 0.0}",
        "{5.0, 1.0, not written yet, not written yet}",
    )
    assert editor.texts(editor.evaluate("%1")) == {
        "pixel (0, 0)": "2.0", "pixel (1, 0)": "3.0 (helper)", "pixel (0, 1)": "2.0 (helper)", "pixel (1, 1)": "3.0 (helper)",
    }  # fmt: skip


def test_either_shader_of_a_draw_can_be_debugged():
    folder = SHADERS.parent.parent / "engine" / "shaders"
    both = {
        "shaders": [str(folder / f"quad.{stage}.ll") for stage in ("vs", "ps")],
        "pipeline": str(folder / "quad.yaml"),
    }
    for choice, name in [
        ({"thread": [1, 1, 0]}, "pixel (1, 1)"),
        ({"thread": [2], "stage": "vertex"}, "vertex 2"),
    ]:
        editor = Editor()
        editor.ask("launch", **both, **choice, stopOnEntry=True)
        editor.ask("configurationDone")
        assert {"id": editor.stop["threadId"], "name": name} in editor.ask("threads")["threads"]
