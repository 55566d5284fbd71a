"""What a name stands for, where it is defined, and where it is used."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.navigation.spellings import (
    LOCAL_ROLES,
    label_comment_span,
    spelled_names,
    spelled_with_comments,
)
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.syntax.layout import Symbol, first_token, layout
from shaderlens.syntax.statements import Broken, Formed, FunctionHeader, LabelComment, Span, Statement
from shaderlens.syntax.tokens import Role

MOST_HIGHLIGHTS = 500


class Referent(NamedTuple):
    """A name within its scope, with the spelling of it that the cursor is on."""

    module: Module
    function: Function | None
    """The scope of a value or label; None for what the whole module sees."""
    role: Role
    name: str
    span: Span

    @property
    def statement(self) -> Statement | None:
        """The one that defines it."""
        if self.function is None:
            return self.module.symbols.definitions.get(self.name)
        return (self.function.label if self.role is Role.LABEL else self.function.definition)(self.name)

    @property
    def runs(self) -> list[Run]:
        """Those that may spell it."""
        name = self.name
        if self.function:
            return [run for run in self.function.runs if name in run.uses or name in run.definitions]
        return [
            run
            for run in self.module.runs
            if name in (run.uses if name[0] == "!" else run.mentions) or name in run.definitions or run.broken
        ]


def target_at(cursor: Cursor) -> Referent | None:
    statement = cursor.statement
    if statement is None:
        return None
    symbol = next((s for s in reversed(spelled_with_comments(statement)) if cursor.touches(s.span)), None)
    if symbol is None:
        return None
    role, name, span, defines = symbol
    if role not in LOCAL_ROLES:
        return Referent(cursor.module, None, role, name, span)
    if cursor.function is None:
        return None
    if defines and isinstance(statement, LabelComment):
        # The comment may be stale, so the block goes by the number that LLVM counts for it.
        name = next((n for n, start in cursor.function.numbering.labels.items() if start is statement), name)
    return Referent(cursor.module, cursor.function, role, name, span)


def name_span(statement: Statement) -> Span:
    """What to select on arriving at a definition."""
    if isinstance(statement, LabelComment):
        return label_comment_span(statement)
    return first_token(statement) if isinstance(statement, Formed) else layout(statement).name


def definition(target: Referent) -> Span | None:
    """Where a name is only counted and not written, this is what was counted."""
    statement = target.statement
    if statement is None:
        return None
    if written := next((s.span for s in _spellings(target, statement) if s.defines), None):
        return written
    if isinstance(statement, FunctionHeader) and target.function:
        return layout(statement).operand(target.function.parameter_names.index(target.name))
    return name_span(statement)


def _spellings(target: Referent, statement: Statement) -> Iterator[Symbol]:
    roles = LOCAL_ROLES if target.function and isinstance(statement, Broken) else (target.role,)
    return (s for s in spelled_names(statement) if s.name == target.name and s.role in roles)


def _in_runs(target: Referent, runs: Iterable[Run]) -> Iterator[Symbol]:
    name = target.name
    if target.function and target.function.header and name in target.function.parameter_names:
        yield from _spellings(target, target.function.header)
    for run in runs:
        checkpoint()
        for statement in run.statements:
            mentions = name in statement.names or name in statement.mentions
            if mentions or statement.name == name or type(statement) is Broken:
                yield from _spellings(target, statement)


def spellings(target: Referent) -> list[Symbol]:
    """Every place where the code spells the name. Comments are not code."""
    return list(_in_runs(target, target.runs))


def references(target: Referent, with_definition: bool) -> list[Span]:
    found = spellings(target)
    spans = [symbol.span for symbol in found if with_definition or not symbol.defines]
    counted = with_definition and not any(symbol.defines for symbol in found) and definition(target)
    return [counted, *spans] if counted else spans


def highlights(target: Referent) -> list[Symbol]:
    """Those nearest to the cursor, since a type may be spelled on every other line of a huge file."""
    line_of = target.module.document.line_of
    here = line_of(target.span.statement)
    runs = sorted(target.runs, key=lambda run: _distance(here, line_of(run.statements[0]), run))
    found = list(islice(_in_runs(target, runs), MOST_HIGHLIGHTS))
    if isinstance(comment := target.statement, LabelComment):
        found.append(Symbol(Role.LABEL, target.name, label_comment_span(comment), True))
    return sorted(found, key=lambda symbol: line_of(symbol.span.statement))


def _distance(line: int, first_line: int, run: Run) -> int:
    return max(first_line - line, line - first_line - len(run.statements), 0)
