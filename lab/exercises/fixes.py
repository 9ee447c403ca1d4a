"""Trying a fix: it is applied to the faulty Atlas, and an experiment is run again. That decides which is right."""

from dataclasses import dataclass

from lab.exercises.challenges import Challenge, OfferedFix, challenges
from lab.exercises.runs import OwnRun
from lab.lessons.grading import Answer, BadAnswer
from lab.sim.frames import Frame
from lab.sim.policy import Policy


@dataclass(frozen=True)
class TriedFix:
    """A run on the patched Atlas, and on a right one."""

    run: OwnRun
    policy: Policy
    statuses: tuple[tuple[int | None, int | None], ...]

    @property
    def holds(self) -> bool:
        return all(patched == right for patched, right in self.statuses)

    @property
    def lets_in(self) -> bool:
        return any(patched == 200 != right for patched, right in self.statuses)


def trial_of(challenge: Challenge, fix: str, own: OwnRun | None = None) -> TriedFix:
    """On the learner's own run where that still gets in, unless the fix has an experiment made for it."""
    offer, policy = _offer(challenge, fix), challenge.policy.changed(challenges().fixes[fix])
    if offer.experiment:
        return _trial(challenge, challenge.with_sources(OwnRun(steps=offer.experiment)), policy)
    if own and (trial := _trial(challenge, own, policy)).lets_in:
        return trial
    return _trial(challenge, challenge.reference, policy)


def right_fixes(challenge: Challenge) -> list[str]:
    return [offer.fix for offer in challenge.offers if trial_of(challenge, offer.fix).holds]


def grade_fix(challenge: Challenge, fix: str) -> Answer:
    _offer(challenge, fix)
    right = right_fixes(challenge)
    return Answer(challenge.id, "fix", fix, " ".join(right), fix in right, "remedy")


def _offer(challenge: Challenge, fix: str) -> OfferedFix:
    for offer in challenge.offers:
        if offer.fix == fix:
            return offer
    raise BadAnswer("unanswered")


def _trial(challenge: Challenge, run: OwnRun, policy: Policy) -> TriedFix:
    pairs = zip(run.frames_under(policy), run.frames_under(challenge.shared.correct), strict=True)
    return TriedFix(run, policy, tuple((_status(patched), _status(right)) for patched, right in pairs))


def _status(frame: Frame) -> int | None:
    return frame.exchange.response.status if frame.exchange else None
