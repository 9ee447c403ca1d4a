"""A scenario: a policy and a list of steps."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from lab.sim.action_kinds import Action
from lab.sim.actions import ACTIONS
from lab.sim.cookies.jar import EPOCH
from lab.sim.facts import Facts
from lab.sim.options import Options
from lab.sim.policy import Policy
from lab.sim.words import Format, Second, Word

MAX_STEPS = 2000
MAX_DEVICES = 100
# Every step takes these, whatever its action.
COMMON_KEYS = ("do", "at", "device", "expect")

if TYPE_CHECKING:
    ActionName = str
else:
    ActionName = Literal[tuple(ACTIONS)]


def _in_utc(moment: datetime) -> datetime:
    if not 1601 < moment.year < 9000:
        raise PydanticCustomError("bad_date", "is out of range")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Epoch = Annotated[datetime, AfterValidator(_in_utc)]


def _keys_by_action(schema: dict[str, Any]) -> None:
    """So that an editor offers each action its own options."""
    alike = defaultdict(list)
    for name, action in ACTIONS.items():
        alike[action.options, action.required].append(name)
    schema["allOf"] = [
        {
            "if": {"properties": {"do": {"enum": names}}},
            "then": {"propertyNames": {"enum": [*COMMON_KEYS, *options]}, "required": ["do", *required]},
        }
        for (options, required), names in alike.items()
    ]


class Step(Options):
    model_config = ConfigDict(json_schema_extra=_keys_by_action)

    do: Word[ActionName]
    at: Second | None = None
    expect: Facts | None = None

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        for name in self.action.required:
            if getattr(self, name) is None:
                raise PydanticCustomError("needs_option", "lacks an option", {"do": self.do, "option": name})
        return self

    @property
    def action(self) -> Action:
        return ACTIONS[self.do]

    @property
    def chosen(self) -> dict[str, Any]:
        """The options of its action that are not at their defaults."""
        return self.model_dump(include={"device", *self.action.options}, exclude_defaults=True)

    @property
    def ignored(self) -> list[str]:
        """Options that were given, and mean nothing to its action."""
        return list(self.model_dump(exclude={*COMMON_KEYS, *self.action.options}, exclude_defaults=True))


class Scenario(Format):
    policy: Policy = Policy()
    epoch: Epoch = EPOCH
    steps: Annotated[tuple[Step, ...], Field(max_length=MAX_STEPS)]
