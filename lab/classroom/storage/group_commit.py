"""SQLite has one writer at a time, and a flush can take 30 ms. Writers who are queueing therefore share one commit."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Connection, Engine, exc

# So that a steady stream of writers cannot keep the first from being answered.
LARGEST_GROUP = 32
LOOK_AGAIN_SECONDS = 0.1


@dataclass
class _Group:
    connection: Connection
    size: int = 0
    failure: BaseException | None = None
    is_over: threading.Event = field(default_factory=threading.Event)


class GroupCommit:
    """Each writer has a savepoint, so one who fails spoils nothing. None returns before the commit is on disk."""

    def __init__(self, engine: Engine, patience: float) -> None:
        self._engine, self._patience = engine, patience
        self._turn = threading.Lock()
        self._queueing: set[int] = set()
        self._open: _Group | None = None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        self._take_turn()
        try:
            group = self._open = self._open or self._begin()
        except BaseException:
            self._turn.release()
            raise
        try:
            with self._undone_on_failure(group):
                yield group.connection
        finally:
            # One who failed waits too: what it collided with may be in this very group.
            self._hand_over(group)

    @contextmanager
    def between_groups(self) -> Iterator[None]:
        self._take_turn()
        try:
            if self._open:
                self._end(self._open)
            yield
        finally:
            self._turn.release()

    def _take_turn(self) -> None:
        """SQLite's own wait for its lock sleeps in long strides. Queueing here is far quicker."""
        self._queueing.add(me := threading.get_ident())
        has_turn = self._turn.acquire(timeout=self._patience)
        self._queueing.discard(me)
        if not has_turn:
            raise exc.TimeoutError("database is locked")

    def _begin(self) -> _Group:
        connection = self._engine.connect()
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        except BaseException:
            connection.close()
            raise
        return _Group(connection)

    @contextmanager
    def _undone_on_failure(self, group: _Group) -> Iterator[None]:
        is_first, group.size = group.size == 0, group.size + 1
        try:
            if not is_first:
                group.connection.exec_driver_sql(f"SAVEPOINT writer_{group.size}")
            yield
        except BaseException as error:
            if is_first or not _rolled_back(group):
                self._end(group, error)
            raise

    def _hand_over(self, group: _Group) -> None:
        """The last in the queue commits for all."""
        if not (self._queueing and group.size < LARGEST_GROUP):
            self._end(group)
        self._turn.release()
        while not group.is_over.wait(LOOK_AGAIN_SECONDS):
            # Whoever was queueing may have given up.
            if self._turn.acquire(blocking=False):
                self._end(group)
                self._turn.release()
        if group.failure:
            raise group.failure

    def _end(self, group: _Group, failure: BaseException | None = None) -> None:
        if group.is_over.is_set():
            return
        self._open, group.failure = None, failure
        with group.connection:
            try:
                if failure is None:
                    group.connection.commit()
            except BaseException as error:
                group.failure = error
                # Back in the pool with its transaction still open, it would be committed by the next writer.
                group.connection.invalidate()
        group.is_over.set()


def _rolled_back(group: _Group) -> bool:
    """Not if SQLite has given up the whole transaction, as it may on a full disk."""
    try:
        group.connection.exec_driver_sql(f"ROLLBACK TO writer_{group.size}")
    except exc.DBAPIError:
        return False
    return True
