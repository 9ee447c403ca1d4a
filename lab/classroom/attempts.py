"""Reading and writing a learner's attempts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from sqlalchemy import Connection, Select, Table, bindparam, func, insert, select
from sqlalchemy.exc import IntegrityError

from lab.classroom.database import Database
from lab.classroom.learners import Learner
from lab.classroom.progress import Progress
from lab.classroom.tables import answers, hints, restarts
from lab.lessons.grading import Answer
from lab.lessons.lesson import Lesson

Query = Select[*tuple[Any, ...]]

ANSWER_FIELDS = [field.name for field in fields(Answer)]


def _where_given(statement: Query, table: Table, *columns: str) -> Query:
    return statement.where(*(table.c[column] == bindparam(column) for column in columns))


# Built once: building a statement costs more than running it.
_ATTEMPT = ("learner_id", "lesson_id", "attempt")
_LATEST = _where_given(select(func.max(restarts.c.attempt)), restarts, "learner_id", "lesson_id")
_HINTS = _where_given(select(hints.c.step_id, hints.c.stage).order_by(hints.c.stage), hints, *_ATTEMPT)
_ANSWERS = _where_given(
    select(*(answers.c[name] for name in ANSWER_FIELDS)).order_by(answers.c.id), answers, *_ATTEMPT, "round"
)
_STEP_VOTES = _where_given(
    select(answers.c.round, *(answers.c[name] for name in ANSWER_FIELDS)).order_by(answers.c.round),
    answers,
    *_ATTEMPT,
    "step_id",
)
_INSERT_ANSWERS = insert(answers)


def load(db: Database, learner: Learner | None, lesson: Lesson, attempt: int | None = None) -> Progress:
    """That attempt, or the latest."""
    if learner is None:
        return Progress(lesson)
    with db.read() as connection:
        whose = {"learner_id": learner.id, "lesson_id": lesson.id, "round": 1}
        whose["attempt"] = attempt = attempt or connection.execute(_LATEST, whose).scalar() or 1
        used = _hints(connection, whose)
        given = [Answer(*row) for row in connection.execute(_ANSWERS, whose)]
    return Progress(lesson, attempt, hints=used).with_answers(given)


def load_votes(db: Database, learner: Learner, lesson: Lesson, step_id: str) -> list[tuple[int, Answer]]:
    """A led learner's answers to one step, each with its round, the first round first."""
    whose = {"learner_id": learner.id, "lesson_id": lesson.id, "attempt": 1, "step_id": step_id}
    with db.read() as connection:
        return [(row[0], Answer(*row[1:])) for row in connection.execute(_STEP_VOTES, whose)]


def load_hints(db: Database, learner: Learner, lesson: Lesson) -> dict[str, int]:
    with db.read() as connection:
        return _hints(connection, {"learner_id": learner.id, "lesson_id": lesson.id, "attempt": 1})


def _hints(connection: Connection, whose: dict[str, Any]) -> dict[str, int]:
    return {row.step_id: row.stage for row in connection.execute(_HINTS, whose)}


def lock_in(db: Database, learner: Learner, progress: Progress, given: Sequence[Answer]) -> Progress:
    """Store the answers, unless another request has got there first."""
    try:
        with db.write() as connection:
            store_answers(connection, learner, progress, given, db.now())
    except IntegrityError:
        return load(db, learner, progress.lesson, progress.attempt)
    return progress.with_answers(given)


def store_answers(
    connection: Connection, learner: Learner, progress: Progress, given: Sequence[Answer], now: int, round_: int = 1
) -> None:
    shared = {
        **_attempt_of(learner, progress),
        "seed": progress.lesson.seed,
        "round": round_,
        "lesson_hash": progress.lesson.content_hash,
        "hints_used": progress.hints.get(given[0].step_id, 0),
        "answered_at": now,
    }
    insert_answers(connection, learner, shared, given)


def insert_answers(connection: Connection, learner: Learner, shared: dict[str, Any], given: Sequence[Answer]) -> None:
    whose = {"learner_id": learner.id, "workshop_id": learner.workshop.id if learner.workshop else None}
    rows = [{**whose, **shared, **{name: getattr(answer, name) for name in ANSWER_FIELDS}} for answer in given]
    connection.execute(_INSERT_ANSWERS, rows)


def take_hint(db: Database, learner: Learner, progress: Progress, step_id: str) -> Progress:
    stage = progress.hints.get(step_id, 0) + 1
    row = {**_attempt_of(learner, progress), "step_id": step_id, "stage": stage, "asked_at": db.now()}
    with suppress(IntegrityError), db.write() as connection:
        connection.execute(insert(hints), row)
    return replace(progress, hints={**progress.hints, step_id: stage})


def start_again(db: Database, learner: Learner, progress: Progress) -> None:
    row = {**_attempt_of(learner, progress), "attempt": progress.attempt + 1, "started_at": db.now()}
    with suppress(IntegrityError), db.write() as connection:
        connection.execute(insert(restarts), row)


def _attempt_of(learner: Learner, progress: Progress) -> dict[str, int | str]:
    return {"learner_id": learner.id, "lesson_id": progress.lesson.id, "attempt": progress.attempt}
