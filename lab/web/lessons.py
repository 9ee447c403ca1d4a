"""Working through a lesson at one's own pace."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from lab.classroom import attempts
from lab.classroom.progress import Progress
from lab.lessons.grading import Malformed, grade
from lab.lessons.lesson import LessonStep
from lab.web.context import this_lab
from lab.web.errors import refuse, stale_form
from lab.web.identity import current_learner, require_learner
from lab.web.language import current_language
from lab.web.pages import is_swap, render, see_other, swap_target
from lab.web.stage import lesson_stage

blueprint = Blueprint("lessons", __name__, url_prefix="/lessons/<lesson_id>")


@blueprint.get("/", strict_slashes=False)
def resume(lesson_id: str) -> ResponseReturnValue:
    current_language()  # remembers a ?lang= that the redirect would drop
    return see_other(_resume_url(_progress(lesson_id)))


@blueprint.get("/<step_id>")
def show(lesson_id: str, step_id: str) -> ResponseReturnValue:
    progress = _progress(lesson_id)
    step = _step(progress, step_id)
    if step.index > progress.steps_done:
        return see_other(_resume_url(progress))
    if swap_target() == "stage":
        return lesson_stage(progress.lesson, step, progress.steps_revealed, _url(progress, step.id))
    return _step_page(progress, step)


@blueprint.post("/<step_id>")
def submit(lesson_id: str, step_id: str) -> ResponseReturnValue:
    progress = _progress(lesson_id)
    step, prompt = _step(progress, step_id), progress.open_prompt
    if step.index > progress.steps_done:
        refuse(409, "step_not_reached")
    if request.form.get("attempt") != str(progress.attempt):
        return _step_page(progress, step, "other_attempt"), 409
    if prompt and prompt.step_id == step.id and prompt.id == request.form.get("prompt"):
        if "hint" in request.form:
            return _step_page(_take_hint(progress, step), step)
        try:
            given = grade(prompt, request.form)
        except Malformed as malformed:
            return _step_page(progress, step, malformed.code), 422
        progress = attempts.lock_in(this_lab().db, require_learner(), progress, given)
    return _step_page(progress, step) if is_swap() else see_other(_url(progress, step.id) + "#question")


@blueprint.get("/summary")
def summary(lesson_id: str) -> ResponseReturnValue:
    latest = _progress(lesson_id)
    number = request.args.get("attempt", latest.attempt, type=int)
    if not 1 <= number <= latest.attempt:
        refuse(404, "not_found")
    if number == latest.attempt and latest.open_prompt:
        return see_other(_resume_url(latest))
    lesson, stage = latest.lesson, None
    if number == latest.attempt:
        stage = lesson_stage(lesson, lesson.steps[-1], len(lesson.steps), _url(latest, "summary"))
    if stage and swap_target() == "stage":
        return stage
    progress = latest if number == latest.attempt else attempts.load(this_lab().db, current_learner(), lesson, number)
    text = lesson.text(current_language())
    return render("lesson/summary.html", progress=progress, latest=latest, lesson=lesson, text=text, stage=stage)


@blueprint.post("/summary")
def start_again(lesson_id: str) -> ResponseReturnValue:
    progress = _progress(lesson_id)
    if progress.answers and request.form.get("attempt") == str(progress.attempt):
        attempts.start_again(this_lab().db, require_learner(), progress)
    return see_other(f"/lessons/{progress.lesson.id}")


@blueprint.errorhandler(CSRFError)
def offer_again(error: CSRFError) -> ResponseReturnValue:
    """The choices come back in a form with a fresh token."""
    if request.endpoint != "lessons.submit" or not request.view_args:
        return stale_form(error)
    progress = this_lab().lessons.get(request.view_args["lesson_id"]) and _progress(request.view_args["lesson_id"])
    if not (progress and progress.current_step and progress.current_step.id == request.view_args["step_id"]):
        return stale_form(error)
    return _step_page(progress, progress.current_step, "stale_form"), 400


def _progress(lesson_id: str) -> Progress:
    lab = this_lab()
    lesson = lab.lessons.get(lesson_id.lower()) or refuse(404, "no_such_lesson")
    return attempts.load(lab.db, current_learner(), lesson)


def _step(progress: Progress, step_id: str) -> LessonStep:
    return progress.lesson.step_by_id.get(step_id) or refuse(404, "not_found")


def _url(progress: Progress, page: str) -> str:
    return f"/lessons/{progress.lesson.id}/{page}"


def _resume_url(progress: Progress) -> str:
    return _url(progress, progress.current_step.id if progress.current_step else "summary")


def _take_hint(progress: Progress, step: LessonStep) -> Progress:
    stage = progress.hints.get(step.id, 0) + 1
    available = len(progress.lesson.text(current_language()).steps[step.id].hints)
    # The button names its stage, so that a double click takes one hint.
    if request.form["hint"] != str(stage) or stage > available:
        return progress
    return attempts.take_hint(this_lab().db, require_learner(), progress, step.id, stage)


def _step_page(progress: Progress, step: LessonStep, problem: str | None = None) -> str:
    lesson, url = progress.lesson, _url(progress, step.id)
    following = lesson.steps[step.index + 1].id if step is not lesson.steps[-1] else "summary"
    return render(
        "lesson/step.html",
        lesson=lesson,
        text=lesson.text(current_language()),
        step=step,
        progress=progress,
        prompt=progress.open_prompt if step is progress.current_step else None,
        stage=lesson_stage(lesson, step, progress.steps_revealed, url),
        url=url,
        next_url=_url(progress, following),
        form=request.form,
        problem=problem,
    )
