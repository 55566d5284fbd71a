"""Keeps each file's results between runs, in the user's cache folder. It is rebuilt when damaged."""

import hashlib
import json
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from shaderlens.base.version import VERSION

_PACKAGES = ("shaderlens", "shaderlens_server")
_DAYS_KEPT = 30
_LOCK_SECONDS = 5
_WRITTEN_TOGETHER = 200
_SCHEMA = "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, day INTEGER, value BLOB)"


def cache_file() -> Path:
    folder = os.environ.get("SHADERLENS_CACHE_DIR") or user_cache_path("shaderlens", appauthor=False)
    return Path(folder, "results.sqlite")


@cache
def product_identity() -> str:
    """Changes with the code that computes results: also with LLVM, and in a checkout under one version."""
    digest = hashlib.sha256(f"{VERSION} {sys.version_info[:2]}".encode())
    folders = [Path(str(sys.modules[name].__file__)).parent for name in _PACKAGES]
    files = [path for folder in folders for path in folder.rglob("*.*") if "__pycache__" not in path.parts]
    if (llvmlite := find_spec("llvmlite")) and llvmlite.origin:
        files.append(Path(llvmlite.origin).with_name("_version.py"))
    for path in sorted(files):
        with suppress(OSError):
            digest.update(path.read_bytes())
    return digest.hexdigest()


class Cache:
    """Never fails: where the database is busy, read-only or damaged, results are computed again."""

    def __init__(self, path: Path | None) -> None:
        """With no path, it holds nothing."""
        self._path, self._today = path, int(time.time() // 86_400)
        self._database: sqlite3.Connection | None = None
        self._unwritten: list[tuple[bytes, int, bytes]] = []
        self._is_rebuilt = False
        with self._guard():
            self._open()

    @property
    def is_open(self) -> bool:
        return self._database is not None

    def get(self, key: bytes) -> Any:
        """None if there is nothing."""
        with self._guard(), suppress(zlib.error, ValueError, TypeError):
            query = "SELECT day, value FROM results WHERE key = ?"
            if self._database and (row := self._database.execute(query, (key,)).fetchone()):
                # zlib's checksum covers the value, and the key that it starts with.
                data = zlib.decompress(row[1])
                if row[0] != self._today:
                    self._unwritten.append((key, self._today, row[1]))
                return json.loads(data[len(key) :]) if data.startswith(key) else None
        return None

    def put(self, key: bytes, value: object) -> None:
        if self.is_open:
            self._unwritten.append((key, self._today, zlib.compress(key + json.dumps(value).encode())))
        if len(self._unwritten) >= _WRITTEN_TOGETHER:
            self._write()

    def close(self) -> None:
        self._write()
        self._disconnect()

    def _open(self) -> None:
        if self._path:
            self._path.parent.mkdir(
                mode=0o700, parents=True, exist_ok=True
            )  # Results quote the user's source.
            self._database = sqlite3.connect(self._path, _LOCK_SECONDS)
            self._database.execute("PRAGMA synchronous = OFF")
            self._database.execute(_SCHEMA)
            with self._database:
                self._database.execute("DELETE FROM results WHERE day < ?", (self._today - _DAYS_KEPT,))

    def _write(self) -> None:
        rows, self._unwritten = self._unwritten, []
        with self._guard():
            if self._database and rows:
                with self._database:
                    self._database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self._disconnect()
            if self._path and _is_damage(error) and not self._is_rebuilt:
                self._is_rebuilt = True
                with self._guard():
                    self._path.unlink(missing_ok=True)
                    self._open()


def _is_damage(error: Exception) -> bool:
    """Rather than a lock, a full disk or a folder that cannot be written."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    damage = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return code in damage and not isinstance(error, OSError)
