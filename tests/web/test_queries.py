import json

import pytest

from lab.classroom.storage import tables
from tests.support.authors import a_step, query_question, serving, write_lesson
from tests.support.people import Person, hidden_fields, without_tokens
from tests.support.screen import text_of

SWAP = {"HX-Request": "true"}
WITH_ZEROS = 'Ledger | summarize n = countif(result == "accepted") by generationRef'


@pytest.fixture
def visitor(app):
    return Person(app, REMOTE_ADDR="192.0.2.7")


def test_a_visitor_runs_the_lessons_query_but_no_text_of_their_own(visitor, instructor):
    for own_text_runs in (False, True):
        visitor.answer("ledger")
        assert "returned 0 rows" in visitor.post("/query/ledger/idle").text
        visitor.open("/lessons/ledger")
        assert (
            "returned 1 row." in visitor.post("/query/ledger/idle", {"kql": "Ledger | count"}).text
        ) == own_text_runs
        visitor.join(instructor.create("self", ["ledger"]), "Ada")


def test_the_query_does_not_run_before_the_prediction(learner):
    learner.open("/lessons/ledger")
    assert learner.post("/query/ledger/idle").status_code == 409


def test_an_exercise_is_graded_by_its_results_and_a_slip_is_not_a_wrong_answer(learner, rows):
    for _ in range(14):
        learner.answer("ledger")
    assert learner.answer("ledger", **{"q-kql": "result"}).status_code == 422
    learner.open("/?lang=tr")
    assert "Satır 1, sütun 23" in learner.answer("ledger", **{"q-kql": 'Ledger | where result = "x"'}).text
    learner.answer("ledger", **{"q-kql": 'Ledger | order by seq desc | where result startswith "rej"'})
    learner.answer("ledger", **{"q-kql": 'datatable(generationRef:string, n:long)["ledger-b", 1]'})
    assert [row.correct for row in rows(tables.answers)[14:]] == [True, False]


def test_a_ledger_downloads_only_as_far_as_it_has_been_revealed(learner):
    lines = learner.open("/lessons/duru/login-sent?frame=3&download=jsonl").text.splitlines()
    assert [json.loads(line)["event"] for line in lines] == ["session_created"]
    assert learner.open("/lessons/ledger/idle?exhibit=kql").text.count("session_check") == 4


def test_a_wrong_query_is_shown_a_ledger_and_a_row_even_after_a_restart(app, learner):
    for _ in range(15):
        learner.answer("ledger")
    shown = text_of(learner.answer("ledger", **{"q-kql": WITH_ZEROS}), "difference")
    assert all(words in shown for words in ("this step's log", "and should not", "ledger-a", "session_rotated"))
    app.extensions["lab"].desk._differences.clear()
    form = hidden_fields(learner.open("/lessons/ledger/write-count").text)
    address = "/query/ledger/write-count/kql/difference"
    assert text_of(learner.post(address, form=form), "difference") == shown
    assert learner.post(address, {"answered": "Ledger"}, form).status_code == 409


def test_a_right_query_is_shown_no_difference(learner):
    for _ in range(15):
        learner.answer("ledger")
    assert "difference" not in learner.page.text


def test_a_led_class_sees_the_difference_only_at_the_reveal(instructor, learner):
    learner.join(instructor.create(lessons=["ledger"]), "Ada")
    instructor.move("start", "jump write-count")
    assert "difference" not in learner.vote(**{"q-kql": WITH_ZEROS}).text
    instructor.move("close")
    assert "difference" not in learner.open("/class").text
    instructor.move("reveal")
    assert "ledger-a" in text_of(learner.open("/class"), "difference")


def test_each_try_runs_its_own_question(tmp_path):
    step = a_step(query_question(name="a"), query_question(name="b"), followup=query_question(name="c"))
    with serving(tmp_path, write_lesson(tmp_path, step)) as app:
        writer, visitor = Person(app), Person(app, REMOTE_ADDR="192.0.2.7")
        for person, fields in (
            (writer, {"q-a": "print first = 1", "q-b": "print Count = 1", "q-c": "print Count = 1"}),
            (visitor, {"q-a": "no", "q-b": "yes", "q-c": "yes"}),
        ):
            form = hidden_fields(person.open("/lessons/mine").text)
            for name in "bc":
                tried = person.post(f"/query/mine/one/{name}", fields, form, headers=SWAP).text
                assert ">Count</th>" in tried
                assert "<tr><td>1</td></tr>" in tried
        assert "Choose a query first" in visitor.post("/query/mine/one/a", form=form).text


def test_an_authors_typo_is_not_blamed_on_the_learner(tmp_path):
    with serving(tmp_path, write_lesson(tmp_path, a_step(query_question("Ledger | project sek")))) as app:
        learner = Person(app)
        learner.open("/lessons/mine")
        page = learner.post(learner.path, {"q-q": "Ledger | project seq", "confidence": "fairly"})
    assert (page.status_code, "own answer does not run" in page.text, "sek" in without_tokens(page)) == (
        422,
        True,
        False,
    )


def test_a_learners_query_is_shown_as_typed_in_any_language(tmp_path):
    with serving(tmp_path, write_lesson(tmp_path, a_step(query_question()))) as app:
        learner = Person(app)
        learner.open("/lessons/mine?lang=tr")
        assert "Count = 1.5<" in learner.post(learner.path, {"q-q": "print Count = 1.5", "confidence": "fairly"}).text
