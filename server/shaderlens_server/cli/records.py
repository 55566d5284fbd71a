"""A diagnostic that outlives its text: it crosses between processes, and is kept in the cache."""

from typing import Any, NamedTuple

from shaderlens.base.wording import shortened
from shaderlens.model.debug_info.frames import SourceFrame
from shaderlens.model.source import Source
from shaderlens.passes.identity import meaningful_tokens
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.tokens import Role

_LONGEST_SUBJECT = 300


class Record(NamedTuple):
    diagnostic: Diagnostic
    subject: str
    """What it is about, in words that survive a rebuild. Baselines store it, so it must not change."""


def subject_of(diagnostic: Diagnostic, source: Source) -> str:
    """The HLSL line where it is embedded; else the statement without what a compiler renumbers."""
    if diagnostic.origin and diagnostic.origin.source:
        return shortened(" ".join(diagnostic.origin.source.split()), _LONGEST_SUBJECT)
    found = source.document.statement_at(diagnostic.range.start)
    tokens = meaningful_tokens(found[0]) if found else ()
    words = (t if isinstance(t, str) else t.name if t.role is Role.GLOBAL else t.name[0] for t in tokens)
    return shortened(" ".join(words), _LONGEST_SUBJECT)


def packed(record: Record) -> list[Any]:
    """As JSON data."""
    d = record.diagnostic
    return [record.subject, d.range, d.severity, d.code, d.message, d.notes, d.origin, d.amount]


def unpacked(data: list[Any]) -> Record:
    subject, where, severity, code, message, notes, origin, amount = data
    related = tuple((_range(place), text) for place, text in notes)
    origin = origin and SourceFrame(*origin)
    return Record(
        Diagnostic(_range(where), Severity(severity), code, message, related, origin=origin, amount=amount),
        subject,
    )


def _range(data: list[list[int]]) -> Range:
    return Range(Position(*data[0]), Position(*data[1]))
