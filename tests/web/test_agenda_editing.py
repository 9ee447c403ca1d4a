import pytest

from lab.classroom.agenda import editing
from lab.classroom.people import workshops
from lab.classroom.storage import tables
from tests.support.people import hidden_fields
from tests.support.screen import says


@pytest.fixture(autouse=True)
def code(instructor, learner):
    code = instructor.create("self", ["duru", "three-clocks"])
    learner.join(code, "Ada")
    return code


@pytest.fixture
def agenda(db, code):
    return lambda: workshops.by_code(db, code).agenda


def is_refused(page, problem):
    return page.status_code == 422 and says(page, f"agenda.problems.{problem}")


def test_a_pace_can_change_until_the_lesson_has_answers(instructor, learner, agenda):
    learner.answer()
    assert is_refused(instructor.save_item("duru", pace="led"), "pace_is_fixed")
    instructor.save_item("three-clocks", pace="led")
    assert [item.pace for item in agenda().items] == ["self", "led"]


def test_a_removed_lesson_comes_back_with_its_answers_and_its_pace(instructor, learner, agenda, rows):
    learner.answer()
    instructor.edit("items/duru", do="remove")
    assert (agenda().item("duru"), len(rows(tables.answers)), len(instructor.sheet("answers.csv"))) == (None, 3, 3)
    instructor.edit("items", what="duru", pace="led")
    assert (agenda().item("duru").pace, instructor.sheet()[0]["duru_right"]) == ("self", "3")


def test_a_lesson_is_on_an_agenda_once(instructor):
    assert is_refused(instructor.edit("items", what="duru"), "already_there")


def test_an_agenda_has_a_limit(instructor, monkeypatch):
    monkeypatch.setattr(editing, "MAX_ITEMS", 3)
    assert instructor.edit("items", what=".debrief").status_code == 200
    assert is_refused(instructor.edit("items", what=".debrief"), "too_many_items")


def test_a_form_sent_twice_edits_once(instructor, agenda):
    form = hidden_fields(instructor.open(instructor.base + "/agenda").text)
    for path, fields in [("items", {"what": ".debrief"})] * 2 + [("items/debrief.1", {"place": "1"})] * 2:
        instructor.post(f"{instructor.base}/agenda/{path}", fields, form)
    assert [item.id for item in agenda().items] == ["duru", "debrief.1", "three-clocks"]


def test_a_challenge_is_in_one_set(instructor, agenda):
    for _ in range(2):
        instructor.edit("items", what=".challenges")
    assert [item.challenges for item in agenda().items[2:]] == [("1", "3", "2"), ("4", "12", "10")]
    assert is_refused(instructor.save_item("challenges", challenges=["4"]), "challenge_twice")
    assert is_refused(instructor.save_item("challenges", challenges=["nope"]), "no_challenges")


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"minutes": "601"}, "bad_minutes"),
        ({"minutes": "-1"}, "bad_minutes"),
        ({"minutes": "ten"}, "bad_minutes"),
        ({"steps": ["nope"]}, "no_steps"),
        ({"due": "2031-02-30T10:00"}, "bad_due"),
        ({"due": "2031-02-03"}, "bad_due"),
        ({"due": "0001-01-01T00:00"}, "bad_due"),
        ({"due": "2031-02-03T10:00", "utc_offset": "9" * 30}, "bad_due"),
        ({"due": "2031-02-03T10:00", "pace": "led"}, "not_done_alone"),
    ],
)
def test_bad_input_saves_nothing_and_keeps_what_was_typed(instructor, agenda, fields, problem):
    before, sent = agenda(), {"minutes": "17", "due": "", **fields}
    page = instructor.save_item("duru", **sent)
    assert is_refused(page, problem)
    assert (agenda(), f'value="{sent["minutes"]}"' in page.text, f'value="{sent["due"]}"' in page.text) == (
        before,
        True,
        True,
    )


def test_an_item_that_another_screen_removed_is_reported(instructor):
    instructor.edit("items/duru", do="remove")
    assert is_refused(instructor.save_item("duru"), "gone")


def test_the_title_can_change_but_not_to_nothing(instructor, learner):
    assert is_refused(instructor.edit("title", title=" "), "bad_title")
    assert "x" * 101 in instructor.edit("title", title="x" * 101).text
    instructor.edit("title", title="Week 2")
    assert "Week 2" in learner.open("/").text


def test_a_lesson_that_is_made_led_can_be_started(instructor, learner):
    instructor.save_item("duru", pace="led")
    instructor.move("start")
    assert 'data-testid="prediction"' in learner.open("/class").text


def test_the_classs_item_counts_as_assigned_after_it_is_removed_and_added_again(instructor, learner):
    instructor.move("go duru")
    instructor.edit("items/duru", do="remove")
    instructor.edit("items", what="duru", pace="self")
    instructor.move("go duru")
    learner.answer()
    instructor.move("go three-clocks")
    assert learner.open("/lessons/duru").status_code == 200
    assert float(instructor.sheet()[0]["participation"]) > 0
