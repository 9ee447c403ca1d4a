"""Choosing the page's language, and wording things in it."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from flask import g, request, session
from markupsafe import Markup, escape

from lab import bundle
from lab.lessons.documents import read_document
from lab.lessons.library import LANGUAGES
from lab.lessons.numbers import in_language, write_number

CODE = re.compile(r"`([^`]+)`")
STRONG = re.compile(r"\*\*([^*]+)\*\*")


def current_language() -> str:
    if "language" not in g:
        g.language = _choose()
    language: str = g.language
    return language


def _choose() -> str:
    if (asked := request.args.get("lang", "").lower()) in LANGUAGES:
        session.permanent, session["language"] = True, asked
    chosen: str | None = session.get("language") or session.get("workshop_language")
    preferred = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return chosen or next((tag for tag in preferred if tag in LANGUAGES), LANGUAGES[0])


def switch_url(language: str) -> str:
    return "?" + urlencode({key: value for key, value in request.args.items() if key != "seen"} | {"lang": language})


@lru_cache(maxsize=8192)
def prose(text: str) -> Markup:
    """Text with `code` and **emphasis**. Everything else is escaped first, so no text can bring markup."""
    return Markup(STRONG.sub(r"<strong>\1</strong>", CODE.sub(r"<code>\1</code>", str(escape(text)))))


@cache
def catalogue(language: str) -> Mapping[str, Markup]:
    """Every message, by a dotted key that starts with its file's name."""
    files = sorted((bundle.MESSAGES / language).glob("*.yaml"))
    return {key: prose(text) for file in files for key, text in _flatten(read_document(file).data, file.stem)}


def _flatten(node: Any, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        for name, child in node.items():
            yield from _flatten(child, f"{key}.{name}")
    else:
        yield key, node


def t(key: str, /, **values: object) -> Markup:
    """A message. One that counts things has the forms `one` and `other`, chosen by `n`."""
    messages = catalogue(current_language())
    if "n" in values and key not in messages:
        key += ".one" if values["n"] == 1 else ".other"
    return messages[key].format(**values) if values else messages[key]


def number(value: str | float) -> str:
    return in_language(value if isinstance(value, str) else write_number(value), current_language())


def local_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).astimezone().strftime("%Y-%m-%d %H:%M %Z")
