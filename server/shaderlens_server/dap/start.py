"""Answers requests one at a time. A second thread reads them, so that long work can be interrupted."""

import logging
from collections.abc import Iterator
from queue import SimpleQueue
from threading import Event, Thread
from typing import BinaryIO

from shaderlens.base.cancel import Cancelled, cancelled_by
from shaderlens.base.registry import import_all
from shaderlens.engine.debugging.expressions import ExpressionError
from shaderlens_server.dap import requests
from shaderlens_server.dap.handlers import HANDLERS
from shaderlens_server.dap.session import Session
from shaderlens_server.dap.wire import Arguments, Json, Refusal, Writer, read_requests
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.running import RunError
from shaderlens_server.streams import take_standard_streams

log = logging.getLogger("shaderlens")
_EXPECTED = (Refusal, ExpressionError, LoadError, RunError)


def serve() -> None:
    stream, output = take_standard_streams()
    import_all(requests.__name__)
    session, leaving = Session(Writer(output)), Event()
    with cancelled_by(leaving):
        for request in _incoming(stream, session, leaving):
            answer(session, request)
            if request.get("command") == "disconnect":
                return


def _incoming(stream: BinaryIO, session: Session, leaving: Event) -> Iterator[Json]:
    queue: SimpleQueue[Json | None] = SimpleQueue()

    def read() -> None:
        try:
            for request in read_requests(stream):
                if request.get("command") in ("pause", "disconnect"):
                    session.interrupt.set()
                if request.get("command") == "disconnect":
                    leaving.set()
                queue.put(request)
        except (ValueError, RecursionError) as error:
            log.error("The input is not the Debug Adapter Protocol: %s", error)
        session.interrupt.set()
        leaving.set()
        queue.put(None)

    Thread(target=read, daemon=True).start()
    return iter(queue.get, None)


def answer(session: Session, request: Json) -> None:
    command, session.afterwards = str(request.get("command")), None
    try:
        if command not in HANDLERS:
            raise Refusal(f"The request '{command}' is not supported.")
        body = HANDLERS[command](session, Arguments(request.get("arguments")))
    except (Exception, Cancelled) as error:
        session.writer.respond(request, failure=_reason(error))
        return
    session.writer.respond(request, body)
    try:
        if session.afterwards:
            session.afterwards()
    except (Exception, Cancelled) as error:  # The editor believes that the shader is running.
        session.say(_reason(error), "stderr")
        session.writer.event("terminated")


def _reason(error: BaseException) -> str:
    if isinstance(error, Cancelled):
        return "cancelled"
    if isinstance(error, _EXPECTED):
        return str(error)
    log.error("A request failed", exc_info=error)
    return f"shaderlens failed: {error!r}"
