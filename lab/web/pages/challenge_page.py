"""A challenge's page, in its three stages: the experiment, the choice of a fix, and the debrief."""

from flask import request

from lab.classroom.agenda.items import Item
from lab.classroom.work import exercises
from lab.classroom.work.exercises import Effort
from lab.exercises.challenges import Challenge, challenges
from lab.exercises.comparing import OUTSIDE
from lab.exercises.evidence import FAULTS_TO_RULE_OUT, Feedback, guide_stage, is_evidence, weigh, would_catch
from lab.exercises.fixes import right_fixes, trial_of
from lab.exercises.run_edits import with_policy
from lab.exercises.runs import START, OwnRun, from_link
from lab.sim.policy import Policy
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner
from lab.web.pages.rendering import render
from lab.web.pages.seat import page_belongs_to, this_floor
from lab.web.pages.viewer import this_viewer
from lab.web.views.comparison import pairs_of
from lab.web.views.dock import dock_of
from lab.web.views.scene.lens import EVERYTHING, Lens
from lab.web.views.scene.whole import outside_scene
from lab.web.views.step_list import ListedStep, numbers_along, steps_along

LENS = Lens(frozenset({"lifetime"}))


def own_efforts() -> dict[str, Effort]:
    learner = current_learner()
    found = exercises.efforts(this_lab().db, learner) if learner else {}
    return {each: found[learner.id, each] if learner else Effort() for each in challenges().by_id}


def assigned_challenges() -> dict[str, Item]:
    """By challenge, the item that the class has been given."""
    floor = this_floor()
    return {each: item for item in (floor.items if floor else ()) if item.was_given for each in item.challenges}


def challenge_page(challenge: Challenge, effort: Effort, run: OwnRun, problem: str | None = None) -> str:
    item = assigned_challenges().get(challenge.id)
    page_belongs_to(item.id if item else "", is_busy=bool(run.length) and not effort.uncovered)
    if effort.uncovered:
        template, values = "debrief", _debrief(challenge, run)
    elif effort.diagnosis:
        template, values = "fixing", _fixing(challenge, effort)
    else:
        template, values = "testing", _testing(challenge, effort, run)
    return render(
        f"challenges/{template}.html",
        id=challenge.id,
        effort=effort,
        url=_url(challenge, run),
        typed=request.form or request.args,
        problem=problem,
        **values,
    )


def _url(challenge: Challenge, run: OwnRun) -> str:
    return url_for("challenges.show", challenge_id=challenge.id, link=run.link)


def _listed(run: OwnRun, policy: Policy) -> list[ListedStep]:
    return steps_along(run, run.timeline(policy).stops[-1], from_outside=True)


def _testing(challenge: Challenge, effort: Effort, run: OwnRun) -> dict[str, object]:
    """The template is not given the challenge, so it cannot give the fault away."""
    last, wants_everything = run.timeline(challenge.policy).stops[-1], this_viewer().wants_everything
    return {
        "scene": outside_scene(last.frame, last.baseline, EVERYTHING if wants_everything else LENS),
        "wants_everything": wants_everything,
        "dock": dock_of(last, last.frame.clock, challenge.shared.actions),
        "set_id": challenge.set,
        "shared": challenge.shared,
        "steps": steps_along(run, last, from_outside=True),
        "numbers": numbers_along(last),
        "empty_url": _url(challenge, OwnRun(steps=(START,))),
        "guide": guide_stage(challenge, run) if challenge.difficulty == "guided" else None,
        "tested": would_catch(challenge.set, run),
        "faults": list(challenges().by_fault(challenge.set)),
        "feedback": _feedback(challenge, effort, run),
        "needed": FAULTS_TO_RULE_OUT,
        "hints": [f"challenges.faults.{challenge.fault}.hint_{stage + 1}" for stage in range(effort.hints)],
    }


def _feedback(challenge: Challenge, effort: Effort, run: OwnRun) -> Feedback | None:
    """Only while the run on screen is the one that was submitted."""
    if effort.run_link and challenge.with_sources(from_link(effort.run_link)) == run:
        return weigh(challenge, run, effort.last["fault"].answer)
    return None


def _fixing(challenge: Challenge, effort: Effort) -> dict[str, object]:
    own, offered = challenge.with_sources(from_link(effort.diagnosis["run"].answer)), [o.fix for o in challenge.offers]
    tried = effort.last["fix"].answer if "fix" in effort.last else None
    trial = trial_of(challenge, tried, own) if tried in offered else None
    return {
        "fault": challenge.fault,
        "steps": _listed(own, challenge.policy),
        "offered": offered,
        "failed": {given["fix"].answer for given in effort.tries.values() if "fix" in given},
        "tried": tried,
        "trial": trial,
        "replayed": _listed(trial.run, trial.policy) if trial else [],
        "is_own_run": trial is not None and trial.run == own,
    }


def _debrief(challenge: Challenge, run: OwnRun) -> dict[str, object]:
    own = is_evidence(challenge, run)
    run = run if own else challenge.reference
    on_correct = run.model_copy(update={"policy": challenge.shared.correct})
    pairs = zip(run.frames_under(challenge.policy), run.frames_under(challenge.shared.correct), strict=True)
    return {
        "challenge": challenge,
        "own": own,
        "right_fixes": right_fixes(challenge),
        "pairs": pairs_of((pair for pair in pairs if pair[0].step != START), OUTSIDE),
        "replay_url": url_for("sandbox.show", link=with_policy(on_correct, challenge.policy).link),
        "next_id": _next_to_try(challenge),
    }


def _next_to_try(challenge: Challenge) -> str | None:
    """What the class was set comes first. Then the order goes on from this one, and comes round to any skipped."""
    efforts, assigned, ids = own_efforts(), assigned_challenges(), list(challenges().by_id)
    place = ids.index(challenge.id)
    waiting = [each for each in (*ids[place:], *ids[:place]) if not efforts[each].uncovered]
    return min(waiting, key=lambda each: each not in assigned, default=None)
