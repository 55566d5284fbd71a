"""`check --fix`: applies the certain quick fixes to a text file."""

import os
from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.edits import TextEdit, located
from shaderlens.syntax.foreign import recognise
from shaderlens.syntax.statements import SeparatorKind
from shaderlens_server.cli.console import CommandError
from shaderlens_server.cli.output import write_output
from shaderlens_server.cli.rewriting import Rewriter
from shaderlens_server.encoding import decode

_MOST_ROUNDS = 10


def fix_file(name: str, data: bytes, settings: Settings) -> tuple[bytes, tuple[str, ...]]:
    """What the file now holds, and the titles of the fixes. What is not IR text in a file stays as it is."""
    if name == "-" or not os.path.isfile(name) or recognise(decode(data)):
        return data, ()
    titles: list[str] = []
    for _ in range(_MOST_ROUNDS):
        try:
            rewriter = Rewriter(data)
        except UnicodeError as error:
            raise CommandError(f"{name}: cannot be fixed: {error}") from error
        fixes = list(_next_fixes(Source.parse(rewriter.text), settings))
        if not fixes:
            break
        titles += [title for title, _ in fixes]
        data = rewriter.edited(edit for _, edits in fixes for edit in edits)
    if titles:
        write_output(name, data)
    return data, tuple(titles)


def _next_fixes(source: Source, settings: Settings) -> Iterator[tuple[str, list[TextEdit]]]:
    """No two on one line; the other waits for the next round."""
    # The text in a `dxc -Fh` header only describes its bytes, which would stay wrong.
    if any(m.separator and m.separator.kind is SeparatorKind.HEADER_START for m in source.modules):
        return
    taken: set[int] = set()
    for fix in (fix for found in diagnose(source, settings) for fix in found.fixes if fix.is_certain):
        edits = located(source.document, fix.edits)
        lines = {line for (start, end), _ in edits for line in range(start.line, end.line + 1)}
        if taken.isdisjoint(lines):
            taken |= lines
            yield fix.title, edits
