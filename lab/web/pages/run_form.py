"""Reading the controls that change a run, shared by the sandbox and the challenges."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl

from pydantic import ValidationError

from lab.exercises.runs import BadRun, OwnRun
from lab.i18n.numbers import read_second
from lab.sim.actions import ACTIONS
from lab.sim.scenario import Step
from lab.sim.words import fold

# It goes into a cookie, where a space or a semicolon would end it.
MADE_UP_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


def read_step(fields: Mapping[str, str], default_second: int) -> Step:
    """One form has the controls of every action, so only those of the chosen one are read."""
    form = _with_the_buttons_own(fields)
    action = ACTIONS.get(fold(form["do"]))
    if action is None:
        raise BadRun("bad_step")
    # The form's address is the jar's. A request to Atlas goes where the table says.
    options = [name for name in action.options if name != "url" or name in action.required]
    given: dict[str, object] = {
        name: form[name] for name in ("do", "at", "device", *options) if form.get(name, "").strip()
    }
    given["at"] = read_second(str(given.get("at", default_second)))
    if given["at"] is None:
        raise BadRun("bad_second")
    try:
        return Step.model_validate(given)
    except ValidationError as error:
        field = next(iter(error.errors()[0]["loc"]), "url")
        raise BadRun({"at": "bad_second", "url": "bad_cookie_step"}.get(str(field), "bad_step")) from None


def _with_the_buttons_own(fields: Mapping[str, str]) -> dict[str, str]:
    """A button can send only one value, so one that also sets options writes them as `read?book=other`."""
    action, _, own = fields.get("do", "").partition("?")
    form = {**dict(fields.items()), **dict(parse_qsl(own)), "do": action}
    if form.get("send") == "copy":
        form["handle"] = form.get(f"copy_{action}", form.get("copy_read", ""))
    elif form.get("send") == "made_up":
        form["handle"] = form.get("made_up", "").strip()
        if not MADE_UP_ID.fullmatch(form["handle"]):
            raise BadRun("bad_id")
    return form


def read_index(run: OwnRun, text: str) -> int:
    if text not in map(str, range(len(run.steps))):
        raise BadRun("bad_step")
    return int(text)
