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


class ChallengeSet(Format):
    """What the challenges of one set share. `promises` are in groups, and each is named by the fault that breaks it."""

    correct: Policy = Policy()
    buttons: tuple[tuple[Id, ...], ...]
    actions: tuple[Id, ...]
    options: tuple[Id, ...]
    promises: dict[Id, tuple[Id, ...]]


class OfferedFix(Format):
    """A fix on offer. It has its own `experiment` where the challenge's would not show how it fails."""

    fix: Id
    experiment: tuple[Step, ...] = ()


class Challenge(Format):
    id: Id
    set: Id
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
    def shared(self) -> ChallengeSet:
        return challenges().sets[self.set]

    @property
    def reference(self) -> OwnRun:
        return self.with_sources(OwnRun(steps=self.experiment))


class ChallengeFile(Format):
    sets: dict[Id, ChallengeSet]
    fixes: dict[Id, Policy]
    challenges: tuple[Challenge, ...]


@dataclass(frozen=True)
class Challenges:
    """A fix is a change of policy."""

    content_hash: str
    sets: Mapping[str, ChallengeSet]
    fixes: Mapping[str, Policy]
    by_id: Mapping[str, Challenge]

    def by_fault(self, set_id: str) -> dict[str, Challenge]:
        """One set, in an order that has nothing to do with the challenges' own, and with no fault last."""
        members = (each for each in self.by_id.values() if each.set == set_id)
        ordered = sorted(members, key=lambda each: (each.fault == SOUND, each.fault))
        return {challenge.fault: challenge for challenge in ordered}


@cache
def challenges() -> Challenges:
    document = read_document(bundle.CHALLENGES)
    content_hash = hashlib.sha256(json.dumps(document.data).encode()).hexdigest()[:16]
    file = validate(document, ChallengeFile)
    by_id = {
        each.id: each.model_copy(update={"policy": file.sets[each.set].correct.changed(each.policy)})
        for each in file.challenges
    }
    return Challenges(content_hash, file.sets, file.fixes, by_id)


def require_plain(challenge: Challenge, run: OwnRun) -> None:
    """A link is typed by whoever likes, and an experiment has only the challenge's own controls."""
    for step in run.steps:
        if step.do not in challenge.shared.actions or step.expect or step.chosen.keys() - challenge.shared.options:
            raise BadRun("broken_link")
    if run.forks:
        raise BadRun("broken_link")
