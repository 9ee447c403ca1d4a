"""Ready runs for an empty sandbox. Each is one of the example scenarios, worded under `sandbox.starts`."""

from functools import cache

from lab import bundle
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.exercises.runs import OwnRun, from_scenario
from lab.sim.scenario import Scenario

STARTING_POINTS = (
    *("cookie-only-logout", "duru-idle", "fixation-after-login", "lost-responses"),
    *("forged-link", "remembered-after-logout", "provider-logout"),
)


@cache
def starting_point(name: str) -> OwnRun:
    return from_scenario(validate(read_document(bundle.SCENARIOS / f"{name}.yaml"), Scenario))
