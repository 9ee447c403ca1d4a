"""Guessed, planted, leaked and rotated IDs, stored pages, and requests that another page started."""

import pytest

from lab.sim.guessing import Guessing
from lab.sim.scenario import Scenario
from lab.sim.world import run

FORM = {"do": "borrow", "cross_site": True, "top_level": True}
LINK = {**FORM, "method": "GET"}
SIBLING = {"do": "borrow", "sibling": True}
INJECTED = {"do": "borrow", "injected": True}
IN_PLACE = {"login": "in_place"}
# sid-a is replaced by sid-b at t=120.
ROTATED = ("login", {"do": "read", "at": 120})
TIMED = {"rotate_every": 120, "overlap": 10}


def frame(*steps, **policy):
    scenario = Scenario(policy=policy, steps=[{"do": s} if isinstance(s, str) else s for s in steps])
    return run(scenario.policy, scenario.steps).frames[-1]


def last(*steps, **policy):
    return frame(*steps, **policy).facts


def reason(*steps, **policy):
    return last(*steps, **policy)["check"]["reason"]


def copy(handle, **options):
    return {"do": "read", "handle": handle, **options}


def test_each_bit_doubles_the_guessing_and_each_session_shares_it():
    def seconds(**changes):
        return Guessing(**{"example": "x", "bits": 20, "live": 1024, "rate": 16, **changes}).seconds

    assert (seconds(), seconds(bits=21), seconds(live=2048), seconds(example="x" * 80)) == (64, 128, 32, 64)
    assert seconds(bits=0) == 1 / 16


@pytest.mark.parametrize(("ids", "expected"), [("counter", "ok"), ("random", "unknown")])
def test_only_a_counted_id_has_a_neighbour(ids, expected):
    assert reason("login", {"do": "visit", "device": "other"}, copy("sid-1001"), ids=ids) == expected


@pytest.mark.parametrize("visits", [(), ("visit",)])
@pytest.mark.parametrize("adopts", [False, True])
@pytest.mark.parametrize("login", ["rotate", "in_place"])
def test_a_made_up_id_works_only_if_it_is_adopted_and_kept(visits, adopts, login):
    steps = ({"do": "plant", "handle": "mine"}, *visits, "login", copy("mine"))
    assert (reason(*steps, adopts_ids=adopts, flows={"login": login}) == "ok") == (adopts and login == "in_place")


def test_adopting_never_revives_an_ended_id():
    steps = ("login", "logout", {"do": "plant", "handle": "sid-a"}, "login", copy("sid-a"))
    assert reason(*steps, adopts_ids=True, flows=IN_PLACE) == "revoked"


@pytest.mark.parametrize(
    ("policy", "then", "expected"),
    [
        ({"id_in_url": True}, (), "ok"),
        ({"id_in_url": True}, ("logout",), "revoked"),
        ({"id_in_url": True, "tokens": True}, (), "no_cookie"),
        ({}, (), "no_cookie"),
    ],
)
def test_a_shared_link_is_as_good_as_the_id_in_it(policy, then, expected):
    assert reason("login", "read", *then, {"do": "follow_link", "device": "other"}, **policy) == expected


@pytest.mark.parametrize("forged", [FORM, SIBLING])
def test_another_page_cannot_put_durus_id_in_an_address(forged):
    assert frame("login", forged, id_in_url=True, same_site="none").exchange.request.id_in_address is None


@pytest.mark.parametrize(
    ("logout", "policy", "asks"),
    [
        ({}, {}, False),
        ({}, {"no_store": True}, True),
        ({}, {"clear_site_data": True}, True),
        ({"response": "lost"}, {"clear_site_data": True}, False),
        ({"response": "held"}, {"clear_site_data": True}, False),
        ({"response": "lost"}, {"no_store": True}, True),
        ({"device": "phone"}, {"clear_site_data": True, "flows": {"logout": "all"}}, False),
    ],
)
@pytest.mark.parametrize("tokens", [False, True])
def test_back_asks_atlas_only_if_a_header_reached_this_browser(logout, policy, asks, tokens):
    steps = ({"do": "login", "device": "phone"}, "login", "read", "visit", {"do": "logout", **logout}, "back")
    facts = last(*steps, tokens=tokens, **policy)
    assert (facts["request_sent"], facts["page"] == "stored") == (asks, not asks)


