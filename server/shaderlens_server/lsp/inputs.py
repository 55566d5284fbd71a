"""Records what a computation reads, and tells when any of it has changed."""

import asyncio
import os
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.loader.load import load_file
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.preferences import preferences_of
from shaderlens_server.lsp.refusals import refusal
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import identity, name_of, origin_of, path_of

_POLL_SECONDS = 0.5

_Stamp = tuple[int, ...]


class Inputs:
    """`on_change` is called once, on the event loop, unless `close` comes first."""

    def __init__(self, server: Server, on_change: Callable[[], object] = lambda: None) -> None:
        self._server, self._on_change = server, on_change
        self.documents: set[object] = set()
        self.files: dict[Path, _Stamp] = {}
        self.reads_settings = False
        watcher_of(server).add(self)

    def __enter__(self) -> "Inputs":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def file(self, path: Path) -> Path:
        """Call it before reading the file, which need not exist. It may be called on a thread."""
        self.files.setdefault(path, _stamp(path))
        return path

    def settings(self, uri: str) -> Settings:
        self.reads_settings = True
        preferences = preferences_of(self._server)
        for path in preferences.project_files(uri):
            self.file(path)
        return preferences.settings_for(uri, self.file)

    async def shader(self, uri: object) -> Snapshot:
        """The editor's text while the document is open, or else its file's. Raises a refusal."""
        if not isinstance(uri, str):
            raise refusal("A document is named by its URI.")
        self.documents.add(identity(uri))
        if snapshot := self._server.opened(uri):
            if snapshot.refusal:
                raise refusal(f"{name_of(uri)}: {snapshot.refusal}")
            return snapshot
        path = origin_of(uri)
        if path is None:
            raise refusal(f"{name_of(uri)} is not open.")
        settings, stamp = self.settings(uri), self.files[self.file(path)]
        try:
            source = await self._server.in_background(lambda: _loaded(path, stamp, settings))
        except LoadError as error:
            raise refusal(error if path_of(uri) else f"{name_of(uri)} is not open.") from error
        return Snapshot(uri, 0, source, settings, self._server.encoding)

    def changed(self) -> None:
        if self.close():
            self._on_change()

    def close(self) -> bool:
        """Tells whether it was still watched."""
        return watcher_of(self._server).remove(self)


@lru_cache(maxsize=2)
def _loaded(path: Path, stamp: _Stamp, settings: Settings) -> Source:
    """The closed half of a linked pair is needed again at each edit of the open one."""
    return load_file(str(path), settings)


def _stamp(path: Path) -> _Stamp:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return ()
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


class Watcher:
    """Files are polled: editors report no change outside the workspace, and Neovim on Linux none at all."""

    def __init__(self, server: Server) -> None:
        self._watched: dict[Inputs, None] = {}
        self._polling: asyncio.Task[None] | None = None
        server.on_change.append(self._document_changed)

    def add(self, inputs: Inputs) -> None:
        self._watched[inputs] = None
        if self._polling is None or self._polling.done():
            self._polling = asyncio.ensure_future(self._poll())

    def remove(self, inputs: Inputs) -> bool:
        return self._watched.pop(inputs, True) is None

    def settings_changed(self) -> None:
        self._tell([inputs for inputs in self._watched if inputs.reads_settings])

    def _document_changed(self, uri: str) -> None:
        document = identity(uri)
        self._tell([inputs for inputs in self._watched if document in inputs.documents])

    async def _poll(self) -> None:
        while self._watched:
            await asyncio.sleep(_POLL_SECONDS)
            self._tell(await asyncio.to_thread(_outdated, list(self._watched)))

    def _tell(self, outdated: list[Inputs]) -> None:
        for inputs in outdated:
            inputs.changed()


def _outdated(watched: list[Inputs]) -> list[Inputs]:
    """On a thread, since a network share can be slow to answer."""
    stamp = cache(_stamp)
    return [
        inputs for inputs in watched if any(stamp(path) != seen for path, seen in inputs.files.copy().items())
    ]


@cache
def watcher_of(server: Server) -> Watcher:
    return Watcher(server)
