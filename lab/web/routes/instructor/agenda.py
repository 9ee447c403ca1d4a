"""Editing a workshop: its title, and its agenda."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.classroom.agenda import editing
from lab.classroom.agenda.editing import MAX_MINUTES, BadEdit
from lab.classroom.agenda.items import CHECKS, Agenda, Item, Pace
from lab.classroom.people import workshops
from lab.classroom.people.names import MAX_TITLE, tidy
from lab.classroom.work import voting
from lab.exercises.challenges import challenges
from lab.i18n.numbers import read_second
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.pages.language import current_language
from lab.web.pages.rendering import see_other
from lab.web.routes.instructor.access import console_url, render_workshop, this_workshop
from lab.web.views.agenda import item_views

DUE_YEARS = range(2000, 2100)

blueprint = Blueprint("agenda", __name__)


@blueprint.get("/agenda")
def show(problem: str | None = None, item_id: str | None = None) -> str:
    """A problem with an item is shown in that item's form, which keeps what was sent."""
    lab, workshop = this_lab(), this_workshop()
    views = item_views(lab.floor(workshop), current_language())
    return render_workshop(
        "agenda.html",
        views=views,
        answered={each for each in views if voting.has_answers(lab.db, workshop, each)},
        other_lessons=[lesson for lesson in lab.lessons.values() if lesson.id not in views],
        other_checks=[each for each in CHECKS if each not in views],
        challenges=challenges().by_id.values(),
        problem=problem,
        refused=item_id if item_id in views else None,
        now=lab.db.now(),
        form=request.form,
    )


@blueprint.post("/agenda/title")
def retitle() -> ResponseReturnValue:
    if not (title := tidy(request.form.get("title", ""), MAX_TITLE)):
        return show("bad_title"), 422
    workshops.announce(this_lab().db, this_workshop(), title=title, asks_number="student_numbers" in request.form)
    return see_other(_editor_url())


@blueprint.post("/agenda/items")
def add() -> ResponseReturnValue:
    lab, what = this_lab(), request.form.get("what", "")
    has_answers = voting.has_answers(lab.db, this_workshop(), what)

    def added(agenda: Agenda) -> Agenda:
        # Sent twice, it would otherwise add a second debrief.
        if what.startswith(".") and request.form.get("length", str(len(agenda.items))) != str(len(agenda.items)):
            return agenda
        return editing.add(agenda, editing.new_item(agenda, what, _pace("self"), lab.lessons), has_answers=has_answers)

    return _edit(added, None, _editor_url() + "#add")


@blueprint.post("/agenda/items/<item_id>")
def change(item_id: str) -> ResponseReturnValue:
    has_answers, action = voting.has_answers(this_lab().db, this_workshop(), item_id), request.form.get("do", "save")

    def changed(agenda: Agenda) -> Agenda:
        item = agenda.item(item_id)
        if item is None:
            raise BadEdit("gone")
        if action == "remove":
            return editing.remove(agenda, item)
        if (place := read_second(request.form.get("place", ""))) is not None:
            return editing.put_at(agenda, item, place)
        if action in ("open", "close"):
            return agenda.with_item(editing.opened(item) if action == "open" else editing.closed(item))
        return agenda.with_item(_as_filled_in(agenda, item, has_answers))

    from_console = request.args.get("back") == "console"
    return _edit(changed, item_id, console_url(this_workshop()) if from_console else f"{_editor_url()}#item-{item_id}")


def _edit(edit: Callable[[Agenda], Agenda], item_id: str | None, then: str) -> ResponseReturnValue:
    try:
        workshops.edit_agenda(this_lab().db, this_workshop(), edit)
    except BadEdit as error:
        return show(error.code, item_id), 422
    return see_other(then)


def _as_filled_in(agenda: Agenda, item: Item, has_answers: bool) -> Item:
    form = request.form
    if item.kind == "lesson" and (lesson := this_lab().lessons.get(item.id)):
        item = editing.with_pace(item, _pace(item.pace), has_answers=has_answers)
        item = editing.with_steps(item, lesson, form.getlist("steps"))
    if item.kind == "challenges":
        item = editing.with_challenges(agenda, item, form.getlist("challenges"))
    minutes = read_second(form.get("minutes", "").strip() or "0")
    if minutes is None or minutes > MAX_MINUTES:
        raise BadEdit("bad_minutes")
    return editing.with_due(replace(item, minutes=minutes), _due())


def _pace(otherwise: Pace) -> Pace:
    paces: dict[str, Pace] = {"led": "led", "self": "self"}
    return paces.get(request.form.get("pace", ""), otherwise)


def _due() -> int | None:
    """Script sends the browser's offset from UTC on that day. Without it, the time is the server's, as labelled."""
    typed, offset = request.form.get("due", "").strip(), request.form.get("utc_offset", "")
    if not typed:
        return None
    try:
        moment = datetime.fromisoformat(typed)
        if offset and not moment.tzinfo:
            moment = moment.replace(tzinfo=timezone(timedelta(minutes=int(offset))))
    except (ValueError, OverflowError):
        raise BadEdit("bad_due") from None
    if moment.year not in DUE_YEARS or ":" not in typed:
        raise BadEdit("bad_due")
    return int(moment.timestamp())


def _editor_url() -> str:
    return url_for("instructor.agenda.show", code=this_workshop().code)
