"""Builds the server, runs it, and makes sure that it ends."""

import asyncio
import gc
import importlib
import logging
import pkgutil
import sys
from contextlib import suppress
from typing import cast

from lsprotocol import types

from shaderlens.ide import hints, hovers, lenses
from shaderlens.rules.rule import checks
from shaderlens_server.lsp import features
from shaderlens_server.lsp.capabilities import capabilities
from shaderlens_server.lsp.protocol import Protocol
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.transport import converse
from shaderlens_server.streams import take_standard_streams


def register_features(server: Server) -> None:
    """After the client's greeting, by which they decide what to offer."""
    for module in pkgutil.iter_modules(features.__path__, f"{features.__name__}."):
        importlib.import_module(module.name).register(server)


def build() -> Server:
    server = Server()

    def greet(params: types.InitializeParams) -> types.ServerCapabilities:
        server.greeting = params
        register_features(server)
        for providers in (checks, lenses.providers, hints.providers, hovers.sections):
            providers.load()  # Every open file needs these at once.
        gc.freeze()
        return capabilities(server)

    cast(Protocol, server.protocol).greet = greet
    return server


def serve() -> None:
    incoming, output = take_standard_streams()
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # It passes its errors to the server too.
    # The default, 5 ms, would make a request wait that long for each of its turns beside a worker.
    # Windows waits in whole milliseconds, so less than one would be no wait and a busy loop.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    server = build()
    with suppress(KeyboardInterrupt, SystemExit):
        asyncio.run(converse(server, incoming, output))
    server.shutdown()
