"""The table of requests. A file in `requests/` adds to it."""

from collections.abc import Callable

from shaderlens_server.dap.session import Session
from shaderlens_server.dap.wire import Arguments, Json

Handler = Callable[[Session, Arguments], Json | None]
HANDLERS: dict[str, Handler] = {}


def handles(*commands: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(commands, handler))
        return handler

    return register
