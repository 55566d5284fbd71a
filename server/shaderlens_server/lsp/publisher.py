"""Computes diagnostics after each settled edit and gets them to the client."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from lsprotocol import types

from shaderlens.rules.diagnose import Diagnostic, diagnose
from shaderlens.rules.rule import Severity
from shaderlens.syntax.document import Position, Range
from shaderlens_server.llvm.verdicts import llvm_diagnostics
from shaderlens_server.lsp.capabilities import client_pulls
from shaderlens_server.lsp.diagnostics import Marks, json_diagnostic
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live import SETTLE_SECONDS, Live
from shaderlens_server.lsp.progress import progress
from shaderlens_server.lsp.server import Server, log
from shaderlens_server.lsp.uris import identity

_LLVM_SETTLE_SECONDS = 0.4
_LARGE_LINES = 20_000


@dataclass
class _Job:
    """The diagnostics of one snapshot."""

    snapshot: Snapshot
    own: "asyncio.Future[list[Diagnostic]]"
    task: "asyncio.Task[None] | None" = None
    late: list[Diagnostic] = field(default_factory=list)


@dataclass
class _Followed:
    """Findings from beyond one text, such as those of a linked pair."""

    live: Live[Marks]
    is_awaited: bool
    marked: frozenset[str] = frozenset()


class Publisher:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._jobs: dict[str, _Job] = {}
        self._followed: dict[Hashable, _Followed] = {}
        self._pushed_while_closed: set[str] = set()

    def restart(self, uri: str) -> None:
        earlier, snapshot = self._jobs.pop(uri, None), self._server.snapshots.get(uri)
        if earlier and earlier.task:
            earlier.task.cancel()
            earlier.own.cancel()
            earlier.task = None  # Its traceback leads back here, and the cycle would keep the old text.
        if snapshot is None:
            self._push_closed(uri, clears=not client_pulls(self._server))
            return
        job = self._jobs[uri] = _Job(snapshot, asyncio.get_running_loop().create_future())
        job.task = asyncio.ensure_future(self._run(job, is_first=earlier is None))
        for pushed in [other for other in self._pushed_while_closed if identity(other) == identity(uri)]:
            self._pushed_while_closed.remove(pushed)
            self._push(pushed, [])

    async def current(self, uri: str) -> tuple[Snapshot, list[Diagnostic]] | None:
        """Waits for the product's own findings on the newest text. None once the document is closed."""
        while job := self._jobs.get(uri):
            await asyncio.wait([job.own])
            if not job.own.cancelled():
                return job.snapshot, job.own.result()
        return None

    async def report(self, uri: str) -> Sequence[Json | types.Diagnostic]:
        while await self.current(uri):
            await self._marks_ready()
            job = self._jobs.get(uri)
            if job and job.own.done():
                return self._converted(job)
        return []

    def follow(
        self, key: Hashable, compute: Callable[[Inputs], Awaitable[Marks]], settle: float | None = None
    ) -> Live[Marks]:
        """Adds the findings of `compute`, kept fresh until `end(key)`.

        The product's own wait for them. If they are slow, give `settle`, and they come in their own time.
        """
        earlier = self._followed.get(key)
        if earlier:
            earlier.live.end()
        live = Live(self._server, compute, partial(self._show_marks, key), settle or SETTLE_SECONDS)
        self._followed[key] = _Followed(live, settle is None, earlier.marked if earlier else frozenset())
        return live

    def end(self, key: Hashable) -> None:
        if followed := self._followed.pop(key, None):
            followed.live.end()
            self._announce_again(followed.marked)

    async def _run(self, job: _Job, is_first: bool) -> None:
        snapshot, server = job.snapshot, self._server
        is_large_open = is_first and snapshot.source.document.line_count > _LARGE_LINES
        await (asyncio.sleep(0) if is_first else server.lull())
        try:
            with progress(server, "Checking the shader", shown=is_large_open):
                own = await server.in_background(lambda: _own_diagnostics(snapshot))
        except Exception:
            log.exception("diagnostics failed")
            own = []
        await self._marks_ready()
        job.own.set_result(own)
        self._announce(job, again=False)
        if is_large_open:
            gc.freeze()
        if snapshot.refusal:
            return
        await asyncio.sleep(_LLVM_SETTLE_SECONDS)
        try:
            job.late = await server.in_background(
                lambda: llvm_diagnostics(snapshot.source, snapshot.settings, own), waits_for_llvm=True
            )
        except Exception:
            log.exception("LLVM's diagnostics failed")
        if job.late:
            self._announce(job, again=True)

    async def _marks_ready(self) -> None:
        """A list without them would read as an all-clear."""
        for followed in list(self._followed.values()):
            if followed.is_awaited:
                await followed.live.wait()

    def _show_marks(self, key: Hashable) -> None:
        followed = self._followed[key]
        earlier, followed.marked = followed.marked, frozenset(followed.live.value or ())
        self._announce_again(earlier | followed.marked)

    def _announce_again(self, uris: frozenset[str]) -> None:
        for uri in uris:
            if snapshot := self._server.opened(uri):
                self._announce(self._jobs[snapshot.uri], again=True)
            else:
                self._push_closed(uri)

    def _announce(self, job: _Job, again: bool) -> None:
        if client_pulls(self._server):
            if again:
                self._server.refresh(types.WORKSPACE_DIAGNOSTIC_REFRESH)
        elif job.own.done():
            self._push(job.snapshot.uri, self._converted(job), job.snapshot.version)

    def _push_closed(self, uri: str, clears: bool = False) -> None:
        """No client pulls for a document that it has not opened."""
        marks = self._marks(uri)
        if marks or clears or uri in self._pushed_while_closed:
            self._push(uri, marks)
        (self._pushed_while_closed.add if marks else self._pushed_while_closed.discard)(uri)

    def _push(self, uri: str, found: Sequence[Json | types.Diagnostic], version: int | None = None) -> None:
        params = {"uri": uri, "diagnostics": found} | ({} if version is None else {"version": version})
        self._server.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _marks(self, uri: str) -> list[types.Diagnostic]:
        marks = [
            entry for followed in self._followed.values() for entry in (followed.live.value or {}).items()
        ]
        return [mark for marked, found in marks if identity(marked) == identity(uri) for mark in found]

    def _converted(self, job: _Job) -> Sequence[Json | types.Diagnostic]:
        own = (json_diagnostic(job.snapshot, found) for found in (*job.own.result(), *job.late))
        return [*own, *self._marks(job.snapshot.uri)]


@cache
def publisher_of(server: Server) -> Publisher:
    return Publisher(server)


def _own_diagnostics(snapshot: Snapshot) -> list[Diagnostic]:
    if not snapshot.refusal:
        return diagnose(snapshot.source, snapshot.settings)
    first_line = Range(Position(0, 0), Position(0, min(len(snapshot.source.document.line(0)), 200)))
    return [Diagnostic(first_line, Severity.INFORMATION, "NotAnalysed", snapshot.refusal)]
