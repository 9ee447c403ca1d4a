"""With TEST_POSTGRES_URL set, each test gets a PostgreSQL database of its own in place of SQLite."""

import os
import secrets
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine, make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def administer(*statements):
    with create_engine(POSTGRES, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


@contextmanager
def scratch_database():
    name = f"lab_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
