"""The command that links two open files and shows what it finds in both."""

from typing import TYPE_CHECKING
from urllib.parse import unquote

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.publisher import lsp_diagnostic, publisher_of
from shaderlens_server.lsp.refusals import refusal
from shaderlens_server.lsp.server import Server

if TYPE_CHECKING:
    from shaderlens.ide.reports.linkage import Linkage


def _link(first: Snapshot, second: Snapshot) -> "Linkage":
    # Imported here, since `initialize` waits for this file.
    from shaderlens.ide.reports.linkage import File, link_files
    from shaderlens.passes.signatures.shaders import SignatureError

    files = (File(unquote(snapshot.uri.rpartition("/")[2]), snapshot.source) for snapshot in (first, second))
    try:
        return link_files(next(files), next(files), either_order=True, settings=first.settings)
    except SignatureError as error:
        raise refusal(error) from error


def _diagnostics(linkage: "Linkage", own: Snapshot, other: Snapshot) -> list[types.Diagnostic]:
    """What stops the link or gives garbage shows in both files; an unread output only in its own."""
    shown = []
    for severity, code, message, place, counterpart in linkage.findings:
        sides = [(place, counterpart), (counterpart, place)]
        for here, there in sides[:1] if severity is Severity.INFORMATION else sides:
            if here.file.source is own.source:
                found = lsp_diagnostic(own, Diagnostic(here.range, severity, code, message))
                found.related_information = [
                    types.DiagnosticRelatedInformation(other.location(there.range), there.label)
                ]
                shown.append(found)
    return shown


def register(server: Server) -> None:
    partners: dict[str, str] = {}

    def forget(uri: str) -> None:
        """A finding is about both texts, so a change to either ends it."""
        if partner := partners.pop(uri, None):
            partners.pop(partner, None)
            publisher_of(server).show_extra(partner, ())

    server.on_change.append(forget)

    @server.on_command("shaderlens.link")
    async def link(uri: object, other_uri: object) -> Json:
        first, second = server.require(uri), server.require(other_uri)
        linkage = await server.in_background(lambda: _link(first, second))
        if any(server.readable(snapshot.uri) is not snapshot for snapshot in (first, second)):
            raise JsonRpcContentModified("A file changed while it was being linked.")
        forget(first.uri)
        forget(second.uri)
        for own, other in ((first, second), (second, first)):
            partners[own.uri] = other.uri
            publisher_of(server).show_extra(own.uri, _diagnostics(linkage, own, other))
        return {"text": "\n".join(linkage.lines()) + "\n", "errors": linkage.errors}
