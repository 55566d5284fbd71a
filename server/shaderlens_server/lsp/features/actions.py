"""Quick fixes and source actions."""

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from shaderlens.ide.actions import QUICK_FIX, Action, actions
from shaderlens_server.lsp.capabilities import client_takes_actions
from shaderlens_server.lsp.diagnostics import lsp_diagnostic
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.publisher import publisher_of
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import recipe_of

_APPLY = "shaderlens.applyAction"
_LARGE_LINES = 5000

_Ticket = list[object]
"""Names an action whose edits are not worked out yet: the URI, the version, its number and its title."""


def _is_wanted(action: Action, context: types.CodeActionContext) -> bool:
    return not context.only or any(f"{action.kind}.".startswith(f"{_text(kind)}.") for kind in context.only)


def _text(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


def register(server: Server) -> None:
    offered: dict[str, list[Action]] = {}
    server.on_change.append(lambda uri: offered.pop(uri, None))

    def ticket_for(snapshot: Snapshot, action: Action) -> _Ticket:
        waiting = offered.setdefault(snapshot.uri, [])
        waiting.append(action)
        return [snapshot.uri, snapshot.version, len(waiting) - 1, action.title]

    def redeemed(ticket: object) -> tuple[Snapshot, Action]:
        match ticket:
            case [str(uri), version, int(number), title] if 0 <= number < len(offered.get(uri, ())):
                snapshot, action = server.require(uri), offered[uri][number]
                if (snapshot.version, action.title) == (version, title):
                    return snapshot, action
        raise JsonRpcContentModified("The text has changed since this action was offered.")

    def converted(snapshot: Snapshot, action: Action, ticket: _Ticket | None = None) -> types.CodeAction:
        return types.CodeAction(
            title=action.title,
            kind=action.kind,
            diagnostics=[lsp_diagnostic(snapshot, action.fixes)] if action.fixes else None,
            edit=None if ticket else server.workspace_edit(snapshot, action.edits()),
            data=ticket,
        )

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    async def answer(params: types.CodeActionParams) -> list[types.CodeAction] | list[types.Command] | None:
        current = await publisher_of(server).current(params.text_document.uri)
        if current is None or current[0].refusal or recipe_of(current[0].uri):  # A live one is read-only.
            return None
        snapshot, diagnostics = current
        found = actions(snapshot.source, snapshot.range(params.range), diagnostics)
        wanted = await server.in_background(lambda: [a for a in found if _is_wanted(a, params.context)])
        resolves = "edit" in (server.supports("text_document.code_action.resolve_support.properties") or ())
        is_large = snapshot.source.document.line_count > _LARGE_LINES
        if client_takes_actions(server) and not (resolves and is_large):
            # Without being asked for, an edit of every line of a large file is too much for each cursor move.
            cheap = [a for a in wanted if a.kind == QUICK_FIX or params.context.only or not is_large]
            return await server.in_background(lambda: [converted(snapshot, action) for action in cheap])
        if server.snapshots.get(snapshot.uri) is not snapshot:
            return None
        if client_takes_actions(server):
            return [converted(snapshot, action, ticket_for(snapshot, action)) for action in wanted]
        return [types.Command(a.title, _APPLY, arguments=[ticket_for(snapshot, a)]) for a in wanted]

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(unresolved: types.CodeAction) -> types.CodeAction:
        if unresolved.data is None:
            return unresolved
        snapshot, action = redeemed(unresolved.data)
        return await server.in_background(lambda: converted(snapshot, action))

    @server.on_command(_APPLY)
    async def apply(ticket: object) -> None:
        snapshot, action = redeemed(ticket)
        edit = await server.in_background(lambda: server.workspace_edit(snapshot, action.edits()))
        await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, action.title))
