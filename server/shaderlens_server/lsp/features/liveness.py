"""Works out liveness and uniformity in large files once typing pauses, since a hover must not wait for it."""

import asyncio

from shaderlens.base.limits import QUICK_STATEMENTS
from shaderlens.model.source import Source
from shaderlens_server.lsp.publisher import publisher_of
from shaderlens_server.lsp.server import Server, log

_PAUSE_SECONDS = 0.5


def _profile_large_functions(source: Source) -> None:
    # Imported here, since `initialize` waits for this file.
    from shaderlens.passes.pressure.profile import profile_of
    from shaderlens.passes.uniformity.analysis import prepared_uniformity

    for module in source.modules:
        for function in module.functions:
            if function.size > QUICK_STATEMENTS:
                profile_of(function, module.types)
        prepared_uniformity(module)


def register(server: Server) -> None:
    waiting: dict[str, asyncio.Task[None]] = {}

    async def after_pause(uri: str, source: Source) -> None:
        await publisher_of(server).current(uri)
        await asyncio.sleep(_PAUSE_SECONDS)
        try:
            await server.in_background(lambda: _profile_large_functions(source))
        except Exception:
            log.exception("liveness failed")

    def restart(uri: str) -> None:
        if earlier := waiting.pop(uri, None):
            earlier.cancel()
        if snapshot := server.readable(uri):
            waiting[uri] = asyncio.ensure_future(after_pause(uri, snapshot.source))

    server.on_change.append(restart)
