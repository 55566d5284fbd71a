import shutil

import pytest

from tests.dap.client import SHADERS, Editor, Refused
from tests.engine.kernels import TILE, kernel_text
from tests.support import EXAMPLES

LIGHTS, SOURCE = SHADERS / "lights.ll", SHADERS / "lights.hlsl"


def lights(*breakpoints, **arguments):
    return Editor().launch(LIGHTS, breakpoints, SOURCE, **{"thread": [3, 0, 0], **arguments})


@pytest.fixture
def kernel(tmp_path):
    """Launches a body from `tests.engine.kernels`, whose first line is line 11."""

    def launch(body, *breakpoints, groups=1, extra="", **arguments):
        (tmp_path / "k.ll").write_text(kernel_text(body, extra=extra))
        (tmp_path / "k.yaml").write_text(f"""
Shaders: [{{Stage: Compute, Entry: main}}]
DispatchParameters: {{DispatchGroupCount: [{groups}, 1, 1]}}
Buffers: [{{Name: In, Format: UInt32, Stride: 4, Data: [0]}}, {{Name: Out, Format: UInt32, Stride: 4, FillSize: 64}}]
DescriptorSets:
  - Resources:
    - {{Name: In, Kind: StructuredBuffer, DirectXBinding: {{Register: 0, Space: 0}}}}
    - {{Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {{Register: 0, Space: 0}}}}
""")
        return Editor().launch(tmp_path / "k.ll", breakpoints, **arguments)

    return launch


def test_stepping_follows_the_source_and_its_inlined_calls():
    editor = lights(stopOnEntry=True)
    assert (editor.stop["reason"], editor.where) == ("entry", "main:23")
    assert [editor.do("next") for _ in range(6)] == [f"main:{line}" for line in range(24, 30)]
    assert [editor.do("stepIn") for _ in range(2)] == ["weigh:16 < main:29", "weigh:17 < main:29"]
    assert editor.do("stepBack") == "weigh:16 < main:29"
    assert [editor.do(step) for step in ("stepOut", "next", "stepBack", "stepBack")] == [
        "main:29",
        "main:30",
        "main:29",
        "main:28",
    ]


def test_a_step_over_a_call_stops_at_a_breakpoint_in_it():
    editor = lights(29, 17)
    assert (editor.do("next"), editor.stop["hitBreakpointIds"]) == (
        "weigh:17 < main:29",
        [editor.placed[1]["id"]],
    )


def test_breakpoints_stop_in_both_directions_and_then_the_session_ends():
    editor = lights(29)
    turns = [editor.value("i")] + [
        editor.do(way) and editor.value("i")
        for way in ("continue", "continue", "reverseContinue", "reverseContinue")
    ]
    assert turns == ["0", "1", "2", "1", "0"]
    assert (editor.do("reverseContinue"), editor.stop["reason"]) == ("main:23", "entry")
    editor.set_breakpoints(SOURCE)
    assert (editor.do("continue"), editor.last("exited")["body"]) == (None, {"exitCode": 0})


@pytest.mark.parametrize(
    ("wish", "turns"),
    [
        ({"condition": "Lights[i].colour.x > 2"}, "12"),
        ({"hitCondition": "2"}, "1"),
        ({"hitCondition": ">= 2"}, "12"),
        ({"hitCondition": "%3"}, "2"),
        ({"condition": "i != 1", "hitCondition": "2"}, "2"),
        ({"condition": "id == 4"}, ""),
    ],
)
def test_conditions_and_hit_counts_choose_the_stops(wish, turns):
    editor, seen = lights({"line": 29, **wish}), ""
    while editor.stop:
        seen += editor.value("i")
        editor.do("continue")
    assert seen == turns


def test_a_breakpoint_moves_to_code_or_says_what_is_wrong():
    editor = lights(
        15,
        2,
        {"line": 29, "condition": "i +"},
        {"line": 29, "hitCondition": "often"},
        {"line": 25, "condition": "typo"},
    )
    assert [each.get("line") or each["message"][:11] for each in editor.placed] == [
        16,
        "No code tha",
        "Expected a ",
        "A hit count",
        25,
    ]
    assert editor.where == "main:25"
    assert "Nothing named `typo`" in editor.last("output")["body"]["output"]


def test_a_thread_that_skips_a_line_does_not_stop_there():
    assert (lights(32).where, lights(32, thread=[2]).where) == ("main:32", None)


def test_another_thread_is_at_the_same_point_in_any_wave():
    editor = lights({"line": 29, "hitCondition": "2"})
    for thread in (5, 12):
        editor.evaluate(f"thread {thread}, 0, 0", context="repl")
        assert (editor.stop["threadId"], editor.where, editor.value("i"), editor.value("id")) == (
            thread + 1,
            "main:29",
            "1",
            str(thread),
        )
    assert [thread["id"] for thread in editor.ask("threads")["threads"]] == list(range(9, 17))
    with pytest.raises(Refused, match=r"does not run for the thread \(16, 0, 0\)"):
        editor.ask("shaderlens/thread", thread=[16])
    assert editor.value("id") == "12"


def test_an_inactive_thread_stands_where_it_waits():
    editor = lights(32)
    assert [thread["name"] for thread in editor.ask("threads")["threads"][2:4]] == [
        "thread (2, 0, 0) (inactive)",
        "thread (3, 0, 0)",
    ]
    assert editor.frames(thread=3)[0]["line"] == 35
    assert (editor.do("next", threadId=3), editor.stop["threadId"]) == ("main:36", 3)


