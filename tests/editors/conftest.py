import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.editors.programs import PATH_WITH_SERVER, PATIENCE_SECONDS, ROOT, find
from tests.editors.workbench import Workbench, code_server, end_windows, write_settings

BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-lcd-text",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def pytest_addoption(parser):
    parser.addoption("--screenshots", action="store_true", help="retake the pictures in docs/images")


@pytest.fixture
def workspace(tmp_path):
    return shutil.copytree(ROOT / "examples", tmp_path / "examples")


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find("chromium"), args=BROWSER_FLAGS)


@pytest.fixture(scope="session")
def usual_vscode(tmp_path_factory):
    """The home and the address of the code-server that tests share, each with a window of its own."""
    home = tmp_path_factory.mktemp("vscode")
    with code_server(home, PATH_WITH_SERVER, (), trusted=True) as address:
        yield home, address


@pytest.fixture
def start_vscode(browser, workspace, tmp_path, tmp_path_factory, request):
    """Gives a function that opens the workspace in a VS Code with nothing but the extension installed."""
    pictures = ROOT / "docs" / "images" if request.config.getoption("--screenshots", False) else None

    def start(settings=None, path=PATH_WITH_SERVER, trusted=True, extensions=()):
        if path == PATH_WITH_SERVER and trusted and not extensions:
            home, address = request.getfixturevalue("usual_vscode")
        else:
            home = tmp_path_factory.mktemp("vscode")
            address = stack.enter_context(code_server(home, path, extensions, trusted))
        write_settings(home, settings or {})
        size, permissions = {"width": 1280, "height": 780}, ["clipboard-read", "clipboard-write"]
        page = stack.enter_context(browser.new_context(viewport=size, permissions=permissions)).new_page()
        stack.callback(end_windows, home)
        stack.callback(page.close)
        stack.callback(page.screenshot, path=tmp_path / "last.png")  # For finding out why a test failed.
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"{address}/?folder={workspace}")
        expect(page.locator(".explorer-item").first).to_be_visible()
        workbench = Workbench(page, home, pictures)
        workbench.run("View: Close Primary Side Bar")
        return workbench

    with ExitStack() as stack:
        yield start
