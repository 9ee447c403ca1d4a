"""Who gets in, and from where."""

import re
from functools import partial

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from lab.classroom.people import instructors, workshops
from lab.classroom.people.instructors import SignIn
from lab.classroom.people.workshops import Workshop
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity import browser
from lab.web.pages.errors import refuse
from lab.web.pages.rendering import go_to, is_swap, render, see_other
from lab.web.serving.network import names_loopback, on_this_machine

blueprint = Blueprint("access", __name__)


def require_private_channel() -> ResponseReturnValue | None:
    if request.is_secure or on_this_machine():
        return None
    network = this_lab().network
    # Someone who is at 127.0.0.1 already gains nothing from being sent there.
    is_relayed = names_loopback(request.host_url) and not network.instructor_port
    port = network.instructor_port or network.port or request.environ["SERVER_PORT"]
    return _locked_out("not_here", advice="relayed" if is_relayed else "not_here_why", port=port)


def require_instructor() -> ResponseReturnValue | None:
    g.sign_in = _presented_sign_in()
    return None if g.sign_in else _locked_out("no_sign_in")


def require_workshop() -> None:
    assert request.view_args
    code = request.view_args.pop("code")
    g.workshop = workshops.open_to(this_lab().db, this_sign_in().instructor, code)
    if g.workshop is None and is_swap() and request.method == "GET":
        # A screen that is still open must not go on showing a deleted workshop's names.
        go_to(url_for("instructor.dashboard.index"))
    if g.workshop is None:
        refuse(404, "not_found")


def require_owner() -> None:
    if not is_owner():
        refuse(403, "owner_only")


def is_owner() -> bool:
    return this_workshop().instructor_id == this_sign_in().instructor.id


def this_sign_in() -> SignIn:
    sign_in: SignIn = g.sign_in
    return sign_in


def this_workshop() -> Workshop:
    workshop: Workshop = g.workshop
    return workshop


def console_url(workshop: Workshop) -> str:
    return url_for("instructor.leading.console", code=workshop.code)


def render_workshop(template: str, /, **values: object) -> str:
    workshop, link_command = this_workshop(), partial(this_lab().settings.command, "instructor", "link", "NAME")
    return render(f"instructor/{template}", workshop=workshop, is_owner=is_owner(), link_command=link_command, **values)


@blueprint.get("/sign-in")
def offer_sign_in() -> str:
    """Opening a link changes nothing, so a preview or a prefetch cannot use it up."""
    # Links that earlier releases printed have the token in the query.
    return render("instructor/sign_in.html", token=request.args.get("token", ""), signed_in=_presented_sign_in())


@blueprint.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    typed = request.form.get("token", "")
    token = _token_in(typed)
    handle = browser.new_handle(f"instructor {token}")
    if instructors.redeem(this_lab().db, token, handle, browser.presented_handle("instructor")):
        browser.send_cookie("instructor", handle, instructors.SIGN_IN_LIFETIME)
    elif not _presented_sign_in():
        return _locked_out("link_used", typed=typed)
    return see_other(url_for("instructor.dashboard.index"))


def _token_in(typed: str) -> str:
    """The token alone, or the whole link, which a terminal may have broken over two lines."""
    found = re.search(r"[\w-]+", "".join(typed.split()).rpartition("token=")[2])
    return found[0] if found else ""


def _presented_sign_in() -> SignIn | None:
    return instructors.find_sign_in(this_lab().db, browser.presented_handle("instructor"))


def _locked_out(why: str, **values: object) -> ResponseReturnValue:
    # The command names this machine's folders, which are not for the room to read.
    command = this_lab().settings.command("instructor", "link") if on_this_machine() else None
    page = render("instructor/locked_out.html", why=why, command=command, **values)
    return page, 403, {"HX-Redirect": url_for("instructor.dashboard.index")}
