"""Learners. Of the person, only a workshop keeps anything: a display name, and a student number if it asks."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from lab.classroom.people import codes, workshops
from lab.classroom.people.names import name_key, number_key
from lab.classroom.people.workshops import Workshop
from lab.classroom.storage.database import Database
from lab.classroom.storage.tables import answers, learners, sign_ins
from lab.classroom.storage.tables import workshops as workshop_rows

MAX_PER_WORKSHOP = 5000
# Of visitors outside a workshop who took a hint or opened Atlas but never answered, only the newest are kept.
MAX_SILENT = 2000
SWEEP_EVERY = 100
CODES_SAMPLED = 20


@dataclass(frozen=True)
class Learner:
    id: int
    name: str | None
    namesake: int
    resume_seed: str
    student_number: str | None
    workshop: Workshop | None


OWN_COLUMNS = tuple(learners.c["id", "name", "namesake", "resume_seed", "student_number"])
WITH_WORKSHOP = select(*OWN_COLUMNS, *workshops.COLUMNS).select_from(learners.outerjoin(workshop_rows))

_IN_WORKSHOP = learners.c.workshop_id == bindparam("workshop")
_COUNT = select(func.count()).where(_IN_WORKSHOP)
_NAMESAKES = select(func.max(learners.c.namesake)).where(_IN_WORKSHOP, learners.c.name_key == bindparam("key"))
_LOCK = select(workshop_rows.c.id).where(workshop_rows.c.id == bindparam("workshop")).with_for_update(key_share=True)
_INSERT = insert(learners).returning(*OWN_COLUMNS)


def from_row(row: Sequence[Any]) -> Learner:
    workshop = row[len(OWN_COLUMNS) : len(OWN_COLUMNS) + len(workshops.COLUMNS)]
    return Learner(row[0], row[1], row[2], row[3], row[4], Workshop(*workshop) if workshop and workshop[0] else None)


def add(
    connection: Connection,
    secret: bytes,
    now: int,
    workshop: Workshop | None,
    name: str | None,
    number: str | None = None,
) -> Learner:
    row = {
        "workshop_id": workshop.id if workshop else None,
        "namesake": 1,
        "created_at": now,
        **_resume(secret, secrets.token_hex(16)),
    }
    if workshop and name:
        row |= {**_naming(connection, workshop, name), "student_number": number}
    learner_id, name, namesake, seed, number = connection.execute(_INSERT, row).one()
    if learner_id % SWEEP_EVERY == 0:
        _sweep_silent(connection)
    return Learner(learner_id, name, namesake, seed, number, workshop)


def _sweep_silent(connection: Connection) -> None:
    silent = learners.c.workshop_id.is_(None) & ~exists().where(answers.c.learner_id == learners.c.id)
    newest_first = select(learners.c.id).where(silent).order_by(learners.c.id.desc())
    if newest_to_go := connection.execute(newest_first.offset(MAX_SILENT).limit(1)).scalar():
        connection.execute(delete(learners).where(silent, learners.c.id <= newest_to_go))


def _naming(connection: Connection, workshop: Workshop, name: str) -> dict[str, Any]:
    """Namesakes are numbered in the order that they arrive."""
    key = name_key(name)
    connection.execute(_LOCK, {"workshop": workshop.id})
    taken = connection.execute(_NAMESAKES, {"workshop": workshop.id, "key": key}).scalar()
    return {"name": name, "name_key": key, "namesake": (taken or 0) + 1}


def _resume(secret: bytes, seed: str) -> dict[str, Any]:
    return {"resume_seed": seed, "resume_hash": codes.digest(codes.resume_code(secret, seed))}


def by_resume_code(db: Database, typed: str) -> Learner | None:
    with db.read() as connection:
        query = WITH_WORKSHOP.where(learners.c.resume_hash == codes.digest(codes.as_typed(typed)))
        row = connection.execute(query).first()
    return from_row(row) if row else None


def working_resume_code(db: Database, secret: bytes, learner: Learner) -> str | None:
    """None if the learner's code was made with another secret."""
    code = codes.resume_code(secret, learner.resume_seed)
    return code if by_resume_code(db, code) else None


