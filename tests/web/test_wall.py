import re

from lab.lessons.library import built_in_lessons
from lab.web.pages.prose import prose
from tests.support.people import Person, hidden_fields, without_tokens
from tests.support.screen import says

COUNT = r"<span>(\d+)</span></p>"


def chart(instructor):
    """The first question's counts: a row for each answer, and a column for each round."""
    first = instructor.projector().text.partition('data-testid="distribution"')[2].split('<div class="result ')[1]
    return [[int(count) for count in re.findall(COUNT, row)] for row in first.split('<div class="option">')[1:]]


def phones(app, code, count):
    people = [Person(app) for _ in range(count)]
    for number, person in enumerate(people):
        person.join(code, f"Student {number}")
    return people


def test_a_self_paced_step_goes_on_the_wall_and_moves_no_phone(instructor, learner):
    outcome = prose(built_in_lessons()["duru"].text("en").steps["old-copy"].outcome)
    learner.join(instructor.create("self"), "Ada")
    for moves, is_shown in ((["go duru", "jump old-copy"], False), (["reveal"], True), (["hide"], False)):
        instructor.move(*moves)
        assert (outcome in instructor.projector().text, "Ada" in without_tokens(instructor.page)) == (is_shown, False)
        assert learner.open("/class").request.path == "/lessons/duru/login-sent"
    learner.finish()
    assert says(instructor.projector(), "instructor.done_of", done=1, total=1)


def test_every_number_that_is_close_enough_counts_for_the_key(app, instructor):
    people = phones(app, instructor.create(lessons=["seven-flows"]), 4)
    instructor.move("start", "jump coverage")
    for person, typed in zip(people, ("57", "57%", "57,14", "28.6"), strict=True):
        person.vote(**{"q-found": typed})
    instructor.post(instructor.base, {"answer-found": ["57"], "hands-found": ["10"]}, instructor.controls())
    instructor.move("close", "reveal")
    assert chart(instructor) == [[13], [1]]


def test_a_charts_rows_add_up_in_both_rounds(app, instructor):
    people = phones(app, instructor.create(lessons=["seven-flows"]), 6)
    instructor.move("start", "jump fixation-points")
    for votes, then in (("220567", "revote"), ("233389", "reveal")):
        for person, typed in zip(people, votes, strict=True):
            person.vote(**{"q-points": typed})
        instructor.move("close", then)
    rows = chart(instructor)
    assert (rows[:2], [sum(column) for column in zip(*rows, strict=True)]) == ([[2, 1], [0, 3]], [6, 6])


def test_a_gain_between_votes_is_rounded_once(app, instructor):
    people = phones(app, instructor.create(), 3)
    instructor.move("start")
    for right, then in ((1, "revote"), (2, "reveal")):
        for number, person in enumerate(people):
            person.vote(right=number < right)
        instructor.move("close", then)
    assert re.findall(r"\+3\d", instructor.open(instructor.base + "/report").text) == ["+33"] * 3


def test_hand_counts_travel_with_a_move_and_can_be_corrected(instructor):
    instructor.create()
    instructor.move("start", "close")
    instructor.post(instructor.base, {"hands-jar": ["10", "12", "3"], "move": "reveal"}, instructor.controls())
    form = instructor.controls()
    assert form["hands-jar"] == ["10", "12", "3"]
    instructor.post(instructor.base, {"hands-jar": ["10", "13", "3"]}, form)
    assert chart(instructor) == [[10], [13], [3]]


def test_hand_counts_saved_just_after_a_move_are_kept_and_a_stale_screen_wipes_none(instructor):
    instructor.create()
    instructor.move("start", "close", "reveal")
    stale = instructor.controls()
    instructor.move("next")
    instructor.post(instructor.base, {"hands-jar": ["1", "2", "3"]}, stale)
    instructor.post(instructor.base, {"move": "next"}, stale)
    instructor.move("back")
    assert chart(instructor) == [[1], [2], [3]]


def test_a_second_console_sees_joining_close_and_the_workshop_go(instructor, learner):
    code = instructor.create("self")
    learner.join(code, "Ada")
    poll = f"{instructor.base}?seen={hidden_fields(instructor.open(instructor.base).text)['version']}"
    form = hidden_fields(instructor.page.text)
    instructor.post(instructor.base + "/joining", {"joining": "closed"})
    assert says(instructor.open(poll, headers={"HX-Request": "true"}), "instructor.joining_closed")
    instructor.post(instructor.base + "/delete", {"confirm": code}, form)
    reply = instructor.client.get(poll, headers={"HX-Request": "true"})
    assert (reply.headers.get("HX-Redirect") or reply.location) == "/instructor"


def test_a_rehearsal_is_marked_and_takes_nobodys_answers_with_it(instructor, learner):
    instructor.create()
    instructor.post(instructor.base + "/again", {"rehearse": "1"})
    instructor.base, code = instructor.path, instructor.path.rpartition("/")[2]
    assert 'data-testid="rehearsal"' in instructor.projector().text
    form = hidden_fields(learner.open("/resume").text)
    assert learner.post(f"/join/{code}", {"name": "Ada"}, form).status_code == 403
    instructor.post(instructor.base + "/joining", {"joining": "open"})
    learner.join(code, "Ada")
    assert instructor.post(instructor.base + "/delete?ends_rehearsal=1", {"confirm": code}).status_code == 409
