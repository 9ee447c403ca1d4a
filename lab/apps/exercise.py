"""What the exercise asks beyond the nine checks, so that breaking Atlas does not count as fixing it."""

from dataclasses import dataclass
from functools import cache

from lab import bundle
from lab.apps.checks import named_seconds
from lab.apps.config import AppConfig, Limits, read_config
from lab.apps.moves import CheckMove, Experiment, Played
from lab.apps.site import Site
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.sim.words import Format


class ExerciseCondition(Format):
    id: str
    in_the_present: bool = False
    moves: tuple[CheckMove, ...]


class ConditionFile(Format):
    conditions: tuple[ExerciseCondition, ...]


@dataclass(frozen=True)
class Unmet:
    """`id` names a message under `checks.conditions`."""

    id: str
    played: tuple[Played, ...] = ()


@cache
def all_conditions() -> tuple[ExerciseCondition, ...]:
    return validate(read_document(bundle.APPS / "conditions.yaml"), ConditionFile).conditions


def first_unmet(site: Site, limits: Limits) -> Unmet | None:
    """Only the first, since a later condition may build on it."""
    for condition in all_conditions():
        experiment = Experiment(site, named_seconds(limits), in_the_present=condition.in_the_present)
        played = experiment.until_a_surprise(condition.moves)
        if not played[-1].is_as_expected:
            return Unmet(condition.id, played)
    return None


def bends_the_rules(config: AppConfig) -> bool:
    """An exercise may gain a `form`, but not other limits, paths or methods."""
    return _rules(config) != _rules(read_config(bundle.APPS / "starter"))


def _rules(config: AppConfig) -> object:
    requests = {name: spec and (spec.verb, spec.path) for name, spec in config.requests if name != "password_restore"}
    return config.limits, requests