def keep_resume_code(db: Database, secret: bytes, learner: Learner, typed: str) -> None:
    """A code outlives the secret that made it. Once its owner has typed it, it can be shown again."""
    code = codes.as_typed(typed)
    if codes.resume_code(secret, learner.resume_seed) != code:
        unchanged = update(learners).filter_by(id=learner.id, resume_hash=codes.digest(code))
        with db.write() as connection:
            connection.execute(unchanged.values(resume_seed=codes.seed_for(secret, code)))


def were_made_with_another_secret(db: Database, secret: bytes) -> bool:
    newest = select(*learners.c["resume_seed", "resume_hash"]).order_by(learners.c.id.desc()).limit(CODES_SAMPLED)
    with db.read() as connection:
        rows = connection.execute(newest).all()
    return bool(rows) and all(codes.digest(codes.resume_code(secret, seed)) != stored for seed, stored in rows)


def count(db: Database, workshop: Workshop) -> int:
    with db.read() as connection:
        return connection.execute(_COUNT, {"workshop": workshop.id}).scalar_one()


def roster(db: Database, workshop: Workshop) -> list[Learner]:
    query = select(*OWN_COLUMNS).where(_IN_WORKSHOP).order_by(learners.c.name_key, learners.c.namesake)
    with db.read() as connection:
        return [from_row(row) for row in connection.execute(query, {"workshop": workshop.id})]


def matching(db: Database, workshop: Workshop, *, name: str, since: int, only_silent: bool) -> list[Learner]:
    """In the order that they joined."""
    query = select(*OWN_COLUMNS).where(
        _IN_WORKSHOP, learners.c.created_at >= since, learners.c.name_key.contains(name_key(name), autoescape=True)
    )
    if only_silent:
        query = query.where(~exists().where(answers.c.learner_id == learners.c.id))
    with db.read() as connection:
        return [from_row(row) for row in connection.execute(query.order_by(learners.c.id), {"workshop": workshop.id})]


def member(db: Database, workshop: Workshop, learner_id: int) -> Learner | None:
    with db.read() as connection:
        query = WITH_WORKSHOP.where(_IN_WORKSHOP, learners.c.id == learner_id)
        row = connection.execute(query, {"workshop": workshop.id}).first()
    return from_row(row) if row else None


def rename(db: Database, workshop: Workshop, learner: Learner, name: str) -> None:
    with db.write() as connection:
        respelt = name_key(name) == name_key(learner.name or "")
        values = {"name": name} if respelt else _naming(connection, workshop, name)
        connection.execute(update(learners).where(learners.c.id == learner.id).values(values))


def set_student_number(db: Database, learner: Learner, number: str | None) -> None:
    with db.write() as connection:
        connection.execute(update(learners).where(learners.c.id == learner.id).values(student_number=number))


def sharing_a_number(roster: Sequence[Learner]) -> list[list[Learner]]:
    by_number: dict[str, list[Learner]] = {}
    for learner in roster:
        if learner.student_number:
            by_number.setdefault(number_key(learner.student_number), []).append(learner)
    return [same for same in by_number.values() if len(same) > 1]


def reissue_resume_code(db: Database, secret: bytes, learner: Learner, seed: str) -> None:
    """Also ends the learner's sign-ins: whoever had the old code could otherwise just read the new one."""
    values = _resume(secret, seed)
    with db.write() as connection:
        connection.execute(update(learners).where(learners.c.id == learner.id).values(values))
        connection.execute(delete(sign_ins).where(sign_ins.c.learner_id == learner.id))


def remove(db: Database, workshop: Workshop, learner_ids: Collection[int]) -> None:
    with db.write() as connection:
        connection.execute(delete(learners).filter_by(workshop_id=workshop.id).where(learners.c.id.in_(learner_ids)))
    db.forget_deleted_rows()
