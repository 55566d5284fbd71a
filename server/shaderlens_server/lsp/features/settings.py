"""Follows the editor's settings."""

from collections.abc import Mapping
from concurrent.futures import Future

from lsprotocol import types

from shaderlens.base.settings import SETTING_FIELDS
from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.inputs import watcher_of
from shaderlens_server.lsp.preferences import SECTION, Values, own_section, preferences_of
from shaderlens_server.lsp.server import Server


class _Listener:
    def __init__(self, server: Server) -> None:
        self._server, self._preferences = server, preferences_of(server)
        self._question: Future[list[object]] | None = None

    def take(self, values: Values) -> None:
        self._question = None
        if values != self._preferences.values:
            self._preferences.values = values
            self._preferences.settings_for("")  # Warns of mistakes, also while no document is open.
            watcher_of(self._server).settings_changed()

    def ask(self) -> None:
        if self._server.supports("workspace.configuration"):
            section = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            self._question = self._server.protocol.send_request(types.WORKSPACE_CONFIGURATION, section)
            self._question.add_done_callback(self._answered)

    def _answered(self, question: "Future[list[object]]") -> None:
        if question is self._question and not question.cancelled() and not question.exception():
            values = next(iter(question.result() or ()), None)
            self.take(values if isinstance(values, Mapping) and values else self._preferences.initial)


def register(server: Server) -> None:
    listener = _Listener(server)

    @server.feature(types.INITIALIZED)
    def start(params: types.InitializedParams) -> None:
        if not isinstance(server.greeting.initialization_options, Mapping):
            listener.ask()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def change(params: types.DidChangeConfigurationParams) -> None:
        values = own_section(params.settings)
        if values is None:
            listener.ask()
        else:
            listener.take(values)

    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda _: watcher_of(server).settings_changed())

    @server.on_command("shaderlens.hintSettings")
    async def hint_settings(uri: object) -> Json:
        """As they hold for a document, the project's file included."""
        settings = preferences_of(server).settings_for(uri if isinstance(uri, str) else "")
        hints = {key: field.name for key, field in SETTING_FIELDS.items() if key.startswith("hints.")}
        return {key: getattr(settings, name) for key, name in hints.items()}
