"""The protocol's kinds of symbols and of completions, as far as the client knows them."""

from lsprotocol.types import CompletionItemKind as Item
from lsprotocol.types import SymbolKind as Symbol

from shaderlens.ide.navigation.kinds import Kind
from shaderlens_server.lsp.server import Server

# The second of a pair is from the protocol's first version, which every client knows.
_SYMBOLS = {
    Kind.MODULE: (Symbol.Module, Symbol.Module),
    Kind.FUNCTION: (Symbol.Function, Symbol.Function),
    Kind.BLOCK: (Symbol.Key, Symbol.Field),
    Kind.VALUE: (Symbol.Variable, Symbol.Variable),
    Kind.GLOBAL: (Symbol.Variable, Symbol.Variable),
    Kind.CONSTANT: (Symbol.Constant, Symbol.Constant),
    Kind.TYPE: (Symbol.Struct, Symbol.Class),
    Kind.ATTRIBUTES: (Symbol.Property, Symbol.Property),
    Kind.METADATA: (Symbol.Object, Symbol.Constant),
}
_ITEMS = {
    None: (Item.Keyword, Item.Keyword),
    Kind.FUNCTION: (Item.Function, Item.Function),
    Kind.BLOCK: (Item.Reference, Item.Reference),
    Kind.VALUE: (Item.Variable, Item.Variable),
    Kind.GLOBAL: (Item.Variable, Item.Variable),
    Kind.CONSTANT: (Item.Constant, Item.Value),
    Kind.TYPE: (Item.Struct, Item.Class),
    Kind.ATTRIBUTES: (Item.Property, Item.Property),
    Kind.METADATA: (Item.Value, Item.Value),
}

SymbolKinds = dict[Kind, Symbol]
ItemKinds = dict[Kind | None, Item]


def symbol_kinds(server: Server, request: str) -> SymbolKinds:
    """`request` is the path of its capabilities, such as `workspace.symbol`."""
    known = server.supports(f"{request}.symbol_kind.value_set") or ()
    return {kind: best if best in known else basic for kind, (best, basic) in _SYMBOLS.items()}


def item_kinds(server: Server) -> ItemKinds:
    known = server.supports("text_document.completion.completion_item_kind.value_set") or ()
    return {kind: best if best in known else basic for kind, (best, basic) in _ITEMS.items()}
