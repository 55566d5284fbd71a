"""Where the parts of a statement stand. Found by parsing it again, since few statements are ever asked."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from shaderlens.syntax.grammar.statements import parse_statement
from shaderlens.syntax.names import canonical
from shaderlens.syntax.statements import LabelComment, Omission, Separator, Span, Statement
from shaderlens.syntax.tokens import END, ParseError, Role, Tokens, first_token_span, token_span


class Symbol(NamedTuple):
    role: Role
    name: str
    span: Span
    defines: bool


@dataclass(frozen=True, slots=True)
class Layout:
    whole: Span
    """From the first token to the last: no indentation, no comment."""
    keyword: Span
    """An instruction's opcode; otherwise the first token."""
    symbols: tuple[Symbol, ...]
    operands: tuple[Span, ...]
    """Operands (with their type, where it is written), parameters, or a metadata node's elements."""
    tokens: tuple[Span, ...]

    def operand(self, index: int) -> Span:
        return self.operands[index] if 0 <= index < len(self.operands) else self.whole

    def value_of(self, index: int) -> Span:
        """The last token of an operand: `undef` in `float undef`."""
        end = self.operand(index).end
        return next((token for token in self.tokens if token.end == end), self.whole)

    def mention(self, name: str) -> Span:
        return next((s.span for s in self.symbols if s.name == name and not s.defines), self.whole)

    @property
    def name(self) -> Span:
        """The name that the statement defines; failing that, its keyword."""
        return next((symbol.span for symbol in self.symbols if symbol.defines), self.keyword)


def layout(statement: Statement) -> Layout:
    """For a broken statement, what stands before the error."""
    text = statement.text
    if isinstance(statement, LabelComment | Separator | Omission):
        code = text.rstrip() if not isinstance(statement, LabelComment) else text.split("  ; ")[0].rstrip()
        whole = Span(statement, len(code) - len(code.lstrip()), len(code))
        return Layout(whole, whole, (), (), ())
    tokens = Tokens(text)
    with suppress(ParseError):
        parse_statement(tokens)
    spans = [Span(statement, *offsets) for offsets in tokens.offsets]
    count = tokens.items.index(END)
    return Layout(
        whole=Span(statement, spans[0].start, spans[max(count - 1, 0)].end),
        keyword=spans[tokens.keyword],
        symbols=tuple(_symbol(role, spans[token], defines) for role, token, defines in tokens.symbols),
        operands=tuple(
            Span(statement, spans[first].start, spans[last].end) for first, last in tokens.operands
        ),
        tokens=tuple(spans[:count]),
    )


def first_token(statement: Statement) -> Span:
    """Much cheaper than `layout`, for what is asked of every visible line."""
    return Span(statement, *first_token_span(statement.text))


def mention(statement: Statement, name: str) -> Span:
    """Much cheaper than `layout`, for findings that come by the hundred."""
    found = token_span(statement.text, name)
    return Span(statement, *found) if found else layout(statement).mention(name)


def _symbol(role: Role, span: Span, defines: bool) -> Symbol:
    if role is Role.LABEL and defines:
        span = span._replace(end=span.end - 1)
        return Symbol(role, span.statement.name or canonical("%" + span.text), span, defines)
    return Symbol(role, canonical(span.text), span, defines)
