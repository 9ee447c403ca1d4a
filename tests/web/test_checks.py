import re

import pytest

from lab.classroom.people.codes import digest
from lab.classroom.storage import tables
from lab.classroom.work import checks
from lab.classroom.work.checks import Gain
from lab.exercises.practice import CHECKED, NEW_SEEDS
from tests.support.people import hidden_fields
from tests.support.screen import lines_of, said, says, text_of


@pytest.fixture(autouse=True)
def code(instructor, learner, classmate):
    code = instructor.create_from_plan()
    learner.join(code, "Ada")
    classmate.join(code, "Bo")
    instructor.move("start")
    return code


def test_checks_differ_per_student_and_the_report_shows_the_gain(instructor, learner, classmate):
    seeds = set()
    for check, marks in (("check-before", (False, True)), ("check-after", (True, True))):
        instructor.move(f"go {check}")
        for person, right in zip((learner, classmate), marks, strict=True):
            seeds.add(person.open("/class").request.path.rpartition("-")[2])
            person.take_check(check, right)
            assert person.open("/class").request.path == "/class"
    gains = lines_of(instructor.open(instructor.base + "/report"), "check-gains")[1:]
    assert (len(seeds), [line.endswith("50% 100% +50") for line in gains]) == (4, [True] * 7)


def test_a_check_cannot_be_begun_before_its_turn_or_after_it(instructor, learner):
    instructor.move("onward")
    assert [learner.open(f"/lessons/{check}").status_code for check in ("check-before", "check-after")] == [403, 403]


def test_a_closed_check_can_be_finished_and_reviewed(instructor, learner):
    learner.take_check(questions=2)
    instructor.move("onward")
    learner.take_check()
    assert says(learner.open("/lessons/check-before"), "lesson.summary.score", right=6, total=6)


def test_a_first_answer_that_was_on_the_screen_at_the_close_is_taken(instructor, learner, rows):
    page = learner.open("/class")
    instructor.move("onward")
    learner.post(page.request.path, {"q-check": "ok", "confidence": "fairly"}, hidden_fields(page.text))
    assert len(rows(tables.answers)) == 1


def test_a_gain_is_rounded_once():
    assert [Gain(3, before, before + 1).points for before in range(3)] == [33, 33, 33]


@pytest.mark.parametrize("language", ["en", "tr"])
def test_a_check_names_no_concept_until_its_question_is_answered(learner, language):
    names = {concept: said(f"practice.concepts.{concept}", language) for concept in CHECKED}
    for concept in CHECKED:
        page = learner.open(f"/lessons/check-before?lang={language}")
        labels = " ".join(re.findall(r"<(?:title|h1|h2)\b.*?</(?:title|h1|h2)>", page.text))
        places = " ".join([learner.path, *re.findall(r'"[^"]*-\d{6,}[^"]*"', page.text)])
        assert not says(page, f"practice.takeaways.{concept}", language)
        answered = learner.take_check(questions=1)
        labels += text_of(answered, "next")
        assert [each for each in CHECKED if each in places or names[each] in labels] == []
        assert says(answered, f"practice.takeaways.{concept}", language)
        assert names[concept] in text_of(answered, "verdict")


def test_the_summary_names_the_concepts_that_were_missed(learner):
    learner.take_check(right=False, questions=1)
    learner.take_check()
    assert lines_of(learner.open("/lessons/check-before"), "revisits")[0] == "The idle limit"


def test_a_check_that_version_1_began_goes_on_with_its_questions(learner, rows):
    learner.take_check(questions=1)
    with learner.db.write() as connection:
        connection.execute(tables.answers.update().values(step_id="idle-606389371", seed=606389371))
    assert "t=218 Duru logs out (response lost)" in text_of(learner.take_check(questions=5), "story")
    assert [row.step_id for row in rows(tables.answers)] == [f"{concept}-606389371" for concept in CHECKED]
    assert (rows(tables.answers)[-1].key, rows(tables.answers)[-1].seed) == ("ok", 606389371)


@pytest.mark.parametrize("sets", [1, 10**9], ids=["dealt in turn", "dealt to each"])
def test_a_first_question_that_version_1_left_on_the_screen_can_be_answered(learner, code, rows, sets, monkeypatch):
    monkeypatch.setattr(checks, "NUMBER_SETS", 1)
    form = hidden_fields(learner.open("/class").text)
    seed = int(digest(f"check-before {code} {int(form['seat']) % sets}"), 16) % 10**9
    answer = {"prompt": f"idle-{seed}", "q-check": "ok", "confidence": "fairly"}
    assert learner.post(f"/lessons/check-before/idle-{seed}", answer, form).status_code == 200
    assert [row.step_id for row in rows(tables.answers)] == [f"idle-{seed}"]
    assert learner.open("/class").request.path == f"/lessons/check-before/absolute-{seed}"


def test_a_learner_cannot_choose_their_own_numbers(learner):
    assert int(learner.open("/class").request.path.rpartition("-")[2]) in NEW_SEEDS
    for step in ("idle-5", f"q1-{NEW_SEEDS[5]}"):
        assert learner.open(f"/lessons/check-before/{step}").status_code == 404
