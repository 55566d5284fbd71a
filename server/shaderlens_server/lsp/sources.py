"""The source files of a debug build as documents: the file on disk, or a live copy of the embedded text."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from lsprotocol import types

from shaderlens.base.settings import Settings
from shaderlens.model.debug_info.sources import SourceFile
from shaderlens.model.module import Module
from shaderlens.syntax.document import split_lines
from shaderlens_server.encoding import decode
from shaderlens_server.lsp.uris import live_uri, origin_of
from shaderlens_server.sources import FoundSource, SourceFinder

EMBEDDED, HLSL_IR = "embedded", "ir"
"""Kinds of live document: the source in a debug build, and the IR of an HLSL file."""
_WORD = re.compile(r"\w+|\S?")


def source_uri(shader_uri: str, file: SourceFile, found: FoundSource) -> str:
    """Empty where the source is nowhere."""
    if found.path:
        return found.path.as_uri()
    stem, suffix = os.path.splitext(file.base_name)
    title = f"{stem} (embedded){suffix if suffix.lower() == '.hlsli' else '.hlsl'}"
    return live_uri(title, EMBEDDED, shader_uri, *file) if found.embedded is not None else ""


def likely_source(shader_uri: str, module: Module, settings: Settings, file: SourceFile) -> str:
    """For the request path, so it searches no folder."""
    found = SourceFinder(module.symbols, origin_of(shader_uri), settings).find(file, search=False)
    return source_uri(shader_uri, file, found)


def lines_of(found: FoundSource) -> list[str]:
    if found.embedded is None and found.path and os.path.isfile(found.path):
        with suppress(OSError):
            return split_lines(decode(found.path.read_bytes()))
    return split_lines(found.embedded or "")


def word_range(lines: Sequence[str], line: int, column: int, length: Callable[[str], int]) -> types.Range:
    """Compilers count from 1, and columns in bytes. Without a column it is the line's code."""
    text = lines[line - 1] if 0 < line <= len(lines) else ""
    if column > 0:
        before = text.encode(errors="replace")[: column - 1].decode(errors="ignore")
        word = _WORD.match(text, len(before))
        ends = before, text[: word.end() if word else None]
    else:
        ends = text[: len(text) - len(text.lstrip())], text.rstrip() or text
    return types.Range(*(types.Position(max(line - 1, 0), length(each)) for each in ends))
