"""The server's state: open documents, settings, and the threads that slow work runs on."""

import asyncio
import json
import logging
import os
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from time import perf_counter
from typing import Any, NoReturn, TypeVar, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from shaderlens.base.cancel import cancelled_by
from shaderlens.base.version import VERSION
from shaderlens.syntax.edits import TextEdit
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.protocol import Protocol
from shaderlens_server.lsp.refusals import inert
from shaderlens_server.lsp.uris import identity

T = TypeVar("T")
Handler = Callable[[Snapshot, Any], object]

VIEWS_REFRESH = "$/shaderlens/refresh"
"""Our own notification, for the extension's status bar and overview. Other clients ignore a `$/` one."""
_REFRESHES = {
    types.WORKSPACE_CODE_LENS_REFRESH: "workspace.code_lens.refresh_support",
    types.WORKSPACE_INLAY_HINT_REFRESH: "workspace.inlay_hint.refresh_support",
    types.WORKSPACE_DIAGNOSTIC_REFRESH: "workspace.diagnostics.refresh_support",
}

_LULL_SECONDS, _LONGEST_WAIT_FOR_A_LULL = 0.004, 0.05

log = logging.getLogger("shaderlens")


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("shaderlens", VERSION, protocol_cls=Protocol)
        self.snapshots: dict[str, Snapshot] = {}
        self.on_change: list[Callable[[str], object]] = []
        """Each is called with the URI after a document opens, changes, closes or gets new settings."""
        self.greeting = types.InitializeParams(types.ClientCapabilities())
        """What the client sent with `initialize`."""
        self.last_message_at = 0.0
        self._workers = ThreadPoolExecutor(4, "shaderlens")
        self._llvm_waiters = ThreadPoolExecutor(4, "shaderlens-llvm")
        self._tasks: set[asyncio.Task[None]] = set()
        self._outdated: set[str] = set()

    @property
    def encoding(self) -> str:
        """What the client counts columns in."""
        chosen = self.workspace.position_encoding
        return str(getattr(chosen, "value", chosen) or "utf-16")

    @property
    def start_options(self) -> Mapping[str, object]:
        """What the client says under `server` at the start. No workspace has a say in it."""
        options = self.greeting.initialization_options
        own = options.get("server") if isinstance(options, Mapping) else None
        return own if isinstance(own, Mapping) else {}

    @property
    def is_trusted(self) -> bool:
        """False in a workspace that the user has not trusted, where nothing may run by itself."""
        return self.start_options.get("trusted") is not False

    def supports(self, capability: str) -> Any:
        """A client capability by its path, such as `window.show_document.support`."""
        found: Any = self.greeting.capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def workspace_edit(self, snapshot: Snapshot, edits: list[TextEdit]) -> types.WorkspaceEdit:
        return snapshot.workspace_edit(
            edits, bool(self.supports("workspace.workspace_edit.document_changes"))
        )

    def store(self, uri: str, snapshot: Snapshot | None) -> None:
        if snapshot:
            self.snapshots[uri] = snapshot
        else:
            self.snapshots.pop(uri, None)
        for listener in self.on_change:
            listener(uri)

    def opened(self, uri: str) -> Snapshot | None:
        """The current version of an open document, however its URI is spelled."""
        spellings = (found for other, found in self.snapshots.items() if identity(other) == identity(uri))
        return self.snapshots.get(uri) or next(spellings, None)

    def readable(self, uri: object) -> Snapshot | None:
        """The current version of a document that is open and is LLVM text."""
        snapshot = self.snapshots.get(uri) if isinstance(uri, str) else None
        return snapshot if snapshot and not snapshot.refusal else None

    def require(self, uri: object) -> Snapshot:
        """`readable` for commands, whose user should hear why nothing happens."""
        if snapshot := self.readable(uri):
            return snapshot
        raise JsonRpcInvalidParams(f"{uri} is not an open LLVM IR document.")

    async def in_background(self, work: Callable[[], T], waits_for_llvm: bool = False) -> T:
        """Runs `work` on a thread. Cancelling the caller stops it at its next `checkpoint`."""
        stop = Event()
        threads = self._llvm_waiters if waits_for_llvm else self._workers  # A hung child must stall no other.

        def cancellable() -> T:
            with cancelled_by(stop):
                return work()

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, cancellable)
        finally:
            stop.set()

    async def lull(self) -> None:
        """Waits out the requests that follow an edit, which slow work on a thread would hold up."""
        deadline = perf_counter() + _LONGEST_WAIT_FOR_A_LULL
        await asyncio.sleep(_LULL_SECONDS)
        while (remaining := min(self.last_message_at + _LULL_SECONDS, deadline) - perf_counter()) > 0:
            await asyncio.sleep(remaining)

    def keep(self, work: Coroutine[Any, Any, None]) -> None:
        """Starts a task that nobody waits for. The event loop alone would not keep it alive."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def refresh(self, *methods: str) -> None:
        """Has the client ask again, though its text is the same: for `methods`, or else for everything."""
        if not self._outdated:
            asyncio.get_running_loop().call_soon(self._send_refreshes)
        self._outdated.update(methods or (*_REFRESHES, VIEWS_REFRESH))

    def _send_refreshes(self) -> None:
        while self._outdated:
            method = self._outdated.pop()
            if method == VIEWS_REFRESH:
                self.protocol.notify(method, {})
            elif self.supports(_REFRESHES[method]):
                self.protocol.send_request(method)

    def request(self, method: str, *, slow: bool = False) -> Callable[[Handler], Handler]:
        """Registers `handler(snapshot, params)` for a request about one document.

        A document that is not open gets a null answer. A `slow` handler runs on a thread.
        """

        def register(handler: Handler) -> Handler:
            def answer(params: Any) -> object:
                snapshot = self.readable(params.text_document.uri)
                return snapshot and handler(snapshot, params)

            async def answer_later(params: Any) -> object:
                snapshot = self.readable(params.text_document.uri)
                return snapshot and await self.in_background(lambda: handler(snapshot, params))

            self.feature(method)(answer_later if slow else answer)
            return handler

        return register

    def on_command(self, name: str) -> Callable[[Callable[..., Awaitable[object]]], None]:
        """Registers a coroutine for `workspace/executeCommand`. Its arguments are unchecked JSON."""

        def register(handler: Callable[..., Awaitable[object]]) -> None:
            async def execute(*arguments: Any) -> object:
                try:
                    call = handler(*arguments)
                except TypeError as error:
                    raise JsonRpcInvalidParams(f"{name} got the wrong number of arguments.") from error
                return await call

            self.command(name)(execute)

        return register

    def notify_plainly(self, method: str, params: Mapping[str, object]) -> None:
        cast(Protocol, self.protocol).send_plain(method=method, params=params)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, inert(message)))

    def shutdown(self) -> NoReturn:
        leave(0 if cast(Protocol, self.protocol).is_shut_down else 1)

    def report_server_error(self, error: Exception, source: Any) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError):
            cast(Protocol, self.protocol).refuse_unreadable()
        # pygls's default would pop up a message on every keystroke. A refusal is no fault to trace.
        is_refusal = (
            isinstance(error, JsonRpcException) and error.code == types.LSPErrorCodes.RequestFailed.value
        )
        log.error(
            "%s: %s", getattr(source, "__name__", source), error, exc_info=None if is_refusal else error
        )


def leave(status: int) -> NoReturn:
    """Without waiting for threads that are blocked on the pipe or busy. Children see their pipe close."""
    logging.shutdown()
    os._exit(status)
