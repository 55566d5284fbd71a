"""The protocol's messages, and their framing."""

import json
from collections.abc import Iterator
from http.client import HTTPException, parse_headers
from io import BufferedIOBase
from itertools import count
from typing import Any, BinaryIO, TypeVar

Json = dict[str, Any]
T = TypeVar("T")
_LONGEST_MESSAGE = 16 << 20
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


def read_requests(stream: BufferedIOBase) -> Iterator[Json]:
    """Until the stream ends. Raises `ValueError` once it is no longer the protocol."""
    while True:
        try:
            headers = parse_headers(stream)
        except HTTPException as error:
            raise ValueError(error) from error
        if not headers:
            return
        if not 0 <= (length := int(headers.get("Content-Length", -1))) <= _LONGEST_MESSAGE:
            raise ValueError(f"a message needs a Content-Length of at most {_LONGEST_MESSAGE}")
        message = json.loads(stream.read(length))
        if isinstance(message, dict) and message.get("type") == "request":
            yield message


class Writer:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._numbers = stream, count(1)

    def send(self, kind: str, **fields: object) -> None:
        body = json.dumps({"seq": next(self._numbers), "type": kind, **fields}).encode()
        self._stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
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
