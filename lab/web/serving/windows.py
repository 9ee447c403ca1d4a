"""An event loop for Windows that goes on accepting.

asyncio's proactor closes the listening socket when one accept fails, as it does when a phone gives up halfway
(python/cpython#93821). The selector loop is no way out, since on Windows it holds only 512 sockets.
"""

import asyncio
import socket
from collections.abc import Coroutine
from typing import Any

RETRY_SECONDS = 0.01


def run(serving: Coroutine[Any, Any, None]) -> None:
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(serving)


def _new_loop() -> asyncio.AbstractEventLoop:
    windows: Any = asyncio  # These two classes exist only on Windows.
    proactor = windows.IocpProactor()
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept_once(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(RETRY_SECONDS)

    proactor.accept = lambda listener: asyncio.ensure_future(accept(listener))
    loop: asyncio.AbstractEventLoop = windows.ProactorEventLoop(proactor)
    return loop
