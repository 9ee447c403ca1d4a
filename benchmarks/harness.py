"""A server in a process of its own, and a browser that is cheap enough to run a thousand of."""

import asyncio
import gzip
import os
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

import psutil

from lab.lessons.lesson import Prompt

ROOT = Path(__file__).parents[1]
APP = (sys.executable, str(ROOT / "app.py"))
TIMEOUT = 60
RNG = Random(0)


@dataclass
class Server:
    process: psutil.Process
    port: int
    greeting: str
    started_at: float

    async def cpu_per(self, work: Callable[[], Awaitable[int]]) -> float:
        """Milliseconds of server CPU for each of the things that `work` says it did."""
        before = sum(self.process.cpu_times()[:2])
        count = await work()
        return 1000 * (sum(self.process.cpu_times()[:2]) - before) / count


def environment(data: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SESSION_LAB_")}
    return {**kept, "SESSION_LAB_DATA": str(data)}


@contextmanager
def serving(
    data: Path, command: Sequence[str] = (*APP, "--port", "0"), settings: Mapping[str, str] | None = None
) -> Iterator[Server]:
    started_at, greeting, variables = time.perf_counter(), "", {**environment(data), **(settings or {})}
    with subprocess.Popen(command, env=variables, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            while "Data folder" not in greeting and (line := process.stdout.readline()):
                greeting += line
            yield Server(psutil.Process(process.pid), int(found(r"127\.0\.0\.1:(\d+)", greeting)), greeting, started_at)
        finally:
            process.kill()


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    assert match, f"no {pattern} in {text[:300]}"
    return match[1]


def percentile(seconds: Sequence[float], share: float) -> float:
    return 1000 * sorted(seconds)[int(share * (len(seconds) - 1))]


class Browser:
    """Keeps cookies and one connection, follows redirects, and sends the hidden fields of the last page."""

    def __init__(self, server: Server) -> None:
        self.port = server.port
        self.cookies: dict[str, str] = {}
        self.text = self.path = ""
        self.seconds: list[float] = []
        self.transferred = 0
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._last_used, self._in_use = 0.0, asyncio.Lock()

    async def get(self, path: str, headers: str = "") -> int:
        return await self._send("GET", path, "", headers)

    async def post(self, path: str, fields: Mapping[str, Any], headers: str = "") -> int:
        hidden = dict(re.findall(r'"hidden" name="(\w+)" value="(.*?)"', self.text))
        return await self._send("POST", path, urlencode({**hidden, **fields}, doseq=True), headers)

    async def predict(self, path: str, prompt: Prompt) -> None:
        picks = {f"q-{question.id}": RNG.choice(question.choices or question.keys) for question in prompt.questions}
        await self.post(path, {**picks, "confidence": "certain", "prompt": prompt.id}, SWAP)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _send(self, method: str, path: str, body: str, headers: str) -> int:
        async with self._in_use:
            status, head = await self._exchange(method, path, body, headers)
        if status == 303:
            return await self.get(found(r"(?i)location: ([^#\r]+)", head), headers)
        if elsewhere := re.search(r"(?i)hx-redirect: ([^#\r]+)", head):
            return await self.get(elsewhere[1])
        return status

    async def _exchange(self, method: str, path: str, body: str, headers: str) -> tuple[int, str]:
        started = time.perf_counter()
        if started > self._last_used + 20:
            self.close()  # the server closes an idle connection soon after this
        cookies = "; ".join(map("=".join, self.cookies.items()))
        request = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {cookies}\r\n{headers}{COMMON}"
        async with asyncio.timeout(TIMEOUT):
            reader, writer = self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(f"{request}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            status = int(head[9:12])
            content = await reader.readexactly(0 if status == 204 else int(found(r"(?i)content-length: (\d+)", head)))
        self._last_used = time.perf_counter()
        self.seconds.append(self._last_used - started)
        self.transferred += len(head) + len(content)
        self.cookies.update(re.findall(r"(?i)set-cookie: (.*?)=(.*?);", head))
        assert status < 400 or status == 401, f"{method} {path[:80]} gave {status}"
        if status not in (204, 303):
            is_packed = "content-encoding: gzip" in head.lower()
            content = gzip.decompress(content) if is_packed else content
            self.text, self.path = content.decode(errors="replace"), path
        return status, head


COMMON = (
    "Accept: */*\r\nAccept-Language: tr-TR,tr;q=0.9,en;q=0.8\r\nAccept-Encoding: gzip, deflate\r\n"
    "User-Agent: Mozilla/5.0\r\nContent-Type: application/x-www-form-urlencoded\r\n"
)
SWAP = "HX-Request: true\r\nHX-Target: div#page\r\n"


async def instructor_at(server: Server) -> Browser:
    browser = Browser(server)
    await browser.get("/instructor/sign-in")
    await browser.post("/instructor/sign-in", {"token": found(r"token=(\S+)", server.greeting)})
    return browser


async def new_workshop(instructor: Browser, pace: str, lessons: Sequence[str]) -> str:
    await instructor.get("/instructor")
    await instructor.post("/instructor", {"title": "Bench", "pace": pace, "language": "tr", "lessons": lessons})
    return instructor.path.rpartition("/")[2]


async def joined(server: Server, code: str, name: str) -> Browser:
    browser = Browser(server)
    await browser.get(f"/join/{code}")
    await browser.post(f"/join/{code}", {"name": name})
    return browser


def show(measure: str, figure: str, target: str = "") -> None:
    print(f"| {measure} | {figure} | {target} |", flush=True)
