"""Offers what the grammar allows at the cursor."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from shaderlens.base.wording import printable, shortened
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.navigation.completion import scope
from shaderlens.ide.navigation.completion.dxil_calls import dxil_calls
from shaderlens.ide.navigation.completion.item import Completion
from shaderlens.ide.navigation.completion.place import Place, Wanted, place_at
from shaderlens.ide.navigation.kinds import Kind, detail_of, kind_of
from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.syntax import keywords
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.types import I1, TypeKind

MOST_NAMES = 300
_REST_OF_WORD = re.compile(r"[-\w$.]*")
_TYPES = ("float", "i32", "i1", "void", "half", "double", "i8", "i16", "i64", "label", "metadata")
_TOP_LEVEL = ("define", "declare", "attributes", "target", "source_filename")
_NEWER_THAN_DXIL = {"fneg", "freeze", "ptrtoaddr", "callbr", "ptr", "poison", "source_filename"}


class Completions(NamedTuple):
    range: Range
    """The word that they replace, on both sides of the cursor."""
    items: list[Completion]
    """The likeliest first."""
    is_partial: bool
    """Whether typing more would bring others."""


def complete(cursor: Cursor) -> Completions:
    place, (line, column) = place_at(cursor), cursor.position
    names = list(islice(_names(cursor, place), MOST_NAMES))
    words = [word for word in _words(place) if place.word[:1] not in ("%", "@", "!", "#")]
    if cursor.module.dialect is Dialect.DXIL:
        words = [word for word in words if word not in _NEWER_THAN_DXIL]
    rest = cursor.source.document.line(line)[column:]
    beyond_word = _REST_OF_WORD.sub("", rest, count=1)
    after = beyond_word.strip()
    calls = list(dxil_calls(cursor, place, not after)) if _takes_dxil_call(cursor, place, after) else []
    if calls:
        names = [name for name in names if not (name.label[0] == "@" and has_prefix(name.label, "dx.op."))]
    offered = (*names, *(Completion(word, None) for word in words), *calls)
    items = [item._replace(filter_text=item.matched_text(place.word)) for item in offered]
    where = Range(
        Position(line, column - len(place.word)), Position(line, column + len(rest) - len(beyond_word))
    )
    return Completions(where, items, len(names) == MOST_NAMES or bool(calls and "dx".startswith(place.word)))


def _takes_dxil_call(cursor: Cursor, place: Place, after: str) -> bool:
    """A module with no sign of its dialect yet may be about to get its first call."""
    module = cursor.module
    is_dxil = module.dialect is Dialect.DXIL or module.triple == "dxil-ms-dx"
    may_be_dxil = not module.triple and module.dialect is Dialect.LLVM and "dx." in place.word
    starts_call = place.wanted in (Wanted.INSTRUCTION, Wanted.RESULT, Wanted.CALLEE)
    is_free = place.word[:1] not in ("%", "!", "#") and not after.startswith(("(", "@"))
    return (is_dxil or may_be_dxil) and starts_call and is_free


def _names(cursor: Cursor, place: Place) -> Iterator[Completion]:
    module, function = cursor.module, cursor.function
    match place.wanted:
        case Wanted.VALUE if function:
            yield from scope.values(cursor, function, place)
            yield from _defined(module, place, "@") if place.type.kind is TypeKind.POINTER else ()
        case Wanted.LABEL if function:
            yield from scope.labels(cursor, function, place)
        case Wanted.TYPE | Wanted.RESULT:
            yield from _defined(module, place, "%")
        case Wanted.CALLEE:
            yield from (found for found in _defined(module, place, "@") if found.kind is Kind.FUNCTION)
        case Wanted.GLOBAL | Wanted.ATTRIBUTES:
            yield from _defined(module, place, place.word[0])
        case Wanted.METADATA:
            yield from _nodes(module, place)


def _defined(module: Module, place: Place, sigil: str) -> Iterator[Completion]:
    for statement in module.symbols.declarations:
        if statement.name and statement.name[0] == sigil and place.admits(statement.name):
            yield Completion(statement.name, kind_of(statement), detail_of(statement))


def _nodes(module: Module, place: Place) -> Iterator[Completion]:
    for statement in (statement for run in module.symbols.runs for statement in run.statements):
        name = statement.name or ""
        if name.startswith(place.word) and name[1:].isdecimal():
            body = shortened(statement.text.partition("=")[2].strip())
            yield Completion(name, Kind.METADATA, printable(body))


def _words(place: Place) -> Iterable[str]:
    match place.wanted:
        case Wanted.TOP_LEVEL:
            return _TOP_LEVEL
        case Wanted.INSTRUCTION:
            return sorted(keywords.OPCODES)
        case Wanted.KEYWORD:
            return (place.keyword,)
        case Wanted.PREDICATE:
            return sorted(
                keywords.FLOAT_PREDICATES if place.opcode == "fcmp" else keywords.INTEGER_PREDICATES
            )
        case Wanted.TYPE | Wanted.RESULT:
            return (*_TYPES, "ptr")
        case Wanted.VALUE:
            own = ("true", "false") if place.type is I1 else ("null",) * (place.type.kind is TypeKind.POINTER)
            return (*own, "undef", "poison", "zeroinitializer")
    return ()
