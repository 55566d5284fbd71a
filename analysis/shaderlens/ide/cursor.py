"""What stands at a position."""

from collections.abc import Callable
from dataclasses import dataclass

from shaderlens.base.lazy import lazy
from shaderlens.base.settings import Settings
from shaderlens.ide import markdown
from shaderlens.ide.runs.observed import Observed
from shaderlens.model.debug_info.sources import SourceFile
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.syntax.document import Position
from shaderlens.syntax.layout import Layout, Symbol, layout
from shaderlens.syntax.statements import FunctionHeader, Instruction, Span, Statement
from shaderlens.syntax.tokens import Role


@dataclass(frozen=True)
class Cursor:
    source: Source
    position: Position
    settings: Settings = Settings()  # noqa: RUF009 (frozen)
    uri: str = ""
    find_source: Callable[[SourceFile], str] | None = None
    """Gives the URI of a file that debug info names, or nothing if there is none."""
    observed: Observed | None = None
    """From a run of this very text."""

    @lazy
    def module(self) -> Module:
        return self.source.module_at(self.position.line)

    @lazy
    def _found(self) -> tuple[Statement, int] | None:
        inside = self.module.first_line <= self.position.line < self.module.end_line
        return self.source.document.statement_at(self.position) if inside else None

    @property
    def statement(self) -> Statement | None:
        """The statement on this line, even when the cursor is in its indentation or comment."""
        return self._found[0] if self._found else None

    @property
    def offset(self) -> int:
        """Into the statement's text."""
        return self._found[1] if self._found else 0

    @lazy
    def function(self) -> Function | None:
        if self.statement:
            return self.module.function_of(self.statement)
        return self.module.function_at(self.position.line)

    @lazy
    def layout(self) -> Layout | None:
        return layout(self.statement) if self.statement else None

    def touches(self, span: Span) -> bool:
        return span.start <= self.offset <= span.end

    @lazy
    def symbol(self) -> Symbol | None:
        return next((s for s in self.layout.symbols if self.touches(s.span)), None) if self.layout else None

    @lazy
    def token(self) -> Span | None:
        """Between two tokens, the one that starts here."""
        tokens = self.layout.tokens if self.layout else ()
        return next((token for token in reversed(tokens) if self.touches(token)), None)

    @lazy
    def operand_index(self) -> int | None:
        """Of the operand, parameter or metadata element under the cursor."""
        operands = self.layout.operands if self.layout else ()
        return next((index for index, span in enumerate(operands) if self.touches(span)), None)

    @lazy
    def named_function(self) -> Function | None:
        """The defined function that the cursor names, or on whose `define` it stands."""
        if self.symbol and self.symbol.role is Role.GLOBAL and not self.symbol.defines:
            return self.module.function_by_name.get(self.symbol.name)
        on_header = isinstance(self.statement, FunctionHeader) and self.statement.is_definition
        is_name = self.symbol is None or self.symbol.role is Role.GLOBAL
        return self.function if on_header and is_name and self.token else None

    @lazy
    def instruction(self) -> Instruction | None:
        """What a hover describes: the producer of the value under the cursor, else the instruction here."""
        symbol, found = self.symbol, self.statement
        if symbol and symbol.role is Role.VALUE and not symbol.defines:
            found = self.function.definition(symbol.name) if self.function else None
        elif symbol and symbol.role is not Role.VALUE:
            is_callee = isinstance(found, Instruction) and symbol.name == found.form.callee_name
            found = found if is_callee and not self.named_function else None
        elif not (self.layout and self.touches(self.layout.whole)):
            found = None
        return found if isinstance(found, Instruction) else None

    def link(self, label: str, statement: Statement) -> str:
        """A Markdown link to a statement."""
        return markdown.link(label, self.uri, self.source.document.line_of(statement))

    def line_link(self, statement: Statement) -> str:
        return self.link(f"line {self.source.document.line_of(statement) + 1}", statement)
