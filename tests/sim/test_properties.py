"""What holds for any steps, under any policy and either scheme."""

import json
from contextlib import suppress
from itertools import pairwise
from typing import get_args

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lab.sim.actions import ACTIONS
from lab.sim.atlas.ledger import TERMINAL
from lab.sim.policy import Flows, Policy
from lab.sim.scenario import Step
from lab.sim.world import ImpossibleStep, World

HANDLES = [f"{prefix}-{letter}" for prefix in ("sid", "tok", "ref") for letter in "abcd"]


def any_value(field):
    if field.annotation is bool:
        return st.booleans()
    if words := [word for word in get_args(field.annotation) if isinstance(word, str)]:
        return st.sampled_from(words)
    return st.just(field.default) | st.sampled_from([1, 30, 300, 5000])


def policies(**fixed):
    """Read from the policy's own fields, so that a new setting is covered at once."""
    chosen = {name: any_value(field) for name, field in Policy.model_fields.items()}
    chosen["flows"] = st.builds(Flows, **{name: any_value(field) for name, field in Flows.model_fields.items()})
    return st.builds(Policy, **{**chosen, **{name: st.just(value) for name, value in fixed.items()}})


seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
moves = st.lists(
    st.fixed_dictionaries(
        {
            "do": st.sampled_from(["login", "read", "logout"])
            | st.sampled_from([name for name, action in ACTIONS.items() if not action.required]),
            "pause": st.sampled_from([0, 0, 0, 1, 60, 299, 300, 1500]),
            "device": st.sampled_from(["laptop", "phone"]),
            "handle": st.none() | st.none() | st.sampled_from(HANDLES),
            "node": st.sampled_from("ab"),
            "response": st.sampled_from(["delivered", "delivered", "held", "lost"]),
        }
    ),
    min_size=8,
    max_size=20,
)


def world_after(policy, moves, between=lambda world: None):
    world = World(policy)
    for move in moves:
        options = {key: value for key, value in move.items() if key != "pause"}
        with suppress(ImpossibleStep):
            world.play(Step(at=world.time.now + move["pause"], **options))
        between(world)
    return world


@seeded
@given(policies(tokens=False, cache_lag=0), moves)
def test_no_session_is_accepted_after_its_terminal_event(policy, moves):
    ended = set()
    for row in world_after(policy, moves).atlas.ledger.rows:
        assert not (row["result"] == "accepted" and row["generationRef"] in ended)
        if row["event"] in TERMINAL:
            ended.add(row["generationRef"])


@seeded
@given(policies(), moves)
def test_an_ended_record_never_changes_again(policy, moves):
    for before, after in pairwise(world_after(policy, moves).frames):
        assert all(old == new for old, new in zip(before.records, after.records, strict=False) if old.ending)


@seeded
@given(policies(), moves)
def test_a_rejected_check_moves_no_deadline(policy, moves):
    def deadlines(frame):
        return [(r["idle_deadline"], r["absolute_deadline"]) for r in frame.facts["store"].values()]

    for before, after in pairwise(world_after(policy, moves).frames):
        if (after.facts["check"] or {}).get("result") == "rejected":
            assert deadlines(after) == deadlines(before)


@seeded
@given(policies(), moves)
def test_a_probe_changes_nothing_and_foretells_a_read(policy, moves):
    def probe_everything(world):
        before = dict(world.atlas.store.records), list(world.atlas.ledger.rows), world.atlas.scheme.snapshot()
        foretold = {handle: world.atlas.probe(handle, "b").reason for handle in HANDLES}
        assert (world.atlas.store.records, world.atlas.ledger.rows, world.atlas.scheme.snapshot()) == before
        return foretold

    world = world_after(policy, moves, probe_everything)
    for handle, reason in probe_everything(world).items():
        assert world.play(Step(do="read", handle=handle, node="b")).verdict.reason == reason


@seeded
@given(policies(), moves)
def test_no_handle_reaches_the_store_view_or_the_ledger(policy, moves):
    world = world_after(policy, moves)
    shown = json.dumps([world.atlas.ledger.rows, [frame.facts["store"] for frame in world.frames]])
    assert not [handle for handle in HANDLES if handle in shown + repr([frame.records for frame in world.frames])]


@seeded
@given(policies(), moves, st.sampled_from(["one", "all"]))
def test_a_logout_ends_its_handle_wherever_the_policy_can(policy, moves, scope):
    policy = policy.changed(Policy(flows={"logout": scope}, at_limit="end_oldest"))
    world = world_after(policy, moves)
    assume(not world.atlas.account.state.disabled)
    handle = world.play(Step(do="login", device="fresh", response="lost")).exchange.response.cookies[0]
    copy = handle.partition(";")[0].partition("=")[2]
    assert world.atlas.probe(copy).accepted
    world.play(Step(do="logout", handle=copy))
    assert world.atlas.probe(copy).accepted == (policy.tokens and policy.revocation == "none")


@seeded
@given(policies(), moves)
def test_a_setting_that_the_policy_does_not_use_changes_nothing(policy, moves):
    own = {name: getattr(Policy(), name) for name in Policy.model_fields if not policy.uses(name)}
    flows = {name: getattr(Flows(), name) for name in Flows.model_fields if not policy.uses(name)}
    plainer = policy.changed(Policy(**own, flows=flows))
    one, other = ([frame.facts for frame in world_after(each, moves).frames] for each in (policy, plainer))
    assert one == other
