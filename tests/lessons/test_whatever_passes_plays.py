"""Whatever `lessons check` passes can be taken to its summary, alone and led. Set FUZZ_ROUNDS for a longer run."""

import os
from random import Random
from typing import get_args

import pytest

from lab.lessons.formats import Detail
from lab.sim.actions import ACTIONS
from lab.sim.policy import Flows, Policy
from lab.web.pages.policy_form import options_for
from tests.support.authors import a_step, check, number_question, query_question, serving, write_lesson
from tests.support.people import Instructor, Person, hidden_fields, picks

LESSONS = int(os.environ.get("FUZZ_ROUNDS", "1500")) // 500
AUDITS = ("fixation", "survivors", "rules", "transfer", "revocation")
NEEDING_NOTHING = [name for name, action in ACTIONS.items() if not action.needs]


def some(rng, items):
    return rng.sample(items, rng.randint(0, len(items)))


def any_policy(rng):
    names = rng.sample([name for name in Policy.model_fields if name != "flows"], 4)
    policy = {name: rng.choice(options_for(name) or (1, 30, 900)) for name in names}
    flows = {name: rng.choice(options_for(name)) for name in rng.sample(list(Flows.model_fields), 2)}
    return {**policy, "tokens": rng.random() < 0.4, "cookie_max_age": rng.choice([0, None, 20, 1800]), "flows": flows}


def any_move(rng):
    name = rng.choice(NEEDING_NOTHING)
    options = {
        "url": "https://atlas.example/",
        "header": "a=1; Path=/",
        "handle": rng.choice([None, None, "sid-a", "tok-a", "made-up"]),
        "node": rng.choice("ab"),
        "log": rng.choice(["written", "lost", "repeated", "mislabelled"]),
        "response": rng.choice(["delivered", "delivered", "held", "lost"]),
        "request": rng.choice(["delivered", "delivered", "held"]),
    }
    given = {key: value for key, value in options.items() if key in ACTIONS[name].options and value != "delivered"}
    return {"do": name, "device": rng.choice(["laptop", "phone", "tv"]), **given}


def any_question(rng, name):
    choices = [{"id": "a"}, {"id": "b"}, {"id": "no", "misconception": "m"}]
    return rng.choice(
        [
            number_question(rng.choice(["live", "before.clock", "policy.idle"]), name, slips={"77": "m"}),
            {"id": name, "concept": "c", "key": ["a", "b"], "choices": choices, "layer": "jar"},
            query_question("Ledger | summarize n = count() | extend n = n + 1", "print n = 0", name),
        ]
    )


def any_step(rng, index):
    step = a_step(*(any_question(rng, f"q{n}") for n in range(rng.randint(1, 2))), name=f"s{index}")
    step |= {"setup": [any_move(rng)], "play": [any_move(rng) for _ in range(rng.randint(0, 3))]}
    columns = {"columns": {"a": {}, "b": any_policy(rng)}, "eighth_flow": rng.random() < 0.5}
    optional = {
        "exhibit": rng.choice([{"kind": "ledger"}, {"kind": rng.choice(AUDITS), **columns}]),
        "followup": any_question(rng, "later"),
        "evidence": rng.choice(["jar", "store", "check"]),
        "show": some(rng, get_args(Detail)),
        "hide": some(rng, ["jar", "store", "check"]),
        "withhold": some(rng, ["store", "check"]),
    }
    starts = [
        {},
        {"fresh": True, "policy": any_policy(rng)},
        {"replay": f"s{index - 1}", "policy": any_policy(rng), "setup": [], "play": []},
    ]
    return step | dict(some(rng, list(optional.items()))) | (rng.choice(starts) if index else {})


def answers(page, prompt, right):
    """A written query is not one of the choices, so it is really run."""
    given = picks(prompt, right)
    for question in prompt.questions:
        if question.queries and "<textarea" in page.text:
            given[f"q-{question.id}"] = question.queries[given[f"q-{question.id}"]] + " // my own"
    return {**given, "confidence": "certain"}


def take_alone(app, lesson, right):
    learner = Person(app) if right else Person(app, REMOTE_ADDR="192.0.2.7")
    for prompt in lesson.prompts:
        page = learner.open("/lessons/mine")
        assert learner.post(learner.path, answers(page, prompt, right)).status_code == 200
    total = sum(len(prompt.questions) for prompt in lesson.prompts)
    assert f"{total * right} of {total} right" in learner.open("/lessons/mine").text


def lead(app, lesson):
    instructor, learner = Instructor(app, "Instructor"), Person(app)
    learner.join(instructor.create(lessons=["mine"]), "Ada")
    instructor.move("start")
    for prompt in lesson.prompts:
        page = learner.open("/class")
        assert hidden_fields(page.text)["prompt"] == prompt.id
        assert learner.post("/class", answers(page, prompt, right=False)).status_code == 200
        assert instructor.projector().status_code == 200
        instructor.move("close", "reveal")
        assert "distribution" in instructor.projector().text
        assert 'data-result="wrong"' in learner.open("/class").text
        instructor.move("next")
    assert 'data-testid="summary"' in learner.open("/class").text
    for page in (f"{instructor.base}/projector", f"{instructor.base}/report", "/instructor/lessons/mine"):
        assert instructor.open(page).status_code == 200


def assert_plays(tmp_path, folder):
    result = check(folder)
    assert result.exit_code == 0, result.stderr
    with serving(tmp_path, folder) as app:
        lesson = app.extensions["lab"].lessons["mine"]
        for right in (True, False):
            take_alone(app, lesson, right)
        lead(app, lesson)


@pytest.mark.parametrize("seed", range(LESSONS))
def test_any_lesson_that_passes_the_check_plays(tmp_path, seed):
    rng = Random(seed)
    steps = [any_step(rng, index) for index in range(6)]
    steps.append(a_step(name="branch", setup=[], play=[any_move(rng)], **{"from": "s5"}))
    language = rng.choice(["en", "tr"])
    assert_plays(tmp_path, write_lesson(tmp_path, *steps, policy=any_policy(rng), board=True, language=language))


def test_tokens_play_with_the_board_and_every_exhibit(tmp_path):
    steps = [a_step(name=kind, exhibit={"kind": kind, "columns": {"now": {}}}) for kind in AUDITS]
    assert_plays(tmp_path, write_lesson(tmp_path, *steps, policy={"tokens": True}, board=True))
