"""The lab's own cookie, which says who a learner is. It has nothing to do with the modelled jar."""

import secrets

from flask import Response, after_this_request, g, request, session

from lab.classroom import sign_ins
from lab.classroom.sign_ins import Learner
from lab.web.context import this_lab


def current_learner() -> Learner | None:
    if "learner" not in g:
        handle = request.cookies.get(cookie_name("learner"))
        g.learner = sign_ins.find_learner(this_lab().db, handle) if handle else None
    learner: Learner | None = g.learner
    return learner


def require_learner() -> Learner:
    """Nothing is stored for a visitor until there is something to keep."""
    if learner := current_learner():
        return learner
    handle = new_handle()
    g.learner = learner = sign_ins.enrol(this_lab().db, handle)
    send_cookie("learner", handle, sign_ins.LEARNER_ABSOLUTE)
    return learner


def form_nonce() -> str:
    return secrets.token_urlsafe(16)


def new_handle() -> str:
    """Unguessable, yet the same when one browser sends one form twice, so a double click makes one learner."""
    return this_lab().sign("handle", session["csrf_token"], request.form.get("once") or form_nonce())


def cookie_name(role: str) -> str:
    # Browsers drop a __Host- cookie on plain HTTP, which is where most workshops run.
    return f"{'__Host-' if request.is_secure else ''}{this_lab().cookie_prefix}-{role}"


def send_cookie(role: str, handle: str, max_age: int) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(cookie_name(role), handle, max_age, secure=request.is_secure, httponly=True, samesite="Lax")
        return response
