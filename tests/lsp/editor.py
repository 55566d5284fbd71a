"""Drives the real server as an editor does. Positions are given by the text that stands there."""

import asyncio
import re

from lsprotocol import types

CAPABILITIES = types.ClientCapabilities(
    text_document=types.TextDocumentClientCapabilities(
        hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
        code_action=types.CodeActionClientCapabilities(
            code_action_literal_support=types.ClientCodeActionLiteralOptions(
                types.ClientCodeActionKindOptions([])
            )
        ),
        publish_diagnostics=types.PublishDiagnosticsClientCapabilities(related_information=True),
    ),
    window=types.WindowClientCapabilities(show_document=types.ShowDocumentClientCapabilities(support=True)),
)
PATIENCE = 60


class Editor:
    def __init__(self, client, uri="file:///shaders/test.ll"):
        self.client, self.uri, self.text, self.version = client, uri, "", 0
        self.document = types.TextDocumentIdentifier(uri)

    def open(self, text):
        self.text, self.version = text, self.version + 1
        self.client.diagnostics.pop(self.uri, None)
        item = types.TextDocumentItem(self.uri, "llvm", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def at(self, needle, offset=0):
        before = self.text[: self.text.index(needle) + offset]
        return types.Position(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)

    def range_of(self, needle):
        return types.Range(self.at(needle), self.at(needle, len(needle)))

    @property
    def whole(self):
        return types.Range(types.Position(0, 0), types.Position(self.text.count("\n") + 1, 0))

    def replace(self, old, new):
        change = types.TextDocumentContentChangePartial(self.range_of(old), new)
        self.text, self.version = self.text.replace(old, new, 1), self.version + 1
        self.client.diagnostics.pop(self.uri, None)
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def after(self, edit):
        """The text once a workspace edit is applied. For ASCII text."""
        lines, text = self.text.split("\n"), self.text

        def offset(position):
            return sum(len(line) + 1 for line in lines[: position.line]) + position.character

        for change in reversed(sorted(edit.changes[self.uri], key=lambda change: offset(change.range.start))):  # noqa: C413
            text = text[: offset(change.range.start)] + change.new_text + text[offset(change.range.end) :]
        return text

    async def diagnostics(self, until=lambda found: True):
        """The next push that satisfies `until`."""
        async with asyncio.timeout(PATIENCE):
            while self.uri not in self.client.diagnostics or not until(self.client.diagnostics[self.uri]):
                await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        return list(self.client.diagnostics[self.uri])

    async def hover(self, needle, offset=1):
        found = await self.client.text_document_hover_async(
            types.HoverParams(self.document, self.at(needle, offset))
        )
        return re.sub(r" +\|", " |", found.contents.value) if found else None  # Less the tables' padding.

    async def lenses(self):
        found = await self.client.text_document_code_lens_async(types.CodeLensParams(self.document))
        return [
            lens if lens.command else await self.client.code_lens_resolve_async(lens) for lens in found or ()
        ]

    async def hints(self):
        params = types.InlayHintParams(text_document=self.document, range=self.whole)
        return await self.client.text_document_inlay_hint_async(params)

    async def actions(self, needle):
        params = types.CodeActionParams(self.document, self.range_of(needle), types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    async def command(self, name, *arguments):
        return await self.client.workspace_execute_command_async(
            types.ExecuteCommandParams(name, list(arguments))
        )

    def configure(self, settings):
        self.client.diagnostics.pop(self.uri, None)
        self.client.workspace_did_change_configuration(
            types.DidChangeConfigurationParams({"shaderlens": settings})
        )
