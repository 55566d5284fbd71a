"""What the server offers."""

from lsprotocol import types

from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import LIVE_SCHEME

COMMANDS = [
    f"shaderlens.{name}"
    for name in (
        "applyAction",
        "causes",
        "cfg",
        "compile",
        "debug",
        "disassemble",
        "explain",
        "hintSettings",
        "inputs",
        "jump",
        "link",
        "overview",
        "partners",
        "pictures",
        "run",
        "sourceNotes",
        "spirv",
        "status",
        "stop",
        "targets",
        "thread",
        "unlink",
    )
]
TOKEN_TYPES = ["variable", "parameter", "label", "function", "type", "macro", "decorator"]
TOKEN_MODIFIERS = ["declaration", "static", "defaultLibrary"]


def client_pulls(server: Server) -> bool:
    """Without a refresh request, a pulling client would never hear of LLVM's later verdict."""
    return bool(
        server.supports("text_document.diagnostic")
        and server.supports("workspace.diagnostics.refresh_support")
    )


def client_takes_actions(server: Server) -> bool:
    """Any other takes only commands in their place."""
    return server.supports("text_document.code_action.code_action_literal_support") is not None


def capabilities(server: Server) -> types.ServerCapabilities:
    action_kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.Source]
    actions = types.CodeActionOptions(action_kinds, resolve_provider=True)
    legend = types.SemanticTokensLegend(TOKEN_TYPES, TOKEN_MODIFIERS)
    pull = types.DiagnosticOptions(inter_file_dependencies=False, workspace_diagnostics=False)
    prepares_rename = server.supports("text_document.rename.prepare_support")
    return types.ServerCapabilities(
        position_encoding=server.workspace.position_encoding,
        text_document_sync=types.TextDocumentSyncOptions(True, types.TextDocumentSyncKind.Incremental),
        call_hierarchy_provider=True,
        code_action_provider=actions if client_takes_actions(server) else True,
        code_lens_provider=types.CodeLensOptions(resolve_provider=True),
        completion_provider=types.CompletionOptions(trigger_characters=["%", "@", "!", "#"]),
        definition_provider=True,
        # A client that also gets pushes would show everything twice.
        diagnostic_provider=pull if client_pulls(server) else None,
        document_highlight_provider=True,
        document_symbol_provider=True,
        execute_command_provider=types.ExecuteCommandOptions(COMMANDS),
        folding_range_provider=True,
        hover_provider=True,
        inlay_hint_provider=True,
        references_provider=True,
        rename_provider=types.RenameOptions(prepare_provider=True) if prepares_rename else True,
        semantic_tokens_provider=types.SemanticTokensOptions(legend, range=True),
        signature_help_provider=types.SignatureHelpOptions(trigger_characters=["(", ","]),
        workspace=types.WorkspaceOptions(
            text_document_content=types.TextDocumentContentOptions([LIVE_SCHEME])
        ),
        workspace_symbol_provider=True,
    )
