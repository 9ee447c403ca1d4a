"""Starting the query worker, watching it, and killing it. Some queries escape DuckDB's own limits."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

import lab
from lab.kql.terms import (
    COLUMNS,
    KILL_BYTES,
    KILL_SECONDS,
    MAX_CHARACTERS,
    MAX_RESULT_ROWS,
    QueryProblem,
    QueryResult,
)

START_SECONDS = 60
WATCH_INTERVAL = 0.02
# What Python needs in order to start. Any other variable may hold one of the instructor's secrets.
INHERITED = ("PATH", "SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


class Worker:
    """Runs one query at a time, in a process that starts on first use."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._reader = ThreadPoolExecutor(1)

    def run(self, text: str, ledgers: Sequence[Sequence[Any]], max_rows: int = MAX_RESULT_ROWS) -> list[QueryResult]:
        text = text.replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ").lstrip("\ufeff").rstrip()
        if not text or len(text) > MAX_CHARACTERS:
            raise QueryProblem("too_long" if text else "empty")
        job = json.dumps({"text": text, "ledgers": [_columns(rows) for rows in ledgers], "max_rows": max_rows})
        self._next_line(START_SECONDS, send=job)
        reply = json.loads(self._next_line(KILL_SECONDS), parse_constant=str)
        if "problem" in reply:
            raise QueryProblem(**reply["problem"])
        return [QueryResult(**result) for result in reply["results"]]

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(psutil.Error):
                for each in _family(process):
                    each.kill()
            with suppress(OSError), process:
                pass

    def _next_line(self, seconds: float, send: str | None = None) -> str:
        if send and self._process and self._process.poll() is not None:
            self.close()
        process = self._process = self._process or _start()
        line, deadline = self._reader.submit(_exchange, process, send), time.monotonic() + seconds
        with suppress(psutil.Error, OSError):
            while not wait([line], WATCH_INTERVAL).done:
                if time.monotonic() > deadline or sum(p.memory_info().rss for p in _family(process)) > KILL_BYTES:
                    break
            else:
                if reply := line.result():
                    return reply
        self.close()
        raise QueryProblem("too_heavy")


def _start() -> "subprocess.Popen[str]":
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(lab.__file__).parents[1]), *filter(None, sys.path)])
    command = [sys.executable, "-P", "-m", "lab.kql.confined"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment, text=True)


def _family(process: "subprocess.Popen[str]") -> list[psutil.Process]:
    """On Windows a virtual environment's Python is a launcher, and the real one is its child."""
    parent = psutil.Process(process.pid)
    return [*parent.children(), parent] if os.name == "nt" else [parent]


def _exchange(process: "subprocess.Popen[str]", job: str | None) -> str:
    assert process.stdin and process.stdout
    if job:
        print(job, file=process.stdin, flush=True)
    return str(process.stdout.readline())


def _columns(rows: Sequence[Any]) -> dict[str, str]:
    """Kusto has no null strings, so a missing reference is an empty one."""
    blank = {"string": "", "long": None}
    return {
        name: json.dumps([blank[kind] if row[name] is None else row[name] for row in rows])
        for name, kind in COLUMNS.items()
    }
