import base64
import io
import re
import zlib
from urllib.parse import urlencode

import pytest

from lab.documents.reading import parse_document
from lab.documents.scenarios import run_document
from lab.exercises.runs import OwnRun, from_link
from lab.exercises.starting_points import STARTING_POINTS
from lab.lessons.library import built_in_lessons
from lab.sim.scenario import Step
from lab.sim.words import LAST_SECOND
from lab.web.views.comparison import digest_of
from lab.web.views.sandbox_link import sandbox_link
from tests.support.people import hidden_fields
from tests.support.screen import clock_second, link_to, said, text_of

# Links that people have shared must keep opening. Add to these; never change one.
VERSION_1 = (
    "1.eJxFjTEOgCAQBP-yNYVid18xFkTQEIlHAAtD-LtngrGdmexWRA5-vUEV3gYHGvXQFHJx"
    "MYPmCssgBN79CQVTJBDfcXLGfnT6sdR8lS5kblHYOB35PdGgobUHm_0kCA"
)


def act(person, *queries):
    for query in queries:
        person.open(f"{person.path}?{query}")
    return person.page


def facts(person):
    return [stop.frame.facts for stop in from_link(person.path.rpartition("/")[2]).timeline().stops]


def send(person, **fields):
    """As a form on the page would: from wherever its clock stands."""
    place = {name: value for name, value in hidden_fields(person.page.text).items() if name in ("lane", "frame", "now")}
    return act(person, urlencode({**place, **fields}))


def press(person, label):
    name, value = re.search(rf'name="(\w+)" value="([^"]*)"[^>]*>{label}<', person.page.text).groups()
    return send(person, **{name: value})


@pytest.fixture
def branched(learner):
    """Two devices, a logout and the phone's copy on the main line, and a branch from t=45 that is on screen."""
    learner.open("/sandbox")
    act(learner, "do=login&at=10", "do=login&at=20&device=phone", "do=logout&at=50", "do=login&at=55")
    send(learner, do="read?device=other&send=copy", copy_read="sid-b", at="60")
    act(learner, "lane=0&t=45")
    send(learner, do="read")
    return learner


def packed(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def test_a_released_link_shows_the_same_frames(learner):
    learner.open(f"/sandbox/{VERSION_1}")
    assert [(f["clock"], f["jar"], f["probe"]["reason"]) for f in facts(learner)] == [
        *((10, "sid-a", "ok"), (130, "sid-a", "idle_expired"), (20, None, "no_cookie"))
    ]


def test_every_revealed_step_opens_with_its_own_frame():
    for step in (step for lesson in built_in_lessons().values() for step in lesson.steps):
        assert from_link(sandbox_link(step)).timeline().stops[-1].frame.facts == step.after.frame.facts


def test_acting_from_an_earlier_frame_branches_and_undo_removes_it(learner):
    learner.open("/sandbox")
    before = act(learner, "do=login&at=10", "do=read&at=400").request.path
    page = act(learner, "do=logout&frame=1&lane=0&now=90")
    assert (facts(learner)[-1]["store"]["ledger-a"]["state"], 'id="lane-1"' in page.text) == ("revoked", True)
    assert press(learner, "Remove the last step").request.path == before


def test_a_download_runs_in_trace_and_opens_again(learner):
    learner.open("/sandbox")
    act(
        learner,
        "do=visit",
        "do=login&at=10&response=held&device=null",
        "do=set_cookie&url=https://a.test/&header=a: 'ş#",
        "replay&cookie_max_age=",
    )
    expected, url = facts(learner)[1:], learner.path
    content = learner.client.get(url + "?download=scenario").data
    assert [frame.facts for frame in run_document(parse_document(content, "run")).frames] == expected
    learner.post(url, {"file": (io.BytesIO(content), "run.yaml")})
    assert facts(learner) == expected


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("do=deliver", "No response is in flight"),
        ("do=read&at=soon", "whole number"),
        ("do=request", "full address"),
        ("remove=7", "not among the choices"),
        ("do=refresh", "needs tokens"),
    ],
)
def test_an_impossible_step_is_explained(learner, query, message):
    learner.open("/sandbox")
    page = act(learner, query)
    assert (page.status_code, message in page.text) == (422, True)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (VERSION_1[:-9], "cut short"),
        ("ş", "damaged"),
        ("3.abc", "newer release"),
        (packed(b" " * 3_000_000), "damaged"),
        (packed(b'{"steps":[{"do":"wait"},{"do":"wait"}],"forks":{"1":7}}'), "damaged"),
        (packed(b'{"steps":[' + b'{"do":"wait"},' * 101 + b'{"do":"wait"}]}'), "100 steps"),
        (packed(b'{"steps":[{"do":"login"},{"do":"read"}],"copies":{"1":{"step":1,"device":"a"}}}'), "damaged"),
    ],
    ids=range(7),
)
def test_a_broken_link_gets_a_clear_message(learner, link, message):
    assert message in learner.open(f"/sandbox/{link}").text


