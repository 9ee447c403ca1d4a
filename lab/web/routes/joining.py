"""Joining a workshop, and carrying progress to another device."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.classroom.people import codes, learners, workshops
from lab.classroom.people.learners import Learner
from lab.classroom.people.names import MAX_NAME, MAX_STUDENT_NUMBER, name_key, number_key, tidy
from lab.classroom.people.workshops import Workshop
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity import browser
from lab.web.pages.errors import refuse
from lab.web.pages.language import default_to
from lab.web.pages.rendering import render, see_other
from lab.web.pages.seat import first_unfinished, page_belongs_to, work_url
from lab.web.serving.gateway import HOLD
from lab.web.serving.guessing import LONGEST_WAIT

Found = TypeVar("Found")

blueprint = Blueprint("joining", __name__)


@blueprint.get("/join", strict_slashes=False)
def ask_for_code() -> ResponseReturnValue:
    if code := codes.as_typed(request.args.get("code", "")):
        return see_other(url_for("joining.join", code=code))
    # After a lost secret the lab can read none of a browser's cookies, so it cannot say more than this.
    is_unknown = request.args.get("came_from") == "class" and not browser.has_lost_a_seat()
    return render("join/code.html", typed="", problem="signed_out" if is_unknown else None)


@blueprint.route("/join/<code>", methods=["GET", "POST"])
def join(code: str) -> ResponseReturnValue:
    lab = this_lab()
    workshop, status = _guess(code, lambda: workshops.by_code(lab.db, code))
    if workshop is None:
        return render("join/code.html", typed=code[:40], problem=_miss(status, "no_such_workshop")), status
    lab.guesses.found(request.remote_addr or "", workshop.code)
    default_to(workshop.language)
    page_belongs_to("", is_busy=True)
    seats = [each for each in browser.known_learners() if each.workshop and each.workshop.id == workshop.id]
    problem = None if workshop.joining_open else "closed"
    if request.method == "POST":
        name = tidy(request.form.get("name", ""), MAX_NAME)
        # Nothing looks a number up, so no reply can say that one is taken.
        number = tidy(request.form.get("student_number", ""), MAX_STUDENT_NUMBER) if workshop.asks_number else None
        if seat := next((each for each in seats if name and _is_the_same_student(each, name, number)), None):
            return _enter(browser.become(seat))
        full = learners.count(lab.db, workshop) >= learners.MAX_PER_WORKSHOP
        slip = "bad_name" if not name else "bad_number" if workshop.asks_number and not number else None
        if not (problem := problem or slip or ("full" if full else _wait_for_a_turn(workshop))):
            return _enter(browser.enrol(workshop, name, number))
        status = 422 if problem == slip else 429 if problem == "too_many_joins" else 403
    return render("join/name.html", workshop=workshop, seats=seats, problem=problem, form=request.form), status


@blueprint.route("/resume", methods=["GET", "POST"])
def resume() -> ResponseReturnValue:
    if request.method != "POST":
        return render("join/resume.html", typed="", problem=None)
    typed = request.form.get("code", "")
    learner, status = _guess(typed, lambda: learners.by_resume_code(this_lab().db, typed))
    if learner is None:
        return render("join/resume.html", typed=typed[:40], problem=_miss(status, "no_such_learner")), status
    learners.keep_resume_code(this_lab().db, this_lab().secret, learner, typed)
    return _enter(browser.become(learner), is_returning=True)


@blueprint.get("/me")
def me() -> ResponseReturnValue:
    if not (known := browser.known_learners()):
        return see_other(url_for("joining.resume"))
    code = learners.working_resume_code(this_lab().db, this_lab().secret, known[0])
    return render("join/me.html", learner=known[0], others=known[1:], resume_code=code, back=_way_back(known[0]))


@blueprint.post("/me/switch")
def switch() -> ResponseReturnValue:
    """To another of this browser's learners, or with no id to working alone."""
    known, wanted = browser.known_learners(), request.form.get("learner")
    if wanted:
        learner = next((each for each in known if str(each.id) == wanted), None) or refuse(404, "not_found")
        return _enter(browser.become(learner), is_returning=True)
    alone = next((each for each in known if not each.workshop), None)
    return _enter(browser.become(alone) if alone else browser.enrol(None, None), is_returning=True)


@blueprint.post("/me/sign-out")
def sign_out() -> ResponseReturnValue:
    browser.sign_out()
    default_to(None)
    return see_other(url_for("home.index"))


def _wait_for_a_turn(workshop: Workshop) -> str | None:
    """Returns the problem, if there is no turn to be had."""
    wait = this_lab().joins.take_turn(workshop.id, request.remote_addr or "")
    if wait is None:
        return "too_many_joins"
    request.environ[HOLD] = max(request.environ[HOLD], wait)
    return None


def _is_the_same_student(seat: Learner, name: str, number: str | None) -> bool:
    """On a shared computer, a namesake with another number is someone else."""
    numbers = {number_key(each) for each in (seat.student_number, number) if each}
    return name_key(seat.name or "") == name_key(name) and len(numbers) <= 1


def _way_back(learner: Learner) -> str:
    """To the step or the summary whose link led to the resume code."""
    if learner.workshop and this_lab().floor(learner.workshop).pacing:
        return url_for("led.show")
    lesson, step_id = this_lab().lessons.get(request.args.get("lesson", "")), request.args.get("step", "")
    if lesson is None:
        return url_for("led.show" if learner.workshop else "home.index")
    if step_id in lesson.step_by_id:
        return url_for("lessons.show", lesson_id=lesson.id, step_id=step_id)
    return url_for("lessons.resume", lesson_id=lesson.id)


def _enter(learner: Learner, *, is_returning: bool = False) -> ResponseReturnValue:
    workshop = learner.workshop
    default_to(workshop.language if workshop else None)
    browser.remember_seat(workshop)
    if workshop is None:
        return see_other(url_for("home.index"))
    floor = this_lab().floor(workshop)
    is_open = [item for item in floor.items if item.is_open]
    if floor.item or not is_open:
        return see_other(url_for("led.show"))
    # With no item in hand, the class works through what is open.
    in_class = [] if is_returning else [item for item in is_open if not item.is_homework]
    first = first_unfinished(learner, in_class)
    return see_other(work_url(first) if first else url_for("home.index" if is_returning else "led.show"))


def _guess(code: str, look_up: Callable[[], Found | None]) -> tuple[Found | None, int]:
    """A hit is held back as long as a miss would be, so a guesser learns nothing by not waiting."""
    guesses, address = this_lab().guesses, request.remote_addr or ""
    wait = guesses.wait(address, codes.as_typed(code))
    if wait > LONGEST_WAIT:
        return None, 429
    request.environ[HOLD] = wait
    if found := look_up():
        return found, 200
    guesses.missed(address, codes.as_typed(code))
    return None, 429 if wait else 404


def _miss(status: int, problem: str) -> str:
    return "too_many_guesses" if status == 429 else problem
