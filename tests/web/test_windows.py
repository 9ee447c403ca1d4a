"""asyncio's own proactor loop, over a stand-in for Windows' completion ports."""

import asyncio
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

from lab.web.serving import windows
from tests.support.threads import on_own_thread


class Proactor(Mock):
    """Fails the first accept, as when a phone gives up, and leaves the second waiting."""

    def set_loop(self, loop):
        self.loop, self.accepts = loop, []

    def select(self, _timeout):
        return []

    def accept(self, _listener):
        self.accepts.append(future := self.loop.create_future())
        if len(self.accepts) == 1:
            future.set_exception(OSError(64, "The specified network name is no longer available"))
        return future


def test_a_failed_accept_does_not_close_the_listener(monkeypatch):
    proactor = Proactor(recv=Mock(), close=Mock(), _stop_serving=Mock())
    monkeypatch.setattr(asyncio, "IocpProactor", lambda: proactor, raising=False)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", BaseProactorEventLoop, raising=False)

    async def serve():
        listener = socket.create_server(("127.0.0.1", 0))
        async with await asyncio.get_running_loop().create_server(asyncio.Protocol, sock=listener):
            while len(proactor.accepts) < 2 and listener.fileno() != -1:
                await asyncio.sleep(0)
            assert listener.fileno() != -1

    on_own_thread(windows.run, serve())
