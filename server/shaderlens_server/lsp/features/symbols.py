"""The outline, workspace symbols and the call hierarchy."""

from collections.abc import Callable, Iterable, Iterator

from lsprotocol import types

from shaderlens.ide.navigation.calls import Calls, function_at, incoming, outgoing
from shaderlens.ide.navigation.outline import Item, declared_item, outline
from shaderlens.model.module import Module
from shaderlens.syntax.statements import FunctionHeader, Span
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.kinds import SymbolKinds, symbol_kinds
from shaderlens_server.lsp.server import Server


def _symbol(kinds: SymbolKinds, snapshot: Snapshot, item: Item) -> Json:
    return {
        "name": item.name,
        "kind": kinds[item.kind],
        "detail": item.detail,
        "range": snapshot.json_range(item.range),
        "selectionRange": snapshot.json_range(item.selection),
        **(
            {"children": [_symbol(kinds, snapshot, child) for child in item.children]}
            if item.children
            else {}
        ),
    }


def _flat(
    kinds: SymbolKinds, snapshot: Snapshot, items: Iterable[Item], container: str = ""
) -> Iterator[Json]:
    for item in items:
        location = {"uri": snapshot.uri, "range": snapshot.json_range(item.range)}
        yield {"name": item.name, "kind": kinds[item.kind], "location": location, "containerName": container}
        yield from _flat(kinds, snapshot, item.children, item.name)


def _matches(kinds: SymbolKinds, snapshots: list[Snapshot], query: str) -> list[Json]:
    from shaderlens.ide.navigation.search import search  # Not needed to start.

    return [
        {
            "name": match.name,
            "kind": kinds[match.kind],
            "location": {"uri": snapshot.uri, "range": snapshot.json_range(match.span)},
            "containerName": match.container,
        }
        for snapshot in snapshots
        for match in search(snapshot.source, query)
    ]


def _call_item(kinds: SymbolKinds, snapshot: Snapshot, module: Module, header: FunctionHeader) -> Json:
    return {
        **_symbol(kinds, snapshot, declared_item(module, header)),
        "uri": snapshot.uri,
        "data": header.name,
    }


def register(server: Server) -> None:
    kinds = symbol_kinds(server, "text_document.document_symbol")
    workspace_kinds = symbol_kinds(server, "workspace.symbol")

    @server.request(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, slow=True)
    def document_symbols(snapshot: Snapshot, params: types.DocumentSymbolParams) -> list[Json]:
        items = outline(snapshot.source)
        if server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_symbol(kinds, snapshot, item) for item in items]
        return list(_flat(kinds, snapshot, items))

    @server.feature(types.WORKSPACE_SYMBOL)
    async def workspace_symbols(params: types.WorkspaceSymbolParams) -> list[Json]:
        snapshots = list(filter(None, map(server.readable, server.snapshots)))
        return await server.in_background(lambda: _matches(workspace_kinds, snapshots, params.query))

    @server.request(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
    def prepare_calls(snapshot: Snapshot, params: types.CallHierarchyPrepareParams) -> list[Json] | None:
        cursor = snapshot.cursor(params.position)
        header = function_at(cursor)
        return [_call_item(kinds, snapshot, cursor.module, header)] if header else None

    async def calls(
        item: types.CallHierarchyItem, find: Callable[[Module, str], list[Calls]], other_end: str
    ) -> list[Json] | None:
        snapshot = server.readable(item.uri)
        if snapshot is None:
            return None
        module = snapshot.source.module_at(item.selection_range.start.line)

        def converted(header: FunctionHeader, sites: list[Span]) -> Json:
            ranges = list(map(snapshot.json_range, sites))
            return {other_end: _call_item(kinds, snapshot, module, header), "fromRanges": ranges}

        return await server.in_background(lambda: [converted(*each) for each in find(module, str(item.data))])

    @server.feature(types.CALL_HIERARCHY_INCOMING_CALLS)
    async def incoming_calls(params: types.CallHierarchyIncomingCallsParams) -> list[Json] | None:
        return await calls(params.item, incoming, "from")

    @server.feature(types.CALL_HIERARCHY_OUTGOING_CALLS)
    async def outgoing_calls(params: types.CallHierarchyOutgoingCallsParams) -> list[Json] | None:
        return await calls(params.item, outgoing, "to")
