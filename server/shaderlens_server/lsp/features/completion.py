"""Completion."""

import re

from lsprotocol import types

from shaderlens.ide.navigation.completion.item import Blank, Completion
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.kinds import ItemKinds, item_kinds
from shaderlens_server.lsp.server import Server

_SNIPPET_SYNTAX = re.compile(r"[\\$}]")


def _snippet(completion: Completion) -> str:
    text, blanks = "", 0
    for piece in completion.pieces:
        if isinstance(piece, Blank):
            blanks += 1
            text += f"${{{blanks}:{piece.text}}}"
        else:
            text += _SNIPPET_SYNTAX.sub(r"\\\g<0>", piece)
    return text


def _item(
    kinds: ItemKinds, snapshot: Snapshot, completion: Completion, where: Json, rank: int, takes_snippets: bool
) -> Json:
    is_snippet = takes_snippets and bool(completion.pieces)
    edits = [{"range": snapshot.json_range(span), "newText": text} for span, text in completion.other_edits]
    optional = {
        "detail": completion.detail,
        "filterText": completion.filter_text != completion.label and completion.filter_text,
        "insertTextFormat": types.InsertTextFormat.Snippet if is_snippet else None,
        "additionalTextEdits": edits,
    }
    return {
        "label": completion.label,
        "kind": kinds[completion.kind],
        "sortText": f"{rank:05}",
        "textEdit": {"range": where, "newText": _snippet(completion) if is_snippet else completion.text},
        **{key: value for key, value in optional.items() if value},
    }


def register(server: Server) -> None:
    kinds = item_kinds(server)

    @server.request(types.TEXT_DOCUMENT_COMPLETION, slow=True)
    def answer(snapshot: Snapshot, params: types.CompletionParams) -> Json:
        from shaderlens.ide.navigation.completion.offers import complete  # Not needed to start.

        found = complete(snapshot.cursor(params.position))
        where = snapshot.json_range(found.range)
        snippets = bool(server.supports("text_document.completion.completion_item.snippet_support"))
        items = [_item(kinds, snapshot, item, where, rank, snippets) for rank, item in enumerate(found.items)]
        return {"isIncomplete": found.is_partial, "items": items}
