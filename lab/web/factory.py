"""The application factory."""

from datetime import timedelta

from flask import Flask, Response
from flask_wtf import CSRFProtect
from jinja2 import StrictUndefined

from lab import bundle
from lab.classroom.database import open_database
from lab.classroom.sign_ins import LEARNER_ABSOLUTE
from lab.lessons.library import built_in_lessons
from lab.settings import Settings
from lab.web import assets, errors, home, lessons, panels
from lab.web.context import Lab
from lab.web.language import prose, switch_url, t
from lab.web.pages import form_guards

MAX_BODY = 128 * 1024

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(settings: Settings) -> Flask:
    lab = Lab(settings, settings.prepare(), open_database(settings), built_in_lessons())
    app = Flask("lab", static_folder=None, template_folder=bundle.TEMPLATES)
    app.extensions["lab"] = lab
    app.config.update(
        DEBUG=False,
        SECRET_KEY=lab.secret,
        MAX_CONTENT_LENGTH=MAX_BODY,
        # Flask's signed cookie holds only the CSRF token and the language. Identity has a cookie of its own.
        SESSION_COOKIE_NAME=f"{lab.cookie_prefix}-forms",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(seconds=LEARNER_ABSOLUTE),
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update(prose=prose)
    app.jinja_env.globals.update(
        t=t, asset_url=assets.asset_url, form_guards=form_guards, switch_url=switch_url, **panels.TEMPLATE_GLOBALS
    )
    CSRFProtect(app)
    app.after_request(_secure)
    for area in (assets, errors, home, lessons):
        app.register_blueprint(area.blueprint)
    return app


def _secure(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Back must ask again, or it would show an answered question as open.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
