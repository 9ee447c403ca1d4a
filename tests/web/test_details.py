"""A step shows the details that it uses. One control shows them all, and never what is still to be predicted."""

import re

import pytest

from lab.exercises.challenges import challenges
from lab.lessons.authoring import write_new_lesson
from lab.lessons.library import built_in_lessons
from tests.support.authors import edit, serving
from tests.support.people import Person
from tests.support.screen import clock_second, link_to, said, stage_of, text_of

DURU = built_in_lessons()["duru"]
FIRST = "/lessons/duru/login-sent"


@pytest.fixture
def folder(tmp_path):
    return write_new_lesson(tmp_path, "mine", "en")


def shows_deadlines(page):
    return said("panels.store.columns.idle_deadline") in text_of(page, "store")


def shows_log(page):
    return 'data-testid="ledger"' in page.text


def test_the_control_shows_more_and_is_remembered_until_it_is_switched_back(learner):
    learner.open(FIRST)
    for shown in (True, False):
        page = learner.open(link_to(learner.page, "details-switch"))
        assert (shows_deadlines(page), shows_log(page)) == (shown, shown)
        assert [shows_log(learner.open(url)) for url in ("/lessons/basics", FIRST)] == [shown, shown]


def test_one_readers_choice_is_not_anothers(learner, classmate):
    learner.open(FIRST + "?details=all")
    assert [shows_log(person.open(FIRST)) for person in (learner, classmate)] == [True, False]


def test_durus_deadlines_first_appear_at_70(learner):
    learner.finish()
    pages = [learner.open(f"/lessons/duru/{step.id}") for step in DURU.steps[:4]]
    seen = [(clock_second(page), shows_deadlines(page), "1810" in text_of(page, "clock")) for page in pages]
    assert seen == [(10, False, False), (10, False, False), (20, False, False), (70, True, True)]


def test_a_lesson_that_does_not_say_shows_everything(tmp_path, folder):
    edit(folder / "lesson.yaml", "show: [deadlines]", "")
    with serving(tmp_path, folder) as app:
        page, everything = (Person(app).open(f"/lessons/mine/late-request{query}") for query in ("", "?details=all"))
    assert (shows_deadlines(page), shows_log(page), "details-switch" in page.text) == (True, True, False)
    assert stage_of(page) == stage_of(everything)


@pytest.mark.parametrize("layer", ["store", "check"])
def test_a_withheld_layer_waits_for_the_prediction(tmp_path, folder, layer):
    edit(folder / "lesson.yaml", "    evidence:", f"    withhold: [{layer}]\n    evidence:")
    with serving(tmp_path, folder) as app:
        learner = Person(app)
        for query in ("", "?details=all", "?t=10", "?frame=0"):
            shown = text_of(learner.open(f"/lessons/mine/late-request{query}"), layer)
            assert (said("panels.withheld") in shown, "ledger-a" in shown) == (True, False)
            assert not shows_log(learner.page)
            assert layer == "check" or said("clock.bars.absolute") not in text_of(learner.page, "clock")
        assert "ledger-a" not in learner.open("/lessons/mine/late-request?download=jsonl").text
        learner.open("/lessons/mine/late-request")
        shown = text_of(learner.post(learner.path, {"q-check": "rejected", "confidence": "fairly"}), layer)
    assert (said("panels.withheld") in shown, "ledger-a" in shown) == (False, True)


@pytest.mark.parametrize("number", challenges().by_id)
def test_a_challenges_store_stays_hidden(learner, number):
    learner.experiment(number)
    page = learner.open(link_to(learner.page, "details-switch"))
    assert said("clock.fewer_details") in text_of(page, "clock")
    assert all(said(f"panels.{layer}.covered") in text_of(page, layer) for layer in ("store", "check"))
    # A term's definition is the same on every page.
    assert "ledger-" not in re.sub(r' title=".*?"', "", page.text)
    assert not shows_log(page)
