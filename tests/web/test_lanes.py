import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import Flask

from lab.classroom.storage import tables
from lab.lessons.library import built_in_lessons
from lab.web.serving.gateway import THREADS, Gateway
from lab.web.serving.lanes import LANE, lane_chooser, slow_lane
from tests.support.people import hidden_fields

LEDGER = built_in_lessons()["ledger"]
EXERCISE = next(prompt for prompt in LEDGER.prompts if prompt.questions[0].queries)


def test_requests_that_wait_run_once_and_hold_up_no_others():
    app, release, runs = Flask(__name__), threading.Event(), []
    queries = [f"/query/{number}" for number in range(3 * THREADS["fast"])]

    @app.get("/prediction")
    def predict():
        release.set()
        return ""

    @app.get("/query/<int:number>")
    @slow_lane
    def query(number):
        runs.append(number)
        assert release.wait(5)
        return ""

    async def call(gateway, path):
        scope = {"method": "GET", "path": path, "query_string": b"", "headers": [], "scheme": "http"}
        return await gateway._reply({**scope, "server": ("lab", 80), "client": None, "http_version": "1.1"}, b"")

    async def crowd():
        gateway = Gateway(app, 0)
        return await asyncio.gather(*(call(gateway, path) for path in [*queries, "/prediction"]))

    with ThreadPoolExecutor(1) as own_thread:
        assert {status for status, *_ in own_thread.submit(asyncio.run, crowd()).result()} == {200}
    assert sorted(runs) == list(range(len(queries)))


def test_only_what_may_wait_takes_the_slow_lane(app):
    lanes = {
        ("POST", "/lessons/duru/login-sent"): "fast",
        ("POST", "/class"): "fast",
        ("POST", "/lessons/nope/nope"): "fast",
        ("GET", "/nowhere"): "fast",
        ("GET", f"/lessons/ledger/{EXERCISE.step_id}"): "fast",
        ("POST", f"/lessons/ledger/{EXERCISE.step_id}"): "slow",
        ("POST", f"/lessons/LEDGER/{EXERCISE.step_id}"): "slow",
        ("POST", "/class/vote/query"): "slow",
        ("POST", "/query/ledger/idle"): "slow",
        ("POST", "/sandbox/link"): "slow",
        ("POST", "/challenges/1/link"): "slow",
        ("GET", "/sandbox/link"): "slow",
        ("GET", "/class/news/1/0"): "fast",
        ("GET", "/instructor/workshops/ABC"): "slow",
        ("POST", "/instructor/workshops/ABC/projector"): "fast",
        ("GET", "/instructor/workshops/ABC/report"): "slow",
        ("GET", "/instructor/workshops/ABC/learners.xlsx"): "slow",
        ("GET", "/instructor/workshops/ABC/answers.csv"): "slow",
    }
    lane_of = lane_chooser(app)
    assert {request: lane_of(*request) for request in lanes} == lanes


def test_a_query_is_never_run_on_the_fast_lane(learner):
    learner.answer("ledger")
    with pytest.raises(RuntimeError, match="slow lane"):
        learner.post("/query/ledger/idle", environ_overrides={LANE: "fast"})


def test_a_led_vote_on_a_query_goes_to_its_own_address(instructor, learner, rows):
    learner.join(instructor.create(lessons=["ledger"]), "Ada")
    instructor.move("start")
    while '<textarea name="q-' not in learner.open("/class").text:
        instructor.move("skip")
    assert re.search(r'data-testid="prediction".*? action="(.*?)"', learner.page.text)[1] == "/class/vote/query"
    vote = {**hidden_fields(learner.page.text), "q-kql": "Ledger | take 1", "confidence": "certain"}
    sent_on = learner.client.post("/class", data=vote, environ_overrides={LANE: "fast"})
    assert (sent_on.status_code, sent_on.location, rows(tables.answers)) == (307, "/class/vote/query", [])
    assert learner.post(sent_on.location, vote, environ_overrides={LANE: "slow"}).status_code == 200
    assert [row.correct for row in rows(tables.answers)] == [False]