@pytest.mark.parametrize(
    ("content", "english", "turkish"),
    [
        (b"steps:\n- do: logn", "line 2, do: unknown value 'logn'. Did you mean 'login'?", "login olabilir mi?"),
        (b"steps:\n- {do: deliver}", "no response is held for 'laptop'", "bekletilen bir response yok"),
        (b"steps:\n- {do: request, url: x}", "must be a full address", "tam bir adres olmalı"),
        (b"steps:\n- {do: request}", "request needs a url", "url gerekir"),
        (b"epoch: soon\nsteps: []", "must be a date", "bir tarih olmalı"),
        (b"steps:\n\t- do: login", "Indent with spaces", "boşlukla yap"),
        (b"steps:\n" + b"- do: login\n" * 101, "100 steps at most", "en çok 100 adım alır"),
        (b"", "is empty", "içi boş"),
    ],
    ids=range(8),
)
def test_a_broken_file_gets_its_cause_in_the_readers_language_and_the_run_stays(learner, content, english, turkish):
    for language, cause in (("en", english), ("tr", turkish)):
        learner.open(f"/sandbox?start=duru-idle&lang={language}")
        page = learner.post(learner.path, {"file": (io.BytesIO(content), "<b>.yaml")})
        assert (cause in text_of(page, "bad-file"), "<b>.yaml" in page.text) == (True, False)
        assert page.text.count('name="remove"') > 7


def test_the_clock_stops_at_the_last_second(learner):
    learner.open("/sandbox")
    page = act(learner, "replay&absolute=999999999", "t=1000000000")
    assert clock_second(page) == LAST_SECOND
    assert clock_second(learner.open(link_to(page, "clock-second_forward"))) == LAST_SECOND
    assert clock_second(act(learner, "frame=0&now=9999999999")) == LAST_SECOND


def downloaded(person):
    address = re.search(r'href="([^"]+download=scenario)"', person.page.text)[1].replace("&amp;", "&")
    return [(step["at"], step["do"]) for step in parse_document(person.client.get(address).data, "").data["steps"]]


def test_the_download_the_comparison_and_the_copies_belong_to_the_line_on_screen(branched):
    def on_screen():
        offered = re.search(r'name="copy_read">(.*?)</select>', branched.page.text)[1]
        compared = text_of(branched.page, "parting").count("t=")
        return downloaded(branched)[-1], compared, re.findall(r'value="(.*?)"', offered)

    send(branched, replay="", logout="none")
    assert on_screen() == (("45", "read"), 3, ["sid-a", "sid-b"])
    act(branched, "lane=0&t=60")
    assert on_screen() == (("60", "read"), 5, ["sid-a", "sid-b", "sid-c"])
    send(branched, replay="", logout="all")
    assert on_screen()[:2] == (("60", "read"), 5)


def test_undo_takes_the_last_step_of_the_line_on_screen(branched):
    act(branched, "lane=0&t=60")
    press(branched, "Remove the last step")
    assert (downloaded(branched)[-1], 'id="lane-1"' in branched.page.text) == (("55", "login"), True)


def test_a_kept_copy_stays_what_that_device_held_when_labels_shift(learner):
    learner.open("/sandbox")
    act(
        learner, "do=visit", "do=login&at=10", "do=login&device=phone", "do=logout", "do=read&device=other&handle=sid-b"
    )
    for change, label in (("login=in_place", "sid-a"), ("login=rotate", "sid-b")):
        act(learner, f"replay&{change}")
        assert facts(learner)[-1]["check"]["reason"] == "revoked"
        assert f"kept copy of {label} (from step 2)" in text_of(learner.page, "steps")
    assert "kept copy of tok-a (from step 2)" in text_of(act(learner, "replay&tokens=true"), "steps")


def test_a_copy_of_a_jar_that_is_now_empty_presents_nothing_and_still_downloads(learner):
    learner.open("/sandbox")
    act(learner, "do=visit", "do=login", "do=read&handle=sid-a", "replay&tokens=true")
    assert (facts(learner)[-1]["check"]["reason"], said("sandbox.empty_copy") in learner.page.text) == (
        "no_cookie",
        True,
    )
    content = learner.client.get(learner.path + "?download=scenario").data
    assert run_document(parse_document(content, "run")).frames[-1].facts == facts(learner)[-1]


def test_a_released_link_keeps_its_labels_until_it_is_changed(learner):
    steps = b'[{"do":"visit"},{"do":"login"},{"do":"login","device":"phone"},{"do":"read","handle":"sid-b"}]'
    link = packed(b'{"policy":{"flows":{"login":"in_place"}},"earlier_policy":{},"steps":%s}' % steps)
    assert "kept copy of sid-b" in text_of(learner.open(f"/sandbox/{link}"), "steps")
    assert "kept copy of sid-c (from step 3)" in text_of(act(learner, "replay&login=rotate"), "steps")


