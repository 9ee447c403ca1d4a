"""Phones that are waiting for their class to move. Each holds a socket, and no thread or database connection."""

import asyncio
import re
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor

WAIT = re.compile(r"/class/wait/([0-9]{1,9})/([0-9]{1,9})")
# Well inside the minute after which proxies give up on a silent server.
HOLD_SECONDS = 25
# One read for everybody. It goes to the database, since another server may have made the move.
LOOK_SECONDS = 0.05

VersionReader = Callable[[Collection[int]], Mapping[int, int]]
Seen = tuple[int, int]


class WaitingRoom:
    def __init__(self, versions_of: VersionReader) -> None:
        self._versions_of, self._reader = versions_of, ThreadPoolExecutor(1)
        self._waiting: dict[Seen, set[asyncio.Future[bool]]] = {}
        self._watch: asyncio.Task[None] | None = None
        self.is_closing: Callable[[], bool] = lambda: False

    async def has_news(self, workshop_id: int, version_seen: int) -> bool:
        """Any other version is news, since a restore can take a class back. So is a workshop that has gone."""
        loop, seen = asyncio.get_running_loop(), (workshop_id, version_seen)
        news: asyncio.Future[bool] = loop.create_future()
        self._waiting.setdefault(seen, set()).add(news)
        self._watch = self._watch or asyncio.create_task(self._keep_watch())
        give_up = loop.call_later(HOLD_SECONDS, self._send_away, seen, news)
        try:
            return await news
        finally:
            give_up.cancel()

    def _send_away(self, seen: Seen, news: asyncio.Future[bool]) -> None:
        if news in (alike := self._waiting.get(seen, set())):
            alike.remove(news)
            if not alike:
                del self._waiting[seen]
            _tell(news, False)

    async def _keep_watch(self) -> None:
        while self._waiting:
            # Whoever comes during the read may have seen a newer version than it finds.
            asked = list(self._waiting)
            versions, is_closing = await self._read({workshop_id for workshop_id, _ in asked}), self.is_closing()
            for workshop_id, version in asked:
                if is_closing or versions.get(workshop_id) != version:
                    for news in self._waiting.pop((workshop_id, version), ()):
                        _tell(news, not is_closing)
            await asyncio.sleep(LOOK_SECONDS)
        self._watch = None

    async def _read(self, workshop_ids: set[int]) -> Mapping[int, int]:
        """If the database is away, everyone is sent to ask the lab itself, which tells them so."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._reader, self._versions_of, workshop_ids)
        except Exception:
            return {}


def _tell(news: asyncio.Future[bool], has_news: bool) -> None:
    if not news.done():
        news.set_result(has_news)
