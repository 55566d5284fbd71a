"""The framing that LSP and DAP share: headers, an empty line, and as many bytes as `Content-Length` says."""

from collections.abc import Iterator
from typing import BinaryIO


def read_frames(stream: BinaryIO) -> Iterator[bytes]:
    """Each message's body, until the stream ends. Headers without a length are skipped."""
    length = 0
    while header := stream.readline():
        name, _, value = header.partition(b":")
        if name.lower() == b"content-length" and value.strip().isdigit():
            length = int(value)
        elif length and not header.strip():
            yield stream.read(length)
            length = 0


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
