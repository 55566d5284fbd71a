import asyncio

import pytest

from shaderlens_server.lsp.live import Live
from shaderlens_server.lsp.server import Server


@pytest.mark.parametrize("is_ended", [False, True])
async def test_a_result_is_not_announced_after_the_end(is_ended):
    async def compute(inputs):
        if is_ended:
            asyncio.get_running_loop().call_soon(live.end)  # Between the result and its callback.
        return 7

    announced = []
    live = Live(Server(), compute, lambda: announced.append(live.value))
    await live.wait()
    await asyncio.sleep(0)
    assert announced == ([] if is_ended else [7])
