"""Finds files in folders, and for the patterns that Windows's shells leave to the program."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import PurePath
from typing import NamedTuple

from shaderlens_server.loader.search import SEARCHED_SUFFIXES

_WILDCARDS = frozenset("*?[")
_COMPANIONS = (".#", "._")
"""Emacs's locks and macOS's resource forks, which carry the name of the file that they belong to."""


class Found(NamedTuple):
    name: str
    folder: str = ""
    """The argument whose search found it; empty for a file that was asked for."""
    error: str = ""
    """Why a folder of this name could not be listed."""


def expanded(arguments: Iterable[str]) -> Iterator[Found]:
    """Each argument, or what it matches if it is a pattern and no file."""
    for argument in arguments:
        is_pattern = not (_WILDCARDS.isdisjoint(argument) or os.path.lexists(argument))
        start = os.curdir if argument.startswith(("./", f".{os.sep}")) else ""  # `parts` drops it.
        parts = PurePath(argument).parts
        yield from (is_pattern and sorted(set(_matches(start, parts)))) or [Found(argument)]


def shader_files(arguments: Iterable[str]) -> list[Found]:
    """As `expanded`, with each folder replaced by its files of a shader's suffix. No name comes twice."""
    files: dict[str, Found] = {}
    for found in expanded(arguments):
        is_folder = found.name != "-" and not found.error and os.path.isdir(found.name)
        for each in _searched(found.name) if is_folder else [found]:
            files.setdefault(os.path.normpath(each.name), each)
    return list(files.values())


def has_shader_suffix(name: str) -> bool:
    return name.lower().endswith(SEARCHED_SUFFIXES)


def _searched(root: str) -> list[Found]:
    found = []
    for listing in _tree(root):
        found += [Found(listing.folder, root, listing.error)] * bool(listing.error)
        found += [Found(os.path.join(listing.folder, n), root) for n in listing.files if has_shader_suffix(n)]
    return sorted(found, key=lambda each: os.path.split(each.name)) or [
        Found(root, root, "no shader in this folder")
    ]


class _Listing(NamedTuple):
    folder: str
    files: list[str]
    """Whatever is no folder: also pipes, and links that lead nowhere."""
    folders: list[str]
    error: str = ""


def _listing(folder: str) -> _Listing:
    listing = _Listing(folder, [], [])
    try:
        with os.scandir(folder or os.curdir) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                if not entry.name.startswith(_COMPANIONS):
                    is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
                    (listing.folders if is_folder else listing.files).append(entry.name)
    except OSError as error:
        return listing._replace(error=error.strerror or str(error))
    return listing


def _tree(root: str) -> Iterator[_Listing]:
    """The folder and those below it that are not hidden. Each comes once, by its own name if it can."""
    pending, seen = deque([root]), set()
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        yield (listing := _listing(folder))
        for path in (os.path.join(folder, name) for name in listing.folders if name[0] != "."):
            (pending.appendleft if os.path.islink(path) else pending.append)(path)


def _matches(folder: str, parts: tuple[str, ...]) -> Iterator[Found]:
    if not parts:
        # Nobody means a pipe by a wildcard, and to read one could take for ever.
        if os.path.isfile(folder) or os.path.isdir(folder) or not os.path.exists(folder):
            yield from [Found(folder)] * os.path.lexists(folder)
    elif _WILDCARDS.isdisjoint(parts[0]):
        yield from _matches(os.path.join(folder, parts[0]), parts[1:])
    elif os.path.isdir(folder or os.curdir):
        for listing in _tree(folder) if parts[0] == "**" else [_listing(folder)]:
            if listing.error:
                yield Found(listing.folder, error=listing.error)
            elif parts[0] == "**" and parts[1:]:
                yield from _matches(listing.folder, parts[1:])
            else:
                for name in _named(listing, parts[0]):
                    yield from _matches(os.path.join(listing.folder, name), parts[1:])


def _named(listing: _Listing, pattern: str) -> Iterator[str]:
    names = listing.files if pattern == "**" else listing.files + listing.folders
    return (name for name in names if fnmatch(name, pattern) and (name[0] != "." or pattern[0] == "."))
