import gzip
import time

import pytest

from lab.classroom.storage import tables
from lab.lessons.library import built_in_lessons
from lab.web.serving.gateway import ARRIVED
from lab.web.serving.lanes import CROWDED
from tests.support.people import hidden_fields, picks

GZIP = {"Accept-Encoding": "gzip, br"}
FIRST = built_in_lessons()["duru"].prompts[0]


@pytest.fixture
def ballot(instructor, learner):
    learner.join(instructor.create(), "Ada")
    instructor.move("start")
    return {**hidden_fields(learner.open("/class").text), **picks(FIRST), "confidence": "certain"}


@pytest.mark.parametrize("moves", [["close"], ["close", "reveal"], ["close", "revote"], ["skip"]], ids=" ".join)
def test_a_vote_counts_by_when_it_arrived(instructor, learner, ballot, rows, moves):
    in_time = time.time()
    instructor.move(*moves)
    assert (learner.client.post("/class", data=ballot).status_code, rows(tables.answers)) == (409, [])
    learner.client.post("/class", data=ballot, environ_overrides={ARRIVED: in_time})
    assert [row.round for row in rows(tables.answers)] == [1] * len(FIRST.questions)


def test_arriving_early_opens_no_vote_that_was_never_open(instructor, learner, ballot, rows):
    instructor.move("close")
    learner.client.post("/class", data={**ballot, "round": "2"}, environ_overrides={ARRIVED: 1})
    assert rows(tables.answers) == []


def test_another_server_answers_a_wait_at_once_and_any_other_version_is_news(instructor, learner, ballot, rows):
    version = rows(tables.workshops)[0].version
    for address in ("wait", "poll", "news"):
        asked = (
            f"/class/{address}/{rows(tables.workshops)[0].id}/{seen}" for seen in (version - 1, version, version + 9)
        )
        assert [learner.client.get(each).status_code for each in asked] == [200, 204, 200]


def test_the_token_is_masked_afresh_on_each_page_and_every_mask_works(learner, rows):
    forms = [hidden_fields(learner.open("/lessons/duru").text) for _ in range(2)]
    one, other = (form["csrf_token"] for form in forms)
    assert not any(one[start : start + 12] in other for start in range(len(one) - 12))
    answer = {**picks(FIRST), "confidence": "fairly"}
    for spoilt in ("", "ş", one[:-8], one[8:], one[: len(one) // 2] + other[len(other) // 2 :]):
        assert learner.post("/lessons/duru/login-sent", {**answer, "csrf_token": spoilt}, forms[0]).status_code == 400
    assert learner.post("/lessons/duru/login-sent", answer, forms[0]).status_code == 200


def test_a_step_is_compressed_only_for_a_browser_that_asks(learner, ballot):
    packed = learner.client.get("/class", headers=GZIP)
    assert b'data-testid="prediction"' in gzip.decompress(packed.data)
    assert len(packed.data) < 6000
    assert "Content-Encoding" not in learner.client.get("/class", headers={"Accept-Encoding": "gzip;q=0"}).headers


def test_no_page_with_a_resume_code_or_a_roster_is_compressed(instructor, learner, ballot):
    pages = [learner.open("/me", headers=GZIP)]
    pages += [instructor.open(instructor.base + end, headers=GZIP) for end in ("", "/report", "/learners.csv")]
    assert [(page.status_code, page.headers.get("Content-Encoding")) for page in pages] == [(200, None)] * 4


def test_a_request_that_found_no_room_is_told_so_and_can_be_sent_again(learner, ballot, rows):
    page = learner.client.post("/class", data=ballot, environ_overrides={CROWDED: True})
    assert (page.status_code, rows(tables.answers)) == (503, [])
    assert learner.post("/class", form=hidden_fields(page.text)).status_code == 200
