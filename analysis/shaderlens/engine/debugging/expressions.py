"""Expressions for watches and conditions: C's operators over the names that a stop knows."""

import operator
import re
from collections.abc import Callable
from functools import partial
from math import fmod
from typing import Any

import numpy as np

from shaderlens.base.limits import MAX_NESTING
from shaderlens.base.wording import shortened
from shaderlens.engine.debugging.items import Item, Number, Signless, listing

Lookup = Callable[[str], Item | None]
Expression = Callable[[Lookup], Item]


class ExpressionError(Exception):
    pass


def _equal(a: Number, b: Number) -> bool:
    signless = next((n for n in (a, b) if isinstance(n, Signless)), None)
    if signless is not None and isinstance(a, int) and isinstance(b, int) and min(a, b) < 0:
        return a - b in (1 << signless.bits, -1 << signless.bits)
    return bool(a == b)


def _quotient(a: Number, b: Number) -> Number:
    if isinstance(a, int) and isinstance(b, int):
        return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return np.divide(a, b)  # type: ignore[no-any-return]


def _remainder(a: Number, b: Number) -> Number:
    return a - b * _quotient(a, b) if isinstance(a, int) and isinstance(b, int) else fmod(a, b)


def _reinterpreted(dtype: str) -> Callable[[Number], Number]:
    def cast(a: Number) -> Number:
        word = np.uint32(a & 0xFFFFFFFF) if isinstance(a, int) else np.float32(a)
        result: Number = word.view(dtype) if dtype == "f4" else word.view(dtype).item()
        return result

    return cast


_LEVELS: list[dict[str, Callable[[Any, Any], Any]]] = [
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": _equal, "!=": lambda a, b: not _equal(a, b)},
    {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"<<": lambda a, b: a << (b & 63), ">>": lambda a, b: a >> (b & 63)},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _quotient, "%": _remainder},
]
_BINARY = {sign: (level, function) for level, signs in enumerate(_LEVELS) for sign, function in signs.items()}
_PREFIXES: dict[str, Callable[[Any], Any]] = {"-": operator.neg, "!": operator.not_, "~": operator.invert}
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "abs": abs,
    "isnan": lambda a: a != a,
    "isinf": lambda a: abs(a) == np.inf,
    "int": int,
    "float": np.float32,
    "asint": _reinterpreted("i4"),
    "asuint": _reinterpreted("u4"),
    "asfloat": _reinterpreted("f4"),
}
_WORDS = {"true": True, "false": False}
_OPERATOR = "|".join(map(re.escape, sorted(_BINARY, key=len, reverse=True)))
_NAME = r"""[%@](?:"[^"]*"|[\w$.]+)|\$?[A-Za-z_]\w*"""
_FLOAT = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?[fFhH]?"
_LONGEST = 1000


def parse(text: str) -> Expression:
    if len(text) > _LONGEST:
        raise ExpressionError(f"An expression has at most {_LONGEST} characters.")
    parser = _Parser(text)
    expression = parser.binary(0)
    parser.expect("$", "an operator")
    return expression


def spelled(name: str) -> str:
    """As an expression names it. DXC calls a resource in a struct `lights.0.Shadow`, which needs quotes."""
    return name if re.fullmatch(rf"(?:{_NAME})(?:\[[0-9]+\])?", name) else f'@"{name}"'


def number_of(item: Item) -> Number:
    if item.number is None:
        raise ExpressionError(f"`{item.name}` is {'no single number' if item.size else item.text}.")
    return item.number


def _applied(function: Callable[..., Any], *items: Item) -> Item:
    try:
        with np.errstate(all="ignore"):
            result = function(*map(number_of, items))
    except (ArithmeticError, TypeError, ValueError) as error:
        raise ExpressionError(f"This cannot be computed: {error}.") from error
    is_truth = isinstance(result, bool | np.bool_)
    return Item("", str(result).lower().replace("nan", "NaN"), number=bool(result) if is_truth else result)


