"""Rename."""

from lsprotocol import types

from shaderlens.ide.navigation.references import target_at
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.refusals import refusal
from shaderlens_server.lsp.server import Server


def register(server: Server) -> None:
    @server.request(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def check(snapshot: Snapshot, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        from shaderlens.ide.navigation.rename import RenameError, prepare  # Not needed to start.

        target = target_at(snapshot.cursor(params.position))
        if target is None:
            return None
        try:
            span, placeholder = prepare(target)
        except RenameError as reason:
            raise refusal(reason) from None
        return types.PrepareRenamePlaceholder(snapshot.lsp_range(span), placeholder)

    @server.request(types.TEXT_DOCUMENT_RENAME, slow=True)
    def answer(snapshot: Snapshot, params: types.RenameParams) -> types.WorkspaceEdit | None:
        from shaderlens.ide.navigation.rename import RenameError, rename

        target = target_at(snapshot.cursor(params.position))
        try:
            return server.workspace_edit(snapshot, rename(target, params.new_name)) if target else None
        except RenameError as reason:
            raise refusal(reason) from None
