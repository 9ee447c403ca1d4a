"""The process that an application runs in. It may be another Python's, so it imports nothing of the lab's.

It reads one JSON message a line, and answers each with one. It is no sandbox.
"""

from __future__ import annotations

import inspect
import io
import json
import logging
import os
import sqlite3
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from importlib import import_module
from re import IGNORECASE
from re import compile as pattern
from typing import Any
from urllib.parse import unquote_to_bytes

# These reach their servers from C, where no audit event tells of it.
DATABASE_DRIVERS = ("psycopg", "psycopg2", "MySQLdb", "mariadb", "pylibmc", "pyodbc")
SQL_CLOCK = pattern(
    r"current_(timestamp|time|date)\b|['\"]now['\"]|(unixepoch|julianday|datetime)\(\s*\)|strftime\('[^']*'\s*\)",
    IGNORECASE,
)
SQL_TABLE = pattern(r"\b(create\s+table(?:\s+if\s+not\s+exists)?|into)\s+\W?(\w+)", IGNORECASE)
MOST_BYTES = 2_000_000


class Witness(logging.Handler):
    """Notes the tracebacks that a framework logs, and whether the application consults another clock."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.traceback, self._saw_a_clock = "", False
        self._tables_with_a_clock: set[str] = set()
        logging.getLogger().addHandler(self)
        sys.addaudithook(self._audit)
        sqlite3.connect = sqlite3.dbapi2.connect = self._watching(sqlite3.connect)

    @property
    def saw_a_clock(self) -> bool:
        return self._saw_a_clock or any(name in sys.modules for name in DATABASE_DRIVERS)

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            self.traceback = "".join(traceback.format_exception(*record.exc_info))

    def _audit(self, event: str, _arguments: tuple[Any, ...]) -> None:
        self._saw_a_clock |= event == "socket.connect"

    def _read_sql(self, statement: str) -> None:
        """A column's default reads the clock only when a row is inserted."""
        named = SQL_TABLE.search(statement)
        verb, table = (named[1].lower(), named[2].lower()) if named else ("", "")
        if not verb.startswith("create"):
            self._saw_a_clock |= bool(SQL_CLOCK.search(statement)) or table in self._tables_with_a_clock
        elif SQL_CLOCK.search(statement):
            self._tables_with_a_clock.add(table)

    def _watching(self, connect: Callable[..., sqlite3.Connection]) -> Any:
        def watched(*arguments: Any, **options: Any) -> sqlite3.Connection:
            connection = connect(*arguments, **options)
            with suppress(sqlite3.Error):
                for (statement,) in connection.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall():
                    self._read_sql(statement)
            connection.set_trace_callback(self._read_sql)
            return connection

        return watched


class DemoClock:
    """time-machine moves the wall clock. The monotonic one follows it forwards here."""

    def __init__(self, now: float) -> None:
        # Where pytest is installed, time-machine would import all of it to offer a fixture.
        sys.modules["pytest"] = None  # type: ignore[assignment]
        import time_machine

        del sys.modules["pytest"]
        self._now, self._monotonic = now, float(int(time.monotonic()))
        self._traveller = time_machine.travel(now, tick=False).start()
        time.monotonic = lambda: self._monotonic
        time.monotonic_ns = lambda: int(self._monotonic) * 10**9

    def move_to(self, now: float) -> None:
        self._monotonic += max(now - self._now, 0)
        self._now = now
        self._traveller.move_to(now)


def find(name: str) -> Any:
    """`module:name`, or what `module:name()` returns."""
    module, _, path = name.partition(":")
    found: Any = reduce(getattr, path.rstrip("()").split("."), import_module(module))
    return found() if path.endswith("()") else found


def environ_of(request: dict[str, Any]) -> dict[str, Any]:
    path, _, query = request["path"].partition("?")
    name, _, port = request["host"].partition(":")
    body = request["body"].encode()
    return {
        "REQUEST_METHOD": request["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": query.encode().decode("latin-1"),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": name,
        "SERVER_PORT": port or "443",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "REMOTE_ADDR": "127.0.0.1",
        "HTTP_HOST": request["host"],
        **request["headers"],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "https",
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": False,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }


def call(app: Any, request: dict[str, Any]) -> dict[str, Any]:
    answer: dict[str, Any] = {}
    body = io.BytesIO()

    def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> Callable[[bytes], int]:
        answer.update(status=int(status[:3]), headers=list(headers))
        return body.write

    chunks = app(environ_of(request), start_response)
    try:
        for chunk in chunks:
            body.write(chunk)
            if body.tell() > MOST_BYTES:
                break
    finally:
        getattr(chunks, "close", lambda: None)()
    return {"status": answer["status"], "headers": answer["headers"], "body": body.getvalue().decode(errors="replace")}


def own_traceback() -> str:
    """Without this file's frames, or the import system's."""
    error = traceback.TracebackException(*sys.exc_info())
    error.stack[:] = [
        frame for frame in error.stack if frame.filename != __file__ and "importlib" not in frame.filename
    ]
    return "".join(error.format())


def load(name: str) -> tuple[Any, dict[str, Any]]:
    try:
        app = find(name)
    except BaseException:
        return None, {"problem": "does_not_import", "traceback": own_traceback()}
    is_asgi = inspect.iscoroutinefunction(app) or inspect.iscoroutinefunction(type(app).__call__)
    return app, {"problem": "not_wsgi"} if is_asgi or not takes_a_request(app) else {}


def takes_a_request(app: Any) -> bool:
    """A factory that was named without its brackets does not. Some callables will not tell."""
    try:
        with suppress(ValueError):
            inspect.signature(app, follow_wrapped=False).bind({}, None)
    except TypeError:
        return False
    return True


def answer(app: Any, message: dict[str, Any]) -> dict[str, Any]:
    try:
        return {"value": find(message["find"])} if "find" in message else call(app, message)
    except BaseException:
        return {"status": 500, "traceback": own_traceback()}


def main() -> None:
    # Whatever the application prints or reads must stay out of the conversation.
    incoming, outgoing = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[0] = ""
    first = json.loads(incoming.readline())
    try:
        clock = DemoClock(first["now"])
    except ImportError:
        print(json.dumps({"problem": "no_time_machine"}), file=outgoing)
        return
    witness = Witness()
    app, outcome = load(first["app"])
    print(json.dumps(outcome), file=outgoing)
    for message in map(json.loads, incoming):
        clock.move_to(message["now"])
        witness.traceback = ""
        reply = answer(app, message)
        print(json.dumps({"traceback": witness.traceback, "own_clock": witness.saw_a_clock, **reply}), file=outgoing)


if __name__ == "__main__":
    main()
