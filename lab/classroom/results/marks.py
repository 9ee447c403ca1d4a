"""How much of each item each learner has done, and how much of it was right. Every count of work comes from here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, func, select

from lab.classroom.agenda.items import CHECKS, Item
from lab.classroom.people.learners import Learner
from lab.classroom.people.workshops import Workshop
from lab.classroom.storage.database import Database, Query
from lab.classroom.storage.tables import answers
from lab.classroom.work import exercises
from lab.exercises.practice import CHECKED
from lab.lessons.lesson import Lesson

HomeworkStatus = Literal["done", "late", "missing", "open"]


class Mark(NamedTuple):
    """`done` counts questions with any answer, and the next three count first tries. A challenge is one question."""

    done: int = 0
    answered: int = 0
    right: int = 0
    confidently_wrong: int = 0
    finished_at: int = 0


NOTHING_DONE = Mark()


@dataclass(frozen=True)
class ItemMarks:
    item: Item
    possible: int
    by_learner: Mapping[int, Mark] = field(default_factory=dict)

    def of(self, learner_id: int) -> Mark:
        return self.by_learner.get(learner_id, NOTHING_DONE)

    def is_done_by(self, learner_id: int) -> bool:
        return 0 < self.possible <= self.of(learner_id).done

    @property
    def done_count(self) -> int:
        return sum(map(self.is_done_by, self.by_learner))

    @property
    def percent_right(self) -> int | None:
        answered = sum(mark.answered for mark in self.by_learner.values())
        return round(100 * sum(mark.right for mark in self.by_learner.values()) / answered) if answered else None

    def status_of(self, learner_id: int, now: int) -> HomeworkStatus | None:
        if self.item.due is None:
            return None
        if self.is_done_by(learner_id):
            return "late" if self.of(learner_id).finished_at > self.item.due else "done"
        return "missing" if now > self.item.due else "open"


def participation(marks: Iterable[ItemMarks], learner_id: int) -> float | None:
    """The percentage of the assigned questions that were answered. None until something is assigned."""
    given = [each for each in marks if each.item.was_given]
    possible = sum(each.possible for each in given)
    return round(100 * sum(each.of(learner_id).done for each in given) / possible, 1) if possible else None


def of_class(db: Database, workshop: Workshop, item: Item, lessons: Mapping[str, Lesson]) -> ItemMarks:
    if item.kind == "challenges":
        return _of_challenges(item, exercises.efforts(db, workshop))
    asked = _questions(item, lessons)
    place = {"workshop": workshop.id, "lesson": item.id}
    with db.read() as connection:
        if item.is_led or item.is_missing_from(lessons):
            # A question that the instructor passed over was never assigned. Of a lesson whose files are gone,
            # the answers are all that is known.
            answered = set(connection.execute(_ANSWERED_BY_ANYONE, place).scalars())
            asked = sorted(answered.intersection(asked) if asked else answered)
        rows = connection.execute(_OF_CLASS, {**place, "asked": asked}).all()
    return ItemMarks(item, _possible(item, asked), {row.learner_id: Mark(*row[2:]) for row in rows})


def of_learner(db: Database, learner: Learner, items: Sequence[Item], lessons: Mapping[str, Lesson]) -> list[ItemMarks]:
    """For items that are done alone. A led lesson's would give verdicts away."""
    asked = {item.id: _questions(item, lessons) for item in items}
    with db.read() as connection:
        values = {"learner": learner.id, "asked": [key for keys in asked.values() for key in keys]}
        found = {row.lesson_id: Mark(*row[2:]) for row in connection.execute(_OF_LEARNER, values)} if items else {}
    efforts = exercises.efforts(db, learner) if any(item.challenges for item in items) else {}
    return [
        _of_challenges(item, efforts)
        if item.kind == "challenges"
        else ItemMarks(item, _possible(item, asked[item.id]), {learner.id: found.get(item.id, NOTHING_DONE)})
        for item in items
    ]


def _questions(item: Item, lessons: Mapping[str, Lesson]) -> list[str]:
    lesson = item.lesson(lessons)
    prompts = lesson.prompts if lesson else ()
    return [f"{item.id}/{prompt.step_id}/{question.id}" for prompt in prompts for question in prompt.questions]


def _possible(item: Item, asked: Sequence[str]) -> int:
    return len(CHECKED) if item.kind == "check" else len(asked)


def _of_challenges(item: Item, efforts: Mapping[tuple[int, str], exercises.Effort]) -> ItemMarks:
    marks: dict[int, Mark] = {}
    for (learner_id, challenge_id), effort in efforts.items():
        if challenge_id in item.challenges:
            so_far = marks.get(learner_id, NOTHING_DONE)
            marks[learner_id] = Mark(
                done=so_far.done + effort.uncovered,
                answered=so_far.answered + bool(effort.real_tries),
                right=so_far.right + effort.solved,
                finished_at=max(so_far.finished_at, effort.last_at),
            )
    return ItemMarks(item, len(item.challenges), marks)


def _count(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.max(case(((answers.c.attempt == 1) & (answers.c.round == 1) & condition, 1), else_=0))


def _marks_where(*whose: ColumnElement[bool]) -> Query:
    """First a row per question, however often it was answered, and then their sums."""
    is_asked = _QUESTION.in_(bindparam("asked", expanding=True)) | answers.c.lesson_id.in_(CHECKS)
    # A second attempt at a check may have other numbers.
    step = case((answers.c.lesson_id.in_(CHECKS), answers.c.concept), else_=answers.c.step_id)
    each = (
        select(
            *answers.c["learner_id", "lesson_id"],
            _count(answers.c.correct.is_not(None)).label("answered"),
            _count(answers.c.correct).label("right"),
            _count(~answers.c.correct & (answers.c.confidence == "certain")).label("certain"),
            func.min(answers.c.answered_at).label("at"),
        )
        .where(*whose, is_asked)
        .group_by(answers.c.learner_id, answers.c.lesson_id, step, answers.c.question_id)
        .subquery()
    )
    sums = (func.sum(each.c[name]) for name in ("answered", "right", "certain"))
    whose_and_what = each.c["learner_id", "lesson_id"]
    return select(*whose_and_what, func.count(), *sums, func.max(each.c.at)).group_by(*whose_and_what)


# Built once: building a statement costs more than running it.
_QUESTION = answers.c.lesson_id + "/" + answers.c.step_id + "/" + answers.c.question_id
_IN_CLASS = (answers.c.workshop_id == bindparam("workshop"), answers.c.lesson_id == bindparam("lesson"))
_OF_CLASS = _marks_where(*_IN_CLASS)
_OF_LEARNER = _marks_where(answers.c.learner_id == bindparam("learner"))
_ANSWERED_BY_ANYONE = select(_QUESTION).where(*_IN_CLASS, answers.c.correct.is_not(None)).distinct()
