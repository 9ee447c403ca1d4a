"""The further actions and settings, used as the sandbox's page offers them."""

import html
import re
from urllib.parse import urlencode

import pytest

from lab.exercises.runs import from_link
from lab.sim.policy import Policy
from lab.web.pages.policy_form import settings_in_use
from lab.web.views.dock import actions_under
from tests.support.screen import said, text_of

SCHEMES = [{}, {"tokens": "true"}, {"sso": "true"}, {"tokens": "true", "sso": "true"}]


def buttons(page):
    return [html.unescape(do) for do in re.findall(r'form="act" name="do" value="([^"]+)"', page.text)]


def begin(person, settings):
    person.open("/sandbox")
    return person.open(f"{person.path}?replay&{urlencode(settings)}")


def press(person, do, **fields):
    """Only what is on the page."""
    assert do in buttons(person.page)
    assert all(f'form="act" name="{name}"' in person.page.text for name in fields)
    return person.open(f"{person.path}?{urlencode({**fields, 'do': do})}")


def run_of(person):
    return from_link(person.path.rpartition("/")[2])


def last_facts(person):
    return run_of(person).timeline().stops[-1].frame.facts


@pytest.mark.parametrize("scheme", SCHEMES, ids=str)
def test_every_action_has_a_button_and_every_setting_in_use_one_control(learner, scheme):
    page, policy = begin(learner, scheme), run_of(learner).policy
    assert set(actions_under(policy)) <= set(buttons(page))
    assert sorted(re.findall(r'id="policy-(\w+)"', page.text)) == sorted(settings_in_use(policy))
    assert (policy == Policy()) == (not scheme)


@pytest.mark.parametrize("scheme", SCHEMES, ids=str)
def test_every_button_adds_its_step(learner, scheme):
    begin(learner, scheme)
    offered, start = buttons(press(learner, "login?remember=true")), learner.path
    copies = dict(re.findall(r'name="(copy_\w+)"><option value="(.*?)"', learner.page.text))
    for do in offered:
        page = learner.open(f"{start}?{urlencode({'do': do, 'made_up': 'sid-x', **copies})}")
        assert page.status_code == 200, do
        assert run_of(learner).steps[-1].do == do.partition("?")[0]


def test_a_counters_next_id_can_be_guessed(learner):
    begin(learner, {"ids": "counter"})
    press(learner, "login")
    press(learner, "read?device=other&send=made_up", made_up=" SID-1001 ")
    assert last_facts(learner)["check"]["result"] == "accepted"


@pytest.mark.parametrize(("adopts", "result"), [("true", "accepted"), ("false", "rejected")])
def test_an_id_that_atlas_never_issued_can_be_planted(learner, adopts, result):
    begin(learner, {"adopts_ids": adopts, "login": "in_place"})
    press(learner, "plant?send=made_up", made_up="chosen")
    press(learner, "login")
    press(learner, "read?device=other&send=made_up", made_up="chosen")
    assert last_facts(learner)["check"]["result"] == result


@pytest.mark.parametrize("typed", ["", "a; Path=/x", "x" * 41])
def test_an_id_that_no_cookie_could_hold_is_refused_and_kept_in_view(learner, typed):
    learner.open("/sandbox")
    page = press(learner, "plant?send=made_up", made_up=typed)
    assert (page.status_code, "Type an ID of up to 40" in page.text) == (422, True)
    assert (f'value="{typed}"' in page.text, '<details id="more" open>' in page.text) == (True, True)


@pytest.mark.parametrize(
    ("settings", "do", "fields", "effect"),
    [
        ({}, "borrow?cross_site=true&top_level=true", {}, "rejected"),
        ({}, "borrow?cross_site=true&top_level=true&method=GET", {"method": ""}, "wrong_method"),
        ({"csrf": "origin"}, "borrow?sibling=true&top_level=true", {}, "wrong_origin"),
        ({"csrf": "token"}, "borrow", {"injected": "true"}, "done"),
        ({"recent_login": ""}, "change_email", {"at": "200"}, "done"),
        ({}, "end_session", {"target": "tablet"}, "no_such_session"),
        ({"max_sessions": "1", "at_limit": "refuse_new"}, "login", {"device": "phone"}, "too_many_sessions"),
        ({"sso": "true"}, "sign_in", {"app": "notes", "lacks_password": "true"}, "password_needed"),
    ],
)
def test_an_option_on_the_page_reaches_the_engine(learner, settings, do, fields, effect):
    begin(learner, settings)
    press(learner, "login")
    press(learner, do, **fields)
    assert last_facts(learner)["effect"] == effect


def test_a_comparison_says_whether_the_change_was_made(learner):
    learner.open("/sandbox?start=forged-link")
    compared = text_of(learner.open(f"{learner.path}?replay&get_changes=false"), "parting")
    assert (said("panels.done.borrow") in compared, said("panels.denied.wrong_method") in compared) == (True, True)


def test_a_planted_copy_survives_in_the_link(learner):
    begin(learner, {"login": "in_place"})
    press(learner, "visit", device="other")
    press(learner, "plant?send=copy", device="laptop", copy_read="sid-a")
    assert last_facts(learner)["jar"] == "sid-a"
