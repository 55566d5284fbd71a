"""The runs that the user has started, each repeated after every change until it is stopped."""

import asyncio
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING

from lsprotocol import types

from shaderlens.ide.runs.observed import Observed
from shaderlens_server.lsp.diagnostics import Marks
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live import Live
from shaderlens_server.lsp.progress import progress
from shaderlens_server.lsp.publisher import publisher_of
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import identity

if TYPE_CHECKING:
    from shaderlens_server.lsp.run_once import Ran

_SETTLE_SECONDS = 0.4


@dataclass
class Run:
    uri: str
    module: int
    entry: str
    thread: tuple[int, int, int] | None = None
    """None for the first."""
    is_asked_for: bool = True
    """By the user, rather than by an edit."""
    _live: Live[Marks] | None = field(default=None, init=False)
    _ran: "Ran | None" = field(default=None, init=False)

    @property
    def ran(self) -> "Ran | None":
        """None from the moment that an input changes."""
        return self._ran if self._live and self._live.value is not None else None

    @property
    def is_running(self) -> bool:
        return self._live is not None and not self._live.is_ready

    async def follow(self, server: Server) -> None:
        """Returns once it has run."""
        self.is_asked_for = True
        self._live = publisher_of(server).follow(
            _key(self.uri), partial(self._marks, server), _SETTLE_SECONDS
        )
        await self._live.current()

    async def _marks(self, server: Server, inputs: Inputs) -> Marks:
        may_run, self.is_asked_for, self._ran = self.is_asked_for or server.is_trusted, False, None
        runs_of(server).changed()
        try:
            snapshot = await inputs.shader(self.uri)
            if not may_run:
                return {}
            with progress(server, "Running the shader"):
                self._ran = await server.in_background(partial(self._run_once, snapshot, inputs))
            return self._ran.marks
        finally:
            asyncio.get_running_loop().call_soon(runs_of(server).changed)

    def _run_once(self, snapshot: Snapshot, inputs: Inputs) -> "Ran":
        from shaderlens_server.lsp.run_once import run_once  # Most sessions never need numpy.

        return run_once(snapshot, self.module, self.entry, self.thread, inputs.file)


class Runs:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._runs: dict[object, Run] = {}
        self._readers: list[Inputs] = []
        server.on_change.append(self._stop_if_closed)

    def of(self, uri: str, reader: Inputs | None = None) -> Run | None:
        """The reader hears when any run changes."""
        self._readers += [reader] if reader else []
        return self._runs.get(identity(uri))

    def observed(self, snapshot: Snapshot) -> Observed | None:
        run = self.of(snapshot.uri) if self._runs else None
        ran = run and run.ran
        return ran.observed if ran and ran.source is snapshot.source else None

    async def start(self, run: Run) -> None:
        """Cancelling this stops the run."""
        self._runs[identity(run.uri)] = run
        try:
            await run.follow(self._server)
        except asyncio.CancelledError:
            if self.of(run.uri) is run:
                self.stop(run.uri)
            raise

    def stop(self, uri: str) -> None:
        if self._runs.pop(identity(uri), None):
            publisher_of(self._server).end(_key(uri))
            self.changed()

    def changed(self) -> None:
        readers, self._readers = self._readers, []
        for reader in readers:
            reader.changed()
        self._server.refresh(types.WORKSPACE_INLAY_HINT_REFRESH)

    def _stop_if_closed(self, uri: str) -> None:
        if self._runs and not self._server.opened(uri):
            self.stop(uri)


def _key(uri: str) -> tuple[str, object]:
    return "run", identity(uri)


@cache
def runs_of(server: Server) -> Runs:
    return Runs(server)
