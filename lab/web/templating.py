"""What templates may call. Shared templates get only what is the same for every reader."""

import re
from collections.abc import Callable
from functools import partial
from string import ascii_uppercase
from typing import Any

from flask import Flask
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension

from lab.classroom.people.codes import grouped
from lab.classroom.work.checks import overall
from lab.i18n.glossary import plain
from lab.i18n.languages import languages
from lab.kql.terms import REFERENCE
from lab.sim.policy import Policy
from lab.web.addresses import Addresses
from lab.web.pages import policy_form
from lab.web.pages.assets import asset_version
from lab.web.pages.gaps import fill_at_once
from lab.web.pages.language import Wording, current_language, local_time, switch_url
from lab.web.pages.prose import prose
from lab.web.pages.rendering import form_guards
from lab.web.pages.shared_renderer import SharedRenderer
from lab.web.views.comparison import digest_of
from lab.web.views.listing import lines_of
from lab.web.views.sandbox_link import sandbox_link
from lab.web.views.scene.jar import flags_of
from lab.web.views.step import prediction_form_id
from lab.web.views.take_home import checks_taught_in, references


class Unindented(Extension):
    """Indentation is for whoever reads the template. It would add a sixth to each page on the classroom's Wi-Fi."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


OPTIONS: dict[str, Any] = {"trim_blocks": True, "undefined": StrictUndefined, "extensions": [Unindented]}
FILTERS = (prose, plain, local_time, grouped)
FUNCTIONS = (
    languages,
    switch_url,
    sandbox_link,
    digest_of,
    overall,
    prediction_form_id,
    flags_of,
    lines_of,
    references,
    checks_taught_in,
    policy_form.settings_of,
    policy_form.settings_in_use,
    policy_form.options_for,
    policy_form.differences,
)
MET_BY_A_WHOLE_ROOM = ("base.html", "parts.html", "join/", "class/", "agenda/", "led/", "lesson/summary.html")
CONSTANTS = {"REFERENCE": REFERENCE, "default_policy": Policy(), "LETTERS": ascii_uppercase}


def equip_templates(app: Flask, addresses: Addresses) -> None:
    app.jinja_options = OPTIONS
    _add_helpers(app.jinja_env, addresses, current_language)
    app.jinja_env.globals.update(form_guards=form_guards, gap=fill_at_once)
    renderer = SharedRenderer(partial(_shared_environment, app, addresses))
    app.extensions["shared_renderer"] = renderer
    app.extensions["warm_up"] = partial(_warm_up, app, renderer)


def _shared_environment(app: Flask, addresses: Addresses, language: str) -> Environment:
    environment = Environment(loader=app.jinja_loader, autoescape=True, auto_reload=False, **OPTIONS)
    _add_helpers(environment, addresses, lambda: language)
    return environment


def _add_helpers(environment: Environment, addresses: Addresses, language: Callable[[], str]) -> None:
    wording = Wording(language)
    environment.filters.update({function.__name__: function for function in FILTERS}, number=wording.number)
    environment.globals.update({function.__name__: function for function in FUNCTIONS}, **CONSTANTS)
    environment.globals.update(t=wording.t, device_name=wording.device_name, url_for=addresses.url_for)
    environment.globals["asset"] = lambda name: addresses.url_for("assets.send", name=name, v=asset_version(name))


def _warm_up(app: Flask, renderer: SharedRenderer) -> None:
    """Loads the lessons and compiles templates. Otherwise a whole room would wait for that at the first question."""
    personal = app.jinja_env
    list(app.extensions["lab"].lessons)
    for language in languages():
        renderer.warm_up(language)
    for name in personal.list_templates(filter_func=lambda name: name.startswith(MET_BY_A_WHOLE_ROOM)):
        personal.get_template(name)
