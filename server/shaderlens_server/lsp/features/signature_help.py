"""Signature help."""

from lsprotocol import types

from shaderlens.ide.markdown import to_plain
from shaderlens.ide.navigation.signature_help import Signature, signature_help
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.server import Server

_CAPABILITIES = "text_document.signature_help.signature_information"


def _information(
    server: Server, snapshot: Snapshot, signature: Signature, active: int
) -> types.SignatureInformation:
    # A client that finds parameters by their text would take the first `i32` for every one.
    takes_offsets = server.supports(f"{_CAPABILITIES}.parameter_information.label_offset_support")
    label, parameters = f"{signature.name}(", []
    for index, parameter in enumerate(signature.parameters):
        label += ", " if index else ""
        start = snapshot.length(label)
        label += parameter.label
        where = (start, snapshot.length(label)) if takes_offsets else parameter.label
        parameters.append(types.ParameterInformation(where, parameter.documentation or None))
    documentation: str | types.MarkupContent = to_plain(signature.documentation)
    if types.MarkupKind.Markdown in (server.supports(f"{_CAPABILITIES}.documentation_format") or ()):
        documentation = types.MarkupContent(types.MarkupKind.Markdown, signature.documentation)
    # Left out, the active parameter would be sent as null, which tells VS Code that none is.
    return types.SignatureInformation(f"{label})", documentation, parameters, active)


def register(server: Server) -> None:
    @server.request(types.TEXT_DOCUMENT_SIGNATURE_HELP)
    def answer(snapshot: Snapshot, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        found = signature_help(snapshot.cursor(params.position))
        if found is None:
            return None
        signatures = [
            _information(server, snapshot, each, found.active_parameter) for each in found.signatures
        ]
        return types.SignatureHelp(signatures, active_signature=0, active_parameter=found.active_parameter)
