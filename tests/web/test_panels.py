"""A verdict names whose request it judges and with which ID, and the panels never say the opposite."""

import re

import pytest

from lab.exercises.practice import generated_lesson
from lab.exercises.run_edits import with_policy
from lab.exercises.runs import OwnRun, from_link
from lab.lessons.clock import Moment
from lab.lessons.library import built_in_lessons
from lab.sim.policy import Policy
from lab.web.views.scene.lens import EVERYTHING
from lab.web.views.scene.past import no_past, past_of
from lab.web.views.scene.whole import outside_scene, scene_of
from tests.support.screen import lines_of, said, stage_of, text_of

LESSONS = built_in_lessons()


@pytest.fixture
def step_page(learner):
    def open_step(lesson_id, number, query=""):
        learner.finish(lesson_id)
        return learner.open(f"/lessons/{lesson_id}/{LESSONS[lesson_id].steps[number - 1].id}{query}")

    return open_step


def test_the_nodes_only_ever_judge_the_headlines_id():
    stops = [stop for lesson in LESSONS.values() for step in lesson.steps for stop in step.timeline.stops]
    checks = [scene_of(stop.frame, no_past(stop.frame), stop.ledger).check for stop in stops]
    with_nodes = [check for check in checks if check.nodes]
    assert len(with_nodes) > 20
    assert all(check.nodes.id == check.headline.id for check in with_nodes)


def test_a_refused_refresh_names_its_token_and_shows_the_access_token_that_still_works(step_page):
    page = step_page("tokens", 9)
    assert ("ref-a" in text_of(page, "judged"), text_of(page, "nodes")) == (True, "")
    assert "tok-a" in text_of(page, "store")


@pytest.mark.parametrize(
    ("number", "second", "result", "node_b"),
    [(3, 939, "accepted", "✓"), (3, 940, "rejected", "✕"), (4, 94, "rejected", "✓"), (4, 95, "rejected", "✕")],
)
def test_the_clock_follows_a_kept_copy(step_page, learner, number, second, result, node_b):
    page = step_page("tokens", number, f"?t={second}")
    assert all(words in text_of(page, "judged") for words in (said("panels.party.copy"), "tok-b"))
    assert result in text_of(page, "decision").lower()
    nodes = text_of(learner.open(f"{learner.path}?t={second}&details=all"), "nodes")
    assert f"{said('panels.check.node', name='b')} {node_b}" in nodes


def test_a_copy_is_followed_back_to_the_second_that_it_could_be_made(step_page, learner):
    assert said("panels.party.copy") in text_of(step_page("duru", 8, "?t=50"), "judged")
    assert said("panels.party.browser") in text_of(learner.open(learner.path + "?t=5"), "judged")


def test_a_copy_is_not_judged_before_its_prediction(learner):
    for _ in range(3):
        learner.answer()
    assert "sid-a" not in text_of(learner.open("/lessons/duru/old-copy"), "check")


@pytest.mark.parametrize(("lesson", "number"), [("seven-flows", 1), ("seven-flows", 2), ("cookie-flags", 13)])
def test_someone_with_a_copy_is_not_shown_as_an_empty_jar(step_page, lesson, number):
    page = step_page(lesson, number)
    assert all(words in text_of(page, "judged") for words in (said("panels.party.copy"), "sid-a"))
    assert said("panels.jar.empty") not in text_of(page, "jar")
    assert said("panels.reason.no_cookie") not in text_of(page, "check")


def test_a_refused_copy_is_not_mistaken_for_durus_cookie(step_page):
    page = step_page("duru", 3)
    assert "sid-a" in text_of(page, "judged")
    (durus,) = lines_of(page, "others")
    assert all(words in durus for words in (said("panels.party.browser"), "sid-b", "✓"))


def test_a_refused_navigation_does_not_say_signed_in(step_page):
    assert said("panels.page.login_needed") in text_of(step_page("cookie-flags", 8), "jar")


@pytest.mark.parametrize("way", ["forget", "clock"])
def test_live_atlas_draws_its_page_for_the_cookie_that_came(learner, way):
    learner.open("/atlas")
    learner.post("/atlas/start")
    assert said("panels.page.signed_in") in text_of(learner.post("/atlas/login"), "site")
    assert said("panels.page.guest") in text_of(learner.post(f"/atlas/{way}", {"t": "400"}), "site")
    page = learner.open("/atlas/books/own")
    assert (page.status_code, said("panels.page.login_needed") in text_of(page, "site")) == (401, True)
    assert "Signed in as" not in page.text


