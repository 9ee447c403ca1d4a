"""A room of phones that have joined a workshop, and wait for its news as the page's script does."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from random import Random

from benchmarks.harness import SWAP, Browser, Server, found, instructor_at, joined, new_workshop

JOINING_AT_ONCE = 20


class Phone:
    def __init__(self, browser: Browser, server: Server) -> None:
        self.browser, self._line = browser, Browser(server)
        self.news_at, self.news_bytes = 0.0, 0

    async def listen(self) -> None:
        while True:
            if await self._line.get(found(r'data-wait="(.*?)"', self.browser.text)) == 200:
                before = self.browser.transferred
                await self.browser.get(found(r'id="poller" hx-get="(.*?)"', self.browser.text), SWAP)
                self.news_at, self.news_bytes = time.perf_counter(), self.browser.transferred - before

    def close(self) -> None:
        self.browser.close()
        self._line.close()


class Room:
    """The instructor uses the first server, and the phones are dealt out among all of them."""

    def __init__(self, servers: Sequence[Server], instructor: Browser, code: str) -> None:
        self.servers, self.instructor, self.code = servers, instructor, code
        self.console, self.rng = instructor.path, Random(1)
        self.phones: list[Phone] = []
        self.tasks: list[asyncio.Task[None]] = []

    async def admit(self, number: int) -> None:
        server = self.servers[number % len(self.servers)]
        self.phones.append(phone := Phone(await joined(server, self.code, f"Öğrenci {number}"), server))
        self.tasks.append(asyncio.create_task(phone.listen()))

    async def fill(self, size: int) -> None:
        for first in range(len(self.phones), size, JOINING_AT_ONCE):
            await asyncio.gather(*map(self.admit, range(first, min(first + JOINING_AT_ONCE, size))))

    async def move(self, move: str) -> float:
        """Seconds from the instructor's press until the last phone has the news."""
        await asyncio.sleep(0.5)
        await self.instructor.get(self.console)
        pressed = time.perf_counter()
        await self.instructor.post(self.console, {"move": move}, SWAP)
        while any(phone.news_at < pressed for phone in self.phones):
            self.require_no_failure()
            await asyncio.sleep(0.02)
        return max(phone.news_at for phone in self.phones) - pressed

    async def everyone(self, within: float, act: Callable[[int, Browser], Awaitable[object]]) -> list[float]:
        """Each phone acts once, at a random moment. Returns how long each took."""

        async def one(number: int, phone: Phone, delay: float) -> float:
            await asyncio.sleep(delay)
            started = time.perf_counter()
            await act(number, phone.browser)
            return time.perf_counter() - started

        acts = (one(number, phone, self.rng.uniform(0, within)) for number, phone in enumerate(self.phones))
        return await asyncio.gather(*acts)

    async def learners_with_an_answer(self, step_id: str) -> int:
        await self.instructor.get(self.console + "/answers.csv")
        rows = (line.split(",") for line in self.instructor.text.splitlines() if f",{step_id}," in line)
        return len({cell for row in rows for cell in row if cell.startswith("Öğrenci")})

    def require_no_failure(self) -> None:
        for task in self.tasks:
            if task.done():
                task.result()

    async def _watch(self, url: str, seconds: int) -> None:
        screen = Browser(self.servers[0])
        screen.cookies = self.instructor.cookies
        while True:
            await screen.get(url, SWAP)
            url = found(r'id="poller" hx-get="(.*?)"', screen.text) if 'id="poller"' in screen.text else url
            await asyncio.sleep(seconds)

    def open_screens(self) -> None:
        for ending, seconds in (("", 2), ("/projector", 1)):
            self.tasks.append(asyncio.create_task(self._watch(self.console + ending, seconds)))


@asynccontextmanager
async def a_room(servers: Sequence[Server], pace: str, lesson: str) -> AsyncIterator[Room]:
    """With the console and the projector open."""
    instructor = await instructor_at(servers[0])
    room = Room(servers, instructor, await new_workshop(instructor, pace, [lesson]))
    room.open_screens()
    try:
        yield room
        room.require_no_failure()
    finally:
        for task in room.tasks:
            task.cancel()
        await asyncio.gather(*room.tasks, return_exceptions=True)
        for phone in room.phones:
            phone.close()
