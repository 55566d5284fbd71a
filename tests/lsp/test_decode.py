from lsprotocol import types

from tests.lsp.editor import Editor
from tests.support import example

DEBUG = """define void @main() {
  ret void, !dbg !0
}
!0 = !DILocation(line: 4, column: 2, scope: !1)
!1 = distinct !DISubprogram(name: "main", file: !2)
!2 = !DIFile(filename: "my fx.hlsl", directory: "")
"""


async def help_at(editor, needle):
    params = types.SignatureHelpParams(editor.document, editor.at(needle, len(needle)))
    return await editor.client.text_document_signature_help_async(params)


async def test_hovers_and_hints_decode_and_follow_edits(editor):
    editor.open(example("lighting.ll"))
    assert "`Albedo.Sample(Linear, TEXCOORD0.xy)`" in await editor.hover("@dx.op.sample")
    assert "**0.1**" in await editor.hover("0x3FB9")
    assert "| lower bound | `3` |" in await editor.hover("!5 = ")
    labels = {hint.label for hint in await editor.hints()}
    assert {"Albedo.Sample(Linear, …)", "Sun.direction.y", "NORMAL0.z"} <= labels
    assert "coord0:" not in labels

    editor.replace("ambient;", "haze;")
    editor.configure({"hints": {"operandNames": True}})
    assert {"Sun.haze", "coord0:"} <= {hint.label for hint in await editor.hints()}

    found = await help_at(editor, "%dx.types.Handle %2, ")
    assert found.signatures[0].parameters[found.active_parameter].label == "float coord0"


async def test_a_source_position_is_a_link_once_the_file_exists(initialized_client, tmp_path):
    editor = Editor(initialized_client, (tmp_path / "fx.ll").as_uri())
    editor.open(DEBUG)
    assert "Source: my fx.hlsl:4:2" in await editor.hover("!dbg")
    (tmp_path / "my fx.hlsl").touch()
    link = f"[my fx.hlsl:4:2]({(tmp_path / 'my fx.hlsl').as_uri()}#L4)"
    assert link.lower() in (await editor.hover("!dbg")).lower()  # A drive's letter has either case.


async def test_signature_help_gives_offsets_and_markdown_to_a_client_that_takes_them(client):
    information = types.ClientSignatureInformationOptions(
        documentation_format=[types.MarkupKind.Markdown],
        parameter_information=types.ClientSignatureParameterInformationOptions(label_offset_support=True),
    )
    wanted = types.SignatureHelpClientCapabilities(signature_information=information)
    capabilities = types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(signature_help=wanted)
    )
    await client.initialize_session(types.InitializeParams(capabilities=capabilities))
    editor = Editor(client)
    editor.open("define void @main() {\n  call void @dx.op.barrier(i32 80, \n}\n")
    found = await help_at(editor, "i32 80, ")
    (signature,) = found.signatures
    assert signature.label[slice(*signature.parameters[found.active_parameter].label)] == "i32 barrierMode"
    assert signature.active_parameter == found.active_parameter
    assert "HLSL: `" in signature.documentation.value