@pytest.mark.parametrize(("idle", "expiry"), [(300, 900), (600, 300)])
def test_switching_tokens_on_offers_limits_under_which_a_refresh_works(learner, idle, expiry):
    learner.open("/sandbox")
    learner.open(f"{learner.path}?replay&tokens=true&idle={idle}")
    assert from_link(learner.path.rpartition("/")[2]).policy.token_lifetime == expiry
    for query in ("do=login", f"do=refresh&at={expiry}", f"do=refresh&at={2 * expiry}"):
        learner.open(f"{learner.path}?{query}")
    assert "accepted" in text_of(learner.page, "decision").lower()


def test_a_limit_that_was_set_by_hand_survives_a_change_of_scheme(learner):
    learner.open("/sandbox")
    for query, limits in (("tokens=true&idle=77", (77, 86_400)), ("tokens=false", (77, 1800))):
        learner.open(f"{learner.path}?replay&{query}")
        policy = from_link(learner.path.rpartition("/")[2]).policy
        assert (policy.idle, policy.absolute) == limits


@pytest.mark.parametrize(("tokens", "hidden"), [(True, "polling_counts"), (False, "revocation"), (False, "refresh")])
def test_the_sandbox_offers_only_what_can_apply(learner, tokens, hidden):
    def offers(tokens):
        run = OwnRun(policy=Policy(tokens=tokens, polling_counts=True, revocation="version"), steps=[{"do": "login"}])
        text = learner.open(f"/sandbox/{run.link}").text
        return f'name="{hidden}"' in text or f'value="{hidden}"' in text

    assert (offers(tokens), offers(not tokens)) == (False, True)


def test_a_request_that_the_issuer_judges_names_no_node(learner):
    steps = [{"do": "login"}, {"do": "logout", "response": "lost"}, {"do": "password_change"}]
    page = learner.open(f"/sandbox/{OwnRun(policy=Policy(tokens=True), steps=steps).link}")
    assert ("Rejected" in text_of(page, "decision"), "node" in text_of(page, "judged") + text_of(page, "nodes")) == (
        True,
        False,
    )


def test_a_copy_whose_response_fills_a_jar_was_sent_by_that_browser(learner):
    run = OwnRun(steps=[{"do": "login"}, {"do": "second_factor", "handle": "sid-a"}])
    assert said("panels.party.browser") in text_of(learner.open(f"/sandbox/{run.link}"), "judged")


def test_the_comparison_sees_a_change_on_another_device(learner):
    steps = [{"do": "login", "device": "phone"}, {"do": "wait", "at": 200}]
    run = with_policy(OwnRun(steps=steps), Policy(cookie_max_age=150))
    assert learner.open(f"/sandbox/{run.link}").text.count("data-parts") == 1


def revealed_scene(step):
    moment = Moment(step.timeline, step.lane, step.after, step.after.frame.clock)
    return scene_of(moment.frame, past_of(moment), step.after.ledger)


def sandbox_page(learner, *steps, **policy):
    return learner.open(f"/sandbox/{OwnRun(policy=Policy(**policy), steps=list(steps)).link}")


def is_its_effect(shown):
    return shown.changed and not shown.is_early


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_book_request_never_seems_to_change_a_jar_or_to_make_or_revoke_a_record(lesson):
    for step in (step for step in lesson.steps if step.after.frame.step.do == "read"):
        scene = revealed_scene(step)
        assert not any(is_its_effect(browser.id) for browser in scene.browsers), step.id
        assert not any(is_its_effect(row.exists) for row in scene.store.rows), step.id
        assert {row.state.now for row in scene.store.rows if is_its_effect(row.state)} <= {"expired"}, step.id


def test_what_time_did_comes_before_the_request():
    scene = revealed_scene(LESSONS["three-clocks"].step_by_id["last-second"])
    jar, state = scene.browsers[0].id, scene.store.rows[-1].state
    assert (jar.was.text, jar.now, jar.is_early) == ("sid-b", None, True)
    assert (state.was, state.now, state.is_early) == ("active", "overdue", True)


