"""Read-only documents that the server writes, and keeps in step with what they are made from."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live import Live
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import recipe_of

_SETTLE_SECONDS = 0.2

Writer = Callable[..., Awaitable[str]]
"""Takes `Inputs`, then what `live_uri` was given after the kind. That is unchecked JSON."""


class _Kind(NamedTuple):
    write: Writer
    as_text: Callable[[str], str]


@dataclass
class _Shown:
    live: Live[str]
    sent: str | None = None
    askers: int = 0
    is_outdated: bool = False
    """The client was told to ask again, and has not."""


class LiveDocuments:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._kinds: dict[str, _Kind] = {}
        self._shown: dict[str, _Shown] = {}

    def kind(self, name: str, as_text: Callable[[str], str] = str) -> Callable[[Writer], Writer]:
        """Registers a writer. Where it raises a refusal, the document is `as_text` of the message."""

        def register(write: Writer) -> Writer:
            self._kinds[name] = _Kind(write, as_text)
            return write

        return register

    async def text(self, uri: str) -> str:
        """From now on, the client hears when it changes."""
        if uri not in self._shown:
            live = Live(self._server, self._writer(uri), partial(self._written, uri), _SETTLE_SECONDS)
            self._shown[uri] = _Shown(live)
        shown = self._shown[uri]
        shown.is_outdated = False
        shown.askers += 1
        try:
            shown.sent = await shown.live.current()
        finally:
            shown.askers -= 1
        return shown.sent

    def _writer(self, uri: str) -> Callable[[Inputs], Awaitable[str]]:
        match recipe_of(uri):
            case [str(name), *arguments] if name in self._kinds:
                return partial(_write, self._kinds[name], arguments)
        raise JsonRpcInvalidParams("This is not a document that this version of shaderlens writes.")

    def _written(self, uri: str) -> None:
        shown = self._shown[uri]
        if shown.is_outdated:  # The protocol has no word for closing one, so this is how we learn of it.
            self._shown.pop(uri).live.end()
        elif shown.sent != shown.live.value and not shown.askers:
            shown.is_outdated = True
            refresh = types.TextDocumentContentRefreshParams(uri)
            self._server.protocol.send_request(types.WORKSPACE_TEXT_DOCUMENT_CONTENT_REFRESH, refresh)


async def _write(kind: _Kind, arguments: list[object], inputs: Inputs) -> str:
    try:
        return await kind.write(inputs, *arguments)
    except JsonRpcException as error:
        return kind.as_text(error.message) + "\n"


@cache
def live_documents_of(server: Server) -> LiveDocuments:
    return LiveDocuments(server)
