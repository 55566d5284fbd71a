import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

from tests.lsp.editor import CAPABILITIES, Editor

SERVER = ClientServerConfig(server_command=[sys.executable, "-m", "shaderlens_server", "serve"])


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient):
    """The real server, not yet initialized, for tests that choose their own capabilities."""
    yield
    await lsp_client.shutdown_session()


@pytest_lsp.fixture(config=SERVER)
async def initialized_client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(capabilities=CAPABILITIES))
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(initialized_client):
    return Editor(initialized_client)


@pytest.fixture
def no_waits(monkeypatch):
    """For a server in the test's own process."""
    monkeypatch.setattr("shaderlens_server.lsp.inputs._POLL_SECONDS", 0.005)
    monkeypatch.setattr("shaderlens_server.lsp.publisher._LLVM_SETTLE_SECONDS", 0)
    monkeypatch.setattr("shaderlens_server.lsp.publisher.llvm_diagnostics", lambda *_: [])
    monkeypatch.setattr("shaderlens_server.lsp.runs._SETTLE_SECONDS", 0.01)
    monkeypatch.setattr("shaderlens_server.lsp.live_documents._SETTLE_SECONDS", 0.01)
