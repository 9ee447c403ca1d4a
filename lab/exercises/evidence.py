"""What a run shows about a challenge's Atlas. It is judged by its outcome, so any run that shows the fault counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from lab.exercises.challenges import SOUND, Challenge, challenges
from lab.exercises.comparing import OUTSIDE, differing
from lab.exercises.runs import OwnRun, from_link
from lab.lessons.grading import Answer, BadAnswer
from lab.sim.frames import Frame
from lab.sim.policy import Policy

# Finding nothing counts only if the run could have found something.
FAULTS_TO_RULE_OUT = 3

Remark = Literal[
    "no_request",
    "no_id",
    "guest_id",
    "same",
    "too_narrow",
    "contradicted",
    "untested",
    "does_not_fit",
    "ambiguous",
    "found",
]


@dataclass(frozen=True)
class Feedback:
    """One remark, which says nothing of the fault until the run `is_evidence`. `index` is the step that it is about."""

    remark: Remark
    is_evidence: bool
    ruled_out: int = 0
    index: int = 0


def _first_parting(one: Sequence[Frame], other: Sequence[Frame]) -> int | None:
    """The first step at which two Atlases look different from outside."""
    pairs = enumerate(zip(one, other, strict=True))
    return next((index for index, pair in pairs if differing(*pair, OUTSIDE)), None)


def _partings_from(set_id: str, run: OwnRun, policy: Policy) -> dict[str, int | None]:
    """By fault of that set, where an Atlas that has it would first answer unlike one with that policy."""
    frames, by_fault = run.frames_under(policy), challenges().by_fault(set_id)
    return {fault: _first_parting(frames, run.frames_under(each.policy)) for fault, each in by_fault.items()}


def would_catch(set_id: str, run: OwnRun) -> frozenset[str]:
    """The faults that the run would show. It does not depend on which Atlas of the set is being tested."""
    return _would_catch(set_id, run.link)


@lru_cache(maxsize=512)
def _would_catch(set_id: str, link: str) -> frozenset[str]:
    partings = _partings_from(set_id, from_link(link), challenges().sets[set_id].correct)
    return frozenset(fault for fault, index in partings.items() if index is not None)


def is_evidence(challenge: Challenge, run: OwnRun) -> bool:
    return weigh(challenge, run, challenge.fault).is_evidence


def weigh(challenge: Challenge, run: OwnRun, claimed: str) -> Feedback:
    if claimed == SOUND:
        return _on_no_fault(challenge, run)
    if challenge.fault not in would_catch(challenge.set, run):
        return Feedback(_why_nothing_shows(challenge.shared.correct, run), is_evidence=False)
    partings = _partings_from(challenge.set, run, challenge.policy)
    is_alone = list(partings.values()).count(None) == 1
    if (index := partings[claimed]) is not None:
        return Feedback("does_not_fit", is_alone, index=index)
    return Feedback("found" if is_alone else "ambiguous", is_alone)


def _on_no_fault(challenge: Challenge, run: OwnRun) -> Feedback:
    caught, why_nothing = would_catch(challenge.set, run), _why_nothing_shows(challenge.shared.correct, run)
    if why_nothing == "no_request" or (not caught and why_nothing != "same"):
        return Feedback(why_nothing, is_evidence=False)
    if len(caught) < FAULTS_TO_RULE_OUT:
        return Feedback("too_narrow", is_evidence=False, ruled_out=len(caught))
    if challenge.fault in caught:
        return Feedback("contradicted", is_evidence=False)
    return Feedback("found" if challenge.fault == SOUND else "untested", is_evidence=True, ruled_out=len(caught))


def _why_nothing_shows(correct: Policy, run: OwnRun) -> Remark:
    """Judged on a right Atlas, so that it gives nothing away."""
    verdicts = [frame.verdict for frame in run.frames_under(correct) if frame.checked]
    if not verdicts:
        return "no_request"
    if verdicts[-1].record is None:
        return "no_id"
    return "same" if verdicts[-1].record.subject else "guest_id"


def grade_claim(challenge: Challenge, run: OwnRun, claimed: str) -> list[Answer]:
    if claimed not in challenges().by_fault(challenge.set):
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
