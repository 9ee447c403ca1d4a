"""News of the class, for a student's page that is not the class's own."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from lab.classroom.people import workshops
from lab.web.context import this_lab
from lab.web.pages.following import follow_view, is_up_to_date, lost_seat_warning
from lab.web.pages.gaps import show_shared
from lab.web.views.following import Whereabouts

# Anything longer was not drawn by the lab, and is not worth a place in the cache.
LONGEST_ID = 80

blueprint = Blueprint("following", __name__, url_prefix="/class")


@blueprint.get("/wait/<id:workshop_id>/<int:version>")
def wait(workshop_id: int, version: int) -> ResponseReturnValue:
    """Says only whether to ask for the news. The lab's own server holds this request, and another answers at once."""
    return Response(
        status=204 if workshops.versions_of(this_lab().db, [workshop_id]).get(workshop_id) == version else 200
    )


@blueprint.get("/news/<id:workshop_id>/<int:version>")
def news(workshop_id: int, version: int) -> ResponseReturnValue:
    if is_up_to_date(workshop_id, version):
        return Response(status=204)
    here = Whereabouts(request.args.get("here", "")[:LONGEST_ID], request.args.get("busy") == "1")
    view = follow_view(here, request.args.get("at", ""))
    if view and view.workshop_id == workshop_id:
        return show_shared(view)
    # This browser has left that workshop. The reply has no poller, so the page stops asking.
    return lost_seat_warning()
