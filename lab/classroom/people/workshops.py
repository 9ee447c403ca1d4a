"""Workshops, and who may run them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypedDict, Unpack

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from lab.classroom.agenda.items import Agenda, read_agenda
from lab.classroom.people import codes
from lab.classroom.people.instructors import Instructor
from lab.classroom.storage.database import Database
from lab.classroom.storage.tables import assistants, instructors, learners, workshops


@dataclass(frozen=True)
class Workshop:
    id: int
    code: str
    instructor_id: int
    title: str
    language: str
    asks_number: bool
    is_rehearsal: bool
    joining_open: bool
    item: str | None
    item_started_at: int | None
    slide: str | None
    votes: Mapping[str, Any]
    version: int
    created_at: int
    agenda_json: str

    @property
    def agenda(self) -> Agenda:
        return read_agenda(self.agenda_json)


class Announcement(TypedDict, total=False):
    """Whatever is not named stays as it is."""

    title: str
    asks_number: bool
    joining_open: bool


COLUMNS = [workshops.c[field.name.removesuffix("_json")] for field in fields(Workshop)]
_BY_CODE = select(*COLUMNS).where(workshops.c.code == bindparam("code"))
_VERSIONS = select(*workshops.c["id", "version"]).where(workshops.c.id.in_(bindparam("ids", expanding=True)))


def create(
    db: Database,
    owner_id: int,
    *,
    title: str,
    language: str,
    agenda: Agenda,
    asks_number: bool = False,
    is_rehearsal: bool = False,
) -> Workshop:
    row = {
        "instructor_id": owner_id,
        "title": title,
        "language": language,
        "agenda": agenda.as_json(),
        "asks_number": asks_number,
        "is_rehearsal": is_rehearsal,
        "joining_open": not is_rehearsal,
        "votes": {},
        "version": 0,
        "created_at": db.now(),
    }
    statement = db.insert_if_new(workshops).returning(*COLUMNS)
    with db.write() as connection:
        while not (created := connection.execute(statement, {**row, "code": codes.new_workshop_code()}).first()):
            pass
    return Workshop(*created)


def run_again(db: Database, workshop: Workshop, by: Instructor, *, is_rehearsal: bool) -> Workshop:
    """The same agenda, owner and assistants, with a new code and no learners. A rehearsal is its maker's alone."""
    copy = create(
        db,
        by.id if is_rehearsal else workshop.instructor_id,
        title=workshop.title,
        language=workshop.language,
        # A class that was never moved worked through what was open, and so should the next.
        agenda=workshop.agenda.for_a_new_class(keep_open=workshop.item_started_at is None),
        asks_number=workshop.asks_number,
        is_rehearsal=is_rehearsal,
    )
    if not is_rehearsal:
        for assistant in assistants_of(db, workshop):
            share(db, copy, assistant.id)
    return copy


def by_code(db: Database, typed: str) -> Workshop | None:
    with db.read() as connection:
        row = connection.execute(_BY_CODE, {"code": codes.as_typed(typed)}).first()
    return Workshop(*row) if row else None


def versions_of(db: Database, workshop_ids: Collection[int]) -> dict[int, int]:
    with db.read() as connection:
        return {row.id: row.version for row in connection.execute(_VERSIONS, {"ids": list(workshop_ids)})}


def _run_by(instructor: Instructor) -> ColumnElement[bool]:
    shared = select(assistants.c.workshop_id).where(assistants.c.instructor_id == instructor.id)
    return (workshops.c.instructor_id == instructor.id) | workshops.c.id.in_(shared)


def open_to(db: Database, instructor: Instructor, typed: str) -> Workshop | None:
    with db.read() as connection:
        row = connection.execute(_BY_CODE.where(_run_by(instructor)), {"code": codes.as_typed(typed)}).first()
    return Workshop(*row) if row else None


def all_open_to(db: Database, instructor: Instructor) -> list[tuple[Workshop, int]]:
    """Newest first, each with its number of learners."""
    joined = select(func.count()).where(learners.c.workshop_id == workshops.c.id).scalar_subquery()
    query = select(*COLUMNS, joined).where(_run_by(instructor)).order_by(workshops.c.id.desc())
    with db.read() as connection:
        return [(Workshop(*row[:-1]), row[-1]) for row in connection.execute(query)]


def announce(db: Database, workshop: Workshop, **changes: Unpack[Announcement]) -> None:
    """A new version makes every open screen look again."""
    with db.write() as connection:
        connection.execute(
            update(workshops).filter_by(id=workshop.id).values(version=workshops.c.version + 1, **changes)
        )


def edit_agenda(db: Database, workshop: Workshop, edit: Callable[[Agenda], Agenda]) -> None:
    """The edit is made to the agenda as it is stored now, so two instructors lose none of each other's."""
    with db.write() as connection:
        query = select(*workshops.c["agenda", "item"]).filter_by(id=workshop.id).with_for_update(key_share=True)
        if stored := connection.execute(query).first():
            agenda = edit(read_agenda(stored.agenda))
            values: dict[str, object] = {"agenda": agenda.as_json(), "version": workshops.c.version + 1}
            if stored.item and agenda.item(stored.item) is None:
                # The class leaves a removed item, so that adding it again moves nobody.
                values |= {"item": None, "slide": None}
            connection.execute(update(workshops).filter_by(id=workshop.id).values(values))


def erase(db: Database, workshop: Workshop) -> None:
    with db.write() as connection:
        connection.execute(delete(workshops).where(workshops.c.id == workshop.id))
    db.forget_deleted_rows()


def assistants_of(db: Database, workshop: Workshop) -> list[Instructor]:
    query = select(instructors.c.id, instructors.c.name).join(assistants).where(assistants.c.workshop_id == workshop.id)
    with db.read() as connection:
        return [Instructor(*row) for row in connection.execute(query.order_by(instructors.c.name_key))]


def share(db: Database, workshop: Workshop, instructor_id: int) -> None:
    if instructor_id != workshop.instructor_id:
        with db.write() as connection:
            connection.execute(
                db.insert_if_new(assistants), {"workshop_id": workshop.id, "instructor_id": instructor_id}
            )


def unshare(db: Database, workshop: Workshop, instructor_id: int) -> None:
    with db.write() as connection:
        connection.execute(delete(assistants).filter_by(workshop_id=workshop.id, instructor_id=instructor_id))
