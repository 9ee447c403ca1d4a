"""What a run shows about a challenge's Atlas. It is judged by its outcome, so any run that shows the fault counts."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from lab.exercises.challenges import SOUND, Challenge, challenges
from lab.exercises.comparing import OUTSIDE, differing
from lab.exercises.runs import OwnRun, from_link
from lab.lessons.grading import Answer, BadAnswer
from lab.sim.policy import Policy

# Finding nothing counts only if the run could have found something.
FAULTS_TO_RULE_OUT = 3

Remark = Literal[
    "no_request",
    "no_id",
    "same",
    "too_narrow",
    "contradicted",
    "untested",
    "does_not_fit",
    "fits_too",
    "found",
]


@dataclass(frozen=True)
class Feedback:
    """One remark, which says nothing of the fault until the run `is_evidence`. `index` is the step that it is about."""

    remark: Remark
    is_evidence: bool
    ruled_out: int = 0
    index: int = 0


def partings(run: OwnRun, policy: Policy, other: Policy | None = None) -> list[int]:
    """The steps at which an Atlas with that policy looks different from a right one, or from the other."""
    pairs = zip(run.frames_under(policy), run.frames_under(other or Policy()), strict=True)
    return [index for index, (one, another) in enumerate(pairs) if differing(one, another, OUTSIDE)]


def would_catch(run: OwnRun) -> frozenset[str]:
    """The faults that the run would show. It does not depend on which Atlas is being tested."""
    return _would_catch(run.link)


@lru_cache(maxsize=512)
def _would_catch(link: str) -> frozenset[str]:
    run = from_link(link)
    right = run.frames_under(Policy())

    def parts(policy: Policy) -> bool:
        return any(differing(*pair, OUTSIDE) for pair in zip(run.frames_under(policy), right, strict=True))

    return frozenset(fault for fault, challenge in challenges().by_fault.items() if parts(challenge.policy))


def is_evidence(challenge: Challenge, run: OwnRun) -> bool:
    return weigh(challenge, run, challenge.fault).is_evidence


def weigh(challenge: Challenge, run: OwnRun, claimed: str) -> Feedback:
    if claimed == SOUND:
        return _on_no_fault(challenge, run)
    if challenge.fault not in would_catch(run):
        return Feedback(_why_nothing_shows(challenge, run), is_evidence=False)
    if claimed == challenge.fault:
        return Feedback("found", is_evidence=True)
    if misfits := partings(run, challenge.policy, challenges().by_fault[claimed].policy):
        return Feedback("does_not_fit", is_evidence=True, index=misfits[0])
    return Feedback("fits_too", is_evidence=True)


def _on_no_fault(challenge: Challenge, run: OwnRun) -> Feedback:
    caught = would_catch(run)
    if not any(frame.checked for frame in run.frames_under(challenge.policy)):
        return Feedback("no_request", is_evidence=False)
    if len(caught) < FAULTS_TO_RULE_OUT:
        return Feedback("too_narrow", is_evidence=False, ruled_out=len(caught))
    if challenge.fault in caught:
        return Feedback("contradicted", is_evidence=False)
    return Feedback("found" if challenge.fault == SOUND else "untested", is_evidence=True, ruled_out=len(caught))


def _why_nothing_shows(challenge: Challenge, run: OwnRun) -> Remark:
    checked = [
        frame.exchange.request for frame in run.frames_under(challenge.policy) if frame.checked and frame.exchange
    ]
    if not checked:
        return "no_request"
    return "same" if checked[-1].handle else "no_id"


def grade_claim(challenge: Challenge, run: OwnRun, claimed: str) -> list[Answer]:
    if claimed not in challenges().by_fault:
        raise BadAnswer("unanswered")
    return [
        Answer(challenge.id, "run", run.link, None, weigh(challenge, run, claimed).is_evidence, "experiment"),
        Answer(challenge.id, "fault", claimed, challenge.fault, claimed == challenge.fault, "diagnosis"),
    ]


def guide_stage(challenge: Challenge, run: OwnRun) -> int:
    """How many of the reference experiment's steps the run has taken, in order. The last must show the fault."""
    wanted = [step.do for step in challenge.experiment]
    if is_evidence(challenge, run):
        return len(wanted)
    taken = 0
    for step in run.steps:
        if taken < len(wanted) - 1 and step.do == wanted[taken]:
            taken += 1
    return taken
