"""Challenges and practice, read from the same answer rows as the lessons."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import func, insert, select
from sqlalchemy.exc import IntegrityError

from lab.classroom.people.learners import Learner
from lab.classroom.people.workshops import Workshop
from lab.classroom.storage.database import Database
from lab.classroom.storage.tables import answers, hints, learners
from lab.classroom.work.attempts import insert_answers
from lab.classroom.work.scoring import RIGHT
from lab.exercises import challenges
from lab.lessons.grading import Answer

RECENT_ANSWERS = 60
MAX_TRIES = 30
GAVE_UP = "gave-up"
CLAIM = ("run", "fault")


@dataclass
class Effort:
    """One learner's work on one challenge. Each try is an attempt, and so is giving up.

    A try is a run and a fault. Once those are right, a fix completes it, and each further fix is another try.
    """

    tries: dict[int, dict[str, Answer]] = field(default_factory=dict)
    times: dict[int, int] = field(default_factory=dict)
    hints: int = 0

    @property
    def _last_number(self) -> int:
        """Of the attempt that uncovered it, or the latest. Only a merge of two joins leaves any after that."""
        ending = (number for number, given in self.tries.items() if GAVE_UP in given or _is_right(given))
        return min(ending, default=len(self.tries))

    @property
    def last(self) -> dict[str, Answer]:
        return self.tries.get(self._last_number, {})

    @property
    def last_at(self) -> int:
        return self.times.get(self._last_number, 0)

    @property
    def run_link(self) -> str | None:
        return self.last["run"].answer if self.last else None

    @property
    def diagnosis(self) -> dict[str, Answer]:
        """The run and the fault, once a try has had both right."""
        claims = ({name: given[name] for name in CLAIM} for given in self.tries.values() if GAVE_UP not in given)
        return next((claim for claim in claims if all(answer.correct for answer in claim.values())), {})

    def ends_with(self, given: Sequence[Answer]) -> bool:
        """Whether these were just sent, as by a double click."""
        return all(self.last.get(answer.question_id) == answer for answer in given)

    @property
    def real_tries(self) -> int:
        return self._last_number - (GAVE_UP in self.last)

    @property
    def solved(self) -> bool:
        return bool(self.last) and _is_right(self.last)

    @property
    def uncovered(self) -> bool:
        return self.solved or GAVE_UP in self.last or len(self.tries) >= MAX_TRIES


def _is_right(given: Mapping[str, Answer]) -> bool:
    return "fix" in given and all(answer.correct for answer in given.values())


def efforts(db: Database, whose: Learner | Workshop) -> defaultdict[tuple[int, str], Effort]:
    """By learner and challenge."""
    who = learners.c.id == whose.id if isinstance(whose, Learner) else learners.c.workshop_id == whose.id
    given = select(*answers.c[("learner_id", "attempt", "answered_at", *Answer._fields)]).join(learners)
    taken = select(hints).join(learners).where(who, hints.c.lesson_id == challenges.LESSON_ID).order_by(hints.c.stage)
    found: defaultdict[tuple[int, str], Effort] = defaultdict(Effort)
    with db.read() as connection:
        for row in connection.execute(given.where(who, answers.c.lesson_id == challenges.LESSON_ID)):
            effort = found[row.learner_id, row.step_id]
            effort.tries.setdefault(row.attempt, {})[row.question_id] = Answer(*row[3:])
            effort.times[row.attempt] = max(row.answered_at, effort.times.get(row.attempt, 0))
        for row in connection.execute(taken):
            found[row.learner_id, row.step_id].hints = row.stage
    return found


def record_try(db: Database, learner: Learner, effort: Effort, given: Sequence[Answer]) -> None:
    """`given` is a run and a fault until there is a diagnosis, and from then on a fix."""
    if effort.diagnosis and effort.last == effort.diagnosis:
        _record(db, learner, effort, len(effort.tries), given)
    else:
        _record(db, learner, effort, len(effort.tries) + 1, [*effort.diagnosis.values(), *given])


def record_giving_up(db: Database, learner: Learner, effort: Effort, challenge_id: str, run_link: str) -> None:
    given = [Answer(challenge_id, "run", run_link), Answer(challenge_id, GAVE_UP, "yes")]
    _record(db, learner, effort, len(effort.tries) + 1, given)


def _record(db: Database, learner: Learner, effort: Effort, attempt: int, given: Sequence[Answer]) -> None:
    shared = {
        "lesson_id": challenges.LESSON_ID,
        "lesson_hash": challenges.challenges().content_hash,
        "attempt": attempt,
        "round": 1,
        "hints_used": effort.hints,
        "answered_at": db.now(),
    }
    with suppress(IntegrityError), db.write() as connection:
        insert_answers(connection, learner, shared, given)


def record_hint(db: Database, learner: Learner, challenge_id: str, stage: int) -> None:
    row = {"learner_id": learner.id, "lesson_id": challenges.LESSON_ID, "attempt": 1, "step_id": challenge_id}
    with suppress(IntegrityError), db.write() as connection:
        connection.execute(insert(hints), {**row, "stage": stage, "asked_at": db.now()})


def recent_misses(db: Database, learner: Learner, besides: Sequence[str]) -> list[str]:
    """Their concepts, from any lessons but those named."""
    query = select(*answers.c["concept", "correct"]).filter_by(learner_id=learner.id).order_by(answers.c.id.desc())
    query = query.where(answers.c.lesson_id.not_in(besides))
    with db.read() as connection:
        return [row.concept for row in connection.execute(query.limit(RECENT_ANSWERS)) if row.correct is False]


def score(db: Database, learner: Learner, lesson_id: str) -> tuple[int, int]:
    """Right, and answered."""
    query = select(RIGHT, func.count(answers.c.id)).where(
        answers.c.learner_id == learner.id, answers.c.lesson_id == lesson_id
    )
    with db.read() as connection:
        right, total = connection.execute(query).one()
    return right or 0, total
