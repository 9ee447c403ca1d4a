"""Backups. One is a SQLite file with the lab's own schema, so the migrations bring an old one up to date."""

import shutil
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select

from lab.classroom.people.instructors import DEFAULT_NAME
from lab.classroom.storage import tables
from lab.classroom.storage.database import Database
from lab.classroom.storage.opening import (
    Damaged,
    in_one_line,
    migrate,
    open_database,
    passes_check,
    revision,
    sqlite_file,
)
from lab.errors import Refusal
from lab.settings import Settings

BATCH = 5000
DATA = [table for table in tables.metadata.sorted_tables if table is not tables.shared_secret]


def back_up(db: Database, secret: bytes, file: Path) -> None:
    if file.exists():
        raise Refusal(f"{file} already exists. Choose another name.")
    # Built beside its destination and then renamed, so that no half-written backup can be mistaken for a whole one.
    with TemporaryDirectory(dir=file.parent) as folder, in_one_line("Cannot make the backup", "Nothing was changed."):
        draft = Path(folder) / "backup"
        draft.touch(mode=0o600)
        with closing(sqlite_file(draft)) as copy:
            migrate(copy)
            with db.snapshot() as source, copy.write() as target:
                _copy(source, target)
                target.execute(insert(tables.shared_secret), {"id": 1, "secret": secret.decode()})
            with copy.read() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
        draft.replace(file)


def restore(settings: Settings, file: Path, *, replace: bool, announce: Callable[[str], None]) -> None:
    with (
        TemporaryDirectory() as folder,
        closing(sqlite_file(Path(shutil.copyfile(file, Path(folder) / "backup")))) as copy,
    ):
        with in_one_line(f"{file} is not a whole backup", "Nothing was changed."):
            secret = _checked_secret(copy, file)
        with settings.replacing_secret(secret), closing(_open_over_damage(settings, replace, announce)) as db:
            _load(copy, db, secret if settings.database_url else None, replace=replace)


def _open_over_damage(settings: Settings, replace: bool, announce: Callable[[str], None]) -> Database:
    try:
        return open_database(settings)
    except Damaged as damage:
        if not replace:
            raise Refusal(f"{damage.file} is damaged. To set it aside and restore, add --replace.") from damage
        announce(f"The damaged database is kept as {_set_aside(damage.file)}")
    return open_database(settings)


def _set_aside(file: Path) -> str:
    """With its log, which may hold the newest answers and must not be replayed into another database."""
    kept = f"{file}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    while Path(kept).exists():
        kept += "-again"
    for suffix in ("", "-wal", "-shm", "-journal"):
        if (part := Path(f"{file}{suffix}")).exists():
            part.rename(kept + suffix)
    return kept


def _load(copy: Database, db: Database, shared_secret: str | None, *, replace: bool) -> None:
    with in_one_line("Cannot restore", "Nothing was changed."), copy.read() as source, db.write() as target:
        if not db.is_sqlite:
            target.exec_driver_sql(f"LOCK TABLE {', '.join(table.name for table in DATA)} IN EXCLUSIVE MODE")
        if not replace and _holds_data(target):
            raise Refusal("This lab already holds data, and nothing was changed. To overwrite it, add --replace.")
        for table in reversed(tables.metadata.sorted_tables):
            target.execute(delete(table))
        _copy(source, target)
        if shared_secret:
            target.execute(insert(tables.shared_secret), {"id": 1, "secret": shared_secret})
        if not db.is_sqlite:
            _advance_sequences(target)


def _checked_secret(copy: Database, file: Path) -> str:
    with copy.read() as connection:
        if not revision(connection) or not passes_check(connection):
            raise Refusal(f"{file} is not a whole backup of a lab. Nothing was changed.")
    migrate(copy)
    with copy.read() as connection:
        if secret := connection.execute(select(tables.shared_secret.c.secret)).scalar():
            return str(secret)
    backing_up = Settings(file.absolute().parent).command("backup", "lab.backup")
    raise Refusal(
        f"{file} is a lab's database, not a backup. Keep it as lab.sqlite3 beside its secret, "
        f"and make a backup from it with: {backing_up}"
    )


def _holds_data(connection: Connection) -> bool:
    """Starting a new lab makes only the default instructor and a link, and opening that link loses nothing."""
    ways_in = (tables.instructors, tables.instructor_links, tables.instructor_sign_ins)
    queries = [select(table) for table in DATA if table not in ways_in]
    queries.append(select(tables.instructors).where(tables.instructors.c.name != DEFAULT_NAME))
    return any(connection.execute(query.limit(1)).first() for query in queries)


def _copy(source: Connection, target: Connection) -> None:
    for table in DATA:
        for rows in source.execute(select(table), execution_options={"yield_per": BATCH}).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])


def _advance_sequences(connection: Connection) -> None:
    for table in DATA:
        if "id" in table.c:
            following = select(func.coalesce(func.max(table.c.id), 0) + 1).scalar_subquery()
            connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), following, False)))
