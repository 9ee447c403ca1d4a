import pytest

from tests.sim.test_rules import last

NOTES = {"do": "sign_in", "app": "notes"}
BOTH = ("sign_in", NOTES)
STRANGER = {"do": "sign_in", "lacks_password": True}


def sso(*steps, **policy):
    return last(*steps, sso=True, **policy)


def working(facts):
    return {name for name, server in facts["sso"].items() if server["probe"]["result"] == "accepted"}


def test_one_password_gives_three_sessions_with_a_cookie_each():
    facts = sso(*BOTH)
    assert (sso("sign_in")["password_asked"], facts["password_asked"]) == (True, False)
    assert [server["jar"] for server in facts["sso"].values()] == ["idp-a", "sid-a", "note-a"]


def test_one_servers_id_is_worthless_at_another():
    assert sso(*BOTH, {"do": "read", "handle": "idp-a"})["check"]["reason"] == "unknown"


def test_activity_moves_only_its_own_servers_clock():
    servers = sso(*BOTH, {"do": "read", "at": 100})["sso"]
    assert [server["idle_deadline"] for server in servers.values()] == [3600, 400, 900]


@pytest.mark.parametrize("tokens", [False, True])
def test_after_a_local_logout_signing_in_needs_no_password(tokens):
    assert sso("sign_in", "logout", STRANGER, tokens=tokens)["effect"] == "done"


@pytest.mark.parametrize("ending", ["provider_logout", "disable_account"])
@pytest.mark.parametrize(
    ("notice", "lost", "left"),
    [("none", None, {"atlas", "notes"}), ("back_channel", None, set()), ("back_channel", "notes", {"notes"})],
)
def test_an_application_goes_on_until_a_notice_reaches_it(ending, notice, lost, left):
    assert working(sso(*BOTH, {"do": ending, "notice_lost": lost}, logout_notice=notice)) == left


@pytest.mark.parametrize(("ending", "reason"), [("provider_logout", "ok"), ("disable_account", "revoked")])
def test_a_logout_is_for_one_browser_and_a_disabling_for_all(ending, reason):
    steps = ({"do": "sign_in", "device": "phone"}, "sign_in", ending, {"do": "read", "device": "phone"})
    assert sso(*steps, logout_notice="back_channel")["check"]["reason"] == reason


@pytest.mark.parametrize("notice", ["back_channel", "front_channel"])
def test_a_logout_reaches_sessions_from_before_the_password_was_typed_again(notice):
    steps = ("sign_in", "second_factor", {**NOTES, "at": 100}, "provider_logout")
    assert working(sso(*steps, max_age=60, logout_notice=notice, same_site="none")) == set()


@pytest.mark.parametrize(
    ("same_site", "blocks", "left"),
    [("none", False, set()), ("none", True, {"atlas", "notes"}), ("lax", False, {"atlas", "notes"})],
)
def test_a_front_channel_logout_needs_the_cookie_in_the_frame(same_site, blocks, left):
    logout = {"do": "provider_logout", "blocks_third_party": blocks}
    assert working(sso(*BOTH, logout, logout_notice="front_channel", same_site=same_site)) == left


@pytest.mark.parametrize(("at", "effect"), [(60, "done"), (61, "password_needed")])
def test_the_provider_asks_again_once_more_than_max_age_has_passed(at, effect):
    assert sso("sign_in", "logout", {**STRANGER, "at": at}, max_age=60)["effect"] == effect


@pytest.mark.parametrize(("checks", "effect"), [(True, "needs_recent_login"), (False, "done")])
def test_only_auth_time_shows_that_max_age_was_dropped(checks, effect):
    steps = ("sign_in", "logout", {**STRANGER, "at": 100, "drops_max_age": True})
    assert sso(*steps, max_age=60, checks_auth_time=checks)["effect"] == effect


def test_a_sign_in_is_only_as_recent_as_the_password():
    assert sso(NOTES, {"do": "sign_in", "at": 200}, "change_email")["effect"] == "needs_recent_login"


@pytest.mark.parametrize(
    ("policy", "page"),
    [
        ({}, "guest"),
        ({"silent_login": True}, "signed_in"),
        ({"silent_login": True, "max_age": 60, "checks_auth_time": False}, "guest"),
    ],
)
def test_a_visit_signs_in_only_silently_and_within_max_age(policy, page):
    assert sso(NOTES, {"do": "visit", "at": 100}, **policy)["page"] == page


def test_a_sign_in_keeps_to_the_cap():
    facts = sso({"do": "sign_in", "device": "phone"}, "sign_in", max_sessions=1, at_limit="refuse_new")
    assert (facts["effect"], facts["live"]) == ("too_many_sessions", 1)


@pytest.mark.parametrize("action", ["sign_in", "login"])
def test_a_refused_login_does_not_leave_the_page_saying_signed_in(action):
    assert sso(action, "clear_cookies", action, max_sessions=1, at_limit="refuse_new")["page"] == "login_needed"
