"""The extension's settings UI must offer exactly the server's settings."""

import json
from pathlib import Path

from shaderlens.base.settings import SETTING_FIELDS, SEVERITY_WORDS, Settings
from shaderlens.base.version import VERSION

MANIFEST = json.loads(
    (Path(__file__).parents[2] / "vscode-client" / "package.json").read_text(encoding="utf-8")
)
SETTINGS = {
    key.removeprefix("shaderlens."): schema
    for group in MANIFEST["contributes"]["configuration"]
    for key, schema in group["properties"].items()
}
CLIENT_KEYS = {"server.path", "server.python", "server.compiler", "server.compilerArguments", "trace.server"}


def test_keys_and_defaults_are_the_servers():
    assert SETTINGS.keys() - CLIENT_KEYS == SETTING_FIELDS.keys()
    assert Settings().updated({key: SETTINGS[key]["default"] for key in SETTING_FIELDS}) == (Settings(), [])
    assert tuple(SETTINGS["rules"]["additionalProperties"]["enum"]) == SEVERITY_WORDS


def test_the_version_names_the_bundled_wheel():
    assert MANIFEST["version"] == VERSION
