"""Hovers."""

from dataclasses import replace

from lsprotocol import types

from shaderlens.ide.hovers import hover
from shaderlens.ide.lenses import spirv_anchor
from shaderlens.ide.markdown import aligned, to_plain
from shaderlens_server.lsp.lowering import await_spirv
from shaderlens_server.lsp.runs import runs_of
from shaderlens_server.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def answer(params: types.HoverParams) -> types.Hover | None:
        snapshot = server.readable(params.text_document.uri)
        if snapshot is None:
            return None
        cursor = snapshot.cursor(params.position)
        if cursor.statement and cursor.statement is spirv_anchor(cursor.module):
            await await_spirv(server, snapshot, cursor.module)
        observed = runs_of(server).observed(snapshot)
        found = hover(replace(cursor, observed=observed) if observed else cursor)
        if found is None:
            return None
        text = aligned(found.markdown)
        if types.MarkupKind.Markdown in (server.supports("text_document.hover.content_format") or ()):
            contents = types.MarkupContent(types.MarkupKind.Markdown, text)
        else:
            contents = types.MarkupContent(types.MarkupKind.PlainText, to_plain(text))
        return types.Hover(contents, snapshot.lsp_range(found.range) if found.range else None)
