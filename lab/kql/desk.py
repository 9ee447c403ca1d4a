"""The queue in front of the worker: bounded, and with one place per learner."""

import threading
from collections.abc import Hashable, Sequence
from contextlib import suppress

from lab.kql.comparing import Difference, first_difference
from lab.kql.terms import QueryProblem, QueryResult
from lab.kql.worker import Worker
from lab.sim.atlas.ledger import Row

MAX_WAITING = 32
WAIT_SECONDS = 10
MOST_REMEMBERED = 1024

Ledgers = Sequence[Sequence[Row]]


def _comparison(text: str, solution: str, ledgers: Ledgers) -> tuple[str, str, int]:
    return text, solution, hash(repr(ledgers))


class Desk:
    def __init__(self) -> None:
        self.worker = Worker()
        self._waiting: set[Hashable] = set()
        self._guard, self._turn, self._filling = threading.Lock(), threading.Lock(), threading.Lock()
        self._known: dict[tuple[str, str], list[QueryResult]] = {}
        self._differences: dict[tuple[str, str, int], Difference | None] = {}

    def run(self, who: Hashable, text: str, ledgers: Ledgers) -> list[QueryResult]:
        with self._guard:
            if who in self._waiting or len(self._waiting) >= MAX_WAITING:
                raise QueryProblem("one_at_a_time" if who in self._waiting else "queue_full")
            self._waiting.add(who)
        try:
            return self._in_turn(text, ledgers)
        finally:
            self._waiting.discard(who)

    def run_known(self, text: str, ledgers: Ledgers) -> list[QueryResult]:
        """A lesson's own query runs once, however many ask for it."""
        key = text, repr(ledgers)
        if key not in self._known:
            with self._filling:
                if key not in self._known:
                    self._known[key] = self._in_turn(text, ledgers)
        return self._known[key]

    def difference(self, who: Hashable, text: str, solution: str, ledgers: Ledgers) -> Difference | None:
        """None if a query gives the solution's rows on every ledger."""
        key = _comparison(text, solution, ledgers)
        with suppress(KeyError):
            return self._differences[key]
        found = first_difference(self._expected(solution, ledgers), self.run(who, text, ledgers))
        with self._guard:
            self._differences[key] = found
            if len(self._differences) > MOST_REMEMBERED:
                del self._differences[next(iter(self._differences))]
        return found

    def remembered(self, text: str, solution: str, ledgers: Ledgers) -> Difference | None:
        """A difference that was found lately. It runs nothing, so any page may ask."""
        return self._differences.get(_comparison(text, solution, ledgers))

    def _expected(self, solution: str, ledgers: Ledgers) -> list[QueryResult]:
        try:
            return self.run_known(solution, ledgers)
        except QueryProblem as problem:
            # The author's slip must not be shown as the learner's.
            raise problem if problem.code == "queue_full" else QueryProblem("broken_solution") from None

    def _in_turn(self, text: str, ledgers: Ledgers) -> list[QueryResult]:
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise QueryProblem("queue_full")
        try:
            return self.worker.run(text, ledgers)
        finally:
            self._turn.release()
