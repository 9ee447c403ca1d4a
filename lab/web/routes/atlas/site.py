"""Atlas's own requests. Its cookie means something only within its learner's world."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from lab.classroom.work.atlas_worlds import AtlasWorld
from lab.i18n.numbers import read_second
from lab.lessons.library import atlas_guide
from lab.sim.wire import COOKIE_NAME, set_cookie
from lab.web.addresses import url_for
from lab.web.identity.browser import require_learner
from lab.web.pages.language import current_language
from lab.web.pages.rendering import render, see_other
from lab.web.routes.atlas import playing
from lab.web.routes.atlas.page import atlas_page
from lab.web.routes.atlas.visit import find_visit, this_visit
from lab.web.serving.lanes import takes_lane

blueprint = Blueprint("site", __name__)


@blueprint.get("", strict_slashes=False)
def home() -> str:
    visit = find_visit()
    return atlas_page(visit) if visit else render("atlas/welcome.html", text=atlas_guide().text(current_language()))


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    learner = require_learner()
    playing.forget_predictions(learner)
    playing.begin(learner, AtlasWorld(guided=0 if "guided" in request.form else None))
    return see_other(url_for("atlas.site.landed"))


@blueprint.get("/landed")
@takes_lane("write")
def landed() -> ResponseReturnValue:
    """If the browser dropped the first cookie, Atlas begins again with one that plain HTTP allows."""
    visit = this_visit()
    if playing.dropped_first_cookie(visit):
        playing.begin(visit.learner, AtlasWorld(plain=True, guided=visit.world.guided))
    return see_other(url_for("atlas.site.home"))


@blueprint.post("/<any(login, logout):action>")
def act(action: str) -> ResponseReturnValue:
    playing.play(this_visit(), {"do": action})
    return see_other(url_for("atlas.site.home", _anchor="outcome"))


@blueprint.post("/poll")
def poll() -> ResponseReturnValue:
    """The page's script calls this with fetch. With JavaScript off, its form does."""
    status = playing.play(this_visit(), {"do": "poll"})
    if "X-From-Script" in request.headers:
        return Response(status=status)
    return see_other(url_for("atlas.site.home", script="off", _anchor="outcome"))


@blueprint.get("/books/<any(own, other):book>")
@takes_lane("write")
def read(book: str) -> ResponseReturnValue:
    status = playing.play(this_visit(), {"do": "read", "book": book})
    return atlas_page(this_visit(), status=status), status


@blueprint.post("/clock")
def move_clock() -> ResponseReturnValue:
    visit, second = this_visit(), read_second(request.form.get("t", ""))
    if second is None or not playing.clock_can_move_to(visit.world, second):
        return atlas_page(visit, "bad_second"), 422
    playing.play(visit, {"do": "wait", "at": second})
    return see_other(url_for("atlas.site.home"))


@blueprint.post("/forget")
def forget() -> ResponseReturnValue:
    """Stands in for DevTools on a phone: the cookie goes, and the store is not told."""
    playing.send_cookie(this_visit().world.as_sent(set_cookie(COOKIE_NAME, "", max_age=0)))
    return see_other(url_for("atlas.site.home"))
