"""The production server."""

import gc
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Any

import uvicorn
from flask import Flask

from lab.web.serving import windows
from lab.web.serving.gateway import Gateway

BACKLOG = 2048
# A move wakes a thousand requests at once. By default the collector would walk them again and again.
COLLECT_AFTER = (20_000, 50, 100)
WARM_UP_AFTER = 0.5
MAX_BODY = 128 * 1024
# A phone keeps a connection or two open, and macOS allows a process 256 files unless it asks for more.
WANTED_FILES = 10_240


def run_server(app: Flask, listeners: list[socket.socket], proxies: list[str] | None = None, **tls: Any) -> None:
    waiting_room = app.extensions.get("waiting_room")
    config = uvicorn.Config(
        Gateway(app, MAX_BODY, waiting_room),
        backlog=BACKLOG,
        lifespan="off",
        ws="none",
        # Addresses can hold sign-in links, so requests are never logged.
        access_log=False,
        log_level="error",
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies or [],
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
        **tls,
    )
    # What was loaded at start stays for good, so the collector need not walk it in the middle of a class.
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)
    if warm_up := app.extensions.get("warm_up"):
        Timer(WARM_UP_AFTER, warm_up).start()
    server = uvicorn.Server(config)
    if waiting_room:
        waiting_room.is_closing = lambda: server.should_exit
    with suppress(KeyboardInterrupt):
        if sys.platform == "win32":
            windows.run(server.serve(listeners))
        else:
            server.run(listeners)


@contextmanager
def stopping_gently() -> Iterator[None]:
    """uvicorn raises its signal again once it has stopped. Left alone, that would end Python before it tidies up."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A closed terminal, and Ctrl-Break on Windows. Under nohup the first is ignored, and stays so.
    for number in (getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGTERM))
    with suppress(KeyboardInterrupt):
        yield


def raise_open_file_limit() -> int:
    """Returns the limit that is now in force."""
    if sys.platform == "win32":
        return WANTED_FILES
    import resource

    soft, hard = (
        WANTED_FILES if n == resource.RLIM_INFINITY else n for n in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft >= WANTED_FILES:
        return soft
    with suppress(ValueError, OSError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (min(hard, WANTED_FILES), resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
