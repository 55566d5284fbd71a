"""The stretches of lines that an editor may fold."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.ide.navigation.outline import block_extents, last_statement
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run, RunKind
from shaderlens.model.source import Source
from shaderlens.syntax.document import Document
from shaderlens.syntax.statements import Statement


class Fold(NamedTuple):
    first: int
    last: int
    is_comment: bool = False


def folds(source: Source, limit: int | None = None) -> list[Fold]:
    """In text order, and at most one from each line. Past `limit`, the innermost kinds go first."""
    modules = [Fold(m.first_line, m.end_line - 1) for m in source.modules if m.separator]
    kinds = (_functions, _sections, _comments, _blocks, _long_statements)
    by_line: dict[int, Fold] = {}
    for fold in chain(modules, *(kind(module) for kind in kinds for module in source.modules)):
        if fold.first < fold.last:
            by_line.setdefault(fold.first, fold)
    return sorted(list(by_line.values())[:limit])


def _fold(document: Document, first: Statement, last: Statement) -> Fold:
    return Fold(document.line_of(first), document.line_of(last) + last.text.count("\n"))


def _functions(module: Module) -> Iterator[Fold]:
    for function in module.functions:
        if function.header:
            fold = _fold(module.document, function.header, last_statement(function))
            yield fold._replace(last=fold.last - 1) if function.end else fold  # The brace stays in view.


def _blocks(module: Module) -> Iterator[Fold]:
    for function in module.functions:
        checkpoint()
        blocks = block_extents(function)
        if len(blocks) > 1:
            yield from (_fold(module.document, first, last) for _, first, last in blocks)


@memoized
def _stretches(run: Run) -> list[tuple[type | None, Statement, Statement]]:
    """Neighbouring top-level statements of one kind."""
    if run.kind is not RunKind.TOP_LEVEL:
        return [(None, run.statements[0], run.statements[-1])]
    groups = ((kind, list(group)) for kind, group in groupby(run.statements, type))
    return [(kind, group[0], group[-1]) for kind, group in groups]


def _sections(module: Module) -> Iterator[Fold]:
    """The types, globals, declarations, attribute groups and metadata."""
    for kind, group in groupby(chain.from_iterable(map(_stretches, module.runs)), lambda found: found[0]):
        if kind:
            stretches = list(group)
            yield _fold(module.document, stretches[0][1], stretches[-1][2])


def _comments(module: Module) -> Iterator[Fold]:
    checkpoint()
    first = module.first_line + bool(module.separator)
    lines = module.document.lines(first, module.end_line)
    rows = [
        row
        for row, line in enumerate(lines, first)
        if ";" in line and line.lstrip().startswith(";") and "<label>:" not in line
    ]
    for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        neighbours = [row for _, row in group]
        yield Fold(neighbours[0], neighbours[-1], is_comment=True)


@memoized
def _spanning_lines(run: Run) -> list[Statement]:
    return [statement for statement in run.statements if "\n" in statement.text]


def _long_statements(module: Module) -> Iterator[Fold]:
    """Such as a `switch`."""
    for statement in chain.from_iterable(map(_spanning_lines, module.runs)):
        yield _fold(module.document, statement, statement)
