"""Numbers a function's unnamed values and blocks afresh, so that every use keeps its meaning."""

import re
from collections.abc import Iterator
from itertools import count

from shaderlens.base.cancel import checkpoint
from shaderlens.ide.navigation.origins import Origins, Unnamed
from shaderlens.ide.navigation.spellings import (
    LOCAL_ROLES,
    label_comment_span,
    listed_predecessors,
    spelled_names,
)
from shaderlens.model.flow.blocks import label_slots
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.views import Phi
from shaderlens.syntax.edits import Edit
from shaderlens.syntax.layout import first_token, layout
from shaderlens.syntax.names import number_of
from shaderlens.syntax.statements import FunctionHeader, Instruction, Label, LabelComment, Span, Statement
from shaderlens.syntax.tokens import Role
from shaderlens.syntax.types import LABEL, OPAQUE, Type

_GAP_BEFORE_COMMENT = re.compile(r" {2,}(?=;)")


def can_renumber(function: Function) -> bool:
    """Counting needs every line from `define` to the closing brace."""
    return bool(function.header and function.end) and not function.has_omissions


def has_addressed_blocks(module: Module, function: Function) -> bool:
    """Whether a `blockaddress` names its blocks. Such a label is not among their uses."""
    runs = (run for run in module.runs if function.name in run.mentions)
    users = (statement for run in runs for statement in run.statements if function.name in statement.mentions)
    return any(token.text == "blockaddress" for user in users for token in layout(user).tokens)


def unused_name(function: Function, stem: str) -> str:
    names = (f"{stem}{suffix or ''}" for suffix in count())
    return next(name for name in names if function.definition(name) is None)


def renumber(function: Function, origins: Origins) -> list[Edit]:
    return list(_Renumbering(function, origins).edits())


def give_name(function: Function, number: int, statement: Statement, role: Role, name: str) -> list[Edit]:
    """Names what `statement` defines as `number`, and closes the gap that this leaves."""
    origins = Origins(function)
    named = next(
        one
        for one in origins.unnamed
        if (one.statement, one.counted, one.type is LABEL) == (statement, number, role is Role.LABEL)
    )
    return list(_Renumbering(function, origins, {named: name}).edits())


def definition_edit(function: Function, statement: Statement, role: Role, old: str, new: str) -> Edit:
    """Writes the name of a parameter, block or result that was only counted."""
    if isinstance(statement, LabelComment):
        return _aligned(label_comment_span(statement), f"{new[1:]}:")
    if isinstance(statement, FunctionHeader):
        end = layout(statement).operand(function.parameter_names.index(old)).end
        return Edit(Span(statement, end, end), f" {new}")
    if role is Role.LABEL:
        return Edit(Span(statement, 0, 0), f"{new[1:]}:\n")
    start = layout(statement).whole.start
    return Edit(Span(statement, start, start), f"{new} = ")


def label_edit(name: Span, new: str) -> Edit:
    """For the definition of a label, which has no sigil."""
    return _aligned(name._replace(end=name.end + 1), f"{new[1:]}:")


def _aligned(span: Span, text: str) -> Edit:
    """Keeps the `; preds` comment that follows in its column."""
    gap = _GAP_BEFORE_COMMENT.match(span.statement.text, span.end)
    if gap is None or len(text) == len(span.text):
        return Edit(span, text)
    return Edit(span._replace(end=gap.end()), f"{text}  ".ljust(gap.end() - span.start))


class _Renumbering:
    def __init__(self, function: Function, origins: Origins, named: dict[Unnamed, str] | None = None) -> None:
        self.function, self.origins = function, origins
        self.named = named or {}
        numbers = (f"%{number}" for number in count())
        self.names = {one: self.named.get(one) or next(numbers) for one in origins.unnamed}
        self.blocks = {start: name for name, start in function.numbering.blocks}
        self.blocks |= {one.statement: name for one, name in self.names.items() if one.type is LABEL}

    def edits(self) -> Iterator[Edit]:
        for one, name in self.names.items():
            yield from self._definition(one, name)
        predecessors: dict[str, list[str]] = {}
        block = ""
        for place, statement in enumerate(self.origins.statements):
            checkpoint()
            block = self.blocks.get(statement, block)
            yield from self._uses(statement, place)
            if isinstance(statement, Instruction) and statement.form.is_terminator:
                for slot in sorted(label_slots(statement.form)):
                    predecessors.setdefault(self._name(statement.names[slot], LABEL, place), []).append(block)
        for place, statement in enumerate(self.origins.statements):
            if statement in self.blocks:
                yield from self._comment(statement, place, predecessors.get(self.blocks[statement], []))

    def _definition(self, one: Unnamed, name: str) -> Iterator[Edit]:
        statement, old = one.statement, f"%{one.counted}"
        if one.is_written:
            if name != old and isinstance(statement, Instruction):
                yield Edit(first_token(statement), name)
            elif name != old:
                span = next(s.span for s in spelled_names(statement) if s.defines and s.name == old)
                yield label_edit(span, name) if isinstance(statement, Label) else Edit(span, name)
        elif one in self.named:
            role = Role.LABEL if one.type is LABEL else Role.VALUE
            yield definition_edit(self.function, statement, role, old, name)
        elif isinstance(statement, LabelComment) and name != f"%{statement.number}":
            span = label_comment_span(statement)
            yield _aligned(span, span.text.replace(str(statement.number), name[1:]))

    def _name(self, old: str, of: Type, place: int, incoming: str = "") -> str:
        number = number_of(old)
        if number is None:
            return old
        if one := self.origins.resolve(number, place, of, incoming):
            return self.names[one]
        # Its definition was deleted. Keeping the number would silently make it mean another value.
        return unused_name(self.function, f"%deleted.{number}")

    def _uses(self, statement: Statement, place: int) -> Iterator[Edit]:
        if not statement.names:
            return
        operands = statement.form.operands if isinstance(statement, Instruction) else ()
        types = {statement.names[o.slot]: o.type for o in operands if o.slot >= 0 and o.type is not LABEL}
        is_phi = Phi.of(statement) is not None
        uses = [s for s in spelled_names(statement) if s.role in LOCAL_ROLES and not s.defines]
        for index, (role, old, span, _) in enumerate(uses):
            if role is Role.LABEL:
                new = self._name(old, LABEL, place)
            else:
                new = self._name(old, types.get(old, OPAQUE), place, uses[index + 1].name if is_phi else "")
            if new != old:
                yield Edit(span, new)

    def _comment(self, start: Statement, place: int, actual: list[str]) -> Iterator[Edit]:
        """`; preds` keeps its order where it was right, and is worked out again where it was not."""
        listed = listed_predecessors(start)
        if not listed:
            return
        names = [self._name(symbol.name, LABEL, place) for symbol in listed]
        if set(names) != set(actual):
            names = actual[::-1]
        span = Span(start, listed[0].span.start, listed[-1].span.end)
        if not names:
            yield Edit(span._replace(start=start.text.rindex("preds", 0, span.start)), "No predecessors!")
        elif names != [symbol.name for symbol in listed]:
            yield Edit(span, ", ".join(names))
