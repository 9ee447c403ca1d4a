"""One template serves both a whole page and an htmx swap."""

from typing import Any, NoReturn

from flask import abort, current_app, redirect, request, session
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup
from werkzeug import Response

from lab.web.identity.browser import form_nonce
from lab.web.identity.masking import masked
from lab.web.pages.language import current_language, kept_query
from lab.web.views.shared import Window

HIDDEN = '<input type="hidden" name='


def is_swap() -> bool:
    return "HX-Request" in request.headers


def swap_target() -> str:
    return request.headers.get("HX-Target", "").partition("#")[2]


def this_window() -> Window:
    return Window(is_swap(), kept_query())


def render(template: str, /, **values: Any) -> Markup:
    page = current_app.jinja_env.get_template(template)
    return Markup(page.render(language=current_language(), window=this_window(), **values))


def see_other(url: str) -> Response:
    """Send the whole window elsewhere, whether or not htmx asked."""
    return Response(status=204, headers={"HX-Redirect": url}) if is_swap() else redirect(url, 303)


def go_to(url: str) -> NoReturn:
    abort(see_other(url))


def form_guards() -> Markup:
    """The hidden fields of every form that changes something."""
    if "signed_token" not in session:
        # The token has no time limit, so it is signed once and kept.
        session.permanent, session["signed_token"] = True, generate_csrf()
    token = masked(session["signed_token"])
    return Markup(f'{HIDDEN}"csrf_token" value="{token}">{HIDDEN}"once" value="{form_nonce()}">')
