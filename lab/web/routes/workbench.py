"""The cookie workbench's page. It contacts nothing, and what is pasted lives only in the reply."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.exercises.workbench.examination import BadPaste, examine, pasted_headers
from lab.i18n.numbers import read_second
from lab.sim.cookies.origins import Access, locate
from lab.web.pages.rendering import render

KINDS: dict[str, dict[str, Any]] = {
    "same_site": {},
    "link": {"cross_site": True, "top_level": True},
    "form": {"cross_site": True, "top_level": True, "method": "POST"},
    "embedded": {"cross_site": True},
}
EXAMPLE = {
    "headers": "Set-Cookie: session=8f3a1c; Path=/; Max-Age=600\n"
    "Set-Cookie: __Host-id=q7Zt0vX2mB9kLw4sYh6RcA; Secure; HttpOnly; SameSite=Strict; Path=/\n"
    "Set-Cookie: __Host-theme=dark; Path=/",
    "source": "https://atlas.example/login",
    "via": "http",
    "url": "https://atlas.example/books",
    "kind": "link",
    "seconds": "0",
}

blueprint = Blueprint("workbench", __name__)


@blueprint.route("/cookies", methods=["GET", "POST"])
def workbench() -> ResponseReturnValue:
    form = {name: request.form.get(name, "") for name in EXAMPLE} if request.form else EXAMPLE
    values: dict[str, Any] = {"form": form, "kinds": KINDS, "guesses": request.form, "problem": None, "result": None}
    try:
        values |= _examine(form) if request.form else {}
    except BadPaste as error:
        values["problem"] = error.code
    return render("workbench/page.html", **values), 422 if values["problem"] else 200


def _examine(form: Mapping[str, str]) -> dict[str, Any]:
    headers, ignored = pasted_headers(form["headers"])
    seconds = read_second(form["seconds"].strip() or "0")
    if seconds is None or form["kind"] not in KINDS:
        raise BadPaste("bad_seconds" if seconds is None else "bad_kind")
    source = Access(_url(form["source"]), "script" if form["via"] == "script" else "http")
    later = Access(_url(form["url"].strip() or form["source"]), **KINDS[form["kind"]])
    return {"result": examine(headers, source, later, seconds, datetime.now(UTC)), "ignored": ignored}


def _url(text: str) -> str:
    try:
        locate(text)
    except ValueError:
        raise BadPaste("bad_url") from None
    return text
