"""Who is where in the work that a class does alone, and who may be stuck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from lab.classroom.agenda.items import Item
from lab.classroom.people.learners import OWN_COLUMNS, Learner, from_row
from lab.classroom.people.workshops import Workshop
from lab.classroom.results.marks import ItemMarks
from lab.classroom.storage.database import Database
from lab.classroom.storage.tables import answers, hints, learners
from lab.exercises import challenges
from lab.lessons.lesson import Lesson, LessonStep

QUIET_SECONDS = 240
STUCK_HINTS = 2


class Activity(NamedTuple):
    """The latest thing that a learner did. `lesson_id` is None for joining, and `hints` is 0 for an answer."""

    at: int
    lesson_id: str | None = None
    step_id: str | None = None
    hints: int = 0

    def is_in(self, item: Item) -> bool:
        if item.kind == "challenges":
            return self.lesson_id == challenges.LESSON_ID and self.step_id in item.challenges
        return self.lesson_id == item.id


@dataclass(frozen=True)
class LearnerPosition:
    """`elsewhere` names what they are working on, if that is not the item."""

    learner: Learner
    item: Item
    done: int
    possible: int
    step: LessonStep | None
    quiet_seconds: int
    hints: int
    elsewhere: str | None

    @property
    def finished(self) -> bool:
        return self.done >= self.possible

    @property
    def stuck(self) -> Literal["hints", "quiet"] | None:
        if self.finished or self.item.is_homework:
            return None
        if self.hints >= STUCK_HINTS:
            return "hints"
        return "quiet" if self.quiet_seconds >= QUIET_SECONDS else None


def places(
    db: Database, workshop: Workshop, at_hand: Sequence[ItemMarks], lessons: Mapping[str, Lesson]
) -> list[LearnerPosition]:
    """`at_hand` is the class's item, or those that are open. Whoever may be stuck comes first."""
    if not at_hand:
        return []
    with db.read() as connection:
        roster = _latest_activities(connection, workshop)
    now, started = db.now(), workshop.item_started_at or 0
    steps = {each.item.id: _step_of_each_question(each.item, lessons) for each in at_hand}
    found = []
    for learner, latest in roster:
        unfinished = [each for each in at_hand if not each.is_done_by(learner.id)]
        marks = next((each for each in unfinished if latest.is_in(each.item)), (unfinished or at_hand[-1:])[0])
        done, is_here = marks.of(learner.id).done, latest.is_in(marks.item)
        is_recent = latest.at >= started and now - latest.at < QUIET_SECONDS
        position = LearnerPosition(
            learner=learner,
            item=marks.item,
            done=done,
            possible=marks.possible,
            step=next(iter(steps[marks.item.id][done:]), None),
            quiet_seconds=now - max(latest.at, started),
            hints=latest.hints if is_here else 0,
            elsewhere=latest.lesson_id if is_recent and not any(latest.is_in(each.item) for each in at_hand) else None,
        )
        found.append(position)
    return sorted(found, key=lambda position: position.stuck is None)


def _step_of_each_question(item: Item, lessons: Mapping[str, Lesson]) -> list[LessonStep]:
    lesson = item.lesson(lessons)
    return [lesson.step_by_id[prompt.step_id] for prompt in lesson.prompts for _ in prompt.questions] if lesson else []


def _latest_activities(connection: Connection, workshop: Workshop) -> list[tuple[Learner, Activity]]:
    """Only each learner's newest answer and hint are read, so the cost does not grow with the answers."""
    theirs, in_workshop = answers.alias(), learners.c.workshop_id == workshop.id
    newest_id = select(theirs.c.id).where(theirs.c.learner_id == learners.c.id).order_by(theirs.c.id.desc()).limit(1)
    roster = (
        select(*OWN_COLUMNS, learners.c.created_at, *answers.c["lesson_id", "step_id", "answered_at"])
        .outerjoin_from(learners, answers, answers.c.id == newest_id.scalar_subquery())
        .where(in_workshop)
        .order_by(learners.c.name_key, learners.c.namesake)
    )
    own = hints.alias()
    last_asked = select(func.max(own.c.asked_at)).where(own.c.learner_id == learners.c.id).scalar_subquery()
    newest_hints = (hints.c.learner_id == learners.c.id) & (hints.c.asked_at == last_asked)
    taken = select(hints).join_from(learners, hints, newest_hints).where(in_workshop).order_by(hints.c.stage)
    hinted = {
        row.learner_id: Activity(row.asked_at, row.lesson_id, row.step_id, row.stage)
        for row in connection.execute(taken)
    }
    found = []
    for row in connection.execute(roster):
        latest, hint = Activity(row.answered_at or row.created_at, row.lesson_id, row.step_id), hinted.get(row.id)
        # Within one second, a hint comes before the answer to its own step and after any other.
        if hint and (hint.at > latest.at or (hint.at == latest.at and hint.step_id != latest.step_id)):
            latest = hint
        found.append((from_row(row[: len(OWN_COLUMNS)]), latest))
    return found
