"""The application factory."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from werkzeug.routing import IntegerConverter

from lab import bundle
from lab.classroom.people import workshops
from lab.classroom.people.sign_ins import LEARNER_ABSOLUTE
from lab.classroom.storage.opening import agreed_secret, open_database
from lab.lessons.library import all_lessons
from lab.settings import Settings
from lab.web.addresses import Addresses
from lab.web.context import Lab
from lab.web.identity.form_cookie import FormCookie
from lab.web.identity.masking import unmasked
from lab.web.pages import errors
from lab.web.pages.compression import compress
from lab.web.pages.language import remember_language
from lab.web.routes import (
    assets,
    atlas,
    challenges,
    following,
    glossary,
    home,
    instructor,
    joining,
    led,
    lessons,
    practice,
    queries,
    sandbox,
    standards,
    take_home,
    workbench,
)
from lab.web.serving.gateway import OWN_REPLY
from lab.web.serving.network import Network
from lab.web.serving.server import MAX_BODY
from lab.web.serving.waiting_room import WaitingRoom
from lab.web.templating import equip_templates

TEACHING = (home, glossary, standards, lessons, led, following, joining, instructor)
TOOLS = (workbench, atlas, queries, sandbox, challenges, practice, take_home)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    OWN_REPLY: "1",
}


class SyncFlask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook here is a coroutine, and asking each one on every request takes time."""
        return func


class MaskedCSRF(CSRFProtect):  # type: ignore[misc]
    def _get_csrf_token(self) -> str:
        return unmasked(request.form.get("csrf_token", ""))


class IdConverter(IntegerConverter):
    """A number small enough to be a row's id."""

    regex = "[0-9]{1,9}"


def create_app(settings: Settings, network: Network | None = None) -> Flask:
    offered, own_secret = all_lessons(settings.lessons), settings.prepare()
    db = open_database(settings)
    lab = Lab(settings, agreed_secret(db, settings, own_secret), db, offered, network or Network())
    app = SyncFlask("lab", static_folder=None, template_folder=bundle.TEMPLATES)
    app.extensions["lab"] = lab
    app.extensions["waiting_room"] = WaitingRoom(partial(workshops.versions_of, db))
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
    app.extensions["addresses"] = addresses = Addresses(app.url_map)
    equip_templates(app, addresses)
    app.url_map.converters["id"] = IdConverter
    app.before_request(lab.network.settle_host)
    app.before_request(remember_language)
    app.before_request(errors.refuse_if_crowded)
    MaskedCSRF(app)
    app.before_request(lambda: lab.network.notice(request.remote_addr or "127.0.0.1"))
    app.after_request(_secure)
    app.after_request(compress)
    for area in (assets, errors, *TEACHING, *TOOLS):
        app.register_blueprint(area.blueprint)
    return app


def _secure(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Back must ask again, or it would show an answered question as open.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
