"""Slowing down guesses at codes, and floods of joins, without shutting out a class that shares their address."""

import threading
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field

FREE_MISSES = 30
SECONDS_PER_MISS = 0.5
LONGEST_WAIT = 5.0
REMEMBERED_ADDRESSES = 10_000
REMEMBERED_MISSES = 16
# Half as many again as the largest hall, for those who join twice.
FREE_JOINS = 1500
SECONDS_PER_JOIN = 2.0


@dataclass
class _Address:
    paid_until: float = 0.0
    found: set[str] = field(default_factory=set)
    missed: deque[int] = field(default_factory=lambda: deque(maxlen=REMEMBERED_MISSES))


class Guesses:
    """Only misses cost time, and a code that an address has already got right is never held up."""

    def __init__(self) -> None:
        self._addresses: OrderedDict[str, _Address] = OrderedDict()
        self._lock = threading.Lock()

    def wait(self, address: str, code: str) -> float:
        with self._lock:
            known = self._addresses.get(address)
            if known is None or code in known.found:
                return 0
            return max(0, known.paid_until - time.monotonic() - FREE_MISSES * SECONDS_PER_MISS)

    def missed(self, address: str, code: str) -> None:
        """The same wrong code again is a reload, and no new guess."""
        with self._lock:
            known, now = self._remember(address), time.monotonic()
            if hash(code) not in known.missed:
                known.missed.append(hash(code))
                # Codes of deleted workshops never wait, so they could otherwise run up a debt without end.
                most = now + FREE_MISSES * SECONDS_PER_MISS + LONGEST_WAIT
                known.paid_until = min(max(known.paid_until, now), most) + SECONDS_PER_MISS

    def found(self, address: str, code: str) -> None:
        with self._lock:
            self._remember(address).found.add(code)

    def _remember(self, address: str) -> _Address:
        if address not in self._addresses and len(self._addresses) >= REMEMBERED_ADDRESSES:
            self._addresses.popitem(last=False)
        return self._addresses.setdefault(address, _Address())


class Joins:
    """Counted for each workshop and address, so that a flood in one class holds up no other."""

    def __init__(self) -> None:
        self._paid_until: dict[tuple[int, str], float] = {}
        self._lock = threading.Lock()

    def take_turn(self, workshop_id: int, address: str) -> float | None:
        """The seconds that this join must wait, or None if that is too long."""
        with self._lock:
            key, now = (workshop_id, address), time.monotonic()
            paid_until = max(self._paid_until.get(key, now), now) + SECONDS_PER_JOIN
            wait = max(0, paid_until - now - FREE_JOINS * SECONDS_PER_JOIN)
            if wait > LONGEST_WAIT:
                return None
            if key not in self._paid_until and len(self._paid_until) >= REMEMBERED_ADDRESSES:
                del self._paid_until[next(iter(self._paid_until))]
            self._paid_until[key] = paid_until
            return wait

    def forget(self, workshop_id: int) -> None:
        with self._lock:
            self._paid_until = {key: until for key, until in self._paid_until.items() if key[0] != workshop_id}
