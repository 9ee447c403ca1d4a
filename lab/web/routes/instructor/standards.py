"""The requirements of ASVS, with every step and challenge named."""

from flask import Blueprint

from lab.exercises.challenges import challenges
from lab.lessons.lesson import Lesson
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.pages.language import current_language
from lab.web.pages.rendering import render
from lab.web.views.standards import LessonAccess, standards_view

blueprint = Blueprint("standards", __name__)


@blueprint.get("/standards", strict_slashes=False)
def index() -> str:
    lessons = [_access(lesson) for lesson in this_lab().lessons.values()]
    return render("standards/teachers.html", view=standards_view(lessons, challenges().by_id, current_language()))


def _access(lesson: Lesson) -> LessonAccess:
    url = url_for("instructor.lessons.show", lesson_id=lesson.id)
    return LessonAccess(lesson, "own_pace", url, {step.id: f"{url}#step-{step.id}" for step in lesson.steps})
