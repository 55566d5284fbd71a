"""Keeps the open documents, and their settings, in step with the editor."""

import gc
from dataclasses import replace
from functools import partial

from lsprotocol import types

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.syntax.foreign import recognise
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.server import Server

_LARGE_TEXT = 1_000_000
_LINES_THAT_TELL = 400
_TOO_LARGE = f"This file is larger than shaderlens's limit of {MAX_FILE_BYTES >> 20} MB."


class Sync:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.settings_inputs: dict[str, Inputs] = {}

    def follow_settings(self, uri: str) -> Settings:
        self.forget_settings(uri)
        self.settings_inputs[uri] = Inputs(self.server, partial(self.reconfigure, uri))
        return self.settings_inputs[uri].settings(uri)

    def forget_settings(self, uri: str) -> None:
        if inputs := self.settings_inputs.pop(uri, None):
            inputs.close()

    def reconfigure(self, uri: str) -> None:
        snapshot, settings = self.server.snapshots[uri], self.follow_settings(uri)
        if settings != snapshot.settings:
            self.server.store(uri, replace(snapshot, settings=settings))
            self.server.refresh()

    def read(self, text: str) -> tuple[Source, str]:
        """The parsed text, and the reason if it is refused."""
        if len(text) > MAX_FILE_BYTES:
            return Source.parse(""), _TOO_LARGE
        foreign, source = recognise(text), Source.parse(text)
        if len(text) > _LARGE_TEXT:
            gc.freeze()  # See memory.py.
        return source, foreign.message if foreign else ""

    def open(self, params: types.DidOpenTextDocumentParams) -> None:
        uri, version = params.text_document.uri, params.text_document.version
        source, refusal = self.read(params.text_document.text)
        settings = self.follow_settings(uri)
        self.server.store(uri, Snapshot(uri, version, source, settings, self.server.encoding, refusal))

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        snapshot = self.server.snapshots.get(params.text_document.uri)
        if snapshot is None:
            return
        for change in params.content_changes:
            if not isinstance(change, types.TextDocumentContentChangePartial):
                source, refusal = self.read(change.text)
                snapshot = replace(snapshot, source=source, refusal=refusal)
            elif snapshot.refusal != _TOO_LARGE:
                where = snapshot.range(change.range)
                snapshot = replace(snapshot, source=snapshot.source.edited(where, change.text))
                if snapshot.refusal or min(where).line < _LINES_THAT_TELL:
                    snapshot = replace(snapshot, refusal=_refusal(snapshot))
        self.server.store(snapshot.uri, replace(snapshot, version=params.text_document.version))

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.forget_settings(params.text_document.uri)
        self.server.store(params.text_document.uri, None)


def _refusal(snapshot: Snapshot) -> str:
    foreign = recognise("\n".join(snapshot.source.document.lines(0, 10 * _LINES_THAT_TELL)))
    return foreign.message if foreign else ""


def register(server: Server) -> None:
    sync = Sync(server)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: sync.open(params))
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: sync.change(params))
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: sync.close(params))
