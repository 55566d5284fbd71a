"""Finds the source files of a debug build: on disk where the text matches, else in the module itself."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.limits import MAX_FILE_BYTES, MAX_SEARCHED_FOLDERS
from shaderlens.base.settings import Settings
from shaderlens.model.debug_info.sources import (
    SourceFile,
    checksums,
    embedded_sources,
    is_absolute,
    normal_path,
)
from shaderlens.model.symbols import Symbols
from shaderlens.syntax.document import split_lines
from shaderlens_server.encoding import decode

_LISTING_SECONDS = 30


class FoundSource(NamedTuple):
    path: Path | None
    """None where no file on disk is the one that was compiled."""
    embedded: str | None


class SourceFinder:
    """For one module. It remembers what it found, so make a new one when files may have changed."""

    def __init__(
        self,
        symbols: Symbols,
        shader: Path | None,
        settings: Settings,
        roots: Sequence[Path] = (),
        before_reading: Callable[[Path], object] = Path,
    ) -> None:
        """`shader` is the file that holds the module. `roots` are the workspace's folders."""
        self._embedded, self._checksums = embedded_sources(symbols), checksums(symbols)
        project = [Path(settings.project_folder)] if settings.project_folder else []
        beside = [Path(os.path.abspath(shader)).parent] if shader else []
        self._roots = list(dict.fromkeys([*roots, *project]))
        self._bases = list(dict.fromkeys([*beside, *project, *roots]))
        self._mapping = sorted(settings.source_paths, key=lambda pair: -len(pair[0]))
        self._before_reading = before_reading
        self._found: dict[SourceFile, FoundSource] = {}

    def find(self, file: SourceFile, search: bool = True) -> FoundSource:
        """`search` walks the roots if the likely places fail, which is too slow for a hover."""
        if found := self._found.get(file):
            return found
        path = next((each for each in self._likely(file) if self._is_compiled_file(file, each)), None)
        if path is None and search:
            path = self._searched(file)
        found = FoundSource(path, self._embedded.get(file))
        return self._found.setdefault(file, found) if search else found

    def is_compiled_text(self, file: SourceFile, text: str) -> bool:
        """Whether an editor's text is what was compiled, as far as the module tells."""
        return file not in self._embedded or _lines(text) == _lines(self._embedded[file])

    def _likely(self, file: SourceFile) -> Iterator[Path]:
        """The mapped and the recorded path, then ever shorter tails of it in each base folder."""
        parts = file.path.split("/")
        tails = ("/".join(parts[start:]) for start in range(1, len(parts)) if parts[start])
        for written in (*self._mapped(file.path), file.path, *tails):
            # Merely looking at a network share would contact a host that the text chose.
            if written.startswith(("//", "/??/")):
                continue
            if not is_absolute(written):
                yield from (Path(os.path.normpath(base / written)) for base in self._bases)
            elif Path(written).is_absolute():
                yield Path(written)

    def _mapped(self, path: str) -> Iterator[str]:
        for recorded, local in self._mapping:
            prefix = normal_path(recorded).rstrip("/") + "/"
            if prefix == "./" and not is_absolute(path):
                yield normal_path(f"{local}/{path}")
            elif path[: len(prefix)].lower() == prefix.lower():  # Windows ignores case.
                yield normal_path(f"{local}/{path[len(prefix) :]}")

    def _searched(self, file: SourceFile) -> Path | None:
        """The file of that name whose path shares the longest tail. Without proof, a tie gives none."""
        listings = (_files_by_name(root, int(time.monotonic() / _LISTING_SECONDS)) for root in self._roots)
        named = {Path(path) for listing in listings for path in listing.get(file.base_name.lower(), ())}
        ranked = sorted(
            (-_shared_tail(file.path, path), path) for path in named if self._is_compiled_file(file, path)
        )
        is_certain = file in self._embedded or file in self._checksums
        is_tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
        return ranked[0][1] if ranked and (is_certain or not is_tied) else None

    def _is_compiled_file(self, file: SourceFile, path: Path) -> bool:
        if not os.path.isfile(path):
            return False
        self._before_reading(path)
        checksum = self._checksums.get(file)
        if file not in self._embedded and checksum is None:
            return True
        try:
            data = path.read_bytes() if path.stat().st_size <= MAX_FILE_BYTES else b""
            if file in self._embedded or checksum is None:
                return self.is_compiled_text(file, decode(data))
            return hashlib.new(checksum.algorithm, data, usedforsecurity=False).hexdigest() == checksum.digest
        except (OSError, ValueError):
            return False


@lru_cache(maxsize=8)
def _files_by_name(root: Path, period: int) -> dict[str, list[str]]:
    """Kept within one `period`, since each edit of a shader asks again."""
    files: dict[str, list[str]] = {}
    for folder, subfolders, names in islice(os.walk(root), MAX_SEARCHED_FOLDERS):
        checkpoint()
        subfolders[:] = [name for name in subfolders if name[0] != "." and name != "node_modules"]
        for name in names:
            files.setdefault(name.lower(), []).append(os.path.join(folder, name))
    return files


def _lines(text: str) -> list[str]:
    """Version control changes line ends, and compilers may add a last one."""
    return split_lines(text.removeprefix("\ufeff").rstrip("\r\n\0"))


def _shared_tail(recorded: str, path: Path) -> int:
    pairs = zip(reversed(recorded.lower().split("/")), reversed(path.parts), strict=False)
    return next((n for n, (one, other) in enumerate(pairs) if one != other.lower()), recorded.count("/") + 1)
