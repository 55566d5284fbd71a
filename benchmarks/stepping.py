"""Times the debugger's answers in a history of a million instructions, and weighs that history.

usage: python -m benchmarks.stepping     (exits 1 if a step takes over 50 ms)

A step is timed as an editor makes it: the request, the stop, the stack, the scopes and the first's values.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from shaderlens_server.frames import framed, read_frames

_SHADERS = Path(__file__).parent.parent / "tests" / "dap" / "shaders"
_TURNS, _LOOP_LINE, _LAST_LINE = 40_000, 29, 35
_MOST_MILLISECONDS = 50
_STEPS = (
    "next",
    "stepIn",
    "stepIn",
    "stepOut",
    "stepBack",
    "stepBack",
    "continue",
    "continue",
    "reverseContinue",
)


class _Adapter:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._input, self._messages = process.stdin, map(json.loads, read_frames(process.stdout))
        self.process = psutil.Process(process.pid)

    def wait(self, name: str) -> Any:
        message = next(each for each in self._messages if name in (each.get("command"), each.get("event")))
        if not message.get("success", True):
            sys.exit(message["message"])
        return message["body"]

    def ask(self, command: str, **arguments: object) -> Any:
        request = {"seq": 1, "type": "request", "command": command, "arguments": arguments}
        self._input.write(framed(json.dumps(request).encode()))
        self._input.flush()
        return self.wait(command)

    def step(self, command: str) -> float:
        start = time.perf_counter()
        self.ask(command, threadId=1)
        self.wait("stopped")
        frame = self.ask("stackTrace", threadId=1)["stackFrames"][0]
        scope = self.ask("scopes", frameId=frame["id"])["scopes"][0]
        self.ask("variables", variablesReference=scope["variablesReference"])
        return (time.perf_counter() - start) * 1000

    def break_at(self, *wanted: dict[str, object]) -> None:
        self.ask("setBreakpoints", source={"path": str(_SHADERS / "lights.hlsl")}, breakpoints=wanted)


@contextmanager
def _launched() -> Iterator[_Adapter]:
    """The tests' shader, with a full wave and a long loop."""
    shader = (_SHADERS / "lights.ll").read_text().replace("!{i32 8, i32 1, i32 1}", "!{i32 32, i32 1, i32 1}")
    pipeline = (_SHADERS / "lights.yaml").read_text().replace("0x40800000, 3]", f"0x40800000, {_TURNS}]")
    pipeline = pipeline.replace("Data: [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0]", f"FillSize: {16 * _TURNS}")
    command = [sys.executable, "-m", "shaderlens_server", "debug"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
    ):
        Path(folder, "long.ll").write_text(shader)
        Path(folder, "long.yaml").write_text(pipeline)
        adapter = _Adapter(process)
        adapter.ask("initialize", adapterID="shaderlens")
        start, before = time.perf_counter(), adapter.process.memory_info().rss
        adapter.ask("launch", shaders=[f"{folder}/long.ll"], cwd=str(_SHADERS), stopOnEntry=True)
        grown = adapter.process.memory_info().rss - before
        print(f"recording: {time.perf_counter() - start:.1f} s, {grown >> 20} MB")
        adapter.ask("setExceptionBreakpoints", filters=[])
        adapter.ask("configurationDone")
        adapter.wait("stopped")
        yield adapter


def main() -> bool:
    worst: dict[str, float] = {}
    with _launched() as adapter:
        for label, line, way, hit in (
            ("to the middle", _LOOP_LINE, "continue", _TURNS // 2),
            ("to the end", _LAST_LINE, "continue", 1),
            ("back to the start", _LOOP_LINE, "reverseContinue", 2),
        ):
            adapter.break_at({"line": line, "hitCondition": str(hit)})
            worst[label] = adapter.step(way)
        adapter.break_at({"line": _LOOP_LINE})
        for view in ("hlsl", "ir"):
            adapter.ask("shaderlens/view", view=view)
            adapter.wait("stopped")
            for command in [each for each in _STEPS if each != "stepOut" or view == "hlsl"] * 20:
                label = f"{command}, {view}"
                worst[label] = max(worst.get(label, 0), adapter.step(command))
    for label, milliseconds in worst.items():
        print(f"{label:24}{milliseconds:7.1f} ms at worst")
    return max(worst.values()) > _MOST_MILLISECONDS


if __name__ == "__main__":
    sys.exit(main())
