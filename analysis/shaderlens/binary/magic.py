"""Tells a compiled shader from its first bytes. Every load asks, so this imports no reader."""

import re
from mmap import mmap

CONTAINER = b"DXBC"
PROGRAM = b"DXIL"
"""At offset 8 of a code part that was saved alone."""
BITCODE = b"BC\xc0\xde"
WRAPPED_BITCODE = b"\xde\xc0\x17\x0b"
PDB = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0"
LISTING = 'target triple = "dxil'
"""In the text that `dxc -Fh` writes above the bytes."""

_NEXT = r"[uU]?\s*,\s*"
EMBEDDED_CONTAINER = (
    rf"(?:0[xX]44{_NEXT}0[xX]58{_NEXT}0[xX]42{_NEXT}0[xX]43|68{_NEXT}88{_NEXT}66{_NEXT}67|0[xX]43425844|1128421444)"
    rf"(?={_NEXT}-?\d\w*{_NEXT}-?\d\w*{_NEXT}-?\d\w*{_NEXT})"
)
"""`DXBC` at the start of a C array: four bytes or one word, in hex or decimal."""


def is_compiled(data: bytes | mmap) -> bool:
    start = data[: len(PDB)]
    return start.startswith((CONTAINER, BITCODE, WRAPPED_BITCODE, PDB)) or is_program(start)


def is_program(start: bytes) -> bool:
    return start[8:12] == PROGRAM and start[1] == 0


def may_embed_container(text: str) -> bool:
    return bool(re.search(EMBEDDED_CONTAINER, text))
