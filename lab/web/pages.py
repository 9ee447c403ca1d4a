"""One template serves both a whole page and an htmx swap."""

from typing import Any, NoReturn

from flask import abort, current_app, redirect, request, session
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup
from werkzeug import Response

from lab.web.identity import form_nonce
from lab.web.language import current_language


def is_swap() -> bool:
    return "HX-Request" in request.headers


def swap_target() -> str:
    return request.headers.get("HX-Target", "").partition("#")[2]


def render(template: str, /, **values: Any) -> Markup:
    page = current_app.jinja_env.get_template(template)
    return Markup(page.render(language=current_language(), is_swap=is_swap(), **values))


def see_other(url: str) -> Response:
    """Send the whole window elsewhere, whether or not htmx asked."""
    return Response(status=204, headers={"HX-Redirect": url}) if is_swap() else redirect(url, 303)


def go_to(url: str) -> NoReturn:
    abort(see_other(url))


def form_guards() -> Markup:
    """The hidden fields of every form that changes something."""
    if not session.permanent:
        session.permanent = True
    field = Markup('<input type="hidden" name="{}" value="{}">')
    return field.format("csrf_token", generate_csrf()) + field.format("once", form_nonce())
