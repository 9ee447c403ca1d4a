"""Error pages, in the reader's language. An htmx request gets a notice instead, so its page stays as it is."""

from typing import NoReturn

from flask import Blueprint, Response, current_app, request
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DatabaseError
from werkzeug.exceptions import HTTPException

from lab.classroom.storage.database import UNAVAILABLE
from lab.classroom.storage.faults import is_damage, is_owner_gone
from lab.exercises.runs import BadRun
from lab.web.pages.following import leave_the_class_out
from lab.web.pages.policy_form import BadSettings
from lab.web.pages.rendering import is_swap, render
from lab.web.serving.lanes import CROWDED

MESSAGES = {400: "bad_request", 404: "not_found", 405: "not_found", 413: "too_large", 500: "broken"}

blueprint = Blueprint("errors", __name__)


class PageError(HTTPException):
    def __init__(self, status: int, message: str, values: dict[str, object]) -> None:
        super().__init__()
        self.code, self.message, self.values = status, message, values


def refuse(status: int, message: str, **values: object) -> NoReturn:
    """Stop with the message `errors.<message>`."""
    raise PageError(status, message, values)


def error_page(status: int, message: str, *, resend: bool = False, **values: object) -> Response:
    if status >= 500:
        leave_the_class_out()
    fields = list(request.form.items(multi=True)) if resend else []
    template = "error/notice.html" if is_swap() else "error/page.html"
    response = Response(render(template, message=f"errors.{message}", values=values, fields=fields), status)
    if is_swap():
        response.headers.update({"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"})
    return response


@blueprint.app_errorhandler(PageError)
def refused(error: PageError) -> Response:
    return error_page(error.code or 400, error.message, resend=False, **error.values)


@blueprint.app_errorhandler(BadRun)
def unusable_run(error: BadRun) -> Response:
    return error_page(422, f"run.{error.code}")


@blueprint.app_errorhandler(BadSettings)
def unusable_settings(error: BadSettings) -> Response:
    return error_page(422, "bad_policy", setting=next(iter(error.problems)))


@blueprint.app_errorhandler(CSRFError)
def stale_form(_error: CSRFError) -> Response:
    return error_page(400, "stale_form")


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> Response:
    status = error.code or 500
    return error_page(status, MESSAGES.get(status, "bad_request"))


def refuse_if_crowded() -> Response | None:
    return error_page(503, "busy", resend=True) if request.environ.get(CROWDED) else None


def database_unavailable(error: Exception) -> Response:
    current_app.logger.warning("The database refused a request: %s", getattr(error, "orig", error))
    return error_page(503, "busy", resend=True)


@blueprint.app_errorhandler(DatabaseError)
def database_objects(error: DatabaseError) -> Response:
    if is_owner_gone(error):
        return error_page(409, "deleted_meanwhile")
    if not is_damage(error):
        raise error
    current_app.logger.error("The database is damaged. Stop the lab and start it again, to be told how to restore it.")
    return error_page(503, "busy", resend=True)


for _kind in UNAVAILABLE:
    blueprint.app_errorhandler(_kind)(database_unavailable)
