"""How LLVM 3.7 spells strings and names. Until the listing is whole, text here has one character a byte."""

import re

_ESCAPES = {code: f"\\{code:02X}" for code in (*range(32), ord('"'), ord("\\"), *range(127, 256))}
_CONTROLS = {code: _ESCAPES[code] for code in (*range(32), 127) if code != ord("\t")}
_BARE_NAME = re.compile(r"[-.A-Za-z_][-.A-Za-z_0-9]*")
_NOT_IN_METADATA_NAME = re.compile(r"^[0-9]|[^-$.A-Za-z_0-9]")


def characters(codes: list[int]) -> str:
    return bytes(codes).decode("latin-1")


def quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def unquoted(text: str) -> str:
    """For where DXC prints a name as it is. A line break in one must not start a line of code."""
    return text.translate(_CONTROLS)


def identifier(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else quoted(name)


def metadata_identifier(name: str) -> str:
    return _NOT_IN_METADATA_NAME.sub(lambda found: f"\\{ord(found[0]):02X}", name)


def as_unicode(text: str) -> str:
    return text if text.isascii() else text.encode("latin-1").decode(errors="replace")
