"""A policy as form controls, and back. Both follow the policy's own fields, so a new switch needs no code here."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from pydantic import ValidationError

from lab.i18n.numbers import read_second
from lab.sim.policy import Flows, Policy


class BadSettings(Exception):
    """`problems` gives each setting that was refused a message under `policy.problems`."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(*problems)
        self.problems = problems


def settings_of(policy: Policy) -> dict[str, Any]:
    """Flat, with each flow beside the other settings."""
    values = policy.model_dump()
    flows = values.pop("flows")
    return {**values, **flows}


def settings_in_use(policy: Policy) -> list[str]:
    return [name for name in settings_of(policy) if policy.uses(name)]


def options_for(name: str) -> tuple[Any, ...]:
    """Empty for a number of seconds."""
    annotation = (Flows.model_fields.get(name) or Policy.model_fields[name]).annotation
    if annotation is bool:
        return (False, True)
    return tuple(option for option in get_args(annotation) if isinstance(option, str))


def differences(old: Policy, new: Policy) -> list[str]:
    before = settings_of(old)
    return [name for name, value in settings_of(new).items() if value != before[name]]


def read_policy(base: Policy, form: Mapping[str, str], names: Iterable[str]) -> Policy:
    given = {name: _value(name, form[name]) for name in names if name in form}
    flows = {name: given.pop(name) for name in list(given) if name in Flows.model_fields}
    try:
        return base.changed(Policy.model_validate({**given, "flows": flows}))
    except ValidationError as failure:
        refused = {str(error["loc"][-1]): error["type"] for error in failure.errors()}
        raise BadSettings({name: _problem(name, form[name], kind) for name, kind in refused.items()}) from None


def _value(name: str, text: str) -> object:
    if not text.strip():
        return None
    if options_for(name):
        return text.strip()
    second = read_second(text)
    # Left as text, `1.000` would be read as one second.
    return "not a second" if second is None else second


def _problem(name: str, text: str, kind: str) -> str:
    if options_for(name):
        return "not_a_choice"
    if not text.strip():
        return "blank"
    return {"greater_than_equal": "zero", "less_than_equal": "too_large"}.get(kind, "not_a_second")