def test_the_ir_is_one_request_away():
    editor = lights(26)
    assert editor.ask("shaderlens/view") == {"view": "ir"}
    (frame,) = editor.frames()
    assert frame["source"]["path"] == str(LIGHTS)
    assert "line:26" in LIGHTS.read_text().split("\n")[frame["line"] - 1]
    assert editor.do("next") == f"main:{frame['line'] + 1}"
    editor.evaluate("view hlsl", context="repl")
    assert editor.where == "main:26"


def test_breakpoints_in_the_ir_alone_stop_in_the_ir_unless_a_view_is_given():
    line = LIGHTS.read_text().partition("Store.")[0].count("\n") + 1
    assert Editor().launch(LIGHTS, [line]).where == f"main:{line}"
    assert Editor().launch(LIGHTS, [line], view="hlsl").frames()[0]["source"]["name"] == SOURCE.name


def test_a_source_that_has_changed_is_shown_from_the_embedded_copy(tmp_path):
    shutil.copytree(SHADERS, tmp_path, dirs_exist_ok=True)
    (tmp_path / SOURCE.name).write_text("// newer\n" + SOURCE.read_text())
    editor = Editor().launch(
        tmp_path / LIGHTS.name, [26], tmp_path / SOURCE.name, stopOnEntry=True, cwd=str(tmp_path)
    )
    assert editor.placed[0]["message"] == "The shader was not compiled from this text."
    source = editor.frames()[0]["source"]
    assert editor.ask("source", sourceReference=source["sourceReference"])["content"] == SOURCE.read_text()
    editor.ask("setBreakpoints", source=source, breakpoints=[{"line": 26}])
    assert editor.do("continue") == "main:26"


def test_a_restart_reads_the_files_again_and_keeps_the_breakpoints(kernel, tmp_path):
    editor = kernel("%x = add i32 %id, 1\nwrite %id, %x", 12)
    (tmp_path / "k.ll").write_text(kernel_text("%x = add i32 %id, 50\nwrite %id, %x"))
    editor.ask("restart")
    assert (editor.where, editor.value("%x")) == ("main:12", "50")


def test_a_real_call_is_a_frame(kernel):
    extra = "define i32 @twice(i32 %x) {\n%y = mul i32 %x, 2\nret i32 %y\n}"
    editor = kernel(
        "%a = call i32 @twice(i32 %id)\n%b = call i32 @twice(i32 %a)\nwrite %id, %b",
        11,
        extra=extra,
        thread=[3],
    )
    assert [editor.do("next"), editor.do("stepIn")] == ["main:12", "twice:17 < main:12"]
    assert (editor.value("%x"), editor.value("%id", level=1)) == ("6", "3")
    assert (editor.do("stepOut"), editor.value("%b"), editor.do("stepBack")) == ("main:13", "12", "main:12")


def test_a_finding_stops_in_the_thread_that_caused_it_wherever_that_is(kernel):
    body = "%n = sub i32 %lane, 2\n%p = tile %n\nstore i32 1, i32 addrspace(3)* %p\nwrite %id, 1"
    editor = kernel(body, 14, groups=3, extra=TILE, thread=[4])
    assert (editor.stop["reason"], editor.stop["threadId"], editor.where) == ("exception", 1, "main:13")
    assert "`tile[-2]`" in editor.ask("exceptionInfo", threadId=1)["description"]
    assert (editor.do("continue"), editor.stop["threadId"]) == ("main:14", 5)
    assert (editor.do("continue"), editor.stop["text"], editor.value("%id")) == (
        "main:14",
        "RunOutOfBounds",
        "16",
    )
    assert (editor.do("continue"), editor.last("exited")["body"]) == (None, {"exitCode": 1})


def test_in_the_source_a_finding_names_lines_of_the_source():
    editor = Editor().launch(EXAMPLES / "shine.ll")
    assert (editor.where, editor.value("facing")) == ("highlight:12 < main:18", "-0.6")
    assert editor.stop["description"].endswith("reaches a store at shine.hlsl:19.")


def test_findings_can_be_switched_off(kernel):
    editor = kernel("write 99, 1", stopOnEntry=True)
    editor.ask("setExceptionBreakpoints", filters=[])
    assert editor.do("continue") is None


def test_an_endless_loop_can_be_looked_at(kernel):
    body = "br label %loop\nloop:\n%i = phi i32 [0, %entry], [%n, %loop]\n%n = add i32 %i, 1\nbr label %loop\nnever:"
    editor = kernel(body, stepLimit=305)
    assert ("after 305 steps" in editor.stop["description"], editor.value("%n")) == (True, "100")


def test_the_history_ends_at_its_limit_and_says_so(kernel, monkeypatch):
    monkeypatch.setattr("shaderlens.engine.history.recorder.MAX_HISTORY_BYTES", 5000)
    body = "br label %loop\nloop:\n%i = phi i32 [0, %entry], [%n, %loop]\n%n = add i32 %i, 1\n%c = icmp ult i32 %n, 999\nbr i1 %c, label %loop, label %end\nend:"
    editor = kernel(body)
    assert "The history ends here" in editor.stop["description"]
    assert 10 < int(editor.value("%n")) < 100
