"""The controls that add a step to a run, shared by the sandbox and the challenges."""

from collections.abc import Mapping

from pydantic import ValidationError

from lab.exercises.runs import BadRun
from lab.i18n.numbers import read_second
from lab.lessons.timeline import Stop
from lab.sim.actions import ACTIONS
from lab.sim.scenario import Step
from lab.sim.words import fold

DEVICES = ("laptop", "phone", "tablet", "other")


def read_step(form: Mapping[str, str], default_second: int) -> Step:
    """One form has the controls of every action, so only those of the chosen one are read."""
    action = ACTIONS.get(fold(form.get("do", "")))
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


def step_choices(stop: Stop) -> dict[str, list[str]]:
    """A copy is kept of every handle that has been in a jar."""
    frames = [each.frame for each in stop.path]
    cookies = (cookie for frame in frames for cookie in frame.device.cookies if cookie.name.startswith("__Host-hd_"))
    return {
        "handles": list(dict.fromkeys(cookie.value for cookie in cookies)),
        "devices": list(dict.fromkeys([*DEVICES, *stop.frame.devices])),
    }
