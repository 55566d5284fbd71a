"""Drives the adapter in this process, as an editor would."""

import io
import json
from pathlib import Path

from shaderlens.base.registry import import_all
from shaderlens_server.dap.session import Session
from shaderlens_server.dap.start import answer
from shaderlens_server.dap.wire import Writer
from shaderlens_server.frames import read_frames

SHADERS = Path(__file__).parent / "shaders"


class Refused(Exception):
    pass


class Editor:
    def __init__(self, **abilities):
        import_all("shaderlens_server.dap.requests")
        self._output = io.BytesIO()
        self.session, self.events = Session(Writer(self._output)), []
        self.ask("initialize", adapterID="shaderlens", **abilities)

    def exchange(self, request):
        answer(self.session, request)
        messages = [json.loads(body) for body in read_frames(io.BytesIO(self._output.getvalue()))]
        self._output.seek(0)
        self._output.truncate()
        return messages

    def ask(self, command, **arguments):
        messages = self.exchange({"seq": 1, "type": "request", "command": command, "arguments": arguments})
        self.events += [message for message in messages if message["type"] == "event"]
        (response,) = [message for message in messages if message["type"] == "response"]
        if not response["success"]:
            raise Refused(response["message"])
        return response["body"]

    def launch(self, shader, breakpoints=(), source=None, **arguments):
        self.ask("launch", shaders=[str(shader)], **arguments)
        self.placed = self.set_breakpoints(source or shader, *breakpoints)
        self.ask("configurationDone")
        return self

    def set_breakpoints(self, path, *wanted):
        wanted = [{"line": each} if isinstance(each, int) else each for each in wanted]
        return self.ask("setBreakpoints", source={"path": str(path)}, breakpoints=wanted)["breakpoints"]

    def last(self, *names):
        return next(event for event in reversed(self.events) if event["event"] in names)

    @property
    def stop(self):
        """None once the session has ended."""
        event = self.last("stopped", "terminated")
        return event["body"] if event["event"] == "stopped" else None

    def frames(self, thread=None):
        return self.ask("stackTrace", threadId=thread or self.stop["threadId"])["stackFrames"]

    @property
    def where(self):
        """As `weigh:16 < main:29`."""
        return self.stop and " < ".join(f"{frame['name']}:{frame['line']}" for frame in self.frames())

    def do(self, command, **arguments):
        self.ask(command, **{"threadId": self.stop["threadId"], **arguments})
        return self.where

    def evaluate(self, expression, level=0, context="watch"):
        return self.ask(
            "evaluate", expression=expression, frameId=self.frames()[level]["id"], context=context
        )

    def value(self, expression, level=0):
        return self.evaluate(expression, level)["result"]

    def open(self, holder, **paging):
        found = self.ask("variables", variablesReference=holder["variablesReference"], **paging)["variables"]
        return {variable["name"]: variable for variable in found}

    def texts(self, holder, **paging):
        return {name: variable["value"] for name, variable in self.open(holder, **paging).items()}

    def scope(self, name, level=0):
        scopes = self.ask("scopes", frameId=self.frames()[level]["id"])["scopes"]
        return next(scope for scope in scopes if scope["name"] == name)
