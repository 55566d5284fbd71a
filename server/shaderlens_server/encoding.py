"""Turns a file's bytes into text. Windows PowerShell writes UTF-16, and other tools a byte-order mark."""

import json

from shaderlens.syntax.terminal import without_colours


def encoding_of(data: bytes) -> str:
    return json.detect_encoding(data)


def decode(data: bytes) -> str:
    return without_colours(data.decode(encoding_of(data), errors="replace"))