def test_a_challenges_cookie_runs_out_before_the_request_too():
    run = OwnRun(steps=[{"do": "login"}, {"do": "read", "at": 1800}])
    last = run.timeline(Policy()).stops[-1]
    jar = outside_scene(last.frame, last.baseline, EVERYTHING).browsers[0].id
    assert (jar.changed, jar.is_early) == (True, True)


def test_a_value_that_changed_twice_strikes_out_what_the_last_request_met():
    idle = revealed_scene(LESSONS["three-clocks"].step_by_id["busy"]).store.rows[-1].numbers["idle_deadline"]
    assert (idle.was, idle.now, idle.is_early) == (1460 + 300, 1750 + 300, False)


def test_a_practice_question_strikes_out_the_deadline_that_its_explanation_works_out():
    (step,) = generated_lesson("practice", ("rotation",), 217323251).steps
    idle = revealed_scene(step).store.rows[-1].numbers["idle_deadline"]
    assert (idle.was, idle.now) == (912, 1127)


@pytest.mark.parametrize(
    ("lesson", "number", "line"),
    [
        ("half-logouts", 1, "Earlier: t=10 login, response lost"),
        ("three-clocks", 1, "Earlier: … t=880 book · t=1170 book · t=1460 book"),
        ("tokens", 2, "Earlier: t=909 copy sent"),
    ],
)
def test_the_wire_names_the_steps_earlier_events(step_page, lesson, number, line):
    assert lines_of(step_page(lesson, number), "wire")[0] == line


def test_durus_steps_have_no_earlier_events():
    assert not any(revealed_scene(step).wire.earlier for step in LESSONS["duru"].steps)


def test_a_lifetime_stands_with_its_own_cookie(step_page):
    jar = text_of(step_page("cookie-flags", 1, "?details=all"), "jar")
    assert jar.index("sid-a") < jar.index(said("panels.jar.kept_until", second=1810)) < jar.index("theme=")


@pytest.mark.parametrize(
    ("lesson", "number", "until"), [("cookie-flags", 13, 1810), ("seven-flows", 1, 1810), ("seven-flows", 2, 1820)]
)
def test_durus_cookie_keeps_its_lifetime_while_a_copy_is_sent(step_page, lesson, number, until):
    page = step_page(lesson, number, "?details=all")
    assert re.search(said("panels.jar.kept_until", second=f" ?{until}"), text_of(page, "jar"))
    assert f"{said('clock.bars.cookie')} {until}" in text_of(page, "clock")


@pytest.mark.parametrize(
    ("lesson", "number", "wording"), [("duru", 5, "active_until_now"), ("half-logouts", 10, "active_in_cache")]
)
def test_an_ended_record_is_not_called_active(step_page, lesson, number, wording):
    check = text_of(step_page(lesson, number), "check")
    assert said(f"panels.check.passed.{wording}") in check
    assert said("panels.check.passed.active") not in check


@pytest.mark.parametrize("revocation", ["denylist", "version"])
def test_a_node_that_has_not_heard_speaks_only_for_itself(learner, revocation):
    steps = [{"do": "login"}, {"do": "logout"}, {"do": "read", "handle": "tok-a", "node": "b"}]
    page = sandbox_page(learner, *steps, tokens=True, cache_lag=5, revocation=revocation)
    assert said(f"panels.check.passed.{revocation}_at_b") in text_of(page, "check")


@pytest.mark.parametrize("details", ["step", "all"])
@pytest.mark.parametrize(("number", "host"), [(1, ""), (3, ""), (9, "blog.atlas.example"), (10, "atlas.example:8443")])
def test_a_server_that_is_not_atlas_bears_its_own_name(step_page, number, host, details):
    page = step_page("cookie-flags", number, f"?details={details}")
    assert lines_of(page, "other-end") == ([host, said("panels.not_atlas")] if host else [])


def test_reading_document_cookie_is_no_request(step_page):
    current = re.search(r'<a id="stop-[^>]*aria-current.*?</a>', stage_of(step_page("cookie-flags", 3)), re.DOTALL)[0]
    assert f"<span>{said('clock.stops.script')}</span>" in current


def test_the_count_says_why_a_guest_is_not_in_it(learner):
    assert "Logged-in sessions that would be accepted: 0" in text_of(sandbox_page(learner, {"do": "visit"}), "store")
