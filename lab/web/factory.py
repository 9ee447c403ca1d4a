"""The application factory."""

from datetime import timedelta
from functools import partial

from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from jinja2 import StrictUndefined
from werkzeug.routing import IntegerConverter

from lab import bundle
from lab.classroom.codes import grouped
from lab.classroom.opening import agreed_secret, open_database
from lab.classroom.sign_ins import LEARNER_ABSOLUTE
from lab.lessons.kql.terms import REFERENCE
from lab.lessons.library import all_lessons
from lab.settings import Settings
from lab.web import (
    assets,
    atlas,
    challenges,
    errors,
    home,
    instructor,
    joining,
    led,
    lessons,
    panels,
    practice,
    queries,
    sandbox,
    workbench,
)
from lab.web.context import Lab
from lab.web.form_cookie import FormCookie
from lab.web.language import local_time, number, prose, switch_url, t
from lab.web.network import Network
from lab.web.pages import form_guards
from lab.web.server import MAX_BODY
from lab.web.shared_pages import own_answer, own_name

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class IdConverter(IntegerConverter):
    """A number small enough to be a row's id."""

    regex = "[0-9]{1,9}"


def create_app(settings: Settings, network: Network | None = None) -> Flask:
    offered, own_secret = all_lessons(settings.lessons), settings.prepare()
    db = open_database(settings)
    lab = Lab(settings, agreed_secret(db, settings, own_secret), db, offered, network or Network())
    app = Flask("lab", static_folder=None, template_folder=bundle.TEMPLATES)
    app.extensions["lab"] = lab
    app.extensions["has_no_news"] = partial(led.poll_has_no_news, lab)
    app.config.update(
        DEBUG=False,
        SECRET_KEY=lab.secret,
        MAX_CONTENT_LENGTH=MAX_BODY,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(seconds=LEARNER_ABSOLUTE),
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.session_interface = FormCookie()
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update(prose=prose, grouped=grouped, local_time=local_time, number=number)
    app.jinja_env.globals.update(
        t=t, asset_url=assets.asset_url, form_guards=form_guards, switch_url=switch_url, **panels.TEMPLATE_GLOBALS
    )
    app.jinja_env.globals.update(
        REFERENCE=REFERENCE, ticket=queries.ticket, may_write_queries=queries.may_write_queries
    )
    app.jinja_env.globals.update(sandbox_url=sandbox.sandbox_url, own_answer=own_answer, own_name=own_name)
    app.url_map.converters["id"] = IdConverter
    CSRFProtect(app)
    app.before_request(lambda: lab.network.notice(request.remote_addr or "127.0.0.1"))
    app.after_request(_secure)
    for area in (
        assets,
        errors,
        home,
        lessons,
        led,
        joining,
        instructor,
        workbench,
        atlas,
        queries,
        sandbox,
        challenges,
        practice,
    ):
        app.register_blueprint(area.blueprint)
    return app


def _secure(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Back must ask again, or it would show an answered question as open.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
