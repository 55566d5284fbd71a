"""Tells when an edit cannot have changed what was found, so that typing does not repeat the search."""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, takewhile
from operator import is_
from typing import NamedTuple

from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.passes.uniformity.body import pointers_in
from shaderlens.passes.uniformity.sinks import sink_of
from shaderlens.syntax.names import number_of
from shaderlens.syntax.statements import Form, Instruction, Statement
from shaderlens.syntax.types import VOID

Lines = tuple[Statement, ...]


class Outline(NamedTuple):
    """A function's text, which holds none of its caches."""

    name: str
    header: Statement | None
    is_whole: bool
    runs: tuple[Lines, ...]


@memoized
def outline_of(function: Function) -> Outline:
    runs = tuple([run.statements for run in function.runs])
    return Outline(function.name, function.header, function.is_whole, runs)


@memoized
def _matters_by_name_alone(form: Form) -> bool:
    """Whether the analysis meets such an instruction only by looking up its name."""
    return not (form.is_terminator or pointers_in(form) or form.calls_own_function or sink_of(form))


def _what_matters(runs: Iterable[Lines], asked: Set[str]) -> Iterator[object]:
    is_inside_block = False
    for statement in chain.from_iterable(runs):
        name, form = statement.name, statement.form if type(statement) is Instruction else None
        if not (form and is_inside_block and _matters_by_name_alone(form)) or name in asked:
            yield statement
        elif name is None and form.type is not VOID:
            yield ""
        elif name and number_of(name) is not None:  # It gives the next block its number.
            yield name
        is_inside_block = form is not None and not form.is_terminator


def _shared(one: Iterable[Lines], other: Iterable[Lines]) -> int:
    return sum(takewhile(bool, map(is_, one, other)))


def _is_alike(old: Outline, new: Outline, asked: Set[str]) -> bool:
    if old.header is not new.header or not (old.is_whole and new.is_whole):
        return False
    # One more run on each side shows whether the changed lines start a block.
    start = max(_shared(old.runs, new.runs) - 1, 0)
    end = max(_shared(old.runs[:start:-1], new.runs[:start:-1]) - 1, 0)
    before, after = (list(_what_matters(f.runs[start : len(f.runs) - end], asked)) for f in (old, new))
    return before == after


def answers_hold(old: list[Outline], new: list[Outline], asked: Mapping[str, Set[str]]) -> bool:
    """`asked` has the names that were looked up, by function."""
    pairs = zip(old, new, strict=False)
    return len(old) == len(new) and all(a is b or _is_alike(a, b, asked.get(a.name, set())) for a, b in pairs)
