"""The requirements of ASVS, as a learner may see them."""

from flask import Blueprint

from lab.classroom.floor import Floor
from lab.classroom.sight import sight_of
from lab.classroom.work.progress import Progress
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner
from lab.web.pages.challenge_page import own_efforts
from lab.web.pages.language import current_language
from lab.web.pages.rendering import render
from lab.web.pages.seat import load_work, this_floor
from lab.web.views.standards import LessonAccess, standards_view

blueprint = Blueprint("standards", __name__)


@blueprint.get("/standards", strict_slashes=False)
def index() -> str:
    learner, floor = current_learner(), this_floor()
    progresses = (load_work(learner, lesson_id) for lesson_id in this_lab().lessons)
    lessons = [_access(progress, floor) for progress in progresses if progress]
    uncovered = [challenge_id for challenge_id, effort in own_efforts().items() if effort.uncovered]
    return render("standards/page.html", view=standards_view(lessons, uncovered, current_language()))


def _access(progress: Progress, floor: Floor | None) -> LessonAccess:
    lesson = progress.lesson
    sight = sight_of(floor, lesson.id, has_begun=progress.has_begun)
    if sight != "own_pace":
        urls = {"with_class": url_for("led.show"), "summary": url_for("led.earlier_summary", lesson_id=lesson.id)}
        return LessonAccess(lesson, sight, urls.get(sight))
    done = lesson.steps[: progress.steps_done]
    step_urls = {step.id: url_for("lessons.show", lesson_id=lesson.id, step_id=step.id) for step in done}
    return LessonAccess(lesson, sight, url_for("lessons.resume", lesson_id=lesson.id), step_urls)
