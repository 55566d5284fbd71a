"""Where names are spelled in a statement: as `layout` finds them, but faster, and on broken lines too."""

import re
from collections.abc import Iterator, Sequence

from shaderlens.model.flow.blocks import label_slots
from shaderlens.syntax.layout import Symbol, layout
from shaderlens.syntax.names import canonical, has_prefix
from shaderlens.syntax.statements import (
    Broken,
    Formed,
    GlobalVariable,
    Label,
    LabelComment,
    MetadataDefinition,
    Span,
    Statement,
)
from shaderlens.syntax.tokens import NAME, Role

_NAME = re.compile(rf'([%@]{NAME}|[!#][0-9]++(?![-\w$.\\]))|"[^"\n]*+"|;[^\n]*+')
_LABEL_COMMENT = re.compile(r"; <label>:[0-9]+:?")
_PREDECESSORS = re.compile(r";[ \t]*+preds = ")
_ROLES = {"%": Role.TYPE, "@": Role.GLOBAL, "!": Role.METADATA, "#": Role.ATTRIBUTES}
_TYPE_PREFIXES = ("%dx.types.", "%struct.", "%class.", "%hostlayout.", '%"')
_LOOK_AROUND = 24
_BEFORE_LABEL = re.compile(r"\blabel\s+$")
_AFTER_TYPE = re.compile(r"\s*(?:[*%@]|= *type\b|undef\b|zeroinitializer\b)")

LOCAL_ROLES = (Role.VALUE, Role.LABEL)


def spelled_names(statement: Statement) -> Sequence[Symbol]:
    if isinstance(statement, Broken):
        return list(_guessed(statement))
    if isinstance(statement, Formed):
        mentions = statement.mentions
        # Only the grammar can tell a type from a value of the same name.
        if not mentions or not any(name in mentions for name in (statement.name, *statement.names)):
            return list(_in_instruction(statement))
    is_node = isinstance(statement, MetadataDefinition) and (statement.name or "")[1:].isdecimal()
    if (is_node or isinstance(statement, GlobalVariable)) and "blockaddress" not in statement.text:
        return [Symbol(_ROLES[n[0]], n, span, not i) for i, (n, span) in enumerate(_scan(statement))]
    return layout(statement).symbols


def spelled_with_comments(statement: Statement) -> Sequence[Symbol]:
    """Also DXC's label comment, by the number that it shows, and the predecessors listed beside a label."""
    if isinstance(statement, LabelComment):
        label = Symbol(Role.LABEL, f"%{statement.number}", label_comment_span(statement), True)
        return [label, *listed_predecessors(statement)]
    return [*spelled_names(statement), *listed_predecessors(statement)]


def is_intrinsic(name: str) -> bool:
    return name[0] == "@" and has_prefix(name, "dx.op.", "dx.hl.", "llvm.")


def _scan(statement: Statement, start: int = 0) -> Iterator[tuple[str, Span]]:
    for found in _NAME.finditer(statement.text, start):
        if name := found[1]:
            yield canonical(name), Span(statement, *found.span())


def _in_instruction(statement: Formed) -> Iterator[Symbol]:
    names, labels, mentions = statement.names, label_slots(statement.form), statement.mentions
    slot = -1 if statement.name else 0
    for name, span in _scan(statement):
        if slot < 0 or (slot < len(names) and name == names[slot]):
            role = Role.METADATA if name[0] == "!" else Role.LABEL if slot in labels else Role.VALUE
            yield Symbol(role, name, span, slot < 0)
            slot += 1
        elif name in mentions:
            yield Symbol(_ROLES[name[0]], name, span, False)


def _guessed(statement: Broken) -> Iterator[Symbol]:
    text, undefined = statement.text, statement.name
    is_phi = "phi" in text.split(maxsplit=3)[:3]
    # A broken `define` shares its text with a header, which has the names before the error.
    taken = layout(statement).symbols if text.split(maxsplit=1)[:1] == ["define"] else ()
    for name, span in _scan(statement, taken[-1].span.end if taken else 0):
        role = _ROLES[name[0]]
        if role is Role.TYPE and not statement.top_level and not _AFTER_TYPE.match(text, span.end):
            before, after = text[max(span.start - _LOOK_AROUND, 0) : span.start], text[span.end :][:2]
            if _BEFORE_LABEL.search(before) or (is_phi and after.lstrip()[:1] == "]"):
                role = Role.LABEL
            elif not name.startswith(_TYPE_PREFIXES) or name == undefined:
                role = Role.VALUE
        yield Symbol(role, name, span, name == undefined)
        undefined = None if name == undefined else undefined


def label_comment_span(comment: LabelComment) -> Span:
    """`; <label>:7`, without the predecessors."""
    found = _LABEL_COMMENT.search(comment.text)
    return Span(comment, *found.span()) if found else layout(comment).whole


def listed_predecessors(start: Statement) -> list[Symbol]:
    """The names in the `; preds = ...` comment beside a label."""
    found = _PREDECESSORS.search(start.text) if isinstance(start, Label | LabelComment) else None
    return (
        [Symbol(Role.LABEL, name, span, False) for name, span in _scan(start, found.end())] if found else []
    )
