"""Tells a compiled shader from its first bytes. Every load asks, so this imports nothing."""

import re
from mmap import mmap

CONTAINER = b"DXBC"
BITCODE = b"BC\xc0\xde"
WRAPPED_BITCODE = b"\xde\xc0\x17\x0b"
PDB = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0"

# `DXBC` as four bytes of a C array in hex or decimal, or as one little-endian word.
_EMBEDDED = re.compile(
    rb"0[xX]44\s*,\s*0[xX]58\s*,\s*0[xX]42\s*,\s*0[xX]43|68\s*,\s*88\s*,\s*66\s*,\s*67|0[xX]43425844"
)


def is_compiled(data: bytes | mmap) -> bool:
    return data[: len(PDB)].startswith((CONTAINER, BITCODE, WRAPPED_BITCODE, PDB))


def may_embed_container(data: bytes | mmap) -> bool:
    return bool(_EMBEDDED.search(data))
