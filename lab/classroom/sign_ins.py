"""The lab's own sessions. They practise what it teaches: opaque handles, stored hashed, with limits."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import bindparam, insert, select, update

from lab.classroom.database import Database
from lab.classroom.tables import learners, sign_ins

DAY = 24 * 3600
LEARNER_IDLE = 30 * DAY
LEARNER_ABSOLUTE = 180 * DAY
# Writing last seen on every request would make each page view wait for the disk.
LAST_SEEN_PRECISION = 600

_BY_HANDLE = select(sign_ins).where(sign_ins.c.handle_hash == bindparam("handle_hash"))


@dataclass(frozen=True)
class Learner:
    id: int


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def find_learner(db: Database, handle: str) -> Learner | None:
    with db.read() as connection:
        row = connection.execute(_BY_HANDLE, {"handle_hash": digest(handle)}).first()
    now = db.now()
    if row is None or now >= min(row.last_seen_at + LEARNER_IDLE, row.created_at + LEARNER_ABSOLUTE):
        return None
    if now >= row.last_seen_at + LAST_SEEN_PRECISION:
        with db.write() as connection:
            connection.execute(update(sign_ins).where(sign_ins.c.id == row.id).values(last_seen_at=now))
    return Learner(row.learner_id)


def enrol(db: Database, handle: str) -> Learner:
    """A new learner, signed in under this handle. The same handle twice makes one learner."""
    with db.write() as connection:
        if row := connection.execute(_BY_HANDLE, {"handle_hash": digest(handle)}).first():
            return Learner(row.learner_id)
        now = db.now()
        learner_id = connection.execute(insert(learners).returning(learners.c.id), {"created_at": now}).scalar_one()
        connection.execute(
            insert(sign_ins),
            {"handle_hash": digest(handle), "learner_id": learner_id, "created_at": now, "last_seen_at": now},
        )
    return Learner(learner_id)
