"""A result that is computed again whenever something that it has read changes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from pygls.exceptions import JsonRpcException

from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.server import Server, log

T = TypeVar("T")

SETTLE_SECONDS = 0.05


class Live(Generic[T]):
    """`compute` starts at once. After a change it is cancelled, and starts again `settle` seconds later.

    `on_result` is called each time that it has returned or raised.
    """

    _awaited: "asyncio.Task[T] | None"

    def __init__(
        self,
        server: Server,
        compute: Callable[[Inputs], Awaitable[T]],
        on_result: Callable[[], object],
        settle: float = SETTLE_SECONDS,
    ) -> None:
        self._server, self._compute, self._on_result, self._settle = server, compute, on_result, settle
        self._start(0)

    @property
    def is_ready(self) -> bool:
        return self._task.done()

    @property
    def value(self) -> T | None:
        """None from the moment that an input changes until there is a new one, and after a failure."""
        task = self._task
        return task.result() if task.done() and not task.cancelled() and not task.exception() else None

    async def wait(self) -> None:
        """Until the result is that of the newest inputs, or this has ended."""
        while not self.is_ready:
            await asyncio.wait([self._task])

    async def current(self) -> T:
        """Raises what `compute` raised."""
        await self.wait()
        return self._task.result()

    def end(self) -> None:
        self._inputs.close()
        self._awaited = None  # A task that has just finished has its callback on the way already.
        self._task.cancel()

    def _restart(self) -> None:
        self.end()
        self._start(self._settle)

    def _start(self, delay: float) -> None:
        self._inputs = Inputs(self._server, self._restart)
        self._task = asyncio.ensure_future(self._run(self._inputs, delay))
        self._awaited = self._task
        self._task.add_done_callback(self._finished)

    async def _run(self, inputs: Inputs, delay: float) -> T:
        await asyncio.sleep(delay)
        return await self._compute(inputs)

    def _finished(self, task: "asyncio.Task[T]") -> None:
        if task is self._awaited and not task.cancelled():
            if (error := task.exception()) and not isinstance(error, JsonRpcException):
                log.error("a live result failed", exc_info=error)
            self._on_result()
