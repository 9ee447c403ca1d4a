"""The checks before and after a workshop: each learner's numbers, and what the room gained."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import select

from lab.classroom.agenda.items import CHECKS
from lab.classroom.people.codes import digest
from lab.classroom.people.learners import Learner
from lab.classroom.people.workshops import Workshop
from lab.classroom.storage.database import Database
from lab.classroom.storage.tables import answers
from lab.classroom.work import stored_work
from lab.classroom.work.progress import Progress
from lab.exercises.practice import CHECKED, FIRST_SEEDS, NEW_SEEDS, check_lesson

# Dealt in turn, so that neighbours differ. A set for each of a thousand phones would take a minute to make.
NUMBER_SETS = 48


class Gain(NamedTuple):
    """How many answered both times, and how many of them were right each time."""

    both: int
    right_before: int
    right_after: int

    @property
    def before(self) -> int:
        return round(100 * self.right_before / self.both)

    @property
    def after(self) -> int:
        return round(100 * self.right_after / self.both)

    @property
    def points(self) -> int:
        return round(100 * (self.right_after - self.right_before) / self.both)


def load(db: Database, learner: Learner, check_id: str, attempt: int | None, on_screen: str | None) -> Progress:
    """A question that has been answered keeps its seed, and the rest follow it. `on_screen` is a step's id."""
    work = stored_work.of_attempt(db, learner.id, check_id, attempt)
    kept = {answer.concept: int(answer.step_id.rpartition("-")[2]) for answer in work.first_round.values()}
    usual = next(iter(kept.values())) if kept else _dealt(learner, check_id, on_screen)
    lesson = check_lesson(check_id, tuple(kept.get(concept, usual) for concept in CHECKED))
    return Progress(lesson, work.attempt, work.first_round, work.hints)


def _dealt(learner: Learner, check_id: str, on_screen: str | None) -> int:
    """A new seed, unless the learner is still looking at the first question that version 1 dealt them."""
    assert learner.workshop
    # Version 1 began with a set for each learner, and later dealt them in turn.
    hands = (learner.id % NUMBER_SETS, learner.id)
    numbers = [int(digest(f"{check_id} {learner.workshop.code} {hand}"), 16) for hand in hands]
    for seed in (number % len(FIRST_SEEDS) for number in numbers):
        if on_screen == f"{CHECKED[0]}-{seed}":
            return seed
    # Other digits, so that a new seed does not tell the old one.
    return NEW_SEEDS[numbers[0] // len(FIRST_SEEDS) % len(NEW_SEEDS)]


def gains(db: Database, workshop: Workshop) -> dict[str, Gain]:
    """By concept, for those who answered it both times."""
    query = select(*answers.c["concept", "learner_id", "lesson_id", "correct"]).where(answers.c.lesson_id.in_(CHECKS))
    marks: dict[str, dict[int, dict[str, bool]]] = {concept: defaultdict(dict) for concept in CHECKED}
    with db.read() as connection:
        for row in connection.execute(query.filter_by(workshop_id=workshop.id, attempt=1)):
            marks[row.concept][row.learner_id][row.lesson_id] = row.correct
    found = {}
    for concept, by_learner in marks.items():
        if pairs := [each for each in by_learner.values() if len(each) == len(CHECKS)]:
            found[concept] = Gain(len(pairs), *(sum(each[check] for each in pairs) for check in CHECKS))
    return found


def overall(by_concept: dict[str, Gain]) -> Gain | None:
    return Gain(*map(sum, zip(*by_concept.values(), strict=True))) if by_concept else None
