"""Who is where in a self-paced workshop, and who is stuck."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import func, select

from lab.classroom.database import Database
from lab.classroom.learners import OWN_COLUMNS, Learner, from_row
from lab.classroom.tables import answers, hints, learners
from lab.classroom.workshops import Workshop
from lab.lessons.lesson import Lesson

QUIET_SECONDS = 240
STUCK_HINTS = 2


@dataclass(frozen=True)
class Place:
    learner: Learner
    lesson: Lesson
    steps_done: int
    quiet_seconds: int
    hints: int

    @property
    def finished(self) -> bool:
        return self.steps_done == len(self.lesson.steps)

    @property
    def stuck(self) -> Literal["hints", "quiet"] | None:
        if self.finished:
            return None
        return "hints" if self.hints >= STUCK_HINTS else "quiet" if self.quiet_seconds >= QUIET_SECONDS else None


def places(db: Database, workshop: Workshop, lessons: Sequence[Lesson]) -> list[Place]:
    """Each learner's place follows from their newest answer, so the cost does not grow with the answers."""
    earlier = answers.alias()
    newest = select(func.max(earlier.c.id)).where(earlier.c.learner_id == learners.c.id)
    newest = newest.where(earlier.c.lesson_id.in_(workshop.lesson_ids))
    columns = answers.c["lesson_id", "attempt", "step_id", "question_id", "answered_at"]
    query = select(*OWN_COLUMNS, learners.c.created_at, *columns).outerjoin_from(
        learners, answers, answers.c.id == newest.scalar_subquery()
    )
    taken = select(hints).join(learners).order_by(hints.c.stage)
    here = learners.c.workshop_id == workshop.id
    with db.read() as connection:
        rows = connection.execute(query.where(here).order_by(learners.c.name_key, learners.c.namesake)).all()
        used = {tuple(row[:4]): row.stage for row in connection.execute(taken.where(here))}
    return [_place(row, lessons, used, db.now()) for row in rows] if lessons else []


def _place(row: Any, lessons: Sequence[Lesson], used: dict[tuple[Any, ...], int], now: int) -> Place:
    lesson = next((lesson for lesson in lessons if lesson.id == row.lesson_id), lessons[0])
    done = 0
    if lesson.id == row.lesson_id and (step := lesson.step_by_id.get(row.step_id)):
        predicted = any(question.id == row.question_id for question in step.prompts[0].questions)
        done = step.index + (0 if predicted and len(step.prompts) > 1 else 1)
    open_step = lesson.steps[done].id if done < len(lesson.steps) else None
    taken = used.get((row.id, lesson.id, row.attempt or 1, open_step), 0)
    return Place(from_row(row[: len(OWN_COLUMNS)]), lesson, done, now - (row.answered_at or row.created_at), taken)
