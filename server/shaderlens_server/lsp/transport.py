"""Brings the client's messages to the event loop. pygls's own reader changes threads six times for each."""

import asyncio
import json
from threading import Thread
from time import perf_counter
from typing import BinaryIO

from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter

from shaderlens_server.frames import read_frames
from shaderlens_server.lsp.server import Server


async def converse(server: Server, source: BinaryIO, output: BinaryIO) -> None:
    """Until the client closes its end."""
    loop, bodies = asyncio.get_running_loop(), asyncio.Queue[bytes | None]()

    def read() -> None:
        try:
            for body in read_frames(source):
                loop.call_soon_threadsafe(bodies.put_nowait, body)
        finally:
            loop.call_soon_threadsafe(bodies.put_nowait, None)

    server.protocol.set_writer(StdoutWriter(output))
    Thread(target=read, daemon=True).start()
    while (body := await bodies.get()) is not None:
        try:
            server.protocol.handle_message(server.protocol.structure_message(json.loads(body)))
        except Exception as error:
            server.report_server_error(error, JsonRpcException)
        # A request's task must take its snapshot before the next edit is applied.
        await asyncio.sleep(0)
        server.last_message_at = perf_counter()
