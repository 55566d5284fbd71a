"""A document's settings: the project's file, overridden by what the user has set in the editor."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from lsprotocol import types

from shaderlens.base.settings import SETTING_FIELDS, Settings
from shaderlens.rules.configuration import updated
from shaderlens_server.configuration import (
    FILE_NAME,
    find_project_file,
    read_project_file,
    with_root_signature,
)
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import origin_of

SECTION = "shaderlens"
_CLIENT_GROUPS = ("server", "trace")
_GROUPS = {key.partition(".")[0] for key in SETTING_FIELDS}

Values = Mapping[str, object]


def own_section(sent: object) -> Values | None:
    """Our part of what a client sent. None if it has none, since clients send every server's settings."""
    if not isinstance(sent, Mapping):
        return None
    if sent.get(SECTION) is not None:
        return sent[SECTION] if isinstance(sent[SECTION], Mapping) else {}  # Lua's empty table is a list.
    prefix = f"{SECTION}."
    dotted = {key.removeprefix(prefix): value for key, value in sent.items() if key.startswith(prefix)}
    return dotted or {key: value for key, value in sent.items() if key.partition(".")[0] in _GROUPS} or None


class Preferences:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._told: set[str] = set()
        options = server.greeting.initialization_options
        options = options.get(SECTION, options) if isinstance(options, Mapping) else None
        self.initial: Values = options if isinstance(options, Mapping) else {}
        self.values: Values = self.initial
        """What the user has set in the editor."""

    def project_files(self, uri: str) -> list[Path]:
        """Every place where a project file would count."""
        folder = self._folder(uri)
        return [above / FILE_NAME for above in (folder, *folder.parents)] if folder else []

    def settings_for(self, uri: str, watch: Callable[[Path], object] = lambda _: None) -> Settings:
        """`watch` hears of a file that a setting names, before it is read."""
        folder = self._folder(uri)
        file = find_project_file(folder) if folder else None
        project, problems = read_project_file(file)
        ours = {key: value for key, value in self.values.items() if not key.startswith(_CLIENT_GROUPS)}
        settings, editor_problems = updated(project, ours)
        settings, unusable = with_root_signature(settings, settings.project_folder or self._root(), watch)
        self._warn(unusable, " (check.rootSignature)")
        # A notification shows only its start, so the key goes before the path.
        self._warn([problem.removeprefix(f"{file}: ") for problem in problems], f" (in {file})")
        self._warn(editor_problems, " (in the editor's settings for shaderlens)")
        return settings

    def _warn(self, problems: list[str], place: str) -> None:
        """Once, until it has been mended."""
        current = [problem + place for problem in problems]
        for message in current:
            if message not in self._told:
                self._server.tell(message, types.MessageType.Warning)
        self._told = {message for message in self._told if not message.endswith(place)}.union(current)

    def _root(self) -> str:
        return self._server.workspace.root_path or ""

    def _folder(self, uri: str) -> Path | None:
        file, root = origin_of(uri), self._server.workspace.root_path
        return file.parent if file else Path(root) if root else None


@cache
def preferences_of(server: Server) -> Preferences:
    return Preferences(server)