def _member(item: Item, name: str) -> Item:
    if found := item.named(name):
        return found
    lanes = [item.named("xyzw"["xyzwrgba".find(letter) % 4]) for letter in name if letter in "xyzwrgba"]
    if len(lanes) != len(name) or None in lanes:
        raise ExpressionError(f"`{item.name}` has no member `{name}`.")
    chosen = listing(name, [lambda lane=lane: lane for lane in lanes])  # type: ignore[misc]
    return chosen if chosen.size > 1 else chosen.at(0)


def _element(item: Item, index: Item) -> Item:
    number = number_of(index)
    if not (isinstance(number, int) and 0 <= number < item.size):
        raise ExpressionError(f"`{item.name}` has no element {number}.")
    return item.at(number)


def _constant(number: Number) -> Expression:
    item = _applied(lambda: number)
    return lambda _: item


def _known(name: str, lookup: Lookup) -> Item:
    quoted = re.fullmatch('@"(.+)"', name)
    if (found := lookup(name) or (lookup(quoted[1]) if quoted else None)) is None:
        raise ExpressionError(f"Nothing named `{shortened(name)}` is in scope, or it was optimised away.")
    return found


class _Parser:
    def __init__(self, text: str) -> None:
        self._rest, self._depth = text.strip(), 0

    def take(self, pattern: str) -> str | None:
        found = re.match(pattern, self._rest)
        self._rest = self._rest[found.end() :].lstrip() if found else self._rest
        return found[0] if found else None

    def expect(self, pattern: str, what: str) -> str:
        if (found := self.take(pattern)) is None:
            raise ExpressionError(
                f"Expected {what} " + (f"at `{shortened(self._rest)}`." if self._rest else "at the end.")
            )
        return found

    def binary(self, least: int) -> Expression:
        left = self._operand()
        while (sign := re.match(_OPERATOR, self._rest)) and _BINARY[sign[0]][0] >= least:
            self.take(_OPERATOR)
            left = self._joined(sign[0], left, self.binary(_BINARY[sign[0]][0] + 1))
        return left

    @staticmethod
    def _joined(sign: str, left: Expression, right: Expression) -> Expression:
        def evaluate(lookup: Lookup) -> Item:
            first = left(lookup)
            is_settled = sign in ("&&", "||") and bool(number_of(first)) == (sign == "||")
            return _applied(_BINARY[sign][1], first, first if is_settled else right(lookup))

        return evaluate

    def _operand(self) -> Expression:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ExpressionError(f"An expression has at most {MAX_NESTING} operands.")
        if sign := self.take("[-!~]"):
            inner = self._operand()
            return lambda lookup: _applied(_PREFIXES[sign], inner(lookup))
        expression = self._primary()
        while selector := self.take(r"\.[A-Za-z_]\w*|\["):
            expression = self._selected(expression, selector)
        return expression

    def _selected(self, whole: Expression, selector: str) -> Expression:
        if selector != "[":
            return lambda lookup: _member(whole(lookup), selector[1:])
        index = self._enclosed(r"\]", "`]`")
        return lambda lookup: _element(whole(lookup), index(lookup))

    def _enclosed(self, closing: str = r"\)", what: str = "`)`") -> Expression:
        inner = self.binary(0)
        self.expect(closing, what)
        return inner

    def _primary(self) -> Expression:
        if self.take(r"\("):
            return self._enclosed()
        if digits := self.take(r"0[xX][0-9a-fA-F]+[uUlL]*|[0-9]+[uUlL]*(?![\w.])"):
            return _constant(int(digits.rstrip("uUlL"), 16 if "x" in digits.lower() else 10))
        if digits := self.take(_FLOAT):
            return _constant(float(digits.rstrip("fFhH")))
        name = self.expect(_NAME, "a name or a number")
        if name in _FUNCTIONS and self.take(r"\("):
            argument = self._enclosed()
            return lambda lookup: _applied(_FUNCTIONS[name], argument(lookup))
        return _constant(_WORDS[name]) if name in _WORDS else partial(_known, name)
