"""The hash in a container's header, which Direct3D checks before it loads the shader."""

import math
import struct
from enum import Enum

from shaderlens.base.cancel import checkpoint
from shaderlens.model.container import Container
from shaderlens.model.memo import memoized

_HASHED_FROM = 20
_WORD = 0xFFFFFFFF
_SHIFTS = ((7, 12, 17, 22), (5, 9, 14, 20), (4, 11, 16, 23), (6, 10, 15, 21))
_ORDERS = ((0, 1), (1, 5), (5, 3), (0, 7))
_ROUNDS = [
    [
        ((first + step * n) % 16, int(abs(math.sin(16 * index + n + 1)) * 2**32), shifts[n % 4])
        for n in range(16)
    ]
    for index, (shifts, (first, step)) in enumerate(zip(_SHIFTS, _ORDERS, strict=True))
]
"""RFC 1321's steps: the word of the block, the constant, and the rotation."""


class Signing(Enum):
    SIGNED = "signed"
    UNSIGNED = "unsigned"
    BYPASS = "bypass"
    PREVIEW = "preview"
    WRONG = "wrong"


_MARKS = {bytes(16): Signing.UNSIGNED, b"\1" * 16: Signing.BYPASS, b"\2" * 16: Signing.PREVIEW}


@memoized
def signing(container: Container) -> Signing:
    stated = container.data[4:_HASHED_FROM]
    if stated in _MARKS:
        return _MARKS[stated]
    hashed = container.data[_HASHED_FROM:]
    return (
        Signing.SIGNED
        if stated == digest(hashed) or stated == digest(hashed, is_debug=True)
        else Signing.WRONG
    )


def digest(data: bytes, is_debug: bool = False) -> bytes:
    """MD5 with another last block, which `hashlib` cannot be made to compute."""
    size, rest = len(data), len(data) % 64
    lengths = (size << 4 | 0xF, size << 2 | 0x10000000) if is_debug else (size << 3, size << 1 | 1)
    first, last = (struct.pack("<I", length & _WORD) for length in lengths)
    tail = data[size - rest :] + b"\x80"
    ending = first + tail.ljust(56, b"\0") if rest < 56 else tail.ljust(64, b"\0") + first + bytes(56)
    state = (0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476)
    for number, block in enumerate(struct.iter_unpack("<16I", data[: size - rest] + ending + last)):
        if not number % 256:
            checkpoint()
        state = _mixed(state, block)
    return struct.pack("<4I", *state)


def _mixed(state: tuple[int, int, int, int], block: tuple[int, ...]) -> tuple[int, int, int, int]:
    a, b, c, d = state
    for word, constant, shift in _ROUNDS[0]:
        total = a + (d ^ b & (c ^ d)) + block[word] + constant & _WORD
        a, b, c, d = d, b + (total << shift | total >> 32 - shift) & _WORD, b, c
    for word, constant, shift in _ROUNDS[1]:
        total = a + (c ^ d & (b ^ c)) + block[word] + constant & _WORD
        a, b, c, d = d, b + (total << shift | total >> 32 - shift) & _WORD, b, c
    for word, constant, shift in _ROUNDS[2]:
        total = a + (b ^ c ^ d) + block[word] + constant & _WORD
        a, b, c, d = d, b + (total << shift | total >> 32 - shift) & _WORD, b, c
    for word, constant, shift in _ROUNDS[3]:
        total = a + (c ^ (b | d ^ _WORD)) + block[word] + constant & _WORD
        a, b, c, d = d, b + (total << shift | total >> 32 - shift) & _WORD, b, c
    return state[0] + a & _WORD, state[1] + b & _WORD, state[2] + c & _WORD, state[3] + d & _WORD
