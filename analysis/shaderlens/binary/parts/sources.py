"""`SRCI`: the source files and the compiler's arguments, which a PDB keeps outside the code."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.binary.errors import Budget
from shaderlens.binary.region import Region

_CONTENTS, _NAMES, _ARGUMENTS = range(3)
_ZLIB = 1


class SourceInfo(NamedTuple):
    files: dict[str, str]
    """The main one first."""
    arguments: list[str]


def read_source_info(part: Region) -> SourceInfo:
    _, _, count = part.unpack("IHH", 0, "its header")
    sections = {entry.unpack("H", 6, "a section's header")[0]: entry for entry in _entries(part, 8, count, 8)}
    names, contents = (
        list(read(sections[kind])) if kind in sections else []
        for kind, read in ((_NAMES, _names), (_CONTENTS, _contents))
    )
    return SourceInfo(
        dict(zip(names, contents, strict=False)),
        _arguments(sections[_ARGUMENTS]) if _ARGUMENTS in sections else [],
    )


def _entries(holder: Region, at: int, count: int, least: int) -> Iterator[Region]:
    """Each starts with its own size."""
    for _ in range(count):
        entry = holder.slice(at, max(holder.word(at, "an entry's size"), least), "an entry")
        at += len(entry)
        yield entry


def _text(entry: Region, at: int) -> str:
    return (
        entry.slice(at, entry.word(8, "a text's size"), "a text")
        .data.removesuffix(b"\0")
        .decode(errors="replace")
    )


def _names(section: Region) -> Iterator[str]:
    return (_text(entry, 16) for entry in _entries(section, 18, section.word(12, "the number of names"), 16))


def _contents(section: Region) -> Iterator[str]:
    _, _, packing, size, unpacked_size, count = section.unpack("IHH3I", 8, "the header of the sources")
    entries = section.slice(28, size, "the sources")
    if packing == _ZLIB:
        if not 0 < unpacked_size <= Budget(10 * size).left:
            raise section.corrupt(20, f"sources of {size:,} bytes cannot unpack to {unpacked_size:,}")
        try:
            entries = Region(
                zlib.decompressobj().decompress(entries.data, unpacked_size), entries.place, entries.start
            )
        except zlib.error as error:
            raise entries.corrupt(0, "the sources cannot be unpacked") from error
    return (_text(entry, 12) for entry in _entries(entries, 0, count, 12))


def _arguments(section: Region) -> list[str]:
    """They are stored as pairs of an option without its dash and a value, of which either may be empty."""
    _, size, count = section.words(8, 3, "the header of the arguments")
    words = section.slice(20, size, "the arguments").data.decode(errors="replace").split("\0")[: 2 * count]
    return [word if index % 2 else f"-{word}" for index, word in enumerate(words) if word]
