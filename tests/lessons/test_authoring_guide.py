"""What docs/authoring.md says. Its commands, terms and edits are tried in tests/cli/test_authoring.py."""

import json
import re
import shutil
from typing import get_args

import pytest
from click.testing import CliRunner

from lab import bundle
from lab.cli import main
from lab.lessons.formats import Detail, LessonSpec, LessonText, StepSpec, StepText
from lab.lessons.library import all_lessons, load_lesson
from tests.support.authors import (
    LOGIN,
    a_step,
    check,
    choice_question,
    edit,
    number_question,
    query_question,
    serving,
    write_lesson,
)
from tests.support.people import Instructor, Person
from tests.support.screen import text_of
from tests.support.server import ROOT

GUIDE = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
LOGOUT = [{"at": 50, "do": "logout"}]
AUDIT = {"kind": "survivors", "columns": {"found": {"flows": {"password_change": "none"}}}}


def second_step(tmp_path, *questions, **more):
    step = a_step(*questions, name="two", **{"setup": [], "play": LOGOUT, **more})
    return write_lesson(tmp_path, a_step(name="login-sent"), step)


@pytest.mark.parametrize("model", [LessonSpec, StepSpec, LessonText, StepText])
def test_every_key_is_in_the_guide(model):
    assert [name for name, field in model.model_fields.items() if f"`{field.alias or name}`" not in GUIDE] == []


def test_the_guide_lists_exactly_the_details():
    assert set(re.findall(r"(?m)^\| `(\w+)`", GUIDE.split("| Detail |")[1].split("###")[0])) == set(get_args(Detail))


@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("jar", None, "sid-a"),
        ("live", 0, 1),
        ("clock + 5", 55, 50),
        ("ledger-a.state", "Revoked", "active"),
        ("store.ledger-a", {"state": "revoked"}, {"state": "active"}),
        ("before.jar", "sid-a", None),
        ("before.clock", 10, 50),
        ("before.ledger-a.state", "active", "revoked"),
        ("before.ledger-a", {"last_seen": 10, "overdue": False}, {"overdue": True}),
        ("before", {"jar": "sid-a"}, {"jar": None}),
        ("steps.login-sent.probe.result", "accepted", "rejected"),
        ("steps.login-sent.before.ledger-a.state", "active", "revoked"),
        ("policy.idle", 300, 1800),
        ("policy.tokens", False, True),
        ("policy.same_site", "Lax", "strict"),
        ("policy.flows.logout", "one", "all"),
        ("policy.cookie_expires_in", None, 5),
        ("policy", {"flows": {"logout": "one"}}, {"idle": 5}),
        ("exhibit.found.survivors", 5, 2),
        ("exhibit.found", {"password_change": 3}, {"password_change": 0}),
    ],
)
def test_every_kind_of_fact_picks_a_choice(tmp_path, fact, right, wrong):
    lesson = load_lesson(second_step(tmp_path, choice_question(fact, right, wrong), exhibit=AUDIT))
    assert lesson.prompts[1].questions[0].keys == ("yes",)


@pytest.mark.parametrize(
    ("fact", "right", "wrong", "meant"),
    [("before.ledger-a.state", "active", "revokd", "revoked"), ("policy.same_site", "lax", "strikt", "strict")],
)
def test_a_misspelt_claim_is_caught_under_any_fact(tmp_path, fact, right, wrong, meant):
    assert f"Did you mean '{meant}'" in check(second_step(tmp_path, choice_question(fact, right, wrong))).stderr


@pytest.mark.parametrize(
    ("at", "second"),
    [
        ("ledger-a.idle_deadline - 1", 309),
        ("clock + 1", 21),
        ("before.clock + 30", 40),
        ("steps.login-sent.clock + 60", 70),
        ("policy.idle", 300),
    ],
)
def test_every_kind_of_fact_gives_a_time(tmp_path, at, second):
    folder = second_step(tmp_path, play=[{"at": 20, "do": "wait"}, {"at": at, "do": "read"}])
    assert load_lesson(folder).steps[1].after.frame.clock == second


