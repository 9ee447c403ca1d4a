"""A workshop's learners: what each has done, and correcting, merging and removing them."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.classroom.people import codes, learners, workshops
from lab.classroom.people.learners import Learner
from lab.classroom.people.names import MAX_NAME, MAX_STUDENT_NUMBER, tidy
from lab.classroom.results import marks
from lab.classroom.work import merging
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.pages.errors import refuse
from lab.web.pages.language import current_language
from lab.web.pages.rendering import see_other
from lab.web.pages.seat import load_work
from lab.web.routes.instructor.access import render_workshop, this_workshop
from lab.web.serving.lanes import slow_lane
from lab.web.views.agenda import item_views
from lab.web.views.summary import revisits

RECENT_MINUTES = (5, 15, 60)

blueprint = Blueprint("roster", __name__)


@blueprint.get("/learners")
def index() -> str:
    roster = learners.roster(this_lab().db, this_workshop())
    return render_workshop("roster.html", roster=roster, shared_numbers=learners.sharing_a_number(roster))


@blueprint.get("/learners/<id:learner_id>")
@slow_lane
def show(learner_id: int, problem: str | None = None, resume_code: str | None = None) -> str:
    lab, workshop, learner, language = this_lab(), this_workshop(), _member(learner_id), current_language()
    floor, roster = lab.floor(workshop), learners.roster(lab.db, workshop)
    found = lab.markbook.of(workshop, floor.items)
    work = {each: progress for each in found if (progress := load_work(learner, each, attempt=1))}
    twins = next((same for same in learners.sharing_a_number(roster) if learner.id in {each.id for each in same}), [])
    return render_workshop(
        "learner.html",
        learner=learner,
        views=item_views(floor, language),
        marks=found,
        participation=marks.participation(found.values(), learner.id),
        now=lab.db.now(),
        work=work,
        to_revise={each: revisits(progress, progress.lesson.text(language)) for each, progress in work.items()},
        others=[each for each in roster if each.id != learner.id],
        twin=next((each for each in twins if each.id != learner.id), None),
        form=request.form,
        problem=problem,
        resume_code=resume_code,
        code_stamp=codes.digest(learner.resume_seed),
    )


@blueprint.post("/learners/<id:learner_id>/rename")
def correct(learner_id: int) -> ResponseReturnValue:
    db, learner, typed = this_lab().db, _member(learner_id), request.form.get("student_number")
    name, number = tidy(request.form.get("name", ""), MAX_NAME), tidy(typed or "", MAX_STUDENT_NUMBER)
    if not name or (typed and typed.strip() and not number):
        return show(learner_id, "bad_number" if name else "bad_name"), 422
    learners.rename(db, this_workshop(), learner, name)
    if typed is not None:
        learners.set_student_number(db, learner, number)
    return _to_roster()


@blueprint.post("/learners/<id:learner_id>/merge")
def merge(learner_id: int) -> ResponseReturnValue:
    db, this = this_lab().db, _member(learner_id)
    other_id, stays = request.form.get("other", ""), request.form.get("survivor")
    other = next((each for each in learners.roster(db, this_workshop()) if str(each.id) == other_id), None)
    if other is None or other.id == this.id or stays not in ("this", "other"):
        return show(learner_id, "nobody_to_merge"), 422
    survivor, gone = (this, other) if stays == "this" else (other, this)
    merging.merge(db, survivor, gone)
    _tell_phones()
    return see_other(url_for("instructor.roster.show", code=this_workshop().code, learner_id=survivor.id))


@blueprint.post("/learners/<id:learner_id>/reissue")
def reissue(learner_id: int) -> ResponseReturnValue:
    """The form names the code that it replaces, and the new one follows from that. So a reload shows it again."""
    lab, learner, replaced = this_lab(), _member(learner_id), request.form.get("replaces", "")
    seed = lab.sign("resume seed", replaced)
    if replaced == codes.digest(learner.resume_seed):
        learners.reissue_resume_code(lab.db, lab.secret, learner, seed)
        _tell_phones()
    elif learner.resume_seed != seed:
        return show(learner_id, "newer_code"), 409
    return show(learner_id, resume_code=codes.resume_code(lab.secret, seed))


@blueprint.post("/learners/<id:learner_id>/remove")
def remove(learner_id: int) -> ResponseReturnValue:
    if not request.form.get("confirm"):
        return show(learner_id, "unconfirmed"), 422
    learners.remove(this_lab().db, this_workshop(), [_member(learner_id).id])
    _tell_phones()
    return _to_roster()


@blueprint.get("/learners/remove")
@slow_lane
def choose_many(problem: str | None = None) -> str:
    """A filter ticks whoever it finds, since nobody could tick a script's thousand joins by hand."""
    db, asked = this_lab().db, request.args
    name = tidy(asked.get("name", ""), 2 * MAX_NAME) or ""
    minutes = next((each for each in RECENT_MINUTES if str(each) == asked.get("minutes")), None)
    since, only_silent = db.now() - 60 * minutes if minutes else 0, "silent" in asked
    found = learners.matching(db, this_workshop(), name=name, since=since, only_silent=only_silent)
    ticked = {each.id for each in found} if name or minutes or only_silent else set()
    return render_workshop(
        "remove_many.html",
        found=found,
        ticked=_ticked() if problem else ticked,
        asked=asked,
        recent_minutes=RECENT_MINUTES,
        problem=problem,
    )


@blueprint.post("/learners/remove")
@slow_lane
def remove_many() -> ResponseReturnValue:
    lab, workshop, ticked = this_lab(), this_workshop(), _ticked()
    if not (ticked and request.form.get("confirm")):
        return choose_many("unconfirmed" if ticked else "nobody_ticked"), 422
    learners.remove(lab.db, workshop, ticked)
    lab.joins.forget(workshop.id)
    _tell_phones()
    return _to_roster()


def _ticked() -> set[int]:
    return {int(each) for each in request.form.getlist("id") if each.isdecimal() and len(each) < 10}


def _tell_phones() -> None:
    """Whoever has just been signed out learns it at the next poll, and not at their next answer."""
    workshops.announce(this_lab().db, this_workshop())


def _to_roster() -> ResponseReturnValue:
    return see_other(url_for("instructor.roster.index", code=this_workshop().code))


def _member(learner_id: int) -> Learner:
    return learners.member(this_lab().db, this_workshop(), learner_id) or refuse(404, "not_found")