def test_a_refused_step_leaves_the_clock_and_the_choices_where_they_were(branched):
    act(branched, "lane=0&t=52")
    page = send(branched, do="read", at="5", device="phone", node="b")
    assert (page.status_code, clock_second(page), hidden_fields(page.text)["lane"]) == (422, 52, "0")
    assert all(kept in page.text for kept in ('value="5"', 'value="phone" checked', 'value="b" selected'))


def test_the_device_stays_chosen_and_presenting_a_copy_does_not_change_it(learner):
    learner.open("/sandbox")
    page = act(learner, "do=login&device=phone", "do=read&device=other&handle=sid-a")
    assert re.findall(r'name="device" value="(\w+)" checked', page.text) == ["phone"]


def test_a_second_replay_keeps_the_comparison(branched):
    for _ in range(2):
        assert 'data-testid="parting"' in send(branched, replay="", cookie_max_age="150").text


def test_a_line_that_the_earlier_policy_cannot_play_says_so_and_spares_the_others(learner):
    learner.open("/sandbox")
    page = act(learner, "do=login", "do=read", "replay&tokens=true", "do=refresh&lane=0&frame=1")
    assert said("sandbox.cannot_compare") in page.text
    assert 'data-testid="parting"' in act(learner, "lane=0&frame=2").text


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("1.000", "not_a_second"), ("1,5", "not_a_second"), ("0", "zero"), (" ", "blank"), ("9" * 12, "too_large")],
)
def test_a_bad_limit_is_named_in_words_and_every_setting_stays(branched, typed, problem):
    page = send(branched, replay="", idle=typed, absolute="77", logout="none")
    assert f"Idle limit: {said(f'policy.problems.{problem}')}" in page.text
    assert all(kept in page.text for kept in (f'value="{typed}"', 'value="77"', 'value="none" selected>ends no'))


@pytest.mark.parametrize("typed", ["250 s", " 250sn ", "0250"])
def test_a_limit_may_be_typed_with_its_unit(branched, typed):
    send(branched, replay="", idle=typed)
    assert from_link(branched.path.rpartition("/")[2]).policy.idle == 250


def test_branches_have_their_own_names(branched):
    page = act(branched, "do=logout&lane=0&frame=1")
    assert re.findall(r'id="lane-\d"[^>]*>(.*?)<', page.text) == ["main line", "branch 1", "branch 2"]


def test_predicting_first_survives_an_undo(branched):
    assert 'name="predict" value="on" checked' in send(branched, remove="6", predict="on").text


@pytest.mark.parametrize("address", ["/sandbox", "/practice", "/lessons/duru"])
def test_the_language_survives_a_redirect(learner, address):
    assert '<html lang="tr">' in learner.open(f"{address}?lang=tr").text


def test_removing_a_step_takes_what_cannot_happen_without_it_and_says_so(learner):
    learner.open("/sandbox")
    page = act(learner, "do=login&response=held", "do=deliver", "do=read&at=9", "remove=1")
    assert (text_of(page, "steps").count("t="), "1 later step could not happen" in page.text) == (1, True)


@pytest.mark.parametrize("name", STARTING_POINTS)
def test_an_empty_sandbox_offers_starting_points_whose_every_step_can_go(learner, name):
    assert f"start={name}" in learner.open("/sandbox").text
    assert 'data-testid="starts"' not in learner.open(f"/sandbox?start={name}").text
    while first := re.search(r'name="remove" value="(\d+)" aria', learner.page.text):
        assert act(learner, f"remove={first[1]}").status_code == 200
    assert from_link(learner.path.rpartition("/")[2]).steps == OwnRun(steps=[{"do": "wait"}]).steps


def test_each_token_is_offered_to_the_action_that_takes_it(learner):
    learner.open("/sandbox")
    page = act(learner, "replay&tokens=true", "do=login", "do=logout")
    chosen = dict(re.findall(r'name="(copy_\w+)"><option value="(.*?)" selected', page.text))
    assert chosen == {"copy_read": "tok-a", "copy_refresh": "ref-a"}
    for action, reason in (("read", "ok"), ("refresh", "revoked")):
        send(learner, do=f"{action}?device=other&send=copy", **chosen)
        assert facts(learner)[-1]["check"]["reason"] == reason


def test_a_line_that_loses_its_last_own_step_says_that_it_is_gone(branched):
    assert said("sandbox.line_gone") in press(branched, "Remove the last step").text
    assert said("sandbox.line_gone") not in press(branched, "Remove the last step").text


def test_a_comparison_of_many_devices_lists_the_one_that_acts_and_does_not_grow():
    logins = tuple(Step(do="login", device=f"d{number}", at=number) for number in range(30))
    last = OwnRun(steps=logins).timeline().stops[-1].frame
    digest = digest_of(last, last)
    assert digest.is_abridged
    assert [handle for _, handle in digest.jars] == [last.devices["d29"].handle]
    assert len(digest.states) == 1
