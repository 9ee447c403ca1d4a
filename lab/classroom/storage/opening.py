"""Opening the database at start: its migrations, and the secret that goes with it."""

import atexit
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, make_url, select, text
from sqlalchemy.exc import SQLAlchemyError

from lab.classroom.storage.database import Database
from lab.classroom.storage.faults import is_damage, is_full_disk
from lab.classroom.storage.tables import metadata, shared_secret
from lab.errors import DISK_FULL, Refusal
from lab.invocation import python_command
from lab.settings import Settings

MIGRATIONS = Path(__file__).parent / "migrations"
# A migration's file name starts with its revision.
REVISIONS = sorted(file.name.partition("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
# Another process that is making the database leaves it empty for a moment.
MAKING_SECONDS = 2


class Damaged(Refusal):
    def __init__(self, settings: Settings, cause: str) -> None:
        self.file = file_of(settings)
        super().__init__(
            f"The database {self.file} is damaged ({cause}). Move it away to start an empty lab, "
            f"or load a backup with: {settings.command('restore', 'BACKUP', '--replace')}"
        )


def file_of(settings: Settings) -> Path:
    """Where a SQLite database is."""
    return Path(make_url(settings.database_url).database or "") if settings.database_url else settings.database_file


def sqlite_file(file: Path) -> Database:
    return Database(URL.create("sqlite", database=str(file)))


@contextmanager
def in_one_line(failure: str, advice: str) -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        raise Refusal(f"{failure} ({_cause(error)}). {DISK_FULL if is_full_disk(error) else advice}") from error


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]


@contextmanager
def faults_in_one_line(settings: Settings, failure: str = "Cannot use the database") -> Iterator[None]:
    place = "SESSION_LAB_DATABASE_URL" if settings.database_url else f"{settings.database_file}, and its disk"
    with in_one_line(failure, f"Check {place}."):
        try:
            yield
        except SQLAlchemyError as error:
            if is_damage(error):
                raise Damaged(settings, _cause(error)) from error
            raise


def open_database(settings: Settings) -> Database:
    with faults_in_one_line(settings, "Cannot open the database"):
        db = _connect(settings)
        try:
            if db.is_sqlite:
                _require_whole(db, settings)
            migrate(db)
        except BaseException:
            db.close()
            raise
        return db


def _connect(settings: Settings) -> Database:
    try:
        return Database(settings.database_url) if settings.database_url else sqlite_file(settings.database_file)
    except ImportError as error:
        installing = python_command("-m", "pip", "install", "psycopg[binary]", from_anywhere=True)
        raise Refusal(f"PostgreSQL needs its driver. Install it with: {installing}") from error
    except (ValueError, TypeError) as error:
        # The error's own text may quote a password.
        raise Refusal("SESSION_LAB_DATABASE_URL has a port or an option that cannot be read. Correct it.") from error


def _require_whole(db: Database, settings: Settings) -> None:
    # SQLite would take an empty file for a new database, and delete the log beside it.
    if _stays_empty(file_of(settings)):
        raise Damaged(settings, "the file is empty")
    with db.read() as connection:
        if not passes_check(connection):
            raise Damaged(settings, "it fails SQLite's check")


def _stays_empty(file: Path) -> bool:
    if not file.is_file():
        return False
    give_up_at = min(file.stat().st_mtime, time.time()) + MAKING_SECONDS
    while not file.stat().st_size and time.time() < give_up_at:
        time.sleep(0.02)
    return not file.stat().st_size


def passes_check(connection: Connection) -> bool:
    return connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok"


def close_at_exit(db: Database) -> None:
    """Leaves one whole file. Python first waits for the threads that are still answering."""

    @atexit.register
    def close() -> None:
        if db.is_sqlite:
            # Closing does this too, but only if no connection is left anywhere. If it fails, the log keeps the data.
            with suppress(SQLAlchemyError), db.read() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        db.close()


def migrate(db: Database) -> None:
    """Safe when several processes start together: one migrates, and the others then find nothing to do."""
    with db.read() as connection:
        found = revision(connection)
        if found and found not in REVISIONS:
            raise Refusal(
                f"This data is from a newer release (schema {found}), and was left untouched. Update Session Lab."
            )
        if db.is_sqlite and connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
            _switch_to_wal(connection)
    if found == REVISIONS[-1]:
        return
    with db.write() as connection:
        if not db.is_sqlite:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        db.take_turns(connection, "migrations")
        if revision(connection):
            upgrade(connection)
        else:
            _create(connection)


def revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def _switch_to_wal(connection: Connection) -> None:
    # Holding the write lock first makes a second process wait for it. The pragma alone would fail at once.
    for statement in ("PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE", "COMMIT", "PRAGMA journal_mode=WAL"):
        connection.exec_driver_sql(statement)
    connection.invalidate()


def _create(connection: Connection) -> None:
    """An empty database skips to the newest revision, since importing Alembic would add a third to a first start."""
    metadata.create_all(connection, checkfirst=False)
    connection.execute(text("CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
    connection.execute(text("INSERT INTO alembic_version VALUES (:newest)"), {"newest": REVISIONS[-1]})


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def agreed_secret(db: Database, settings: Settings, own: bytes) -> bytes:
    """Hosts that share a database must share a secret, so the first to start leaves its own there."""
    if not settings.database_url:
        return own
    with in_one_line("Cannot write to the database", "Check SESSION_LAB_DATABASE_URL."), db.write() as connection:
        connection.execute(db.insert_if_new(shared_secret), {"id": 1, "secret": own.decode()})
        return str(connection.execute(select(shared_secret.c.secret)).scalar_one()).encode()
