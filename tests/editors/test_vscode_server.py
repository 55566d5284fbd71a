"""How the extension finds, installs and restarts its server."""

import json
import os
import sys
import zipfile

import pytest
from playwright.sync_api import expect

STATUS = "dxil · compute 6.0 · 0x00080010"


@pytest.fixture
def programs(tmp_path):
    """A folder for the PATH, which has a Python and no server."""
    folder = tmp_path / "bin"
    folder.mkdir()
    # No link: an environment would keep pointing at it, and a test replaces it.
    script(folder / "python3", f"exec '{sys._base_executable}' \"$@\"")
    return folder


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def stand_in(path, manifest, code=""):
    """A .vsix that plays another publisher's extension."""
    common = {"version": "1.0.0", "engines": {"vscode": "^1.91.0"}, "main": "main.js", "activationEvents": []}
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("extension/package.json", json.dumps(common | manifest))
        package.writestr("extension/main.js", code)
    return path


def test_one_click_installs_the_bundled_server_and_a_cancelled_install_keeps_it(start_vscode, programs):
    code = start_vscode(path=os.pathsep.join([str(programs), os.defpath]))
    code.open("blur.ll")
    code.notification("Install the bundled one?").get_by_role("button", name="Install").click()
    expect(code.status).to_have_text(STATUS, timeout=300_000)

    script(programs / "python", 'case "$*" in *venv*) exec sleep 600;; *) echo 3.12.0;; esac')
    (programs / "python").replace(programs / "python3")
    code.run("shaderlens: Install Bundled Server")
    installing = code.notification("Creating a Python environment")
    installing.get_by_role("button", name="Cancel").click()
    expect(installing).to_have_count(0)

    code.run("shaderlens: Restart Server")
    code.run("shaderlens: Show Log")
    starts = code.page.locator(".output-view .view-line").filter(has_text="Starting")
    expect(starts).to_have_count(2)
    expect(starts.last).to_contain_text("globalStorage")
    code.open("lighting.ll")
    expect(code.status).to_contain_text("pixel 6.0")


def test_without_a_recent_python_uv_gets_one(start_vscode, tmp_path):
    for name in ("python", "python3", *(f"python3.{minor}" for minor in range(11, 15))):
        script(tmp_path / name, "echo 3.9.2")
    # In place of downloads, this uv links the environment that the tests run in.
    link = f"for last; do :; done; mkdir -p $last/bin; cp '{tmp_path}/server' $last/bin/python"
    script(tmp_path / "server", f"exec '{sys.executable}' \"$@\"")
    script(tmp_path / "uv", f'case "$1" in --version) echo uv 1.0;; venv) {link};; esac')
    code = start_vscode(path=os.pathsep.join([str(tmp_path), os.defpath]))
    code.open("blur.ll")
    expect(code.status).to_contain_text("shaderlens")
    code.run("shaderlens: Install Bundled Server")
    question = code.notification("needs Python 3.11 or later, but python3 is 3.9.2")
    question.get_by_role("button", name="Download Python").click()
    expect(code.status).to_have_text(STATUS)


@pytest.mark.parametrize(
    ("trusted", "settings"),
    [
        (True, {"shaderlens.server.path": "./server"}),
        (False, {"shaderlens.server.path": "./server"}),
        (False, {"shaderlens.server": {"path": "FOLDER/server", "python": "FOLDER/server"}}),
        (False, {"shaderlens": {"server": {"path": "FOLDER/server"}}}),
    ],
)
def test_only_a_trusted_workspace_chooses_the_program(start_vscode, workspace, trusted, settings):
    script(
        workspace / "server", f"touch '{workspace}/ran'; exec '{sys.executable}' -m shaderlens_server \"$@\""
    )
    (workspace / ".vscode").mkdir()
    (workspace / ".vscode" / "settings.json").write_text(
        json.dumps(settings).replace("FOLDER", str(workspace))
    )
    code = start_vscode({"security.workspace.trust.startupPrompt": "never"}, trusted=trusted)
    code.open("blur.ll")
    expect(code.status).to_have_text(STATUS)
    assert (workspace / "ran").exists() == trusted


def test_it_uses_the_selected_python_beside_another_llvm_extension(start_vscode, programs, tmp_path):
    selected = json.dumps({"executable": {"uri": {"fsPath": sys.executable}}})
    environments = f"{{ getActiveEnvironmentPath() {{}}, resolveEnvironment: async () => ({selected}) }}"
    python = stand_in(
        tmp_path / "python.vsix",
        {"publisher": "ms-python", "name": "python"},
        f"exports.activate = () => ({{ environments: {environments} }});",
    )
    language = {"id": "llvm-ir", "aliases": ["Other IR"], "filenames": ["blur.ll"]}
    other = stand_in(
        tmp_path / "other.vsix", {"publisher": "test", "name": "ir", "contributes": {"languages": [language]}}
    )
    code = start_vscode(path=os.pathsep.join([str(programs), os.defpath]), extensions=[python, other])
    code.open("blur.ll")
    expect(code.page.locator('[id="status.editor.mode"]')).to_have_text("Other IR")
    expect(code.status).to_have_text(STATUS)
