"""Shows the user that slow work is under way."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from shaderlens_server.lsp.server import Server

_tokens = count()


@contextmanager
def progress(server: Server, title: str, shown: bool = True) -> Iterator[None]:
    """Around an `await`. The work does not wait for the client to accept the token, but the reports do."""
    if not shown or not server.supports("window.work_done_progress"):
        yield
        return
    is_done = asyncio.Event()
    server.keep(_report(server, f"shaderlens-{next(_tokens)}", title, is_done))
    try:
        yield
    finally:
        is_done.set()


async def _report(server: Server, token: str, title: str, is_done: asyncio.Event) -> None:
    with suppress(JsonRpcException):
        await server.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))
        server.progress(types.ProgressParams(token, types.WorkDoneProgressBegin(title=title)))
        await is_done.wait()
        server.progress(types.ProgressParams(token, types.WorkDoneProgressEnd()))
