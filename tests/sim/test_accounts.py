import pytest

from tests.sim.test_rules import last, states

REMEMBER = {"do": "login", "remember": True}
PHONE = {"do": "login", "device": "phone"}
STAFF_BOOK = {"do": "read", "book": "staff"}
COPY_RESUMES = {"do": "resume", "handle": "rem-b", "device": "thief"}
both_schemes = pytest.mark.parametrize("tokens", [False, True])


@pytest.mark.parametrize(("policy", "reason"), [({}, "disabled"), ({"checks_account": False}, "ok")])
def test_disabling_stops_every_device_only_if_the_check_reads_the_account(policy, reason):
    facts = last(PHONE, "login", "disable_account", "read", **policy)
    assert facts["check"]["reason"] == facts["devices"]["phone"]["probe"]["reason"] == reason


@pytest.mark.parametrize("action", ["login", "reauthenticate", "resume"])
def test_a_disabled_account_gets_no_new_session_even_if_only_login_looks(action):
    facts = last(REMEMBER, "disable_account", action, checks_account=False)
    assert (facts["effect"], facts["jar"]) == ("account_disabled", "sid-a")


def test_a_request_that_left_before_the_disabling_is_judged_when_it_arrives():
    facts = last("login", {"do": "read", "request": "held"}, "disable_account", "arrive")
    assert facts["check"]["reason"] == "disabled"


@pytest.mark.parametrize(
    ("action", "revocation", "reason"),
    [("read", "none", "ok"), ("refresh", "none", "disabled"), ("read", "introspection", "inactive")],
)
def test_only_the_issuer_of_a_token_knows_of_a_disabling(action, revocation, reason):
    assert last("login", "disable_account", action, tokens=True, revocation=revocation)["check"]["reason"] == reason


@pytest.mark.parametrize(
    ("steps", "policy", "resource"),
    [
        ([], {}, "denied"),
        (["role_elevation"], {}, "allowed"),
        (["role_elevation", "demote"], {}, "denied"),
        (["role_elevation", "demote"], {"role_from_account": False}, "allowed"),
        (["demote", "role_elevation"], {"role_from_account": False}, "denied"),
    ],
)
def test_the_staffs_book_needs_an_elevation_and_the_role(steps, policy, resource):
    assert last("login", *steps, STAFF_BOOK, **policy)["check"] == {
        "result": "accepted",
        "reason": "ok",
        "resource": resource,
    }


@both_schemes
@pytest.mark.parametrize("action", ["change_email", "end_session"])
@pytest.mark.parametrize(("at", "effect"), [(119, "done"), (120, "needs_recent_login")])
def test_neither_activity_nor_rotation_keeps_a_login_recent(tokens, action, at, effect):
    steps = (PHONE, "login", {"do": "read", "at": 100}, "second_factor", {"do": action, "at": at})
    assert last(*steps, tokens=tokens)["effect"] == effect


@pytest.mark.parametrize(("presented", "effect"), [({}, "done"), ({"handle": "sid-a"}, "rejected")])
def test_typing_the_password_again_gives_a_copy_nothing(presented, effect):
    assert last("login", {"do": "reauthenticate", "at": 200}, {"do": "change_email", **presented})["effect"] == effect


def test_a_device_that_can_come_back_is_listed_once_until_it_is_ended():
    remembered, later = {**PHONE, "remember": True}, {"do": "login", "at": 1000}
    assert last(remembered, "login", "list_sessions")["listed"] == ["phone", "laptop"]
    assert last(remembered, later, "list_sessions")["listed"] == ["laptop", "phone"]
    assert last(remembered, later, "end_session", "list_sessions")["listed"] == ["laptop"]


@pytest.mark.parametrize(
    ("at_limit", "expected"), [("end_oldest", ["revoked", "active", "active"]), ("refuse_new", ["active", "active"])]
)
def test_a_cap_counts_a_login_whose_response_was_lost(at_limit, expected):
    steps = ({"do": "login", "response": "lost"}, {**PHONE, "at": 5}, "login")
    assert states(last(*steps, max_sessions=2, at_limit=at_limit)) == expected


@pytest.mark.parametrize("action", ["login", "resume"])
def test_a_session_that_is_replaced_ends_and_does_not_count_against_the_cap(action):
    facts = last(REMEMBER, action, max_sessions=1, at_limit="refuse_new")
    assert (facts["store"]["ledger-a"]["state"], facts["live"]) == ("rotated", 1)


@both_schemes
@pytest.mark.parametrize(
    "ending", ["logout", {"do": "logout", "response": "lost"}, "password_change", "transfer", "end_all_sessions"]
)
def test_what_ends_a_login_ends_its_remember_me(tokens, ending):
    assert last(REMEMBER, ending, COPY_RESUMES, tokens=tokens)["check"]["reason"] == "revoked"


def test_logout_leaves_another_devices_remember_me_unless_it_is_for_all():
    steps = ({**PHONE, "remember": True}, "login", "logout", {"do": "resume", "device": "phone"})
    assert last(*steps)["effect"] == "done"
    assert last(*steps, flows={"logout": "all"})["effect"] == "rejected"


def test_a_session_that_a_copy_made_outlives_an_ordinary_logout():
    assert last(REMEMBER, COPY_RESUMES, "logout", {"do": "read", "device": "thief"})["check"]["reason"] == "ok"


@pytest.mark.parametrize(("policy", "effect"), [({}, "needs_recent_login"), ({"remembered_is_recent": True}, "done")])
def test_what_remember_me_makes_is_not_a_recent_login(policy, effect):
    assert last(REMEMBER, "resume", "change_email", **policy)["effect"] == effect


def test_a_remember_me_cookie_and_a_session_id_cannot_stand_for_each_other():
    assert last(REMEMBER, {"do": "read", "handle": "rem-b"})["check"]["reason"] == "unknown"
    assert last(REMEMBER, {"do": "resume", "handle": "sid-a"})["check"]["reason"] == "unknown"
