"""The grammar of attributes, linkages and calling conventions.

Each LLVM release adds some, so where the place is unambiguous any word is taken for one.
"""

from collections.abc import Callable
from typing import TypeVar

from shaderlens.syntax import keywords
from shaderlens.syntax.grammar.types import parse_type, starts_type
from shaderlens.syntax.grammar.values import parse_value, starts_value, typed_value
from shaderlens.syntax.tokens import ParseError, Role, Tokens, is_word
from shaderlens.syntax.types import Type
from shaderlens.syntax.values import Value

T = TypeVar("T")


def parse_attribute(tokens: Tokens) -> str:
    """With its arguments, as in `align 4`."""
    first, token = tokens.index, tokens.peek()
    if token[:1] == "#":
        return tokens.symbol(Role.ATTRIBUTES)
    if token[:1] == '"':
        tokens.string()
        if tokens.accept("="):
            tokens.string()
        return tokens.since(first)
    tokens.take()
    if token in keywords.TYPED_ATTRIBUTES and tokens.accept("("):
        parse_type(tokens)
        tokens.expect(")")
    elif tokens.peek() == "(":
        tokens.skip_parentheses()
    elif tokens.accept("=") or token in ("align", "cc"):
        tokens.number()
    elif token in ("section", "partition", "code_model", "gc"):
        tokens.string()
    elif token in ("prefix", "prologue", "personality"):
        typed_value(tokens)
    return token if tokens.index == first + 1 else tokens.since(first)


def is_open_attribute(token: str) -> bool:
    """Whether it can be an attribute in a place where a type or a value follows."""
    return token[:1] == '"' or (is_word(token) and token not in keywords.STATEMENT_WORDS)


def is_attribute_group(token: str) -> bool:
    return token[:1] == "#" and token[1:].isdecimal()


def attributes_then_type(tokens: Tokens) -> tuple[tuple[str, ...], Type]:
    return _attributes_then(tokens, starts_type, parse_type)


def attributes_then_value(tokens: Tokens, of: Type) -> tuple[tuple[str, ...], Value]:
    def starts(token: str) -> bool:
        return starts_type(token) if of.text == "metadata" else starts_value(token) and token[:1] != '"'

    return _attributes_then(tokens, starts, lambda tokens: parse_value(tokens, of))


def _attributes_then(
    tokens: Tokens, starts: Callable[[str], bool], parse: Callable[[Tokens], T]
) -> tuple[tuple[str, ...], T]:
    words = []
    while is_open_attribute(tokens.peek()) and not starts(tokens.peek()):
        words.append(parse_attribute(tokens))
    first = tokens.index
    try:
        return tuple(words), parse(tokens)
    except ParseError as error:
        if words and error.token == first and error.expectation and tokens.items[first - 1] == words[-1]:
            # `call flaot @f()`: the last word was meant to be what is now missing.
            tokens.index = first - 1
            tokens.fail(error.code, error.expectation)
        raise


def call_site_attributes(tokens: Tokens) -> tuple[str, ...]:
    """Only known words: after a call, any other word may as well be a broken next statement."""
    words = []
    while (
        (token := tokens.peek()) in keywords.FUNCTION_ATTRIBUTES
        or is_attribute_group(token)
        or (token[:1] == '"' and token[-1] != ":")
    ):
        words.append(parse_attribute(tokens))
    return tuple(words)
