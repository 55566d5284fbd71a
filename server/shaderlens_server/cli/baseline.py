"""The findings that a project has accepted for now. docs/folders.md describes the file."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from shaderlens_server.cli.console import CommandError
from shaderlens_server.cli.files import read_bytes
from shaderlens_server.cli.output import write_output
from shaderlens_server.cli.records import Record
from shaderlens_server.encoding import decode

_VERSION = 1


class _Entry(NamedTuple):
    """No line and no message: the first moves with each build, and the second with releases."""

    code: str
    severity: str
    subject: str
    amount: int


def _entry(record: Record) -> _Entry:
    found = record.diagnostic
    return _Entry(found.code, found.severity.value, record.subject, found.amount)


def _covering(entry: _Entry, left: Counter[_Entry]) -> _Entry | None:
    """The same finding, or else the one whose amount exceeds it the least."""
    if left[entry] > 0:
        return entry
    larger = (each for each, count in left.items() if count > 0 and each[:-1] == entry[:-1] and each > entry)
    return min(larger, default=None) if entry.amount else None


def _row(path: str, entry: _Entry, count: int) -> str:
    row = {"file": path, **entry._asdict(), "count": count}
    if not entry.amount:
        del row["amount"]
    return json.dumps(row)


class Baseline:
    def __init__(self, name: str, may_be_new: bool = False) -> None:
        if name == "-":
            raise CommandError("a baseline must be a file, since its paths start at its folder")
        self._name, self._folder = name, os.path.dirname(os.path.abspath(name))
        self._files: defaultdict[str, Counter[_Entry]] = defaultdict(Counter)
        self.known = self.gone = 0
        """How many findings it has held back, and how many of its own no longer occur."""
        if not may_be_new and not os.path.exists(name):
            raise CommandError(f"{name}: no such baseline; make it with --write-baseline")
        if not may_be_new or (os.path.isfile(name) and os.path.getsize(name)):
            self._read()

    def new_among(self, name: str, records: Iterable[Record]) -> list[Record]:
        left, new = self._files[self._path(name)].copy(), []
        for record in records:
            if entry := _covering(_entry(record), left):
                left[entry] -= 1
                self.known += 1
            else:
                new.append(record)
        self.gone += left.total()
        return new

    def accept(self, name: str, records: Iterable[Record]) -> None:
        """In place of what it held for that file."""
        self._files[self._path(name)] = Counter(map(_entry, records))

    def write(self) -> None:
        """Files that were not checked keep their findings for as long as they exist."""
        rows = [
            _row(path, entry, count)
            for path, entries in sorted(self._files.items())
            if path == "-" or os.path.exists(os.path.join(self._folder, path))
            for entry, count in sorted(entries.items())
        ]
        # A finding to a line, so that version control can show and merge changes.
        body = ",".join(f"\n  {row}" for row in rows)
        text = f'{{"format": "shaderlens-baseline", "version": {_VERSION}, "findings": [{body}\n]}}\n'
        write_output(self._name, text.encode())

    def _path(self, name: str) -> str:
        if name == "-":
            return name
        try:
            return Path(os.path.relpath(name, self._folder)).as_posix()
        except ValueError:  # On another of Windows's drives.
            return Path(os.path.abspath(name)).as_posix()

    def _read(self) -> None:
        try:
            stored = json.loads(decode(read_bytes(self._name)))
        except (ValueError, RecursionError) as error:
            raise CommandError(f"{self._name}: this is no baseline: {error}") from error
        match stored:
            case {"format": "shaderlens-baseline", "version": int(version)} if version > _VERSION:
                raise CommandError(f"{self._name}: a later shaderlens wrote this baseline; upgrade to use it")
            case {"format": "shaderlens-baseline", "version": int(), "findings": list(rows)}:
                for number, row in enumerate(rows, 1):
                    self._add(number, row)
            case _:
                raise CommandError(
                    f"{self._name}: this is no baseline: it needs format, version and findings"
                )

    def _add(self, number: int, row: object) -> None:
        match row:
            case {
                "file": str(path),
                "code": str(code),
                "severity": str(severity),
                "subject": str(subject),
                "count": int(count),
                **others,
            } if isinstance(amount := others.get("amount", 0), int):
                self._files[path][_Entry(code, severity, subject, amount)] += count
            case _:
                wanted = "file, code, severity and subject as text, and count and any amount as numbers"
                raise CommandError(f"{self._name}: finding {number} needs {wanted}")
