"""Shader flags: of a function, of the module, of one instruction, and of a mask written as a number."""

import re
from collections.abc import Iterator

from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.flags.causes import Causes
from shaderlens.ide.flags.reports import decoded_mask, explained_mask
from shaderlens.ide.hovers import sections
from shaderlens.passes.flags.catalog import flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.syntax.statements import Directive

_CAUSES_SHOWN = 2
_CHECK_PREFIX = re.compile(r"\s*(?:;|//)\s*[A-Z][-\w]*:")
_CHECKED_MASK = re.compile(
    r"(?:(?i:flags?|mask)\b[^;]{0,80}?\b|\bFunction \S+ : +)(?P<hex>0x[0-9a-fA-F]{1,16})\b"
    r"|!\{i32 0, i64 (?P<tagged>[0-9]{1,20})\b"
    r"|\b(?:declared|actual)=(?P<reported>[0-9]{1,20})\b"
)


@sections.add(40)
def function_mask(cursor: Cursor) -> Iterator[str]:
    on_triple = isinstance(cursor.statement, Directive) and cursor.statement.keyword == "triple"
    if cursor.named_function or (on_triple and cursor.token):
        yield from explained_mask(Causes(cursor.module, cursor.named_function, cursor.uri), _CAUSES_SHOWN)


@sections.add(40)
def instruction_flags(cursor: Cursor) -> Iterator[str]:
    if not (cursor.instruction and cursor.function):
        return
    module, flags = cursor.module, module_flags(cursor.module)
    result = flags.function(cursor.function)
    reasons = result.own.reasons_at(cursor.instruction) + flags.shared.reasons_at(cursor.instruction)
    callee = module.function_by_name.get(cursor.instruction.form.callee_name)
    sentences = [
        (f"{verb} {names}" + (f" (a compiler quirk: {markdown.phrase(quirk)})" if quirk else "") + ".")
        for verb, bits, quirk in (
            *(("Sets", reason.bits & result.mask, reason.quirk) for reason in reasons),
            *(("Needs but does not set", reason.overlooked, reason.quirk) for reason in reasons),
            ("Its callee needs", flags.mask_of(callee) if callee else 0, ""),
        )
        if (names := ", ".join(f"**{markdown.text(f.name_in(module.dialect))}**" for f in flags_in(bits)))
    ]
    yield " ".join(dict.fromkeys(sentences))


@sections.add(10)
def declared_mask(cursor: Cursor) -> Iterator[str]:
    declared = cursor.module.declared_flags
    if not (declared and declared.properties and declared.index and cursor.statement):
        return
    if cursor.statement.name == declared.properties.name and cursor.operand_index == declared.index:
        yield from decoded_mask(declared.mask, cursor.module.dialect)


@sections.add(10)
def checked_mask(cursor: Cursor) -> Iterator[str]:
    """A lit test's `CHECK` line that states a mask. Where it states two, the nearer one."""
    line = cursor.source.document.line(cursor.position.line)[:2000]
    stated = list(_CHECKED_MASK.finditer(line)) if _CHECK_PREFIX.match(line) else []
    if stated:
        found = next((each for each in stated if cursor.position.column <= each.end()), stated[-1])
        mask = int(found["hex"], 16) if found["hex"] else int(found["tagged"] or found["reported"])
        yield from decoded_mask(mask, cursor.module.dialect)
