"""Links two files, and shows what it finds in both until the user ends it."""

from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens_server.lsp.diagnostics import Marks, lsp_diagnostic
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.publisher import publisher_of
from shaderlens_server.lsp.refusals import refusal
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import identity, live_uri, name_of, stem_of

if TYPE_CHECKING:
    from shaderlens.ide.reports.linkage import Linkage


def _link(first: Snapshot, second: Snapshot) -> "Linkage":
    # Imported here, since `initialize` waits for this file.
    from shaderlens.ide.reports.linkage import File, link_files
    from shaderlens.passes.signatures.shaders import SignatureError

    files = (File(name_of(snapshot.uri), snapshot.source) for snapshot in (first, second))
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


def _unchecked(reason: str) -> types.Diagnostic:
    """Without it, a pair that can no longer be compared would look as if it linked."""
    top, message = types.Position(0, 0), f"The linkage cannot be checked. {reason}"
    warning = types.DiagnosticSeverity.Warning
    return types.Diagnostic(types.Range(top, top), message, warning, "NotAnalysed", source="shaderlens")


def _report(linkage: "Linkage") -> str:
    return "\n".join(linkage.lines()) + "\n"


def register(server: Server) -> None:
    publisher = publisher_of(server)
    pairs: set[frozenset[object]] = set()

    async def linked(inputs: Inputs, uri: object, other_uri: object) -> tuple["Linkage", Snapshot, Snapshot]:
        first, second = await inputs.shader(uri), await inputs.shader(other_uri)
        return await server.in_background(lambda: _link(first, second)), first, second

    async def marks(pair: tuple[str, str], inputs: Inputs) -> Marks:
        try:
            linkage, first, second = await linked(inputs, *pair)
        except JsonRpcException as error:
            return {uri: [_unchecked(error.message)] for uri in pair if server.opened(uri)}
        return {
            own.uri: _diagnostics(linkage, own, other) for own, other in ((first, second), (second, first))
        }

    @live_documents_of(server).kind("link")
    async def report(inputs: Inputs, uri: object, other_uri: object) -> str:
        return _report((await linked(inputs, uri, other_uri))[0])

    @server.on_command("shaderlens.link")
    async def link(uri: object, other_uri: object) -> Json:
        with Inputs(server) as inputs:
            linkage, first, second = await linked(inputs, uri, other_uri)
        pair = first.uri, second.uri
        key = frozenset(map(identity, pair))
        pairs.add(key)
        publisher.follow(key, partial(marks, pair))
        live = live_uri(f"Linkage of {stem_of(first.uri)} and {stem_of(second.uri)}.txt", "link", *pair)
        return {"text": _report(linkage), "errors": linkage.errors, "uri": live}

    @server.on_command("shaderlens.unlink")
    async def unlink(uri: object, other_uri: object = None) -> None:
        named = {identity(str(each)) for each in (uri, other_uri) if each is not None}
        for key in [key for key in pairs if named <= key]:
            pairs.remove(key)
            publisher.end(key)
