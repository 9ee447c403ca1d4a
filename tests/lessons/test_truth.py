"""What the lessons claim, where it can be pinned as a value."""

from datetime import UTC, datetime

import pytest

from lab.exercises.workbench.examination import examine
from lab.exercises.workbench.shapes import Offer
from lab.lessons.library import built_in_lessons
from lab.sim.cookies.origins import Access
from lab.web.pages.language import catalogue

LESSONS = built_in_lessons()
ATLAS = Access("https://atlas.example/")


def step(lesson_id, step_id):
    return LESSONS[lesson_id].step_by_id[step_id]


@pytest.mark.parametrize(
    ("lesson", "place", "misconception"),
    [
        ("tokens", "introspection.nodes.a", "introspection-lags"),
        ("seven-flows", "password.fix.one", "one-session-each"),
        ("seven-flows", "password.fix.rotate", "rotation-ends-others"),
        ("cookie-flags", "fetch.header.own", "own-headers-readable"),
        ("cookie-flags", "form-none.check.no-cookie", "none-means-never"),
        ("cookie-flags", "link-strict.jar.empty", "withheld-is-deleted"),
        ("cookie-flags", "link-strict.check.accepted", "click-is-exempt"),
        ("cookie-flags", "delete-secure.jar.goes", "deletion-is-exempt"),
        ("half-logouts", "cookie-only-fixed.check.accepted", "old-handle-lives"),
        ("half-logouts", "second-node.nodes.both", "old-handle-lives"),
    ],
)
def test_a_wrong_choice_names_the_belief_behind_it(lesson, place, misconception):
    step_id, question_id, choice = place.split(".")
    questions = {question.id: question for question in step(lesson, step_id).prompts[0].questions}
    assert questions[question_id].misconceptions[choice] == misconception


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize(("stored", "deletion"), [("; Domain=atlas.example", ""), ("", "; Domain=atlas.example")])
def test_a_deletion_that_differs_in_domain_misses_and_says_why(language, stored, deletion):
    headers = [f"view=list; Path=/{stored}", f"view=; Path=/; Max-Age=0{deletion}"]
    examination = examine([(Offer(each), ATLAS) for each in headers], ATLAS, 0, datetime(2026, 1, 1, tzinfo=UTC))
    reason = catalogue(language)[f"cookies.storage.{examination.findings[1].receipt.rule}"]
    assert examination.cookie_header == "view=list"
    assert "host-only" in reason
    assert "Domain" in reason


def test_a_lost_row_leaves_a_gap_in_seq():
    assert [row["seq"] for row in step("ledger", "fourth").after.ledger] == [1, 2, 3, 4, 6]


def test_a_retried_write_takes_a_new_seq():
    checks = [row for row in step("ledger", "fifth").after.ledger if row["event"] == "session_check"]
    assert [row["seq"] for row in checks] == [4, 6]
    assert checks[0]["requestId"] == checks[1]["requestId"]


def test_nist_is_cited_by_its_final_text():
    urls = [link.url for link in LESSONS["three-clocks"].sources.links]
    assert "https://pages.nist.gov/800-63-4/sp800-63b.html" in urls
