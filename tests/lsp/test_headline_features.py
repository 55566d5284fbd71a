"""Lenses, hovers, hints and diagnostics follow edits, through the real server."""

import pytest
from lsprotocol import types

from tests.lsp.editor import Editor
from tests.support import example

DOUBLE = "  %wide = fadd double 1.0, 2.0\n  %first ="


async def main_lens(editor):
    line = editor.at("define void @main").line
    return next(lens for lens in await editor.lenses() if lens.range.start.line == line)


async def register_of(editor, needle):
    return next(
        hint.label for hint in await editor.hints() if hint.position == editor.at(needle, len(needle))
    )


async def test_all_four_follow_an_edit_and_the_fix_repairs_the_mask(editor):
    editor.open(example("blur.ll"))
    assert await editor.diagnostics() == []
    assert (await main_lens(editor)).command.title == "0x00080000 · WaveOps"
    assert await register_of(editor, "%first") == "r7"

    editor.replace("  %first =", DOUBLE)
    assert (await main_lens(editor)).command.title == "0x00080004 · EnableDoublePrecision, WaveOps"
    assert "`fadd double`" in await editor.hover("@main")
    assert await register_of(editor, "%first") == "r8"
    (stale,) = [found for found in await editor.diagnostics() if found.severity == 1]
    assert (stale.code, stale.range) == ("MetaFlagsUsage", editor.range_of("i64 524304"))
    assert stale.related_information[0].location.range.start == editor.at("%wide")

    fix = next(action for action in await editor.actions("524304") if action.kind == "quickfix")
    assert "i64 524308" in editor.after(fix.edit)


async def test_a_lane_that_is_undefined_on_one_path_is_named(editor):
    editor.open(example("bugs.ll"))
    assert any(".z" in found.message for found in await editor.diagnostics() if found.severity == 2)


async def test_clicking_a_lens_shows_the_cause(editor):
    editor.open(example("bugs.ll"))
    command = (await main_lens(editor)).command
    await editor.command(command.command, *command.arguments)
    assert editor.client.shown_documents[0].selection.start == editor.at("%front =")


async def test_settings_apply_without_a_restart(editor):
    editor.open(example("blur.ll"))
    await editor.diagnostics()
    editor.configure({"check": {"forbid": ["WaveOps"]}, "hints": {"instructionNumbers": True}})
    assert [found.code for found in await editor.diagnostics()] == ["ForbiddenFlag"] * 2
    assert await register_of(editor, "%first") == "#15 r7"


async def test_the_project_file_beside_the_document_applies(editor, tmp_path):
    (tmp_path / "shaderlens.toml").write_text('rules.MetaFlagsUsage = "hint"')
    editor = Editor(editor.client, (tmp_path / "a.ll").as_uri())
    editor.open(example("bugs.ll"))
    assert next(found.severity for found in await editor.diagnostics() if found.code == "MetaFlagsUsage") == 4


async def test_source_action_annotates_and_command_explains(editor):
    editor.open(example("bugs.ll"))
    action = next(action for action in await editor.actions("%id =") if action.kind.startswith("source"))
    assert "i32 0), !pix-dxil-reg" in editor.after(action.edit)
    answer = await editor.command("shaderlens.explain", "Flags declared=16, actual=524304", editor.uri)
    assert answer["places"][0]["range"]["start"]["line"] == editor.at("%front =").line


async def test_what_is_not_llvm_text_gets_one_message_until_it_is(editor):
    editor.open("float4 main() : SV_Target")
    assert ["HLSL source" in found.message for found in await editor.diagnostics()] == [True]
    editor.replace(editor.text, example("blur.ll"))
    assert await editor.diagnostics() == []


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 7), ("utf-16", 5), ("utf-32", 4)])
async def test_positions_are_in_the_clients_encoding_and_hovers_in_its_format(client, encoding, column):
    general = types.GeneralClientCapabilities(position_encodings=[encoding])
    await client.initialize_session(
        types.InitializeParams(capabilities=types.ClientCapabilities(general=general))
    )
    editor = Editor(client)
    editor.open('%"🎨" = add i32 1, 2')
    assert (await editor.hints())[0].position.character == column
    assert (await editor.hover("%", 0)).startswith('%"🎨": i32\n')


async def test_a_client_may_pull_diagnostics(client):
    await client.initialize_session(types.InitializeParams(capabilities=types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(diagnostic=types.DiagnosticClientCapabilities()),
        workspace=types.WorkspaceClientCapabilities(diagnostics=types.DiagnosticWorkspaceClientCapabilities(refresh_support=True)),
    )))  # fmt: skip
    editor = Editor(client)
    editor.open(example("bugs.ll"))
    report = await client.text_document_diagnostic_async(types.DocumentDiagnosticParams(editor.document))
    assert "MetaFlagsUsage" in [found.code for found in report.items]
    assert not client.diagnostics
