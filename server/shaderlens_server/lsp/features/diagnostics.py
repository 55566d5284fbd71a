"""Diagnostics, pushed or pulled as the client prefers."""

from lsprotocol import types

from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.publisher import publisher_of
from shaderlens_server.lsp.server import Server


def register(server: Server) -> None:
    publisher = publisher_of(server)
    server.on_change.append(publisher.restart)

    @server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC)
    async def pull(params: types.DocumentDiagnosticParams) -> Json:
        return {"kind": "full", "items": await publisher.report(params.text_document.uri)}
