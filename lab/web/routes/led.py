"""A student's way to whatever the class is doing. In a led lesson, it shows the instructor's slide."""

import time

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from lab.classroom.floor import Floor
from lab.classroom.pacing import Ballot, Pacing, Vote
from lab.classroom.people.learners import Learner
from lab.classroom.sight import sight_of
from lab.classroom.work import attempts, voting
from lab.classroom.work.progress import Progress
from lab.lessons.grading import BadAnswer, grade
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner
from lab.web.pages.errors import refuse
from lab.web.pages.following import is_up_to_date
from lab.web.pages.language import current_language
from lab.web.pages.query_access import judge_for
from lab.web.pages.rendering import go_to, is_swap, render, see_other
from lab.web.pages.seat import first_unfinished, page_belongs_to, work_url
from lab.web.pages.step_page import overruled, require_same_learner, step_page, take_hint
from lab.web.pages.summary_page import summary_page
from lab.web.serving.gateway import ARRIVED
from lab.web.serving.lanes import may_wait_for_queries, takes_lane
from lab.web.views.agenda import item_view
from lab.web.views.step import Led, Room, ShownStep

blueprint = Blueprint("led", __name__, url_prefix="/class")


@blueprint.get("")
def show() -> ResponseReturnValue:
    learner, floor = _seat()
    if floor.item and floor.item.is_done_alone and (unfinished := first_unfinished(learner, [floor.item])):
        return see_other(work_url(unfinished))
    return _page(learner, floor)


@blueprint.get("/poll/<id:workshop_id>/<int:version>")
def poll(workshop_id: int, version: int) -> ResponseReturnValue:
    return Response(status=204) if is_up_to_date(workshop_id, version) else show()


@blueprint.post("")
def vote() -> ResponseReturnValue:
    require_same_learner()
    learner, floor = _seat()
    form, db, arrived_at = request.form, this_lab().db, request.environ.get(ARRIVED) or time.time()
    ballot = Ballot(form.get("slide", ""), form.get("round", 0, type=int), arrived_at)
    slide = floor.slide_voted_on(ballot)
    if not (slide and slide.prompt):
        return _page(learner, floor, BadAnswer("vote_closed")), 409
    if slide.step.uses_queries and not may_wait_for_queries():
        return redirect(url_for("led.vote_on_query"), 307)
    progress = attempts.load_step(db, learner, slide.lesson, slide.step.id)[0]
    if "hint" in form:
        take_hint(progress, slide.step)
        return _page(learner, floor)
    try:
        given = grade(slide.prompt, form, judge_for(slide.lesson, slide.step))
    except BadAnswer as error:
        return _page(learner, floor, error), 422
    if not voting.cast(db, learner, progress, ballot, given):
        return _page(learner, floor, BadAnswer("vote_closed")), 409
    return _page(learner, floor) if is_swap() else see_other(url_for("led.show", _anchor="outcome"))


@blueprint.route("/vote/query", methods=["GET", "POST"])
@takes_lane("query")
def vote_on_query() -> ResponseReturnValue:
    """The same vote at an address of its own, since the lane is chosen by address. The language switch asks by GET."""
    return vote() if request.method == "POST" else show()


@blueprint.get("/<lesson_id>")
def earlier_summary(lesson_id: str) -> ResponseReturnValue:
    learner, floor = _seat()
    if lesson_id not in floor.lessons:
        refuse(404, "no_such_lesson")
    item = floor.agenda.item(lesson_id)
    pacing = floor.pacing_of(item) if item else None
    if pacing is None or sight_of(floor, lesson_id, has_begun=True) != "summary":
        return see_other(url_for("led.show"))
    page_belongs_to(lesson_id)
    url = url_for("led.earlier_summary", lesson_id=lesson_id)
    return summary_page("lesson/summary.html", _revealed_progress(learner, pacing), url)


@blueprint.errorhandler(CSRFError)
def offer_again(_error: CSRFError) -> ResponseReturnValue:
    return _page(*_seat(), BadAnswer("stale_form")), 400


def _revealed_progress(learner: Learner, pacing: Pacing) -> Progress:
    """Only what the instructor has revealed: a score would otherwise give a verdict away."""
    lesson = pacing.lesson
    given = attempts.load(this_lab().db, learner, lesson, attempt=1).answers
    shown = {
        (each.step_id, question.id): pacing.is_revealed(each) for each in lesson.prompts for question in each.questions
    }
    return Progress(lesson).with_answers(
        answer for key, answer in given.items() if answer.correct is None or shown.get(key)
    )


def _seat() -> tuple[Learner, Floor]:
    learner = current_learner() or go_to(url_for("joining.ask_for_code", came_from="class"))
    return learner, this_lab().floor(learner.workshop or go_to(url_for("home.index")))


def _waiting_page(learner: Learner, floor: Floor, room: Room, problem: BadAnswer | None) -> str:
    """Before the class begins, during a debrief, once its item is done, and after it ends."""
    language, workshop = current_language(), learner.workshop
    assert workshop
    if floor.item is None:
        state = "not_begun" if floor.next_item and not workshop.item_started_at else "own_time"
    else:
        state = "done" if floor.item.is_done_alone else "debrief" if floor.item.kind == "debrief" else "not_begun"
    own_work = [item for item in floor.items if item.is_done_alone and (item.is_open or item is floor.item)]
    links = [(item_view(floor, item, language), work_url(item)) for item in own_work]
    return render("class/waiting.html", learner=learner, room=room, state=state, links=links, problem=problem)


def _page(learner: Learner, floor: Floor, problem: BadAnswer | None = None) -> str:
    pacing, workshop, db = floor.pacing, learner.workshop, this_lab().db
    assert workshop
    room = Room(workshop.id, workshop.version, floor.slide, pacing.vote if pacing else Vote())
    if pacing is None or (slide := pacing.slide) is None:
        return _waiting_page(learner, floor, room, problem)
    if slide.prompt is None:
        return summary_page("led/summary.html", _revealed_progress(learner, pacing), url_for("led.show"), room=room)
    rounds = attempts.load_step(db, learner, slide.lesson, slide.step.id)
    progress = rounds[0].with_answers(rounds[1].answers.values())
    voted = rounds[pacing.vote.round - 1].has_answered(slide.prompt)
    if voted and problem and problem.code == "vote_closed":
        problem = overruled(rounds[pacing.vote.round - 1], slide.step)
    return step_page(ShownStep.on_slide(pacing, slide, url_for("led.show")), Led(room, voted), progress, problem)