def test_clear_site_data_misses_the_page_that_is_open():
    assert last("login", "read", "logout", "back", clear_site_data=True)["page"] == "stored"
    assert last("login", "read", "visit", "back", "logout", "back", clear_site_data=True)["page"] == "stored"


def test_neither_header_revokes():
    policy = {"no_store": True, "clear_site_data": True, "flows": {"logout": "none"}}
    assert reason("login", "read", "logout", copy("sid-a"), **policy) == "ok"


@pytest.mark.parametrize(("second", "expected"), [(129, "ok"), (130, "rotated")])
def test_using_the_old_id_does_not_stretch_its_overlap(second, expected):
    assert reason(*ROTATED, copy("sid-a", at=128), copy("sid-a", at=second), **TIMED) == expected


def test_the_old_id_is_never_answered_with_a_newer_one():
    response = frame(*ROTATED, copy("sid-a", at=245), rotate_every=120, overlap=200).exchange.response
    assert (response.check.reason, response.cookies) == ("ok", ())


@pytest.mark.parametrize("ending", ["logout", "password_change", "second_factor", "end_all_sessions"])
def test_whatever_ends_the_new_record_ends_the_overlap(ending):
    assert reason(*ROTATED, ending, copy("sid-a"), **TIMED) == "rotated"


def test_a_login_has_no_overlap():
    assert reason("visit", "login", copy("sid-a"), **TIMED) == "rotated"


def test_losing_the_new_id_ends_the_session_when_the_overlap_does():
    steps = ("login", {"do": "read", "at": 120, "response": "lost"})
    assert [reason(*steps, {"do": "read", "at": at}, **TIMED) for at in (125, 130)] == ["ok", "rotated"]


def test_rotating_on_a_timer_does_not_move_the_absolute_deadline():
    assert last(*ROTATED, **TIMED)["store"]["ledger-b"]["absolute_deadline"] == 1800


@pytest.mark.parametrize("tokens", [False, True])
@pytest.mark.parametrize(
    ("csrf", "effects"),
    [
        ("none", ["done"] * 3),
        ("token", ["no_csrf_token"] * 3),
        ("fetch_metadata", ["not_same_origin"] * 3),
        ("origin", ["wrong_origin"] * 3),
        ("origin_if_sent", ["wrong_origin", "done", "wrong_origin"]),
    ],
)
def test_what_each_defence_refuses_and_that_none_stops_injected_script(csrf, effects, tokens):
    policy = {"csrf": csrf, "tokens": tokens, "same_site": "none", "get_changes": True}
    requests = (FORM, LINK, SIBLING, INJECTED, "borrow")
    assert [last("login", each, **policy)["effect"] for each in requests] == [*effects, "done", "done"]


@pytest.mark.parametrize(("second", "effect"), [(119, "done"), (120, "rejected")])
def test_a_cookie_with_no_samesite_goes_with_a_form_for_two_minutes(second, effect):
    assert last("login", {**FORM, "at": second}, same_site="unset")["effect"] == effect


@pytest.mark.parametrize("action", ["borrow", "logout", "password_change", "second_factor", "login"])
def test_a_refused_forgery_changes_nothing_even_if_it_was_held(action):
    forged = {"do": action, "sibling": True, "request": "held"}
    before, after = frame("login", csrf="token"), frame("login", forged, {"do": "arrive", "at": 50}, csrf="token")
    assert after.facts["effect"] == "no_csrf_token"
    assert (after.records, after.account, after.device.cookies) == (
        before.records,
        before.account,
        before.device.cookies,
    )


def test_a_forgery_needs_no_response():
    assert frame("login", {**SIBLING, "response": "lost"}).account == frame("login", "borrow").account
    assert frame("login", "borrow").account != frame("login").account


@pytest.mark.parametrize("flow", ["second_factor", "reauthenticate", "password_change"])
def test_an_old_id_cannot_trade_its_overlap_for_a_new_id(flow):
    traded = frame(*ROTATED, {"do": flow, "handle": "sid-a"}, **TIMED)
    assert (traded.verdict.reason, traded.exchange.response.cookies) == ("rotated", ())
