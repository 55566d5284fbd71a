"""The protocol's messages, and their framing."""

import json
from collections.abc import Iterator
from itertools import count
from typing import Any, BinaryIO, TypeVar

from shaderlens_server.frames import framed, read_frames

Json = dict[str, Any]
T = TypeVar("T")
_TYPE_NAMES = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class Refusal(Exception):
    """A request fails, with a message for the user."""


class Arguments:
    def __init__(self, values: object) -> None:
        if not isinstance(values, dict | None):
            raise Refusal("The arguments must be an object.")
        self.values: Json = values or {}

    def get(self, key: str, default: T) -> T:
        """Of the default's type."""
        value = self.values.get(key)
        if value is not None and type(value) is not type(default):
            raise Refusal(f"'{key}' must be {_TYPE_NAMES[type(default)]}.")
        return default if value is None else value


def read_requests(stream: BinaryIO) -> Iterator[Json]:
    """Until the stream ends. Raises `ValueError` once it is no longer JSON."""
    messages = map(json.loads, read_frames(stream))
    return (message for message in messages if isinstance(message, dict) and message.get("type") == "request")


class Writer:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._numbers = stream, count(1)

    def send(self, kind: str, **fields: object) -> None:
        body = json.dumps({"seq": next(self._numbers), "type": kind, **fields}).encode()
        self._stream.write(framed(body))
        self._stream.flush()

    def event(self, name: str, **body: object) -> None:
        self.send("event", event=name, body=body)

    def respond(self, request: Json, body: Json | None = None, failure: str = "") -> None:
        heading = {
            "request_seq": request.get("seq", 0),
            "command": request.get("command", ""),
            "success": not failure,
        }
        self.send("response", **heading, **({"message": failure} if failure else {}), body=body or {})
