"""The connection to the database: SQLite by default, or PostgreSQL for several processes."""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from typing import Any

from sqlalchemy import URL, Connection, Insert, Select, Table, create_engine, event, exc, func, make_url, select

from lab.classroom.storage.group_commit import GroupCommit

# A request gives up after this long, so that a locked database gets "try again" and not a frozen class.
WAIT_SECONDS = 3
# Beside the five that are kept. Each of the server's threads may need one.
MOST_EXTRA_CONNECTIONS = 25
RETRY_SECONDS = 1

# The database is full, locked or away. All of these pass, and nothing needs restarting.
UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)

Query = Select[*tuple[Any, ...]]


class Database:
    def __init__(self, address: str | URL) -> None:
        url = make_url(address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if not self.is_sqlite and url.get_backend_name() not in ("postgres", "postgresql"):
            raise exc.ArgumentError("only SQLite and PostgreSQL are supported")
        self.engine = create_engine(
            url if self.is_sqlite else url.set(drivername="postgresql+psycopg"),
            connect_args={"timeout" if self.is_sqlite else "connect_timeout": WAIT_SECONDS},
            pool_timeout=WAIT_SECONDS,
            max_overflow=MOST_EXTRA_CONNECTIONS,
            # Parameters stay out of error messages, and so out of logs.
            hide_parameters=True,
        )
        self._writers = GroupCommit(self.engine, WAIT_SECONDS)
        self._retry: threading.Timer | None = None
        event.listen(self.engine, "connect", _configure_sqlite if self.is_sqlite else _configure_postgresql)

    def now(self) -> int:
        return int(time.time())

    def read(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Many reads that all see one moment, while others go on writing."""
        with self.read() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that is on disk when it ends. PostgreSQL shares flushes between writers by itself."""
        return self._writers.write() if self.is_sqlite else self.engine.begin()

    def insert_if_new(self, table: Table) -> Insert:
        """An insert that does nothing where it would break a unique constraint."""
        dialect = import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}")
        statement: Insert = dialect.insert(table).on_conflict_do_nothing()
        return statement

    def take_turns(self, connection: Connection, topic: str) -> None:
        """Transactions on one topic run one after another. In SQLite all writers already do."""
        if not self.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(topic))))

    def forget_deleted_rows(self) -> None:
        """SQLite's write-ahead log would otherwise keep a copy of them. While a backup reads it, this is put off."""
        if not self.is_sqlite or self._emptied_log():
            return
        self._stop_retrying()
        self._retry = threading.Timer(RETRY_SECONDS, self.forget_deleted_rows)
        self._retry.daemon = True
        self._retry.start()

    def close(self) -> None:
        self._stop_retrying()
        self.engine.dispose()

    def _emptied_log(self) -> bool:
        """It waits only a moment for readers, since every answer waits for it."""
        with suppress(*UNAVAILABLE), self._writers.between_groups(), self.read() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout = 20")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * WAIT_SECONDS}")
        return False

    def _stop_retrying(self) -> None:
        if self._retry:
            self._retry.cancel()


def _configure_sqlite(connection: Any, _record: Any) -> None:
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _configure_postgresql(connection: Any, _record: Any) -> None:
    connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
    connection.commit()