def test_a_worlds_first_move_may_be_timed_by_its_policy(tmp_path):
    step = a_step(setup=[{"at": "policy.idle", "do": "login"}], policy={"idle": 7})
    assert load_lesson(write_lesson(tmp_path, step)).steps[0].after.frame.clock == 7


def test_a_step_continues_branches_begins_afresh_or_replays(tmp_path):
    def step(name, **more):
        return a_step(number_question("live"), name=name, **{"setup": [], **more})

    folder = write_lesson(
        tmp_path,
        step("in", setup=LOGIN),
        step("out", play=LOGOUT),
        step("branch", **{"from": "in"}),
        step("again", replay="out", policy={"flows": {"logout": "none"}}, expect={"live": 1}),
        step("new", fresh=True, policy={"idle": 5}, setup=[{"do": "visit"}]),
    )
    lesson = load_lesson(folder)
    assert [prompt.questions[0].keys[0] for prompt in lesson.prompts] == ["1", "0", "1", "1", "0"]
    assert (lesson.steps[3].replays.facts["live"], lesson.steps[4].timeline.policy.idle) == (0, 5)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([], "at least 1"),
        ([a_step(name=f"s{n}") for n in range(41)], "limit of 40"),
        ([a_step(*(number_question(name=f"q{n}") for n in range(5)))], "limit of 4"),
        ([a_step(setup=[])], "needs a `setup`"),
        ([a_step(play=[{"do": "read", "expect": {"live": 2}}])], "expected live to be 2"),
        ([a_step(play=[{"do": "read", "at": "policy.tokens"}])], "is not a second"),
        ([a_step(choice_question("steps", {}, None))], "name a step"),
    ],
)
def test_a_limit_is_held(tmp_path, steps, cause):
    result = check(write_lesson(tmp_path, *steps))
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_defaults_and_the_details_that_a_step_shows(tmp_path):
    steps = a_step(), a_step(name="two", show=["log"])
    lesson = load_lesson(write_lesson(tmp_path, *steps))
    assert (lesson.order, lesson.group, list(all_lessons(tmp_path))[-1]) == (100, "other", "mine")
    assert [step.details for step in lesson.steps] == [set(get_args(Detail)), {"log"}]
    lesson = load_lesson(write_lesson(tmp_path, *steps, show=[], order=-1))
    assert [step.details for step in lesson.steps] == [set(), {"log"}]
    assert next(iter(all_lessons(tmp_path))) == "mine"


def test_text_names_facts_claims_and_queries(tmp_path):
    story = "{before.clock} {steps.two.clock - 1} {policy.idle} {ledger-a.start} {exhibit.rows} {} {{x}}"
    question = choice_question("ledger-a", {"last_seen": 10}, {"last_seen": 11})
    exhibit = {"kind": "ledger"}
    steps = a_step(question, exhibit=exhibit), a_step(query_question(), name="two", play=LOGOUT, exhibit=exhibit)
    folder = write_lesson(tmp_path, *steps, step_text={"story": story})
    words = json.loads((folder / "en.yaml").read_text())
    words["steps"]["one"]["questions"]["q"]["choices"]["no"]["say"] = "{is.last_seen}"
    words["steps"]["two"]["questions"]["q"]["choices"]["yes"]["say"] = "{query}"
    (folder / "en.yaml").write_text(json.dumps(words))
    one, two = load_lesson(folder).text("en").steps.values()
    assert one.story == "10 49 300 10 0 {} {{x}}"
    assert (one.questions["q"].choices["no"].say, two.questions["q"].choices["yes"].say) == ("11", "Ledger | count")


