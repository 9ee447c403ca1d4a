"""Guards against races and guessers, which no ordinary visit would miss."""

import asyncio
from types import SimpleNamespace

import pytest

from lab.classroom.floor import Floor
from lab.classroom.pacing import Vote
from lab.classroom.people import workshops
from lab.classroom.storage import tables
from lab.classroom.work import voting
from lab.lessons.library import built_in_lessons
from lab.web.serving import guessing
from lab.web.serving.gateway import Gateway
from tests.support.threads import on_own_thread


def floor_of(workshop):
    return Floor(built_in_lessons(), workshop.agenda, workshop.item, workshop.slide, workshop.votes)


@pytest.fixture
def code(instructor):
    code = instructor.create()
    instructor.move("start")
    return code


@pytest.mark.parametrize("moves", [["close"], ["close", "reveal"], ["close", "revote"]], ids=" then ".join)
def test_a_vote_counts_though_its_round_closes_just_before_the_write(db, code, learner, rows, monkeypatch, moves):
    learner.join(code, "Ada")
    cast = voting.cast

    def cast_after_the_instructor_moves(*arguments):
        for move in moves:
            workshop = workshops.by_code(db, code)
            voting.move(db, workshop, floor_of(workshop).after(move))
        return cast(*arguments)

    monkeypatch.setattr(voting, "cast", cast_after_the_instructor_moves)
    assert (learner.vote().status_code, {row.round for row in rows(tables.answers)}) == (200, {1})


def test_of_two_moves_from_one_version_only_the_first_counts(db, code):
    seen_by_both = workshops.by_code(db, code)
    voting.move(db, seen_by_both, floor_of(seen_by_both).after("close"))
    voting.move(db, seen_by_both, floor_of(seen_by_both).after("skip"))
    now = workshops.by_code(db, code)
    assert (now.slide, now.version) == (seen_by_both.slide, seen_by_both.version + 1)
    assert floor_of(now).pacing.vote == Vote("closed", 1)


@pytest.fixture
def guess(app, monkeypatch):
    """Tries a code through the gateway while time stands still. Gives the holds and then the status, as they came."""
    events = []
    gateway = Gateway(app, 0)

    async def sleep(seconds):
        events.append(("held", seconds))

    async def receive():
        return {"type": "http.request", "body": b"", "more_body": False}

    async def send(message):
        if message["type"] == "http.response.start":
            events.append(("sent", message["status"]))

    def guess(code):
        scope = {
            "type": "http",
            "method": "GET",
            "path": f"/join/{code}",
            "query_string": b"",
            "headers": [(b"host", b"localhost")],
            "scheme": "http",
            "server": ("localhost", 80),
            "client": ("127.0.0.1", 50000),
            "http_version": "1.1",
        }
        events.clear()
        on_own_thread(asyncio.run, gateway(scope, receive, send))
        return list(events)

    monkeypatch.setattr(guessing, "time", SimpleNamespace(monotonic=lambda: 1000.0))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    return guess


def use_up_the_free_misses(guess):
    for number in range(guessing.FREE_MISSES + 1):
        assert guess(f"FREE{number}") == [("sent", 404)]


def test_each_further_miss_is_held_back_for_longer(guess):
    use_up_the_free_misses(guess)
    for misses in (1, 2, 3):
        assert guess(f"WRONG{misses}") == [("held", misses * guessing.SECONDS_PER_MISS), ("sent", 429)]


def test_a_hit_is_held_back_as_long_as_a_miss(guess, code):
    use_up_the_free_misses(guess)
    assert guess(code) == [("held", guessing.SECONDS_PER_MISS), ("sent", 200)]
    assert guess("WRONG") == [("held", guessing.SECONDS_PER_MISS), ("sent", 429)]


def test_a_code_that_the_address_has_got_right_is_not_held_back(guess, code):
    guess(code)
    use_up_the_free_misses(guess)
    assert guess(code) == [("sent", 200)]
