"""Looks for inputs that meet every condition of a path, by trying the numbers that the conditions name."""

from collections.abc import Iterator
from itertools import islice, product
from math import inf
from typing import NamedTuple

from shaderlens.passes.lanes.folding import Number, fitted, fold
from shaderlens.passes.lanes.paths.terms import Term

_MOST_TRIES = 96
_ALWAYS_TRIED = (0, 1, 2, -1, 3, 1000, -1000)


class Condition(NamedTuple):
    """A term is one of some numbers, or none of them."""

    term: Term
    numbers: frozenset[Number]
    is_among: bool


def _parts(term: Term) -> Iterator[Term]:
    yield term
    for operand in term.operands if term.is_formula else ():
        yield from _parts(operand)


class Inputs:
    """An unknown that has no number yet is 0."""

    def __init__(self) -> None:
        self._numbers: dict[Term, Number] = {}
        self._conditions: dict[Term, list[Condition]] = {}
        self.steps = 0

    def find(self, condition: Condition) -> bool:
        """Changes one or two inputs so that it holds, with all earlier ones."""
        if self._holds(condition, {}):
            return True
        for change in islice(self._changes(condition), _MOST_TRIES):
            earlier = (each for unknown in change for each in self._conditions.get(unknown, ()))
            if self._holds(condition, change) and all(self._holds(each, change) for each in earlier):
                self._numbers.update(change)
                return True
        return False

    def require(self, condition: Condition) -> None:
        for unknown in self._unknowns(condition):
            self._conditions.setdefault(unknown, []).append(condition)

    @staticmethod
    def _unknowns(condition: Condition) -> list[Term]:
        parts = dict.fromkeys(_parts(condition.term))
        return [part for part in parts if part.number is None and not part.is_formula]

    def _changes(self, condition: Condition) -> Iterator[dict[Term, Number]]:
        unknowns = self._unknowns(condition)
        choices = {unknown: self._choices(unknown, condition) for unknown in unknowns}
        yield from ({unknown: number} for unknown in unknowns for number in choices[unknown])
        for numbers in product(*(each[:4] for each in choices.values())):
            yield dict(zip(unknowns, numbers, strict=True))

    def _choices(self, unknown: Term, condition: Condition) -> list[Number]:
        conditions = [condition, *self._conditions.get(unknown, ())[-4:]]
        named = [n for each in conditions for n in sorted(each.numbers)[:8] if each.term.type.bits > 1]
        parts = (self._numbers.get(part, part.number) for each in conditions for part in _parts(each.term))
        named += (number for number in parts if number is not None)
        near = [number + step for number in named for step in (0, 1, -1)]
        sums = [a + sign * b for a, b in product(named[:4], repeat=2) for sign in (1, -1)]
        fits = (fitted(number, unknown.type) for number in (*near[:3], *_ALWAYS_TRIED, *near, *sums))
        return [
            number for number in dict.fromkeys(fits) if number is not None and number < (unknown.limit or inf)
        ]

    def _holds(self, condition: Condition, change: dict[Term, Number]) -> bool:
        number = self._evaluate(condition.term, change)
        return number is not None and (number in condition.numbers) == condition.is_among

    def _evaluate(self, term: Term, change: dict[Term, Number]) -> Number | None:
        if not (term.is_formula and term.form):
            return change.get(term, self._numbers.get(term, 0)) if term.number is None else term.number
        self.steps += 1
        numbers = [n for each in term.operands if (n := self._evaluate(each, change)) is not None]
        return fold(term.form, numbers) if len(numbers) == len(term.operands) else None
