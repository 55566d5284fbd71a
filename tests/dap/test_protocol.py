import json
import subprocess
import sys

import pytest

from shaderlens_server.frames import framed, read_frames
from tests.dap.client import SHADERS, Editor, Refused

LIGHTS = str(SHADERS / "lights.ll")


def test_a_session_over_standard_input_and_output():
    command = [sys.executable, "-m", "shaderlens_server", "debug"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as adapter:
        messages, seen = map(json.loads, read_frames(adapter.stdout)), []
        for name, arguments, count in [
            ("initialize", {"adapterID": "shaderlens"}, 1),
            ("launch", {"shaders": [LIGHTS], "stopOnEntry": True}, 2),
            ("configurationDone", None, 2),
            ("disconnect", {}, 1),
        ]:
            adapter.stdin.write(
                framed(
                    json.dumps(
                        {"seq": 1, "type": "request", "command": name, "arguments": arguments}
                    ).encode()
                )
            )
            adapter.stdin.flush()
            seen += [next(messages) for _ in range(count)]
        assert adapter.wait(30) == 0
    assert [message.get("event") or message["success"] for message in seen] == [
        True,
        True,
        "initialized",
        True,
        "stopped",
        True,
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "'shaders' must list"),
        ({"shaders": LIGHTS}, "'shaders' must be a list"),
        ({"shaders": ["absent.ll"]}, "absent.ll"),
        ({"shaders": [LIGHTS], "pipeline": LIGHTS}, "lights.ll:"),
        ({"shaders": [LIGHTS], "thread": [1, "2"]}, "whole numbers"),
        ({"shaders": [LIGHTS], "thread": [0, 1, 0]}, "does not run for"),
        ({"shaders": [LIGHTS], "view": "asm"}, "'ir' or 'hlsl'"),
        ({"shaders": [LIGHTS], "stage": "pixel"}, "must be compute"),
        ({"shaders": [LIGHTS], "waveSize": 5}, "not 5"),
    ],
)
def test_a_wrong_launch_says_why(arguments, message):
    with pytest.raises(Refused, match=message):
        Editor().ask("launch", **arguments)


def test_requests_out_of_turn_are_refused_and_the_session_goes_on():
    editor = Editor()
    for command in ("next", "stackTrace", "scopes", "variables", "evaluate", "restart", "attach"):
        with pytest.raises(Refused, match=r"launched|earlier stop|not supported"):
            editor.ask(command)
    assert editor.launch(LIGHTS, stopOnEntry=True).where == "main:23"


def test_lines_from_zero_and_uris_are_as_the_editor_asks():
    source = (SHADERS / "lights.hlsl").as_uri()
    editor = Editor(linesStartAt1=False, columnsStartAt1=False, pathFormat="uri").launch(LIGHTS, [25], source)
    (frame,) = editor.frames()
    assert (editor.placed[0]["line"], frame["line"], frame["column"], frame["source"]["path"]) == (
        25,
        25,
        16,
        source,
    )


def test_a_pause_ends_a_search():
    editor = Editor().launch(
        LIGHTS, [{"line": 29, "condition": "false"}], SHADERS / "lights.hlsl", stopOnEntry=True
    )
    editor.session.interrupt.set()
    assert (editor.do("continue"), editor.stop["reason"]) == ("main:23", "pause")
    editor.ask("pause")
    assert editor.do("continue") is None
