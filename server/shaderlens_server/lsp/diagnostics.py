"""Diagnostics in the protocol's form."""

from collections.abc import Mapping, Sequence
from functools import cache

from lsprotocol import types
from lsprotocol.converters import get_converter

from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens_server.lsp.documents import Json, Snapshot

_SEVERITIES = dict(zip(Severity, map(int, types.DiagnosticSeverity), strict=True))

Marks = Mapping[str, Sequence[types.Diagnostic]]
"""By URI, for documents that need not be open."""

_converter = cache(get_converter)


def json_diagnostic(snapshot: Snapshot, diagnostic: Diagnostic) -> Json:
    """Hundreds may follow each edit, and lsprotocol's classes would cost more than finding them."""
    found: Json = {
        "range": snapshot.json_range(diagnostic.range),
        "message": diagnostic.message,
        "severity": _SEVERITIES[diagnostic.severity],
        "code": diagnostic.code,
        "source": "shaderlens",
    }
    if diagnostic.faded:
        found["tags"] = [types.DiagnosticTag.Unnecessary.value]
    if diagnostic.notes:
        found["relatedInformation"] = [
            {"location": {"uri": snapshot.uri, "range": snapshot.json_range(where)}, "message": text}
            for where, text in diagnostic.notes
        ]
    return found


def lsp_diagnostic(snapshot: Snapshot, diagnostic: Diagnostic) -> types.Diagnostic:
    return _converter().structure(json_diagnostic(snapshot, diagnostic), types.Diagnostic)
