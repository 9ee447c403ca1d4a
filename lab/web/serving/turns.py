"""A lane's queue. Browsers take turns, so that however much one of them sends, the others get through."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from lab.web.serving.lanes import LaneRules

T = TypeVar("T")

# These two bound only work that stores nothing. An answer waits for as long as it takes.
MOST_WAITING = 200
LONGEST_WAIT = 10.0


class NoRoom(Exception):
    """The request was not run."""


@dataclass
class _Visitor:
    turn: asyncio.Semaphore
    requests: int = 0
    rests_until: float = 0


class Turns:
    """Used from the event loop alone."""

    def __init__(self, rules: LaneRules) -> None:
        self._rules, self._threads = rules, ThreadPoolExecutor(rules.threads)
        self._visitors: dict[Hashable, _Visitor] = {}
        self._expendable = 0

    async def run(self, who: Hashable, work: Callable[[], T], has_gone: Callable[[], bool] | None = None) -> T:
        """With `has_gone`, the work is expendable."""
        visitor = self._visitors.get(who) or _Visitor(asyncio.Semaphore(self._rules.at_once))
        if visitor.requests >= self._rules.most_each or (has_gone and self._expendable >= MOST_WAITING):
            raise NoRoom
        self._visitors[who], too_late = visitor, time.monotonic() + LONGEST_WAIT

        def timed() -> T:
            started = time.monotonic()
            if has_gone and (has_gone() or started > too_late):
                raise NoRoom
            try:
                return work()
            finally:
                visitor.rests_until = (now := time.monotonic()) + self._rules.rest * (now - started)

        visitor.requests += 1
        self._expendable += bool(has_gone)
        try:
            async with visitor.turn:
                if (rest := visitor.rests_until - time.monotonic()) > 0:
                    await asyncio.sleep(rest)
                return await asyncio.get_running_loop().run_in_executor(self._threads, timed)
        finally:
            visitor.requests -= 1
            self._expendable -= bool(has_gone)
            self._forget_once_rested(who, visitor)

    def _forget_once_rested(self, who: Hashable, visitor: _Visitor) -> None:
        if visitor.requests or self._visitors.get(who) is not visitor:
            return
        if (rest := visitor.rests_until - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(rest + 0.01, self._forget_once_rested, who, visitor)
        else:
            del self._visitors[who]
