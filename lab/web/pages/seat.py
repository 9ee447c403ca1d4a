"""The reader's place in a workshop: where the class is, and where their own work in it is."""

from flask import g, request

from lab.classroom.agenda.items import CHECKS, Item
from lab.classroom.floor import Floor
from lab.classroom.people.learners import Learner
from lab.classroom.results import marks
from lab.classroom.sight import sight_of
from lab.classroom.work import attempts, checks
from lab.classroom.work.progress import Progress
from lab.lessons.lesson import Lesson
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner
from lab.web.views.following import Whereabouts


def this_floor() -> Floor | None:
    """None outside a workshop."""
    learner = current_learner()
    return this_lab().floor(learner.workshop) if learner and learner.workshop else None


def page_belongs_to(item_id: str, *, is_busy: bool = False) -> None:
    g.whereabouts = Whereabouts(item_id, is_busy)


def whereabouts() -> Whereabouts:
    here: Whereabouts = g.get("whereabouts", Whereabouts())
    return here


def load_work(learner: Learner | None, lesson_id: str, attempt: int | None = None) -> Progress | None:
    """On a check, or on a lesson with the steps that the learner's workshop asks. None if there is no such thing."""
    lab, workshop = this_lab(), learner.workshop if learner else None
    if learner and workshop and lesson_id in CHECKS:
        return checks.load(lab.db, learner, lesson_id, attempt, (request.view_args or {}).get("step_id"))
    item = workshop.agenda.entry(lesson_id) if workshop else None
    lesson = item.lesson(lab.lessons) if item else lab.lessons.get(lesson_id)
    return attempts.load(lab.db, learner, lesson, attempt) if lesson else None


def lesson_after(lesson: Lesson) -> Lesson | None:
    """The next in the course or the agenda, if the reader may begin it."""
    lessons, floor = this_lab().lessons, this_floor()
    order = [item.id for item in floor.items] if floor else list(lessons)
    following = order[order.index(lesson.id) + 1 :][:1] if lesson.id in order else []
    return next((lessons.get(each) for each in following if sight_of(floor, each, has_begun=False) == "own_pace"), None)


def work_url(item: Item) -> str:
    """Where an item is done alone."""
    return url_for("challenges.index") if item.kind == "challenges" else url_for("lessons.resume", lesson_id=item.id)


def first_unfinished(learner: Learner, items: list[Item]) -> Item | None:
    lab = this_lab()
    theirs = marks.of_learner(lab.db, learner, [item for item in items if item.is_done_alone], lab.lessons)
    return next((each.item for each in theirs if not each.is_done_by(learner.id)), None)
