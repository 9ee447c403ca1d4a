"""Working through a lesson at one's own pace."""

from typing import NoReturn

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from lab.classroom.agenda.items import CHECKS
from lab.classroom.sight import Sight, sight_of
from lab.classroom.work import attempts
from lab.classroom.work.progress import Progress
from lab.lessons.grading import BadAnswer, grade
from lab.lessons.lesson import LessonStep
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner, require_learner
from lab.web.pages.errors import refuse, stale_form
from lab.web.pages.language import current_language
from lab.web.pages.query_access import judge_for
from lab.web.pages.rendering import go_to, is_swap, see_other
from lab.web.pages.seat import lesson_after, load_work, page_belongs_to, this_floor
from lab.web.pages.step_page import overruled, require_same_learner, step_page, take_hint
from lab.web.pages.summary_page import summary_page
from lab.web.serving.lanes import takes_lane
from lab.web.views.shared import PageLink
from lab.web.views.step import SelfPaced, ShownStep

blueprint = Blueprint("lessons", __name__, url_prefix="/lessons/<lesson_id>")


def _uses_queries(lesson_id: str, step_id: str) -> bool:
    lesson = this_lab().lessons.get(lesson_id.lower())
    step = lesson.step_by_id.get(step_id) if lesson else None
    return step is not None and step.uses_queries


@blueprint.get("", strict_slashes=False)
def resume(lesson_id: str) -> ResponseReturnValue:
    return see_other(_resume_url(_progress(lesson_id)))


@blueprint.get("/<step_id>")
def show(lesson_id: str, step_id: str) -> ResponseReturnValue:
    progress = _progress(lesson_id)
    step = _step(progress, step_id)
    if step.index > progress.steps_done:
        return see_other(_resume_url(progress))
    return _step_page(progress, step)


@blueprint.post("/<step_id>")
@takes_lane("query", only_if=_uses_queries)
def submit(lesson_id: str, step_id: str) -> ResponseReturnValue:
    require_same_learner()
    progress = _progress(lesson_id)
    step, prompt = _step(progress, step_id), progress.open_prompt
    if step.index > progress.steps_done:
        refuse(409, "step_not_reached")
    if request.form.get("attempt") != str(progress.attempt):
        return _step_page(progress, step, BadAnswer("other_attempt")), 409
    is_stored = False
    if prompt and prompt.step_id == step.id and prompt.id == request.form.get("prompt"):
        if "hint" in request.form:
            return _step_page(take_hint(progress, step), step)
        try:
            given = grade(prompt, request.form, judge_for(progress.lesson, step))
        except BadAnswer as error:
            return _step_page(progress, step, error), 422
        progress = attempts.lock_in(this_lab().db, require_learner(), progress, given)
        is_stored = progress.answers.get((step.id, given[0].question_id)) is given[0]
    problem = None if is_stored else overruled(progress, step)
    if problem or is_swap():
        return _step_page(progress, step, problem)
    return see_other(_step_url(progress, step) + "#outcome")


@blueprint.get("/summary")
def summary(lesson_id: str) -> ResponseReturnValue:
    latest = _progress(lesson_id)
    number = request.args.get("attempt", latest.attempt, type=int)
    if not 1 <= number <= latest.attempt:
        refuse(404, "not_found")
    if number == latest.attempt and latest.open_prompt:
        return see_other(_resume_url(latest))
    progress = latest if number == latest.attempt else load_work(current_learner(), latest.lesson.id, number) or latest
    page_belongs_to(latest.lesson.id)
    return summary_page(
        "lesson/summary.html", progress, _summary_url(latest), latest.attempt, lesson_after(latest.lesson)
    )


@blueprint.post("/summary")
def start_again(lesson_id: str) -> ResponseReturnValue:
    progress = _progress(lesson_id)
    if progress.answers and request.form.get("attempt") == str(progress.attempt):
        attempts.start_again(this_lab().db, require_learner(), progress)
    return see_other(url_for("lessons.resume", lesson_id=progress.lesson.id))


@blueprint.errorhandler(CSRFError)
def offer_again(error: CSRFError) -> ResponseReturnValue:
    """The choices come back in a form with a fresh token."""
    place = request.view_args or {}
    progress = load_work(current_learner(), place["lesson_id"])
    step = progress.current_step if progress else None
    if progress and step and step.id == place.get("step_id") and _sight(progress) == "own_pace":
        return _step_page(progress, step, BadAnswer("stale_form")), 400
    return stale_form(error)


def _progress(lesson_id: str) -> Progress:
    progress = load_work(current_learner(), lesson_id.lower())
    if progress is None:
        _turn_away(lesson_id, None)
    if (sight := _sight(progress)) != "own_pace":
        _turn_away(progress.lesson.id, sight)
    return progress


def _turn_away(lesson_id: str, sight: Sight | None) -> NoReturn:
    if lesson_id in CHECKS:
        refuse(403, "check_closed")
    if sight is None:
        refuse(404, "no_such_lesson")
    if sight == "summary":
        go_to(url_for("led.earlier_summary", lesson_id=lesson_id))
    floor = this_floor()
    if floor and (item := floor.agenda.item(lesson_id)) and item.is_led:
        go_to(url_for("led.show"))
    refuse(403, "not_in_workshop" if sight == "not_in_workshop" else "not_open")


def _sight(progress: Progress) -> Sight:
    """Whoever sends a form had begun, even if its item has closed before their first answer."""
    has_begun = progress.has_begun or request.method == "POST"
    return sight_of(this_floor(), progress.lesson.id, has_begun=has_begun)


def _step(progress: Progress, step_id: str) -> LessonStep:
    return progress.lesson.step_by_id.get(step_id) or refuse(404, "not_found")


def _step_url(progress: Progress, step: LessonStep) -> str:
    return url_for("lessons.show", lesson_id=progress.lesson.id, step_id=step.id)


def _summary_url(progress: Progress) -> str:
    return url_for("lessons.summary", lesson_id=progress.lesson.id)


def _resume_url(progress: Progress) -> str:
    return _step_url(progress, progress.current_step) if progress.current_step else _summary_url(progress)


def _next_link(progress: Progress, step: LessonStep) -> PageLink:
    following = progress.lesson.asked_after(step)
    if following is None:
        return PageLink(_summary_url(progress), "lesson.to_summary")
    title = progress.lesson.text(current_language()).steps[following.id].title
    return PageLink(_step_url(progress, following), "lesson.next_named", title)


def _step_page(progress: Progress, step: LessonStep, problem: BadAnswer | None = None) -> str:
    page_belongs_to(progress.lesson.id, is_busy=progress.lesson.id in CHECKS and progress.open_prompt is not None)
    shown = ShownStep.at_own_pace(progress, step, _step_url(progress, step))
    return step_page(shown, SelfPaced(_next_link(progress, step)), progress, problem)
