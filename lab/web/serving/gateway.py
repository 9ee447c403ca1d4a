"""Runs the Flask app on uvicorn's event loop.

A request reaches one of the few worker threads only when its whole body has arrived, and the thread is free
again before the response is sent. Phones that stall on bad Wi-Fi therefore hold a socket, never a thread.
"""

import asyncio
import io
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from flask import Flask

from lab.web.serving.giving_way import GivingWay
from lab.web.serving.lanes import CROWDED, LANE, RULES, lane_chooser
from lab.web.serving.turns import NoRoom, Turns
from lab.web.serving.waiting_room import WAIT, WaitingRoom

BODY_SECONDS = 60
# A route puts seconds under this key of the environ to have its reply held back, at no cost in threads.
HOLD = "lab.hold_seconds"
# When the whole request was in, by the wall clock. It may then have waited for its turn.
ARRIVED = "lab.arrived_at"
# On every reply, so that a page can tell the lab's own from a proxy's.
OWN_REPLY = "Session-Lab"

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Reply = tuple[int, list[tuple[bytes, bytes]], bytes]

TOO_MUCH: Reply = (503, [(b"content-length", b"0")], b"")


class Gateway:
    def __init__(self, app: Flask, max_body: int, waiting_room: WaitingRoom | None = None) -> None:
        self.app, self.max_body, self.waiting_room = app, max_body, waiting_room
        self.lane_of = lane_chooser(app)
        self.lanes = {lane: Turns(rules) for lane, rules in RULES.items()}
        self.giving_way = GivingWay()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if self.waiting_room and (wait := WAIT.fullmatch(scope["path"])):
            reply = _end_of_a_wait(await self.waiting_room.has_news(int(wait[1]), int(wait[2])))
        else:
            reply = await self._reply(scope, receive)
        await send({"type": "http.response.start", "status": reply[0], "headers": reply[1]})
        await send({"type": "http.response.body", "body": reply[2]})

    async def _reply(self, scope: Message, receive: Receive) -> Reply:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = b"" if _declared_length(scope) > self.max_body else await self._read_body(receive)
        except (TimeoutError, ConnectionError):
            return 408, [(b"connection", b"close")], b""
        environ = _environ(scope, body)
        reply = await self._in_turn(scope, environ, receive)
        if environ.get(HOLD):
            await asyncio.sleep(environ[HOLD])
        return reply

    async def _in_turn(self, scope: Message, environ: dict[str, Any], receive: Receive) -> Reply:
        route, who = self.lane_of(scope["method"], scope["path"]), _browser_of(scope, environ)
        environ[LANE], call = route.lane, partial(self._call_app, environ)
        # With the body read, the only message still to come is that the browser has gone.
        leaving = asyncio.ensure_future(receive()) if route.stores_nothing else None
        try:
            with self.giving_way.during_long_work() if RULES[route.lane].is_long else nullcontext():
                return await self.lanes[route.lane].run(who, call, leaving.done if leaving else None)
        except NoRoom:
            if leaving and leaving.done():
                return TOO_MUCH
        finally:
            if leaving:
                leaving.cancel()
        environ[CROWDED] = True
        try:
            return await self.lanes["page"].run(who, call)
        except NoRoom:
            return TOO_MUCH

    async def _read_body(self, receive: Receive) -> bytes:
        """Stops just past the limit, which is enough for the app to refuse it."""
        body = bytearray()
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body += message["body"]
            if not message["more_body"] or len(body) > self.max_body:
                return bytes(body)

    def _call_app(self, environ: dict[str, Any]) -> Reply:
        head: list[Any] = []

        def start_response(status: str, headers: list[tuple[str, str]], _error: Any = None) -> Any:
            head[:] = int(status[:3]), [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]

        chunks: Any = self.app(environ, start_response)
        try:
            content = b"".join(chunks)
        finally:
            chunks.close()
        return head[0], head[1], content


def _end_of_a_wait(has_news: bool) -> Reply:
    headers = [(b"cache-control", b"no-store"), (OWN_REPLY.encode(), b"1")]
    return (200, [*headers, (b"content-length", b"0")], b"") if has_news else (204, headers, b"")


def _browser_of(scope: Message, environ: dict[str, Any]) -> str:
    """A whole class may share one address, so cookies tell browsers apart. One with none yet is known by its socket."""
    return str(environ.get("HTTP_COOKIE") or scope["client"])


def _declared_length(scope: Message) -> int:
    return next((int(value) for name, value in scope["headers"] if name == b"content-length"), 0)


def _environ(scope: Message, body: bytes) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_For must not pass for X-Forwarded-For.
        if b"_" not in raw_name:
            name, value = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
            joiner = "; " if raw_name == b"cookie" else ","
            environ[name] = f"{environ[name]}{joiner}{value}" if name in environ else value
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body) or _declared_length(scope)),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        ARRIVED: time.time(),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
