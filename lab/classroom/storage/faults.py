"""Telling the database's errors apart."""

import sqlite3


def _sqlite_code(error: Exception) -> int:
    return getattr(getattr(error, "orig", None), "sqlite_errorcode", 0)


def _primary_code(error: Exception) -> int:
    return _sqlite_code(error) & 0xFF


def _postgresql_code(error: Exception) -> str | None:
    return getattr(getattr(error, "orig", None), "sqlstate", None)


def is_damage(error: Exception) -> bool:
    return _primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_full_disk(error: Exception) -> bool:
    no_room_for_the_index = _sqlite_code(error) == sqlite3.SQLITE_IOERR_SHMSIZE
    return _primary_code(error) == sqlite3.SQLITE_FULL or no_room_for_the_index or _postgresql_code(error) == "53100"


def is_owner_gone(error: Exception) -> bool:
    """The row was for a workshop or a learner that has just been deleted."""
    return _sqlite_code(error) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY or _postgresql_code(error) == "23503"
