import re
import sys

import pytest

from lab.classroom.storage import tables
from lab.lessons.library import built_in_lessons
from lab.web.serving.giving_way import USUAL_SECONDS, GivingWay
from lab.web.serving.lanes import LANE, lane_chooser
from tests.support.people import hidden_fields

LEDGER = built_in_lessons()["ledger"]
EXERCISE = next(prompt for prompt in LEDGER.prompts if prompt.questions[0].queries)


def test_each_request_takes_its_lane(app):
    lanes = {
        ("POST", "/lessons/duru/login-sent"): "write",
        ("POST", "/class"): "write",
        ("POST", "/lessons/nope/nope"): "write",
        ("GET", "/nowhere"): "page",
        ("GET", f"/lessons/ledger/{EXERCISE.step_id}"): "page",
        ("POST", f"/lessons/ledger/{EXERCISE.step_id}"): "query",
        ("POST", f"/lessons/LEDGER/{EXERCISE.step_id}"): "query",
        ("POST", "/class/vote/query"): "query",
        ("POST", "/query/ledger/idle"): "query",
        ("POST", "/sandbox/link"): "tool",
        ("POST", "/challenges/1/link"): "tool",
        ("GET", "/sandbox/link"): "tool",
        ("GET", "/class/news/1/0"): "page",
        ("GET", "/instructor/workshops/ABC"): "slow",
        ("POST", "/instructor/workshops/ABC/projector"): "write",
        ("GET", "/instructor/workshops/ABC/report"): "slow",
        ("GET", "/instructor/workshops/ABC/learners.xlsx"): "slow",
        ("GET", "/instructor/workshops/ABC/answers.csv"): "slow",
    }
    lane_of = lane_chooser(app)
    assert {request: lane_of(*request).lane for request in lanes} == lanes
    expendable = {path for method, path in lanes if lane_of(method, path).stores_nothing}
    assert expendable == {"/query/ledger/idle", "/sandbox/link"}


def test_a_query_is_never_run_on_another_lane(learner):
    learner.answer("ledger")
    with pytest.raises(RuntimeError, match="query lane"):
        learner.post("/query/ledger/idle", environ_overrides={LANE: "write"})


def test_a_led_vote_on_a_query_goes_to_its_own_address(instructor, learner, rows):
    learner.join(instructor.create(lessons=["ledger"]), "Ada")
    instructor.move("start")
    while '<textarea name="q-' not in learner.open("/class").text:
        instructor.move("skip")
    assert re.search(r'data-testid="prediction".*? action="(.*?)"', learner.page.text)[1] == "/class/vote/query"
    vote = {**hidden_fields(learner.page.text), "q-kql": "Ledger | take 1", "confidence": "certain"}
    sent_on = learner.client.post("/class", data=vote, environ_overrides={LANE: "write"})
    assert (sent_on.status_code, sent_on.location, rows(tables.answers)) == (307, "/class/vote/query", [])
    assert learner.post(sent_on.location, vote, environ_overrides={LANE: "query"}).status_code == 200
    assert [row.correct for row in rows(tables.answers)] == [False]


def test_threads_switch_quickly_until_the_last_long_request_is_over():
    giving_way = GivingWay()
    with giving_way.during_long_work():
        with giving_way.during_long_work():
            pass
        assert sys.getswitchinterval() < USUAL_SECONDS / 10
    assert sys.getswitchinterval() == pytest.approx(USUAL_SECONDS)
