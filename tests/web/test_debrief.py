import re

import pytest

from tests.support.people import without_tokens
from tests.support.screen import lines_of, says, text_of


@pytest.fixture
def begin(instructor, learner, classmate):
    def begin(pace, lesson="duru"):
        code = instructor.create(pace, [lesson])
        instructor.edit("items", what=".debrief")
        learner.join(code, "Zeynep")
        classmate.join(code, "Quentin")
        instructor.move(f"go {lesson}")

    return begin


def debrief(instructor):
    """Each of its pages, as the projector shows it."""
    instructor.move("go debrief.1")
    pages = [instructor.projector()]
    while 'value="next"' in pages[-1].text:
        pages.append(instructor.post(instructor.path, {"move": "next"}))
    return pages


def is_empty(instructor):
    return says(debrief(instructor)[0], "instructor.debrief.nothing")


def test_it_shows_the_top_three_with_no_name_or_sentence(begin, instructor, learner, classmate):
    begin("self")
    learner.answer(right=False)
    learner.answer(right=False, explanation="my own words")
    classmate.answer(right=False)
    classmate.finish(right=False)
    pages = debrief(instructor)
    ranking = lines_of(instructor.open(instructor.base), "beliefs")
    picks = [int(re.findall(r"\d+", line)[-1]) for line in ranking]
    assert (len(pages), len(picks), picks) == (3, 3, sorted(picks, reverse=True))
    for page, line in zip(pages, ranking, strict=True):
        assert line.rpartition(" (")[0] in text_of(page, "story")
        assert lines_of(page, "distribution")
        assert not [typed for typed in ("Zeynep", "Quentin", "my own words") if typed in page.text]


def test_it_shows_no_typed_query(begin, instructor, learner, classmate):
    begin("led", "ledger")
    instructor.move("jump write-filter")
    learner.vote(**{"q-kql": "Ledger | extend Rude = 1"})
    classmate.vote(right=False)
    instructor.move("close", "reveal")
    pages = [instructor.projector(), *debrief(instructor)]
    assert [("distribution" in page.text, "Rude" in without_tokens(page)) for page in pages] == [(True, False)] * 2


def test_a_vote_counts_only_once_it_is_revealed(begin, instructor, learner):
    begin("led")
    learner.vote(right=False)
    assert is_empty(instructor)
    instructor.move("go duru", "reveal")
    assert not is_empty(instructor)


def test_homework_counts_only_once_it_is_due_and_closed(begin, instructor, learner):
    begin("self")
    learner.answer(right=False)
    instructor.save_item("duru", due="2099-01-01T00:00")
    assert is_empty(instructor)
    instructor.edit("items/duru", do="close")
    assert is_empty(instructor)
    instructor.save_item("duru", due="2001-01-01T00:00")
    assert not is_empty(instructor)
    instructor.edit("items/duru", do="open")
    assert is_empty(instructor)


def test_it_ends_with_the_gain(instructor, learner):
    learner.join(instructor.create_from_plan(), "Ada")
    for check, right in (("check-before", False), ("check-after", True)):
        instructor.move(f"go {check}")
        learner.take_check(check, right)
    assert says(debrief(instructor)[-1], "instructor.debrief.from_to", before=0, after=100)
