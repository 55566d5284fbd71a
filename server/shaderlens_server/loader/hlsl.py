"""Tells HLSL from other files. What compiles it is imported only when there is some."""

import os
import re
from dataclasses import replace
from pathlib import Path

from shaderlens.model.debug_info.frames import SourceFrame
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.foreign import HLSL, Foreign
from shaderlens_server.loader.search import SEARCHED_SUFFIXES

_SUFFIXES = (".hlsl", ".fx")
_IR = re.compile(r"^(?:define|target) ", re.MULTILINE)


class HlslSource(Source):
    """IR that was compiled just now. The user has not seen it, so findings belong on the HLSL's lines."""


def as_shown(diagnostics: list[Diagnostic], source: Source) -> list[Diagnostic]:
    """On the lines of the file that the user named."""
    return (
        [
            replace(
                each,
                range=_shown(each.range, source),
                notes=tuple((_shown(at, source), text) for at, text in each.notes),
                origin=each.origin and _from_here(each.origin),
            )
            for each in diagnostics
        ]
        if isinstance(source, HlslSource)
        else diagnostics
    )


def _from_here(origin: SourceFrame) -> SourceFrame:
    """The compiler is given whole paths."""
    path = Path(origin.source_file.path)
    is_below = path.is_relative_to(Path.cwd())
    return origin._replace(file=path.relative_to(Path.cwd()).as_posix(), directory="") if is_below else origin


def line_as_shown(line: int, source: Source) -> int:
    """Both count from 1."""
    end = source.document.clamp(Position(line - 1, 1 << 30))
    return _shown(Range(end, end), source).start.line + 1 if isinstance(source, HlslSource) else line


def _shown(where: Range, source: Source) -> Range:
    from shaderlens.ide.source.findings import in_main_file  # Compiled shaders do without it.

    return in_main_file(where, source)


def is_offload_test(name: str, text: str) -> bool:
    return name.lower().endswith(".test") and "%dxc_target" in text


def is_hlsl(name: str, text: str, foreign: Foreign | None) -> bool:
    """Under a name that promises a compiled shader, HLSL is a mistake. So is what a search finds."""
    suffix = os.path.splitext(name)[1].lower()
    if suffix in SEARCHED_SUFFIXES:
        return False
    return foreign is HLSL or (suffix in _SUFFIXES and not _IR.search(text)) or is_offload_test(name, text)
