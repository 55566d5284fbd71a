"""Renames whatever has a name, and leaves a module that is as valid as it was."""

import re
from collections.abc import Iterator

from shaderlens.base.wording import printable, shortened
from shaderlens.ide.navigation.compaction import compacted
from shaderlens.ide.navigation.references import Referent, spellings
from shaderlens.ide.navigation.renumbering import (
    can_renumber,
    definition_edit,
    give_name,
    has_addressed_blocks,
    label_edit,
)
from shaderlens.ide.navigation.spellings import LOCAL_ROLES, is_intrinsic, listed_predecessors
from shaderlens.model.function import Function
from shaderlens.syntax.edits import Edit, TextEdit, located
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import canonical, number_of, plain_name, spell
from shaderlens.syntax.statements import Label, Span, Statement
from shaderlens.syntax.tokens import Role

_RESERVED = ("%dx.types.", "!dx.", "!llvm.")
_METADATA_NAME = re.compile(r"[-a-zA-Z$._][-\w$.]*", re.ASCII)
_QUOTED = re.compile(r'"[^"\r\n]*"')
_LARGEST_NUMBER = 0xFFFFFFFE


class RenameError(Exception):
    """Its message tells the user why."""


def _shown(name: str) -> str:
    return printable(shortened(name))


def prepare(target: Referent) -> tuple[Span, str]:
    """The text that an editor offers for renaming, without its sigil, and what it starts from."""
    _check_not_reserved(target, target.name)
    if target.statement is None:
        raise RenameError(f"{_shown(target.name)} is not defined here.")
    if target.function and target.function.header and target.function.header.recovered:
        raise RenameError("Fix the syntax error in this function's `define` first.")
    moves_labels = target.role is Role.LABEL or number_of(target.name) is not None
    if target.function and moves_labels and has_addressed_blocks(target.module, target.function):
        raise RenameError("A `blockaddress` names this function's blocks, and would be left behind.")
    span = target.span
    if span.text[0] == target.name[0]:
        span = span._replace(start=span.start + 1)
    return span, target.name[1:]


def rename(target: Referent, typed: str) -> list[TextEdit]:
    """`typed` may have the sigil and quotes, or leave them out."""
    prepare(target)
    written = _spelling(target, typed)
    if canonical(written) == target.name:
        return []
    _check_not_reserved(target, canonical(written))
    _check_number(target, written)
    _check_free(target, canonical(written))
    edits = _local_edits(target, target.function, written) if target.function else _edits(target, written)
    document = target.module.document
    return compacted(document, located(document, edits), document.range_of(target.span).start.line)


def _spelling(target: Referent, typed: str) -> str:
    sigil, body = target.name[0], typed.strip().removeprefix(target.name[0])
    if target.role is Role.LABEL:
        body = body.removesuffix(":")
    if body in ("", '""'):
        raise RenameError("The new name is empty.")
    if body.isascii() and body.isdecimal():
        return sigil + (body.lstrip("0") or "0")
    if sigil in "!#":
        return sigil + body
    if body[0] in "%@!#":
        raise RenameError(f"The name of {_shown(target.name)} cannot start with {body[0]}.")
    plain = plain_name(sigil + body) if _QUOTED.fullmatch(body) else body
    if "\0" in plain:
        raise RenameError("A name cannot hold a NUL.")
    spelled = spell(sigil, plain)
    # LLVM reads only ASCII without quotes.
    return spelled if spelled.isascii() or spelled[1] == '"' else f'{sigil}"{plain}"'


def _check_not_reserved(target: Referent, name: str) -> None:
    if target.function is None and (is_intrinsic(name) or name.startswith(_RESERVED)):
        raise RenameError(f"{_shown(name)} is reserved: the compiler knows what it is by its name.")


def _check_number(target: Referent, new: str) -> None:
    number = number_of(new) if new.isascii() else None
    if target.name[0] in "%@":
        if new[1:].isdecimal():
            raise RenameError("LLVM gives out these numbers by counting. Choose a name.")
    elif number_of(target.name) is None:
        if not _METADATA_NAME.fullmatch(new[1:]):
            raise RenameError("Named metadata takes letters, digits and - $ . _, and starts with no digit.")
    elif number is None or number > _LARGEST_NUMBER:
        raise RenameError(f"{target.name} can only be given another 32-bit number.")


def _check_free(target: Referent, new: str) -> None:
    function, module = target.function, target.module
    if taken := (function.definition(new) if function else module.symbols.definitions.get(new)):
        raise RenameError(f"{_shown(new)} is already defined on line {module.document.line_of(taken) + 1}.")
    for role in LOCAL_ROLES if function else (target.role,):
        if uses := spellings(target._replace(name=new, role=role)):
            line = module.document.line_of(uses[0].span.statement) + 1
            raise RenameError(f"{_shown(new)} is already used on line {line}.")


def _respelled(target: Referent, new: str) -> Iterator[Edit]:
    for symbol in spellings(target):
        is_label = isinstance(symbol.span.statement, Label)
        yield label_edit(symbol.span, new) if is_label else Edit(symbol.span, new)


def _local_edits(target: Referent, function: Function, new: str) -> Iterator[Edit]:
    number, statement = number_of(target.name), target.statement or function.start
    if number is not None and can_renumber(function):
        if function.is_broken:
            raise RenameError("This renumbers the function, so fix its syntax errors first.")
        yield from give_name(function, number, statement, target.role, new)
        return
    yield from _respelled(target, new)
    if not any(symbol.defines for symbol in spellings(target)):
        yield definition_edit(function, statement, target.role, target.name, new)
    for _, start in function.numbering.blocks if target.role is Role.LABEL else ():
        yield from (Edit(s.span, new) for s in listed_predecessors(start) if s.name == target.name)


def _edits(target: Referent, new: str) -> Iterator[Edit]:
    """For a name that the whole module sees."""
    yield from _respelled(target, new)
    if target.role is Role.GLOBAL and target.statement:
        yield from _keep_comdat(target.statement, target.name)
        yield from _rename_entry_point(target, new)
    number = number_of(target.name)
    if number is not None and target.role in (Role.GLOBAL, Role.TYPE):
        for name in (statement.name or " " for statement in target.module.symbols.declarations):
            if name[0] == target.name[0] and (later := number_of(name) or 0) > number:
                yield from _respelled(target._replace(name=name), f"{name[0]}{later - 1}")


def _keep_comdat(definition: Statement, old: str) -> Iterator[Edit]:
    """A bare `comdat` means the one named like the global, and that keeps its name."""
    for token in layout(definition).tokens:
        if token.text == "comdat" and not definition.text[token.end :].lstrip().startswith("("):
            yield Edit(token, f"comdat(${old[1:]})")


def _rename_entry_point(target: Referent, new: str) -> Iterator[Edit]:
    """DXIL's metadata repeats an entry function's name as a string."""
    entry = target.module.shader.entry_by_function.get(target.name)
    node = target.module.symbols.definitions.get(entry.node) if entry else None
    if entry and node and entry.name == plain_name(target.name):
        body = new[1:].strip('"')
        strings = (token for token in layout(node).tokens if token.text.startswith('!"'))
        yield from (Edit(token, f'!"{body}"') for token in strings if plain_name(token.text) == entry.name)
