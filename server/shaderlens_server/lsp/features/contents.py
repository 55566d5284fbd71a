"""The text of live documents."""

from lsprotocol import types

from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.WORKSPACE_TEXT_DOCUMENT_CONTENT)
    async def answer(params: types.TextDocumentContentParams) -> types.TextDocumentContentResult:
        return types.TextDocumentContentResult(await live_documents_of(server).text(params.uri))
