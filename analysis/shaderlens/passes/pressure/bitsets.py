"""Sparse sets of small integers: a dictionary of the non-zero words. None is changed once it is built.

With a set of names for each block, a deep loop nest costs the square of its depth; with one plain integer
for each, so does a long chain of blocks.
"""

from collections.abc import Iterable, Iterator

Bits = dict[int, int]

_SHIFT = 11
_OFFSET = (1 << _SHIFT) - 1


def bits_of(numbers: Iterable[int]) -> Bits:
    words: Bits = {}
    for number in numbers:
        word = number >> _SHIFT
        words[word] = words.get(word, 0) | 1 << (number & _OFFSET)
    return words


def has(bits: Bits, number: int) -> bool:
    return bool(bits.get(number >> _SHIFT, 0) >> (number & _OFFSET) & 1)


def union(left: Bits, right: Bits) -> Bits:
    if not left or not right:
        return left or right
    words = left.copy()
    for word, mask in right.items():
        words[word] = words.get(word, 0) | mask
    return words


def without(left: Bits, right: Bits) -> Bits:
    if not right:
        return left
    words = left.copy()  # The words that do not change stay shared.
    for word in left.keys() & right.keys():
        if rest := left[word] & ~right[word]:
            words[word] = rest
        else:
            del words[word]
    return words


def below(bits: Bits, limit: int) -> Bits:
    last = limit >> _SHIFT
    earlier = {word: mask for word, mask in bits.items() if word <= last}
    return without(earlier, {last: -1 << (limit & _OFFSET)})


def count(bits: Bits) -> int:
    return sum(map(int.bit_count, bits.values()))


def members(bits: Bits) -> Iterator[int]:
    for word, mask in bits.items():
        while mask:
            offset = mask.bit_length() - 1
            mask ^= 1 << offset
            yield word << _SHIFT | offset
