"""Making long work give way. A vote gives up the GIL at each query, and a busy thread would then keep it for 5 ms."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

USUAL_SECONDS = sys.getswitchinterval()
SHORT_SECONDS = 0.0001


class GivingWay:
    """Only while long work runs, since switching so often slows a burst of pages. Used from the event loop alone."""

    def __init__(self) -> None:
        self._running = 0

    @contextmanager
    def during_long_work(self) -> Iterator[None]:
        self._running += 1
        sys.setswitchinterval(SHORT_SECONDS)
        try:
            yield
        finally:
            self._running -= 1
            if not self._running:
                sys.setswitchinterval(USUAL_SECONDS)
