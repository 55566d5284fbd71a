"""Finds symbols by part of their name, and instructions by the numbers that PIX shows."""

import re
from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.wording import printable, shortened
from shaderlens.ide.navigation.kinds import Kind, kind_of, title_of
from shaderlens.ide.navigation.outline import module_title
from shaderlens.ide.navigation.references import name_span
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import plain_name
from shaderlens.syntax.statements import Instruction, Span, Statement

MOST_MATCHES = 500
_PIX_NUMBER = re.compile(r"([rR#]?)([0-9]{1,18})")
"""VS Code takes a leading `#` for itself, so a bare number is an instruction's too."""


class Match(NamedTuple):
    name: str
    kind: Kind
    container: str
    span: Span


class _Candidate(NamedTuple):
    rank: int
    name: str
    kind: Kind
    container: str
    statement: Statement


def search(source: Source, query: str) -> list[Match]:
    """The best matches first."""
    query = query.strip()
    candidates = (
        candidate
        for module in source.modules
        for finder in (_pix_matches, _declared_matches, _local_matches)
        for candidate in finder(module, query, module_title(module) if len(source.modules) > 1 else "")
    )
    best = nsmallest(MOST_MATCHES, candidates, key=lambda candidate: candidate.rank)
    return [Match(c.name, c.kind, printable(c.container), name_span(c.statement)) for c in best]


def _rank(query: str, name: str) -> int | None:
    """Equal, a prefix, a part, scattered letters; None for no match. The sigil is optional."""
    if query[:1] in ("%", "@", "!", "#") and query[0] != name[0]:
        return None
    wanted, plain = query.lstrip("%@!#").lower(), plain_name(name).lower()
    if wanted in plain:
        return 1 if wanted == plain else 2 if plain.startswith(wanted) else 3
    letters = iter(plain)
    return 4 if all(letter in letters for letter in wanted) else None


def _pix_matches(module: Module, query: str, container: str) -> Iterator[_Candidate]:
    if number := _PIX_NUMBER.fullmatch(query):
        numbering = pix_numbering(module)
        sign = number[1].lower() or "#"
        for instruction, variable in numbering.find(int(number[2]), is_register=sign == "r"):
            # Editors filter the answer by the query once more, so the name starts with it.
            text = " ← ".join(filter(None, (variable, layout(instruction).whole.text)))
            name = f"{sign}{number[2]}: {printable(shortened(text, 80))}"
            function = module.function_of(instruction)
            yield _Candidate(0, name, Kind.VALUE, function.title if function else container, instruction)


def _declared_matches(module: Module, query: str, container: str) -> Iterator[_Candidate]:
    for statement in module.symbols.declarations:
        if statement.name and (rank := _rank(query, statement.name)):
            yield _Candidate(rank, title_of(statement), kind_of(statement), container, statement)
    if query[:1] == "!" and query[1:].isdecimal() and (node := module.symbols.definitions.get(query)):
        yield _Candidate(1, query, Kind.METADATA, container, node)


def _local_matches(module: Module, query: str, container: str) -> Iterator[_Candidate]:
    """Values and blocks are too many to list, so only a whole name with its `%` finds one."""
    for function in module.functions if query[:1] == "%" else ():
        checkpoint()
        if block := function.label(query):
            yield _Candidate(1, printable(query), Kind.BLOCK, function.title, block)
        elif isinstance(value := function.definition(query), Instruction):
            yield _Candidate(1, printable(query), Kind.VALUE, function.title, value)
