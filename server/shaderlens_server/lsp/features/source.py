"""Joins each open debug build to its HLSL. The server is not attached to HLSL, so clients ask by command."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from shaderlens.model.debug_info.nodes import has_debug_info
from shaderlens.model.debug_info.sources import SourceFile, embedded_sources
from shaderlens_server.lsp.diagnostics import Marks
from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live import Live
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.publisher import publisher_of
from shaderlens_server.lsp.refusals import line_number, refusal
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.sources import EMBEDDED, HLSL_IR
from shaderlens_server.lsp.uris import path_of, recipe_of

if TYPE_CHECKING:
    from shaderlens_server.lsp.source_view import SourceView

SOURCES_CHANGED = "$/shaderlens/sourcesChanged"
_SETTLE_SECONDS = 0.3


class _Builds:
    """The open documents that have debug info."""

    def __init__(self, server: Server) -> None:
        self._server, self._publisher = server, publisher_of(server)
        self._marks: dict[str, Live[Marks]] = {}
        self._views: dict[str, SourceView] = {}

    def changed(self, uri: str) -> None:
        snapshot = self._server.readable(uri)
        if snapshot and any(has_debug_info(module.symbols) for module in snapshot.source.modules):
            if uri not in self._marks:
                self._marks[uri] = self._publisher.follow(
                    (self, uri), partial(self._join, uri), _SETTLE_SECONDS
                )
        elif self._marks.pop(uri, None):
            self._publisher.end((self, uri))
            self._views.pop(uri, None)
            self._server.protocol.notify(SOURCES_CHANGED, {})

    async def _join(self, uri: str, inputs: Inputs) -> Marks:
        from shaderlens_server.lsp.source_view import SourceView  # Most shaders have no debug info.

        server = self._server
        self._views.pop(uri, None)
        snapshot = await inputs.shader(uri)
        _, diagnostics = await self._publisher.current(uri) or (snapshot, [])
        folders = (path_of(folder.uri) for folder in server.workspace.folders.values())
        roots = list(filter(None, (*folders, path_of(server.workspace.root_uri or ""))))
        view = await server.in_background(lambda: SourceView(snapshot, roots, inputs))
        marks = await server.in_background(lambda: view.marks(diagnostics, recipe_of(uri)[:1] == [HLSL_IR]))
        self._views[uri] = view
        server.protocol.notify(SOURCES_CHANGED, {})
        return marks

    async def views(self, uris: Iterable[str] | None = None) -> list["SourceView"]:
        """Of the newest texts."""
        chosen = [uri for uri in (self._marks if uris is None else uris) if uri in self._marks]
        while waiting := [
            self._marks[uri] for uri in chosen if uri in self._marks and not self._marks[uri].is_ready
        ]:
            await waiting[0].wait()
        return [self._views[uri] for uri in chosen if uri in self._views]


def _uri(argument: object) -> str:
    if not isinstance(argument, str):
        raise refusal("A document is named by its URI.")
    return argument


def register(server: Server) -> None:
    builds = _Builds(server)
    server.on_change.append(builds.changed)

    @live_documents_of(server).kind(EMBEDDED, as_text="// {}".format)
    async def embedded(inputs: Inputs, uri: object, name: object, directory: object) -> str:
        modules, file = (await inputs.shader(uri)).source.modules, SourceFile(str(name), str(directory))
        for texts in (embedded_sources(module.symbols) for module in modules):
            if file in texts:
                return texts[file]
        raise refusal("The shader no longer embeds this file.")

    @server.on_command("shaderlens.partners")
    async def partners(uri: object, line: object) -> Json:
        from shaderlens_server.lsp.partners import of_ir_line, of_source_line

        number, shader = line_number(line), server.opened(_uri(uri))
        views = await builds.views([shader.uri] if shader else None)
        return await server.in_background(
            lambda: of_ir_line(views, number) if shader else of_source_line(views, _uri(uri), number)
        )

    @server.on_command("shaderlens.sourceNotes")
    async def source_notes(uri: object) -> Json:
        from shaderlens_server.lsp.partners import notes_in

        views = await builds.views()
        return await server.in_background(lambda: notes_in(views, _uri(uri)))
