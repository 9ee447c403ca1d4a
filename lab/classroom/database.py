"""The connection to the database, and its migration at start."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Insert, Table, create_engine, event, func, inspect, select, text
from sqlalchemy.exc import SQLAlchemyError

from lab.errors import Refusal
from lab.settings import Settings

SCHEMA_VERSION = "0001"
MIGRATIONS = Path(__file__).parent / "migrations"


class Database:
    def __init__(self, url: str | URL) -> None:
        # Parameters stay out of error messages, and so out of logs.
        self.engine = create_engine(url, hide_parameters=True)
        self._writing = threading.Lock()
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    def now(self) -> int:
        return int(time.time())

    def read(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is on disk when it ends."""
        # SQLite's own wait for its lock sleeps in long strides. Queueing here is far quicker.
        with self._writing, self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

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
        """SQLite's write-ahead log would otherwise keep a copy of them."""
        if self.is_sqlite:
            with self._writing, self.read() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def migrate(self) -> None:
        with self.write() as connection:
            if _version(connection) != SCHEMA_VERSION:
                _upgrade(connection)

    def close(self) -> None:
        self.engine.dispose()


def open_database(settings: Settings) -> Database:
    file = settings.data / "lab.sqlite3"
    try:
        database = Database(settings.database_url or URL.create("sqlite", database=str(file)))
        database.migrate()
    except SQLAlchemyError as error:
        place = "SESSION_LAB_DATABASE_URL" if settings.database_url else file
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise Refusal(f"Cannot open the database ({cause}). Check {place}.") from error
    return database


def _configure_sqlite(connection: Any, _record: Any) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def _upgrade(connection: Connection) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
