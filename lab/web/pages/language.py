"""Choosing the page's language, and wording things in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from flask import g, request, session
from markupsafe import Markup
from werkzeug.routing import Map

from lab.i18n.glossary import glossary, link_terms
from lab.i18n.languages import DEFAULT, language_named, languages
from lab.i18n.messages import messages
from lab.i18n.numbers import in_language, write_number
from lab.web.pages.prose import prose
from lab.web.views.shared import Fields


def current_language() -> str:
    language: str | None = g.get("language")
    if language is None:
        language = g.language = _choose()
    return language


def remember_language() -> None:
    """Before the route runs, so that a choice survives a redirect."""
    if request.query_string and (asked := language_named(request.args.get("lang", ""))):
        session.permanent, session["language"] = True, asked


def _choose() -> str:
    for code in (session.get("language"), session.get("workshop_language")):
        if code in languages():
            return str(code)
    return _preferred_by_browser()


def _preferred_by_browser() -> str:
    for tag, quality in request.accept_languages:
        if quality and (code := language_named(tag)):
            return code
    return DEFAULT


def answer_in(language: str | None) -> None:
    """For this response alone: the reader's own choice is kept for the next."""
    if language in languages():
        g.language = language


def default_to(language: str | None) -> None:
    """A workshop's language comes before the browser's, and after the learner's own choice."""
    # Any assignment would have the cookie signed and sent again.
    if session.get("workshop_language") != language:
        session["workshop_language"] = language


def kept_query() -> Fields | None:
    """What the language switch keeps of the address. None on the reply to a form that is no page."""
    rule = request.url_rule
    if rule and not _is_a_page(rule.map, rule.rule):
        return None
    return tuple(pair for pair in request.args.items() if pair[0] != "seen") if request.query_string else ()


@lru_cache(maxsize=256)
def _is_a_page(routes: Map, pattern: str) -> bool:
    return any(rule.rule == pattern and "GET" in (rule.methods or ()) for rule in routes.iter_rules())


def switch_url(language: str, query: Fields) -> str:
    return "?" + urlencode({**dict(query), "lang": language})


@cache
def catalogue(language: str) -> Mapping[str, Markup]:
    return {key: prose(link_terms(text, glossary(language))) for key, text in messages(language).items()}


@dataclass(frozen=True)
class Wording:
    """The templates' helpers that depend on the language."""

    language: Callable[[], str]

    def t(self, key: str, /, **values: Any) -> Markup:
        """A message. One that counts things has plural forms, chosen by `n`."""
        language = self.language()
        known = catalogue(language)
        if "n" in values and key not in known:
            plural = f"{key}.{languages()[language].plural_form(values['n'])}"
            key = plural if plural in known else f"{key}.other"
        return known[key].format(**values) if values else known[key]

    def number(self, value: str | float) -> str:
        return in_language(value if isinstance(value, str) else write_number(value), self.language())

    def device_name(self, name: str) -> str:
        return catalogue(self.language()).get(f"panels.devices.{name}", name)


def local_time(seconds: int, pattern: str = "%Y-%m-%d %H:%M %Z") -> str:
    """In the server's time zone, for a browser whose script does not put it in its own."""
    return datetime.fromtimestamp(seconds).astimezone().strftime(pattern)
