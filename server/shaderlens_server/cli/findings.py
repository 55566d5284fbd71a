"""Diagnostics as lines for people, and for GitHub Actions."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable, shortened
from shaderlens.model.debug_info.frames import SourceFrame
from shaderlens.model.symbols import Symbols
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens.syntax.document import Range, split_lines
from shaderlens_server.encoding import decode
from shaderlens_server.sources import SourceFinder

LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
"""GitHub and SARIF agree on these, and have one word each for the rest."""


def place(name: str, where: Range) -> str:
    harmless = f"./{name}" if name.lstrip().startswith("::") else name  # GitHub obeys a line that starts so.
    return f"{printable(harmless)}:{where.start.line + 1}:{where.start.column + 1}"


def origin_text(origin: SourceFrame) -> str:
    column = f":{origin.column}" * bool(origin.column)
    quoted = f": {shortened(origin.source.expandtabs(1), 160)}" if origin.source else ""
    return printable(f"from {origin.file}:{origin.line}{column}{quoted}")


def _details(diagnostic: Diagnostic) -> Iterator[str]:
    if diagnostic.origin:
        yield origin_text(diagnostic.origin)
    yield from (f"line {where.start.line + 1}: {message}" for where, message in diagnostic.notes)


def as_text(name: str, diagnostic: Diagnostic) -> Iterator[str]:
    yield f"{place(name, diagnostic.range)}: {diagnostic.severity}: {diagnostic.message} [{diagnostic.code}]"
    # Indented, so that a script which matches the line above does not take these for findings.
    yield from (f"    {detail}" for detail in _details(diagnostic))


class SourcePaths:
    """Finds a finding's HLSL in the working directory. A review shows that file, not the compiled one."""

    def __init__(self, settings_for: Callable[[str], Settings]) -> None:
        self._settings_for = settings_for
        self._finder, self._lines = cache(_finder), cache(_lines)

    def of(self, name: str, origin: SourceFrame | None) -> str:
        """Empty unless it is there, and its line is still the one that was compiled."""
        path = origin and self._finder(self._settings_for(name)).find(origin.source_file).path
        if not (origin and path and path.is_relative_to(Path.cwd())):
            return ""
        if path == Path(
            os.path.abspath(name)
        ):  # The input is that HLSL, and the finding stands there already.
            return ""
        is_same = origin.source is None or self._lines(path)[origin.line - 1 : origin.line] == [origin.source]
        return os.path.relpath(path) if is_same else ""


def _finder(settings: Settings) -> SourceFinder:
    return SourceFinder(Symbols(()), None, settings, [Path.cwd()])


def _lines(path: Path) -> list[str]:
    with suppress(OSError):
        return [line.strip() for line in split_lines(decode(path.read_bytes()))]
    return []


def as_github(name: str, diagnostic: Diagnostic, sources: SourcePaths) -> str:
    def escaped(text: str, also: str = "") -> str:
        return text.translate({ord(char): f"%{ord(char):02X}" for char in "%\r\n" + also})

    (start, end), origin, details = diagnostic.range, diagnostic.origin, list(_details(diagnostic))
    fields = {"line": start.line + 1, "endLine": end.line + 1}
    if start.line == end.line:
        fields |= {"col": start.column + 1, "endColumn": end.column + 1}
    if origin and (path := sources.of(name, origin)):
        details.insert(1, f"in {place(name, diagnostic.range)}")
        name, fields = path, {"line": origin.line, "col": origin.column or 1}
    properties = {"file": Path(name).as_posix(), **fields, "title": diagnostic.code}
    written = ",".join(f"{key}={printable(escaped(str(value), ':,'))}" for key, value in properties.items())
    message = escaped("\n".join([diagnostic.message, *details]))
    return f"::{LEVELS.get(diagnostic.severity, 'notice')} {written}::{message}"
