"""The worker's databases: one per ledger, locked, and kept, since opening one costs far more than a query."""

from collections.abc import Mapping, Sequence
from typing import Any

import duckdb

from lab.kql.repairs import MACROS
from lab.kql.terms import COLUMNS, TABLE

SETTINGS: dict[str, Any] = {
    "threads": 1,
    "temp_directory": "",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "python_enable_replacements": False,
}
# In this order, once the ledger is in.
LOCKS = (
    "memory_limit='128MB'",
    "enable_external_access=false",
    "TimeZone='UTC'",
    "disabled_filesystems='LocalFileSystem'",
    "lock_configuration=true",
)
SQL_TYPES = {"string": "VARCHAR", "long": "BIGINT"}
MOST_KEPT = 16

Connection = duckdb.DuckDBPyConnection


def open_ledger(columns: Mapping[str, str]) -> Connection:
    """A database that holds nothing else. Each column arrives as a JSON list."""
    connection = duckdb.connect(":memory:", config=SETTINGS)
    lists = ", ".join(
        f"""unnest(from_json(${name}, '["{SQL_TYPES[kind]}"]')) AS {name}""" for name, kind in COLUMNS.items()
    )
    connection.execute(f"CREATE TABLE {TABLE} AS SELECT {lists}", columns)
    connection.execute(MACROS)
    for lock in LOCKS:
        connection.execute(f"SET {lock}")
    return connection


def read_only(connection: Connection, sql: str, limit: int) -> tuple[list[Any], list[Any]]:
    """The columns and rows. The transaction cannot write and is rolled back, so no query leaves a trace."""
    connection.execute("BEGIN TRANSACTION READ ONLY")
    try:
        rows = connection.execute(sql).fetchmany(limit)
        return connection.description, rows
    finally:
        connection.execute("ROLLBACK")


class Databases:
    def __init__(self) -> None:
        self._kept: dict[tuple[str, ...], Connection] = {}

    def holding(self, ledgers: Sequence[Mapping[str, str]]) -> list[Connection]:
        wanted = [tuple(columns.values()) for columns in ledgers]
        if len({*self._kept, *wanted}) > max(MOST_KEPT, len(wanted)):
            self.close()
        for key, columns in zip(wanted, ledgers, strict=True):
            if key not in self._kept:
                self._kept[key] = open_ledger(columns)
        return [self._kept[key] for key in wanted]

    def close(self) -> None:
        while self._kept:
            self._kept.popitem()[1].close()
