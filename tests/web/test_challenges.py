import re

from lab.classroom.storage import tables
from lab.exercises.challenges import challenges
from lab.exercises.practice import generated_lesson
from lab.exercises.runs import OwnRun
from tests.support.people import hidden_fields, picks
from tests.support.screen import lines_of, text_of


def test_nothing_on_a_challenges_page_gives_its_fault_away(learner):
    pages = set()
    for number in challenges().by_id:
        text = learner.open(f"/challenges/{number}?do=login").text
        pages.add(re.sub(rf'(Atlas |/challenges/){number}\b|value="[\w.-]{{20,}}"', "", text))
    assert len(pages) == 1
    assert "ledger-" not in pages.pop()


def test_an_instructor_assigns_a_challenge_and_sees_the_result(instructor, learner):
    learner.join(instructor.create("self"), "Ada")
    instructor.edit("items", what=".challenges")
    instructor.save_item("challenges", challenges=["1"])
    instructor.move("go challenges")
    assert text_of(learner.open("/class"), "assigned").count("Atlas") == 1
    assert "/challenges/1" in learner.page.text
    claim = {"fault": "cookie_only_logout", "fix": "cookie_only_logout"}
    learner.open("/challenges/1?do=login")
    assert "not enough evidence" in learner.post(learner.path, claim).text
    learner.post(learner.path, {"hint": "1"})
    learner.open("/challenges/1/" + OwnRun(steps=challenges().by_id["1"].experiment).link)
    assert "CVE-2026-44511" in learner.post(learner.path, claim).text
    assert "✓ 2 · 1" in instructor.open(instructor.base + "/report").text


def test_giving_up_is_not_a_try(instructor, learner):
    learner.join(instructor.create("self"), "Ada")
    instructor.edit("items", what=".challenges")
    learner.claim("1", right=False)
    learner.give_up("1")
    learner.give_up("2")
    assert lines_of(instructor.open(instructor.base + "/report"), "challenge-results")[1] == "Ada ✕ 1 · 0 ✕ 0 · 0 –"


def test_giving_up_uncovers_without_solving(learner):
    learner.open("/challenges/9?do=login")
    assert "A run that counts as evidence" in learner.post(learner.path, {"give_up": ""}).text
    assert "Solved" not in learner.open("/challenges").text


def test_a_practice_answer_is_locked_and_stored_with_its_seed(learner, rows):
    prompt = generated_lesson("practice", ("idle",), 5).prompts[0]
    form = hidden_fields(learner.open("/practice/idle/5").text)
    for right in (False, True):
        page = learner.post("/practice/idle/5", {**picks(prompt, right), "confidence": "fairly"}, form)
    assert 'data-result="wrong"' in page.text
    assert [(row.seed, row.correct) for row in rows(tables.answers)] == [(5, False)]
    assert re.fullmatch(r"/practice/\w+/\d+", learner.open("/practice").request.path)
