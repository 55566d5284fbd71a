"""pygls's protocol, with a quicker start and the specification's refusals, and without its store of texts.

It overrides private methods, so pyproject.toml allows only the release of pygls that the tests run on.
"""

import json
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol, lsp_method

from shaderlens_server.frames import framed

_Code = types.ErrorCodes


class Encoded(str):
    """A result that is ASCII JSON text already. For long lists, a template is several times quicker."""


class _Malformed(NamedTuple):
    """A request that does not have its method's parameters."""

    id: Any
    method: Any


class Protocol(LanguageServerProtocol):
    greet: Callable[[types.InitializeParams], types.ServerCapabilities]
    _is_initialized = False

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        result.capabilities = self.greet(params)
        self._is_initialized = True
        return result

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                return _Malformed(data["id"], data["method"])
            raise

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if method is not None and hasattr(message, "id"):
            if refusal := self._refusal(message):
                self._send_response(message.id, error=types.ResponseError(refusal[0].value, refusal[1]))
                return
        elif not self._is_initialized and method != types.EXIT:
            return
        super().handle_message(message)

    def refuse_unreadable(self) -> None:
        error = {"code": _Code.ParseError.value, "message": "The message is not JSON."}
        self.send_plain(id=None, error=error)

    def send_plain(self, **message: object) -> None:
        """Sends JSON as it is, past the protocol's classes."""
        self._send_data({"jsonrpc": self.VERSION, **message})

    def _refusal(self, request: Any) -> tuple[types.ErrorCodes, str] | None:
        method = request.method
        if self._shutdown:
            return _Code.InvalidRequest, "The server has been shut down."
        if self._is_initialized and method == types.INITIALIZE:
            return _Code.InvalidRequest, "The server has been initialized already."
        if not self._is_initialized and method != types.INITIALIZE:
            return _Code.ServerNotInitialized, "The first request must be `initialize`."
        if str(method) not in self.fm.features and str(method) not in self.fm.builtin_features:
            return _Code.MethodNotFound, f"shaderlens does not offer {method}."
        if isinstance(request, _Malformed):
            return _Code.InvalidParams, f"These are not the parameters of {method}."
        return None

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        """Unlike pygls's own, it passes a cancellation on to the command."""
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams(f"shaderlens has no command {params.command}.")
        return await self.fm.commands[params.command](*params.arguments or ())

    def _forward(self, method: str, params: object) -> None:
        self.fm.features[method](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._forward(types.TEXT_DOCUMENT_DID_OPEN, params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self._forward(types.TEXT_DOCUMENT_DID_CHANGE, params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._forward(types.TEXT_DOCUMENT_DID_CLOSE, params)

    def _send_data(self, data: Any) -> None:
        if self.writer and isinstance(getattr(data, "result", None), Encoded):
            body = f'{{"jsonrpc":"2.0","id":{json.dumps(data.id)},"result":{data.result}}}'
            self.writer.write(framed(body.encode("ascii")))
        else:
            super()._send_data(data)

    def _serialize_message(self, data: Any) -> dict[str, Any]:
        # The converter would walk a result that is plain JSON already; `json` calls back for the rest.
        if isinstance(data, JsonRPCResponseMessage):
            return {"jsonrpc": data.jsonrpc, "id": data.id, "result": data.result}
        return super()._serialize_message(data)