def test_every_optional_text_is_shown_and_no_title_shows_markup(tmp_path):
    sources = {"asvs": ["7.4.1"], "cwe": [613], "links": [{"name": "A-LINK", "url": "https://example.com/"}]}
    text = {"title": "**Mine**", "explore": "EXPLORE", "closing": [{"heading": "HEADING", "text": "CLOSING"}]}
    text["misconceptions"] = {"m": {"name": "BELIEF", "correction": "CORRECTION"}}
    step_text = {"title": "**A** `b` [[cookie]]", "hints": ["HINT"], "primer": ["PRIMER"], "branch": "BRANCH"}
    step_text |= {"evidence": "EVIDENCE", "notes": "NOTES"}
    question = number_question(within=2, slips={"77": "m"})
    steps = a_step(question, evidence="jar"), a_step(question, name="two", setup=[], play=LOGOUT, **{"from": "one"})
    folder = write_lesson(tmp_path, *steps, text=text, step_text=step_text, sources=sources, board=True, minutes=37)
    with serving(tmp_path, folder) as app:
        learner = Person(app)
        pages = [learner.open("/"), learner.open("/lessons/mine"), learner.post(learner.path, {"hint": "1"})]
        assert "<title>A b cookie ·" in pages[1].text
        pages.append(learner.post(learner.path, {"q-q": "12", "confidence": "fairly"}))
        learner.open("/lessons/mine")
        pages += [learner.post(learner.path, {"q-q": "77", "confidence": "fairly"}), learner.open("/lessons/mine")]
        assert "NOTES" in Instructor(app, "Instructor").open("/instructor/lessons/mine").text
    seen = " ".join(page.text for page in pages)
    wanted = "HINT PRIMER BRANCH EVIDENCE Slip EXPLORE HEADING CLOSING BELIEF CORRECTION A-LINK 7.4.1 613 Blurb"
    assert [word for word in wanted.split() if word not in seen] == []
    assert ("1 of 2 right" in seen, 'id="board"' in seen, "NOTES" in seen, "**" in seen) == (True, True, False, False)
    assert "37" in pages[0].text


def test_a_withheld_layer_is_blank_until_the_reveal(tmp_path):
    with serving(tmp_path, write_lesson(tmp_path, a_step(withhold=["store"], play=LOGOUT))) as app:
        learner = Person(app)
        assert "ledger-a" not in text_of(learner.open("/lessons/mine"), "store")
        assert "ledger-a" in text_of(learner.post(learner.path, {"q-q": "1", "confidence": "fairly"}), "store")


def test_own_lessons_are_listed_by_their_plain_titles(tmp_path):
    write_lesson(tmp_path, a_step(), text={"title": "**Mine** 😀"})
    result = CliRunner().invoke(main, ["lessons", "list", "--json", "--lessons", str(tmp_path)])
    assert json.loads(result.stdout)[-1]["title"] == "Mine 😀"


@pytest.mark.parametrize(
    ("question", "exit_code", "cause"),
    [
        (query_question("Ledger | project sek"), 1, "Did you mean `seq`"),
        (query_question(wrong="Ledger | project sek"), 0, "'no' does not run"),
        (query_question(wrong="Ledger | take 9 | count"), 0, "'no' is wrong, yet finds the right rows"),
        (query_question("Ledger | take 0", "Ledger"), 0, "finds no row"),
    ],
)
def test_the_check_runs_the_queries(tmp_path, question, exit_code, cause):
    result = check(write_lesson(tmp_path, a_step(followup={**question, "id": "later"})))
    assert (result.exit_code, cause in result.stderr) == (exit_code, True)
    assert re.search(r"lesson.yaml:\d+: step 1, followup.choice \d, query", result.stderr)


def test_two_keys_must_find_the_same_rows(tmp_path):
    question = query_question(key=["yes", "also"])
    question["choices"].append({"id": "also", "query": "print Count = 5"})
    result = check(write_lesson(tmp_path, a_step(question)))
    assert (result.exit_code, "finds other rows than 'yes'" in result.stderr) == (1, True)


def test_a_test_ledger_tells_a_near_miss_apart(tmp_path):
    step = a_step(query_question(wrong="Ledger | take 1 | count"))
    folder = write_lesson(tmp_path, step, test_ledgers=["more.jsonl"])
    assert "more.jsonl: cannot be read" in check(folder).stderr
    shutil.copy(bundle.LESSONS / "ledger" / "retries.jsonl", folder / "more.jsonl")
    assert check(folder).stderr == ""
    (folder / "more.jsonl").write_text((folder / "more.jsonl").read_text() * 50)
    assert "limit of 500" in check(folder).stderr
    edit(folder / "lesson.yaml", "more.jsonl", "../more.jsonl")
    assert "a file in the lesson's folder" in check(folder).stderr
