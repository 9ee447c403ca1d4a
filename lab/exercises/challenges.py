"""Find the flaw: the Atlases, their hidden faults, and the fixes on offer."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from lab import bundle
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.exercises.run_edits import with_sources
from lab.exercises.runs import BadRun, OwnRun
from lab.lessons.formats import Id, Link
from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.words import Format

LESSON_ID = "challenges"
SOUND = "sound"
HINTS = 3

Difficulty = Literal["guided", "easy", "medium", "hard"]

ACTIONS = (
    "visit",
    "login",
    "second_factor",
    "read",
    "poll",
    "logout",
    "password_change",
    "transfer",
    "clear_cookies",
    "wait",
)
OPTIONS = ("device", "handle", "book", "node")


class OfferedFix(Format):
    """A fix on offer. It has its own `experiment` where the challenge's would not show how it fails."""

    fix: Id
    experiment: tuple[Step, ...] = ()


class Challenge(Format):
    id: Id
    difficulty: Difficulty
    fault: Id
    policy: Policy = Policy()
    report: Link | None = None
    # The checks of `app check` that catch this fault.
    checks: tuple[Id, ...] = ()
    asvs: tuple[str, ...] = ()
    experiment: tuple[Step, ...]
    offers: tuple[OfferedFix, ...]

    def with_sources(self, run: OwnRun) -> OwnRun:
        """Labels are read as this Atlas gives them out. The result names no policy, since its link is public."""
        played = with_sources(OwnRun(policy=self.policy, steps=run.steps, copies=run.copies))
        return OwnRun(steps=played.steps, copies=played.copies)

    @property
    def reference(self) -> OwnRun:
        return self.with_sources(OwnRun(steps=self.experiment))


class ChallengeFile(Format):
    promises: dict[Id, tuple[Id, ...]]
    fixes: dict[Id, Policy]
    challenges: tuple[Challenge, ...]


@dataclass(frozen=True)
class Challenges:
    """`promises` are in groups, and each is named by the fault that breaks it. A fix is a change of policy."""

    content_hash: str
    promises: Mapping[str, tuple[str, ...]]
    fixes: Mapping[str, Policy]
    by_id: Mapping[str, Challenge]

    @property
    def by_fault(self) -> dict[str, Challenge]:
        """In an order that has nothing to do with the challenges' own, and with no fault last."""
        ordered = sorted(self.by_id.values(), key=lambda each: (each.fault == SOUND, each.fault))
        return {challenge.fault: challenge for challenge in ordered}


@cache
def challenges() -> Challenges:
    document = read_document(bundle.CHALLENGES)
    content_hash = hashlib.sha256(json.dumps(document.data).encode()).hexdigest()[:16]
    file = validate(document, ChallengeFile)
    return Challenges(content_hash, file.promises, file.fixes, {each.id: each for each in file.challenges})


def require_plain(run: OwnRun) -> None:
    """A link is typed by whoever likes, and an experiment has only the challenge's own controls."""
    for step in run.steps:
        if step.do not in ACTIONS or step.expect or step.chosen.keys() - OPTIONS:
            raise BadRun("broken_link")
    if run.forks:
        raise BadRun("broken_link")
