"""The two live views, the private console and the projector, and the controls that both carry."""

import io
from typing import Any

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue

from lab.classroom.floor import Floor
from lab.classroom.people import learners, workshops
from lab.classroom.results import grid
from lab.classroom.work import voting
from lab.lessons.lesson import LessonStep
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.pages.board import render_board
from lab.web.pages.errors import refuse
from lab.web.pages.language import answer_in, current_language
from lab.web.pages.query_access import query_access
from lab.web.pages.rendering import is_swap, see_other, swap_target
from lab.web.pages.step_page import step_stage
from lab.web.pages.summary_page import whole_clock
from lab.web.routes.instructor.access import console_url, render_workshop, this_workshop
from lab.web.routes.instructor.hands import fingerprint, save_hands
from lab.web.routes.instructor.wall import Wall, debrief_of, wall_of
from lab.web.serving.lanes import slow_lane
from lab.web.serving.network import on_this_machine
from lab.web.views.agenda import item_views, titles_of_all_work

blueprint = Blueprint("leading", __name__)


@blueprint.route("", methods=["GET", "POST"], strict_slashes=False)
@slow_lane
def console() -> ResponseReturnValue:
    return _live_view("console", console_url(this_workshop()))


@blueprint.route("/projector", methods=["GET", "POST"])
def projector() -> ResponseReturnValue:
    answer_in(this_workshop().language)
    return _live_view("projector", url_for("instructor.leading.projector", code=this_workshop().code))


@blueprint.get("/qr.svg")
def qr_code() -> Response:
    import segno  # most starts never draw one

    image = io.BytesIO()
    origin = (_student_urls() or [request.host_url.rstrip("/")])[0]
    address = origin + url_for("joining.join", code=this_workshop().code)
    segno.make_qr(address).save(image, kind="svg", border=4, light="#fff", omitsize=True)
    return Response(image.getvalue(), mimetype="image/svg+xml")


def _live_view(view: str, url: str) -> ResponseReturnValue:
    was_too_late = request.method == "POST" and not _control()
    if request.method == "POST" and not (is_swap() or was_too_late):
        return see_other(url)
    lab, workshop = this_lab(), this_workshop()
    floor = lab.floor(workshop)
    # While the class has not moved, only the counts are swapped, and the clock stays where it was put.
    counts_only = request.args.get("seen") == str(workshop.version)
    wall = Wall() if counts_only and not (floor.pacing or floor.wall_step) else wall_of(workshop, floor, url)
    parts = {} if counts_only else _scene_parts(wall, url)
    if part := parts.get(swap_target()):
        return str(part)
    values = {
        "url": url,
        "urls": _student_urls(),
        "network": lab.network,
        "joined": learners.count(lab.db, workshop),
        "floor": floor,
        "wall": wall,
        "views": item_views(floor, current_language()),
        **(_for_the_console(floor) if view == "console" else _for_the_projector(floor)),
    }
    if counts_only:
        return render_workshop(f"{view}_live.html", **values), {"HX-Retarget": "#live"}
    return render_workshop(f"{view}.html", **values, **parts, **_controls(floor, wall), was_too_late=was_too_late)


def _scene_parts(wall: Wall, url: str) -> dict[str, Any]:
    if not (wall.slide and wall.shown):
        return {}
    lesson, is_summary = wall.slide.lesson, wall.slide.prompt is None
    return {
        "stage": whole_clock(lesson, url) if is_summary else step_stage(wall.shown),
        "board": render_board(lesson.board, url) if lesson.board and is_summary else None,
        "queries": query_access(lesson, wall.slide.step),
    }


def _controls(floor: Floor, wall: Wall) -> dict[str, Any]:
    moves, pacing, slide = floor.moves(wall.debrief.pages if wall.debrief else 0), floor.pacing, wall.slide
    if not (pacing and slide and slide.prompt and pacing.vote.phase != "ready"):
        return {"moves": moves, "hands": None}
    hands = voting.hands_counted(this_lab().db, this_workshop(), slide.lesson, slide.prompt, pacing.vote.round)
    return {"moves": moves, "hands": hands, "drawn": {name: fingerprint(counts) for name, counts in hands.items()}}


def _for_the_projector(floor: Floor) -> dict[str, Any]:
    alone = [floor.item] if floor.item and floor.item.is_done_alone else []
    return {"marks": this_lab().markbook.of(this_workshop(), alone)}


def _for_the_console(floor: Floor) -> dict[str, Any]:
    lab, workshop = this_lab(), this_workshop()
    # The chart shows a led lesson while it runs, and its marks would be counted again after every vote.
    counted = [item for item in floor.items if item.was_given and not (item.is_led and item is floor.item)]
    marks = lab.markbook.of(workshop, counted)
    at_hand = [floor.item] if floor.item else [item for item in floor.items if item.is_open]
    places = grid.places(lab.db, workshop, [marks[item.id] for item in at_hand if item.id in marks], lab.lessons)
    return {
        "marks": marks,
        "places": places,
        "hardest": _hardest_step(floor),
        "minutes_in": (lab.db.now() - (workshop.item_started_at or 0)) // 60,
        "shared_numbers": learners.sharing_a_number(learners.roster(lab.db, workshop)) if workshop.asks_number else [],
        "titles": titles_of_all_work(lab.lessons, current_language()),
    }


def _hardest_step(floor: Floor) -> tuple[int, LessonStep] | None:
    """Of a self-paced lesson, with the percentage who were right."""
    lesson = floor.item.lesson(floor.lessons) if floor.item and not floor.item.is_led else None
    if lesson is None:
        return None
    found = voting.tallies(this_lab().db, this_workshop(), lesson.id)
    shares = [(share, step) for step in lesson.asked_steps if (share := voting.step_share(found, step.id)) is not None]
    return min((pair for pair in shares if pair[0] < 100), key=lambda pair: pair[0], default=None)


def _student_urls() -> list[str]:
    urls = this_lab().network.student_urls()
    # An instructor who came over HTTPS has just used an address that works from elsewhere.
    return urls if on_this_machine() or this_lab().network.public_url else [request.host_url.rstrip("/")]


def _control() -> bool:
    """Each form names what it showed, so a double click or a second screen moves once. False if it was too late."""
    lab, workshop, form = this_lab(), this_workshop(), request.form
    floor = lab.floor(workshop)
    save_hands(workshop, floor)
    if "move" not in form:
        return True
    # The version also changes for an edit or a removal, which is no reason to drop a move.
    if form.get("version") != str(workshop.version) and form.get("on_show") != floor.on_show:
        return False
    debrief = debrief_of(workshop, floor)
    voting.move(lab.db, workshop, floor.after(form["move"], debrief.pages if debrief else 0))
    g.workshop = workshops.by_code(lab.db, workshop.code) or refuse(404, "not_found")
    return True
