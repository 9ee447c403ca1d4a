"""Learners' own sessions. They practise what the lab teaches: opaque handles, hashed, rotated, with limits."""

from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from lab.classroom.people.codes import digest
from lab.classroom.people.learners import WITH_WORKSHOP, Learner, from_row
from lab.classroom.storage.database import UNAVAILABLE, Database
from lab.classroom.storage.tables import learners, sign_ins

DAY = 24 * 3600
LEARNER_IDLE = 30 * DAY
LEARNER_ABSOLUTE = 180 * DAY
MAX_BROWSERS = 20
# Writing last seen on every request would make each page view wait for the disk. This is longer than a class, whose
# phones would otherwise all write at the same move.
LAST_SEEN_PRECISION = DAY // 2

_ALIVE = (
    (sign_ins.c.handle_hash == bindparam("hash"))
    & (sign_ins.c.last_seen_at + LEARNER_IDLE > bindparam("now"))
    & (sign_ins.c.created_at + LEARNER_ABSOLUTE > bindparam("now"))
)
_SIGNED_IN = (
    WITH_WORKSHOP.add_columns(sign_ins.c.last_seen_at)
    .join(sign_ins, sign_ins.c.learner_id == learners.c.id)
    .where(_ALIVE)
    .order_by(sign_ins.c.id.desc())
)
_TOUCH = update(sign_ins).where(_ALIVE).values(last_seen_at=bindparam("now"))
_CARRY_OVER = update(sign_ins).where(_ALIVE, sign_ins.c.learner_id != bindparam("learner"))
_END = delete(sign_ins).where(sign_ins.c.handle_hash == bindparam("hash"))
_THEIRS = sign_ins.c.learner_id == bindparam("learner_id")
_NEWEST = select(sign_ins.c.id).where(_THEIRS).order_by(sign_ins.c.id.desc()).limit(MAX_BROWSERS)
_END_OLDEST = delete(sign_ins).where(_THEIRS, sign_ins.c.id.not_in(_NEWEST))
_INSERT = insert(sign_ins)


def learners_behind(db: Database, handle: str) -> list[Learner]:
    """Everyone that this browser is signed in as, the current one first."""
    values = {"hash": digest(handle), "now": (now := db.now())}
    with db.read() as connection:
        rows = connection.execute(_SIGNED_IN, values).all()
    if rows and now >= rows[0].last_seen_at + LAST_SEEN_PRECISION:
        # Reading should go on while the disk is full.
        with suppress(*UNAVAILABLE), db.write() as connection:
            connection.execute(_TOUCH, values)
    return [from_row(row) for row in rows]


def sign_in(db: Database, old_handle: str | None, handle: str, who: Callable[[Connection], Learner]) -> Learner:
    """Move the browser to a new handle, as `who`. The same new handle twice signs in once."""
    now, new_hash = db.now(), digest(handle)
    with db.write() as connection:
        db.take_turns(connection, new_hash)
        if row := connection.execute(_SIGNED_IN, {"hash": new_hash, "now": now}).first():
            return from_row(row)
        learner = who(connection)
        if old_handle:
            old = {"hash": digest(old_handle), "now": now, "learner": learner.id}
            connection.execute(_CARRY_OVER.values(handle_hash=new_hash), old)
            connection.execute(_END, old)
        new = {"handle_hash": new_hash, "learner_id": learner.id, "created_at": now, "last_seen_at": now}
        connection.execute(_INSERT, new)
        connection.execute(_END_OLDEST, {"learner_id": learner.id})
    return learner


def sign_out(db: Database, handle: str) -> None:
    with db.write() as connection:
        connection.execute(_END, {"hash": digest(handle)})
