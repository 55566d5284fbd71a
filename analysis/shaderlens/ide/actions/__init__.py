"""Code actions: the fixes that diagnostics carry, and what each file here adds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from shaderlens.base.registry import Registry
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.edits import TextEdit, located

QUICK_FIX = "quickfix"


class Action(NamedTuple):
    title: str
    kind: str
    edits: Callable[[], list[TextEdit]]
    """Editors ask for actions at every cursor move, so the edits wait until one is chosen."""
    fixes: Diagnostic | None = None


class Selection(NamedTuple):
    range: Range
    diagnostics: Sequence[Diagnostic]
    """Those on its lines, the nearest first."""
    all_diagnostics: Sequence[Diagnostic]


providers: Registry[[Module, Selection], Action] = Registry(__name__)


def actions(source: Source, where: Range, diagnostics: Sequence[Diagnostic]) -> Iterator[Action]:
    """The fixes of the diagnostic at the cursor come first, since Enter takes the first."""
    here = [
        d
        for d in diagnostics
        if d.range.start.line <= where.end.line and where.start.line <= d.range.end.line
    ]
    here.sort(key=lambda found: _distance(found.range, where))
    offered = [
        Action(fix.title, QUICK_FIX, partial(located, source.document, fix.edits), diagnostic)
        for diagnostic in here
        for fix in diagnostic.fixes
    ]
    offered += providers.collect(source.module_at(where.start.line), Selection(where, here, diagnostics))
    ranks = {id(diagnostic): rank for rank, diagnostic in enumerate(here)}
    yield from sorted(offered, key=lambda action: ranks.get(id(action.fixes), len(here)))


def _distance(marked: Range, where: Range) -> tuple[int, ...]:
    """The gap in lines and columns; then the mark's size, so that the innermost is nearest."""
    first, second = sorted((marked, where))
    gap = _between(first.end, second.start) if first.end < second.start else (0, 0)
    return *gap, *_between(marked.start, marked.end)


def _between(start: Position, end: Position) -> tuple[int, int]:
    return end.line - start.line, end.column - start.column
