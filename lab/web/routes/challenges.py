"""Find the flaw. Until it is uncovered, a page shows only what a tester outside could see."""

from collections.abc import Mapping

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.classroom.work import exercises
from lab.classroom.work.exercises import Effort
from lab.exercises import runs
from lab.exercises.challenges import HINTS, Challenge, challenges, require_plain
from lab.exercises.evidence import grade_claim
from lab.exercises.fixes import grade_fix
from lab.exercises.run_edits import with_step, without_step
from lab.exercises.runs import START, BadRun, OwnRun
from lab.lessons.grading import BadAnswer
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity.browser import require_learner
from lab.web.pages.challenge_page import assigned_challenges, challenge_page, own_efforts
from lab.web.pages.errors import refuse
from lab.web.pages.rendering import render, see_other
from lab.web.pages.run_form import read_index, read_step
from lab.web.pages.seat import page_belongs_to, this_floor
from lab.web.pages.step_page import require_same_learner
from lab.web.serving.lanes import takes_lane, tool_lane

blueprint = Blueprint("challenges", __name__, url_prefix="/challenges")


@blueprint.get("", strict_slashes=False)
def index() -> str:
    floor = this_floor()
    if floor and floor.item and floor.item.kind == "challenges":
        page_belongs_to(floor.item.id)
    return render(
        "challenges/index.html", challenges=challenges().by_id, efforts=own_efforts(), assigned=assigned_challenges()
    )


@blueprint.get("/<challenge_id>")
@blueprint.get("/<challenge_id>/<link>")
@tool_lane
def show(challenge_id: str, link: str | None = None) -> ResponseReturnValue:
    challenge, effort = _find(challenge_id)
    return challenge_page(challenge, effort, _run(challenge, link or effort.run_link))


@blueprint.post("/<challenge_id>/<link>")
@takes_lane("tool")
def submit(challenge_id: str, link: str) -> ResponseReturnValue:
    """The experiment and the claim are one form, so that a step keeps the fault that was chosen."""
    challenge, effort = _find(challenge_id)
    run, form = _run(challenge, link), request.form
    try:
        if "do" in form or "remove" in form:
            return _go_to(challenge, _edited(challenge, run, form), "stage", fault=form.get("fault", ""))
        require_same_learner()
        return _answer(challenge, effort, run, form)
    except (BadRun, BadAnswer) as error:
        return challenge_page(challenge, effort, run, error.code), 422


def _edited(challenge: Challenge, run: OwnRun, form: Mapping[str, str]) -> OwnRun:
    played = run.model_copy(update={"policy": challenge.policy})
    if "remove" in form:
        return challenge.with_sources(without_step(played, read_index(run, form["remove"])).run)
    now = run.frames_under(challenge.policy)[-1].clock
    longer = with_step(played, read_step(form, now), len(run.steps) - 1)
    require_plain(challenge, longer)
    return challenge.with_sources(longer)


def _answer(challenge: Challenge, effort: Effort, run: OwnRun, form: Mapping[str, str]) -> ResponseReturnValue:
    db, fault = this_lab().db, form.get("fault", "")
    if "hint" in form:
        if form["hint"] == str(effort.hints + 1) and effort.hints < HINTS and not effort.uncovered:
            exercises.record_hint(db, require_learner(), challenge.id, effort.hints + 1)
        return _go_to(challenge, run, "hints", fault=fault, at=form.get("at", ""))
    if "give_up" in form:
        if not effort.uncovered:
            exercises.record_giving_up(db, require_learner(), effort, challenge.id, run.link)
        return _go_to(challenge, run, "claim")
    is_fix = "try_fix" in form
    given = [grade_fix(challenge, form.get("fix", ""))] if is_fix else grade_claim(challenge, run, fault)
    if effort.ends_with(given):
        return _go_to(challenge, run, "claim")
    if effort.uncovered or is_fix != bool(effort.diagnosis):
        return _go_to(challenge, run, "claim", overtaken="1")
    exercises.record_try(db, require_learner(), effort, given)
    return _go_to(challenge, run, "claim")


def _go_to(challenge: Challenge, run: OwnRun, anchor: str, **kept: str) -> ResponseReturnValue:
    query = {name: value[:40] for name, value in kept.items() if value}
    return see_other(url_for("challenges.show", challenge_id=challenge.id, link=run.link, _anchor=anchor, **query))


def _find(challenge_id: str) -> tuple[Challenge, Effort]:
    challenge = challenges().by_id.get(challenge_id) or refuse(404, "not_found")
    return challenge, own_efforts()[challenge.id]


def _run(challenge: Challenge, link: str | None) -> OwnRun:
    run = runs.from_link(link) if link else OwnRun(steps=(START,))
    require_plain(challenge, run)
    return challenge.with_sources(run)
