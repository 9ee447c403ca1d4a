import pytest

from lab import bundle
from lab.apps.checks import run_checks
from lab.apps.config import Limits
from lab.apps.simulated import SimulatedAtlas
from lab.documents.reading import read_document
from lab.sim.policy import Policy
from tests.apps.folders import alone, not_passed

CHALLENGES = {each["fault"]: each for each in read_document(bundle.CHALLENGES).data["challenges"]}


def on_atlas(policy):
    return not_passed(run_checks(SimulatedAtlas(policy), Limits(idle=policy.idle, absolute=policy.absolute)))


@pytest.mark.parametrize(
    "limits", [{}, {"idle": 5, "absolute": 60}, {"idle": 900, "absolute": 28_800, "cookie_max_age": 28_800}]
)
def test_a_right_atlas_passes_all_nine(limits):
    assert on_atlas(Policy(**limits)) == {}


@pytest.mark.parametrize("fault", CHALLENGES)
def test_a_challenges_fault_fails_only_the_checks_that_cover_it(fault):
    challenge = CHALLENGES[fault]
    expected = {name: result for check in challenge.get("checks", ()) for name, result in alone(check).items()}
    assert on_atlas(Policy.model_validate(challenge.get("policy", {}))) == expected


def test_limits_too_close_to_tell_apart_are_not_tested():
    blocked = ("idle_limit", "activity_counts", "poll_is_not_activity")
    assert on_atlas(Policy(idle=300, absolute=300)) == dict.fromkeys(blocked, "not_tested")
