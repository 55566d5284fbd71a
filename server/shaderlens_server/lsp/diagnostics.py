"""Diagnostics in the protocol's form."""

from collections.abc import Mapping, Sequence

from lsprotocol import types

from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens_server.lsp.documents import Snapshot

_SEVERITIES = dict(zip(Severity, types.DiagnosticSeverity, strict=True))

Marks = Mapping[str, Sequence[types.Diagnostic]]
"""By URI, for documents that need not be open."""


def lsp_diagnostic(snapshot: Snapshot, diagnostic: Diagnostic) -> types.Diagnostic:
    notes = [types.DiagnosticRelatedInformation(snapshot.location(at), text) for at, text in diagnostic.notes]
    return types.Diagnostic(
        range=snapshot.lsp_range(diagnostic.range),
        message=diagnostic.message,
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source="shaderlens",
        tags=[types.DiagnosticTag.Unnecessary] if diagnostic.faded else None,
        related_information=notes or None,
    )
