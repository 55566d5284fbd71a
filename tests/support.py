"""Helpers that tests of every layer share. `<|>` marks the cursor."""

import logging
import os
from inspect import cleandoc
from pathlib import Path

import pytest

from shaderlens.base.settings import Settings
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hints import hints
from shaderlens.ide.hovers import hover
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.document import Position
from shaderlens.syntax.edits import apply_edits, located

EXAMPLES = Path(__file__).parent.parent / "examples"
MARKER = "<|>"
FAST = "--no-verifier"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX's files, names or shell")


class RaiseLogged(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise record.exc_info[1]


def example(name):
    return (EXAMPLES / name).read_text(encoding="utf-8")


def parse(text):
    return Source.parse(cleandoc(text))


def module_of(text):
    return parse(text).modules[0]


def take_cursor(marked):
    before, after = marked.split(MARKER)
    return before + after, Position(before.count("\n"), len(before) - before.rfind("\n") - 1)


def cursor_at(marked, **settings):
    text, position = take_cursor(cleandoc(marked))
    return Cursor(Source.parse(text), position, Settings(**settings), "file:///shader.ll")


def hover_text(marked, **settings):
    found = hover(cursor_at(marked, **settings))
    return found.markdown if found else None


def diagnostics_of(text, **settings):
    return diagnose(parse(text), Settings(**settings))


def codes_of(text, severity=None, **settings):
    return [found.code for found in diagnostics_of(text, **settings) if severity in (None, found.severity)]


def fixed(text, code, **settings):
    """The text after the first quick fix of the first diagnostic with that code."""
    source = parse(text)
    diagnostic = next(found for found in diagnose(source, Settings(**settings)) if found.code == code)
    return apply_edits(source.document, located(source.document, diagnostic.fixes[0].edits))


def with_hints(text, **settings):
    """The text with its inlay hints written in, as «label»."""
    source = parse(text)
    lines = source.document.lines(0, source.document.line_count)
    found = sorted(hints(source, 0, len(lines), Settings(**settings)), key=lambda pair: pair[0])
    for (line, column), hint in reversed(found):
        lines[line] = f"{lines[line][:column]}«{hint.label}»{lines[line][column:]}"
    return "\n".join(lines)
