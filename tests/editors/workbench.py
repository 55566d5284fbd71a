"""Starts code-server, and uses its page as a person would. Every wait is for something on the screen."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import expect

from tests.editors.programs import PATIENCE_SECONDS, ROOT, find, retry

VSIX = ROOT / "vscode-client" / "shaderlens.vsix"

QUIET_SETTINGS = {
    "breadcrumbs.enabled": False,
    "chat.disableAIFeatures": True,
    "editor.editContext": False,
    "editor.hover.above": False,
    "editor.minimap.enabled": False,
    "editor.occurrencesHighlight": "off",
    "editor.quickSuggestions": {"other": "off"},
    "editor.stickyScroll.enabled": False,
    "editor.suggestOnTriggerCharacters": False,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "files.hotExit": "off",
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    "telemetry.telemetryLevel": "off",
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Dark Modern",
    "workbench.editor.useModal": "off",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def write_settings(home, settings):
    """code-server is a remote machine, so a setting of machine scope counts only in that machine's file."""
    compiler = {key: value for key, value in settings.items() if key.startswith("shaderlens.server.compiler")}
    for level, values in {"User": {**QUIET_SETTINGS, **settings}, "Machine": compiler}.items():
        file = home / "data" / level / "settings.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))


@contextmanager
def code_server(home, path, extensions, trusted):
    """Installs the .vsix into a fresh profile under `home`, serves on loopback, and gives the address."""
    assert VSIX.exists(), "Run `npm run package` in vscode-client first."
    program, log = find("code-server"), home / "code-server.log"
    command = [program, "--config", home / "config.yaml", "--user-data-dir", home / "data"]
    command += ["--extensions-dir", home / "extensions"]
    # The Node.js beside it is the one it was built for. An empty gallery keeps it off the network.
    environment = {
        **os.environ,
        "PATH": os.pathsep.join([str(program.parent), path]),
        "EXTENSIONS_GALLERY": "{}",
    }
    environment["XDG_DATA_HOME"] = environment["XDG_STATE_HOME"] = str(home)
    environment["VSCODE_CLI"] = "1"  # Otherwise a login shell replaces the PATH.
    installs = [f"--install-extension={package}" for package in (VSIX, *extensions)]
    subprocess.run([*command, *installs], env=environment, check=True, timeout=PATIENCE_SECONDS)
    command += [
        "--bind-addr",
        "127.0.0.1:0",
        "--auth",
        "none",
        "--disable-telemetry",
        "--disable-update-check",
    ]
    command += ["--disable-proxy", "--session-socket", home / "socket"]
    command += ["--disable-workspace-trust"] if trusted else []
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    (home / "pid").write_text(str(process.pid))

    def address():
        found = re.search(r"listening on (http://127\.0\.0\.1:\d+)/", log.read_text())
        assert found, log.read_text()
        return found[1]

    try:
        yield retry(address)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def end_windows(home):
    """code-server keeps a closed window's processes for hours, in case it comes back."""
    for process in psutil.Process(int((home / "pid").read_text())).children(recursive=True):
        with suppress(psutil.Error):
            if {"--type=extensionHost", "--type=fileWatcher"} & set(process.cmdline()):
                process.kill()


class Workbench:
    def __init__(self, page, home, pictures):
        self.page, self.home, self.pictures = page, home, pictures
        self.editor = page.locator(".editor-group-container").first
        self.beside = page.locator(".editor-group-container").nth(1)
        self.picker = page.locator(".quick-input-widget")
        self.status = page.locator('[id="shaderlens.shaderlens.status"]')
        self.columns = page.locator(".editor-group-container")
        self.problems = page.locator('[id="status.problems"]')
        self.suggestions = page.locator(".suggest-widget.visible .monaco-list-row")
        self.webview = page.frame_locator("iframe.webview:visible").frame_locator("#active-frame")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choice(self, label):
        return self.picker.locator(".monaco-list-row").filter(has_text=label).first

    def _quick_open(self, text, label):
        def attempt():
            self.press("Escape", "F1")
            self.picker.locator(".quick-input-box input").fill(text, timeout=3000)
            expect(self.picker.locator(".monaco-list-row.focused")).to_contain_text(label, timeout=3000)

        # The list is not updated for a command or a file that becomes known after it opens.
        retry(attempt)
        self.press("Enter")

    def run(self, command):
        self._quick_open(f">{command}", command)

    def answer(self, command, prompt, text):
        self.run(command)
        expect(self.picker.locator(".quick-input-message")).to_contain_text(prompt)
        self.picker.locator(".quick-input-box input").fill(text)
        self.press("Enter")

    def quick_fix(self, title):
        action = self.page.locator(".action-widget .monaco-list-row.focused")

        def attempt():
            self.press("Control+.")
            expect(action).to_contain_text(title, timeout=3000)

        retry(attempt)
        self.press("Enter")

    def open(self, name):
        self._quick_open(name, name)
        expect(self.editor.locator(f'.monaco-editor[data-uri$="/{name}"] .view-line').first).to_be_visible()

    def open_compiled(self, name):
        self._quick_open(name, name)
        expect(self.editor.locator(".tab.active")).to_contain_text(f"{name}.ll")

    def replace_all(self, text):
        self.copy(text)
        self.press("Control+a", "Control+v")

    def reload(self):
        with self.page.expect_navigation():
            self.run("Developer: Reload Window")

    def expect_errors(self, count):
        """In all files together."""
        expect(self.problems).to_have_text(re.compile(rf"^\s*{count}\s"))

    def go_to(self, line, column=1):
        """Both count from 1."""
        self._quick_open(f":{line}:{column}", str(line))
        self.expect_cursor(line)

    def expect_cursor(self, line):
        expect(self.page.locator('[id="status.editor.selection"]')).to_contain_text(f"Ln {line},")

    def lens(self, text):
        return self.editor.locator(".codelens-decoration a").filter(has_text=text).first

    def line(self, text):
        """With its hints."""
        return self.editor.locator(".view-line").filter(has_text=text).first

    def hover(self, text):
        """Shows the hover at the cursor, which must hold `text`."""

        def attempt():
            self.press("Escape", "Control+k", "Control+i")
            expect(self.page.locator(".monaco-hover:visible").first).to_contain_text(text, timeout=3000)

        # A hint or a lens that arrives closes the hover.
        retry(attempt)

    def notification(self, text):
        return self.page.locator(".notification-toast").filter(has_text=text)

    def copy(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)

    def screenshot(self, name, top, height):
        """The window's whole width, from the element `top` down."""
        if self.pictures:
            self.page.wait_for_timeout(2000)  # For fades and late decorations.
            clip = {
                "x": 0,
                "y": top.bounding_box()["y"],
                "width": self.page.viewport_size["width"],
                "height": height,
            }
            self.page.screenshot(path=self.pictures / f"{name}.png", clip=clip)
