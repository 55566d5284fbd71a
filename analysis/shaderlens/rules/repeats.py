"""One HLSL statement becomes many instructions, and its reader wants each problem once."""

from collections.abc import Iterable
from dataclasses import replace

from shaderlens.rules.diagnose import Diagnostic


def once_per_statement(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Keeps a rule's first finding on each HLSL line. What the others say differently becomes its notes."""
    groups: dict[object, list[Diagnostic]] = {}
    for position, found in enumerate(diagnostics):
        origin = found.origin
        statement = (origin.directory, origin.file, origin.line) if origin else position
        groups.setdefault((statement, found.code, found.severity), []).append(found)
    return [_merged(*group) for group in groups.values()]


def _merged(first: Diagnostic, *others: Diagnostic) -> Diagnostic:
    places = {found.message: found.range for found in reversed(others) if found.message != first.message}
    opening = first.message.partition(", ")[0] + ", "
    notes = sorted((where, message.removeprefix(opening)) for message, where in places.items())
    amount = max(found.amount for found in (first, *others))
    return replace(first, notes=(*first.notes, *notes), amount=amount) if others else first
