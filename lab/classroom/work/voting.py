"""A class in the database: moving it on, and counting its votes."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import bindparam, delete, func, insert, select, union_all, update
from sqlalchemy.exc import IntegrityError

from lab.classroom.floor import Floor
from lab.classroom.pacing import Ballot, with_closing_times
from lab.classroom.people.learners import Learner
from lab.classroom.people.workshops import Workshop
from lab.classroom.storage.database import Database, Query
from lab.classroom.storage.tables import answers, hand_counts, workshops
from lab.classroom.work.attempts import store_answers
from lab.classroom.work.progress import Progress
from lab.lessons.grading import Answer
from lab.lessons.lesson import Lesson, Prompt

# With fewer right than this, peers have too little to teach each other; with more, too little to learn.
DISCUSS_FROM, DISCUSS_TO = 35, 70

_VOTES = select(workshops.c.votes).where(workshops.c.id == bindparam("id")).with_for_update(read=True)


@dataclass
class Tally:
    """One round of one question."""

    counts: Counter[str] = field(default_factory=Counter)
    wrong: Counter[str] = field(default_factory=Counter)

    @property
    def right(self) -> int:
        return self.total - self.wrong.total()

    @property
    def total(self) -> int:
        return self.counts.total()

    def share(self, count: int) -> float:
        return 100 * count / self.total if self.total else 0


Tallies = Mapping[tuple[str, str], Mapping[int, Tally]]


def move(db: Database, workshop: Workshop, floor: Floor) -> None:
    """Does nothing if the class has moved since `workshop` was read."""
    unchanged = (workshops.c.id == workshop.id) & (workshops.c.version == workshop.version)
    values = {
        "agenda": floor.agenda.as_json(),
        "item": floor.item_id,
        "item_started_at": workshop.item_started_at if floor.item_id == workshop.item else db.now(),
        "slide": floor.slide,
        "votes": with_closing_times(workshop.votes, floor.votes, time.time()),
        "version": workshop.version + 1,
    }
    with db.write() as connection:
        connection.execute(update(workshops).where(unchanged).values(values))


def cast(db: Database, learner: Learner, progress: Progress, ballot: Ballot, given: Sequence[Answer]) -> bool:
    """Store a vote if it arrived while its round was open. That is read in the same transaction."""
    assert learner.workshop
    try:
        with db.write() as connection:
            votes = connection.execute(_VOTES, {"id": learner.workshop.id}).scalar() or {}
            if not (ballot.finds_it_open(votes) or ballot.beat_the_close(votes)):
                return False
            store_answers(connection, learner, progress, given, db.now(), ballot.round)
    except IntegrityError:
        return False
    return True


def count_hands(
    db: Database,
    workshop: Workshop,
    lesson: Lesson,
    step_id: str,
    round_: int,
    hands: Mapping[str, Mapping[Answer, int]],
) -> None:
    """`hands` is by question, and replaces this round's earlier counts for those questions alone."""
    place = {"workshop_id": workshop.id, "lesson_id": lesson.id, "step_id": step_id, "round": round_}
    copied = ("question_id", "answer", "correct", "misconception")
    rows = [
        {**place, **{name: getattr(answer, name) for name in copied}, "hands": count}
        for counts in hands.values()
        for answer, count in counts.items()
        if count
    ]
    with db.write() as connection:
        connection.execute(delete(hand_counts).filter_by(**place).where(hand_counts.c.question_id.in_(hands)))
        if rows:
            connection.execute(insert(hand_counts), rows)


def hands_counted(
    db: Database, workshop: Workshop, lesson: Lesson, prompt: Prompt, round_: int
) -> dict[str, dict[str, int]]:
    """By question, then by answer."""
    place = {"workshop_id": workshop.id, "lesson_id": lesson.id, "step_id": prompt.step_id, "round": round_}
    found: dict[str, dict[str, int]] = {question.id: {} for question in prompt.questions}
    with db.read() as connection:
        for row in connection.execute(select(hand_counts).filter_by(**place).order_by(hand_counts.c.answer)):
            found.get(row.question_id, {})[row.answer] = row.hands
    return found


def has_answers(db: Database, workshop: Workshop, lesson_id: str) -> bool:
    place = {"workshop_id": workshop.id, "lesson_id": lesson_id}
    with db.read() as connection:
        return any(
            connection.execute(select(each).filter_by(**place).limit(1)).first() for each in (answers, hand_counts)
        )


def counted(workshop: Workshop, lesson_id: str, step_id: str | None = None, *, only_beliefs: bool = False) -> Query:
    """How many gave each graded answer in each round of a first attempt, by phone or by hand.

    `only_beliefs` keeps to first votes that show a misconception.
    """
    place = {"workshop_id": workshop.id, "lesson_id": lesson_id} | ({"step_id": step_id} if step_id else {})
    group = ("step_id", "question_id", "round", "answer", "correct", "misconception")
    phones = select(*answers.c[group], func.count().label("n")).filter_by(**place, attempt=1)
    hands = select(*hand_counts.c[group], hand_counts.c.hands).filter_by(**place)
    if only_beliefs:
        phones = phones.filter_by(round=1).where(answers.c.misconception.is_not(None))
        hands = hands.filter_by(round=1).where(hand_counts.c.misconception.is_not(None))
    return select(union_all(phones.where(answers.c.correct.is_not(None)).group_by(*answers.c[group]), hands).subquery())


def tallies(db: Database, workshop: Workshop, lesson_id: str, step_id: str | None = None) -> Tallies:
    """By step and question, then by round."""
    found: dict[tuple[str, str], dict[int, Tally]] = {}
    with db.read() as connection:
        for row in connection.execute(counted(workshop, lesson_id, step_id)):
            tally = found.setdefault((row.step_id, row.question_id), {}).setdefault(row.round, Tally())
            tally.counts[row.answer] += row.n
            tally.wrong[row.answer] += 0 if row.correct else row.n
    return found


def step_share(found: Tallies, step_id: str) -> int | None:
    """The percentage of a step's first answers that were right."""
    first = [rounds[1] for (step, _), rounds in found.items() if step == step_id and 1 in rounds]
    total = sum(tally.total for tally in first)
    return round(100 * sum(tally.right for tally in first) / total) if total else None


@dataclass(frozen=True)
class Advice:
    code: Literal["explain", "discuss", "move_on"]
    weakest: str
    percent: int


def advise(questions: Mapping[str, Tally]) -> Advice | None:
    shares = {question: tally.share(tally.right) for question, tally in questions.items() if tally.total}
    if not shares:
        return None
    weakest = min(shares, key=shares.__getitem__)
    percent = round(shares[weakest])
    return Advice(
        "explain" if percent < DISCUSS_FROM else "discuss" if percent <= DISCUSS_TO else "move_on", weakest, percent
    )
