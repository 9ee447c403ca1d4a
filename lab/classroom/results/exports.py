"""A workshop's results as tables: one row per answer, and the gradebook."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache

from sqlalchemy import Table, case, literal, select

from lab.classroom.agenda.items import CHECKS
from lab.classroom.people import learners
from lab.classroom.people.learners import Learner
from lab.classroom.people.workshops import Workshop
from lab.classroom.results import marks
from lab.classroom.results.marks import ItemMarks
from lab.classroom.results.sheets import Figure, Sheet, SheetCell, Typed
from lab.classroom.storage.database import Database, Query
from lab.classroom.storage.tables import answers, set_aside_answers
from lab.exercises.practice import CHECKED
from lab.lessons.keys import EXPLANATION
from lab.lessons.lesson import Lesson

WHO = ("workshop", "learner_id", "learner")
PLACE = ("lesson_id", "step_id", "question_id", "attempt", "round")
PLAIN = (*PLACE, "concept", "misconception", "confidence", "hints_used", "lesson_hash", "seed")
FIRST_TRIES = ("answered", "right", "confidently_wrong")
CONCEPT_NUMBERS = {concept: number for number, concept in enumerate(CHECKED, 1)}


def per_answer(db: Database, workshop: Workshop, lessons: Mapping[str, Lesson]) -> Sheet:
    """By name, and for each learner in the order that they answered. Removed items are included."""
    plain = (name.removesuffix("_id") for name in PLAIN)
    header = (*WHO, *plain, "key", "answer", "correct", "time", "step_number", "student_number", "set_aside")
    return Sheet(header, _answer_rows(db, workshop, lessons))


def _answer_rows(db: Database, workshop: Workshop, lessons: Mapping[str, Lesson]) -> Iterator[tuple[SheetCell, ...]]:
    numbers = {(lesson.id, step.id): step.index + 1 for lesson in lessons.values() for step in lesson.steps}
    roster = {learner.id: learner for learner in learners.roster(db, workshop)}
    rows: dict[int, list[tuple[SheetCell, ...]]] = {learner_id: [] for learner_id in roster}
    who = {learner.id: _who(workshop, learner) for learner in roster.values()}
    with db.read() as connection:
        for table in (answers, set_aside_answers):
            for learner_id, key, answer, correct, at, aside, *plain in connection.execute(_answers(table, workshop)):
                if learner_id not in roster:  # They joined while this was being read.
                    continue
                lesson_id, step_id, question_id, _attempt, _round, concept = plain[:6]
                number = CONCEPT_NUMBERS.get(concept) if lesson_id in CHECKS else numbers.get((lesson_id, step_id))
                given = Typed(answer) if question_id == EXPLANATION else _figure_or_text(answer)
                rest = (key and _figure_or_text(key), given, correct, _time(at), number, _number(roster[learner_id]))
                rows[learner_id].append((*who[learner_id], *plain, *rest, aside))
    return (row for theirs in rows.values() for row in theirs)


def _answers(table: Table, workshop: Workshop) -> Query:
    correct, aside = case((table.c.correct, 1), (~table.c.correct, 0)), literal(int(table is set_aside_answers))
    query = select(*table.c["learner_id", "key", "answer"], correct, table.c.answered_at, aside, *table.c[PLAIN])
    return query.filter_by(workshop_id=workshop.id).order_by(table.c.id)


def gradebook(db: Database, workshop: Workshop, lessons: Mapping[str, Lesson]) -> Sheet:
    """One row per student. New columns go at the end, so that a sheet which reads by position keeps working."""
    items = [item for item in workshop.agenda.items if item.kind != "debrief"]
    found = [marks.of_class(db, workshop, item, lessons) for item in items]
    now, roster = db.now(), learners.roster(db, workshop)
    header = tuple(_grades(workshop, NOBODY, found, now))
    rows = (tuple(_grades(workshop, learner, found, now).values()) for learner in roster)
    return Sheet(header, rows, leading=("student_number", "learner", "participation"))


NOBODY = Learner(id=0, name="", namesake=1, resume_seed="", student_number=None, workshop=None)


def _grades(workshop: Workshop, learner: Learner, found: list[ItemMarks], now: int) -> dict[str, SheetCell]:
    row: dict[str, SheetCell] = dict(zip(WHO, _who(workshop, learner), strict=True))
    theirs = [(each, each.of(learner.id)) for each in found]
    row |= {name: sum(getattr(mark, name) for _, mark in theirs) for name in FIRST_TRIES}
    for each, mark in theirs:
        if each.item.kind == "lesson":
            row |= {f"{each.item.id}_{name}": getattr(mark, name) for name in FIRST_TRIES}
    share = marks.participation(found, learner.id)
    row |= {"student_number": _number(learner), "participation": None if share is None else Figure(f"{share:g}")}
    for each, mark in theirs:
        name = each.item.id
        row |= {f"{name}_done": mark.done, f"{name}_right": mark.right, f"{name}_possible": each.possible}
        if each.item.is_homework:
            row[f"{name}_status"] = each.status_of(learner.id, now)
    return row


def _who(workshop: Workshop, learner: Learner) -> tuple[SheetCell, ...]:
    name = f"{learner.name} {learner.namesake}" if learner.namesake > 1 else learner.name
    return workshop.code, learner.id, Typed(name or "")


def _number(learner: Learner) -> SheetCell:
    return learner.student_number and Typed(learner.student_number)


@lru_cache(maxsize=1024)
def _figure_or_text(text: str) -> SheetCell:
    return Figure(text) if Figure.PATTERN.fullmatch(text) else Typed(text)


@lru_cache(maxsize=8192)
def _time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
