"""Inlay hints."""

from lsprotocol import types

from shaderlens.ide.hints import hints
from shaderlens.ide.runs.observed import Observed
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.runs import runs_of
from shaderlens_server.lsp.server import Server

_LINES_ON_A_SCREEN = 400


def _hints(snapshot: Snapshot, first: int, last: int, observed: Observed | None) -> list[Json]:
    return [
        {
            "position": snapshot.json_position(position),
            "label": hint.label,
            "paddingRight" if hint.before else "paddingLeft": True,
            **({"tooltip": hint.tooltip} if hint.tooltip else {}),
        }
        for position, hint in hints(snapshot.source, first, last, snapshot.settings, observed)
    ]


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    async def answer(params: types.InlayHintParams) -> list[Json] | None:
        snapshot, (start, end) = (
            server.readable(params.text_document.uri),
            (params.range.start, params.range.end),
        )
        if snapshot is None:
            return None
        last = end.line - (end.character == 0 and end.line > start.line)
        observed = runs_of(server).observed(snapshot)
        # Neovim asks for the whole file, and hints from liveness need the whole function.
        needs_liveness = snapshot.settings.variable_hints or snapshot.settings.pressure_hints
        if needs_liveness or snapshot.settings.varying_hints or last - start.line > _LINES_ON_A_SCREEN:
            return await server.in_background(lambda: _hints(snapshot, start.line, last, observed))
        return _hints(snapshot, start.line, last, observed)
