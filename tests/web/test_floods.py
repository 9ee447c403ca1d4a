"""Reloads, scripts and races at the door of a workshop."""

import re
from types import SimpleNamespace

import pytest
from flask import request, request_finished

from lab.classroom.people import learners, workshops
from lab.classroom.storage import tables
from lab.web.routes.atlas import playing
from lab.web.serving import guessing
from lab.web.serving.gateway import HOLD
from tests.support.people import Person


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(guessing, "time", clock)
    return clock


def ticked(page):
    return re.findall(r'name="id" value="(\d+)" checked', page.text)


def test_reloading_a_deleted_workshops_link_holds_nobody_up(db, clock, instructor, learner):
    old, new = instructor.create(), instructor.create()
    learner.open(f"/join/{old}")
    workshops.erase(db, workshops.by_code(db, old))
    assert {learner.open(f"/join/{old}").status_code for _ in range(100)} == {404}
    assert learner.open(f"/join/{new}").status_code == 200


def test_different_resume_codes_are_different_guesses(clock, learner):
    learner.open("/resume")
    assert [learner.post("/resume", {"code": f"AAAA{n}"}).status_code for n in range(40)][-1] == 429


def test_the_wait_for_wrong_codes_has_a_cap(clock):
    guesses = guessing.Guesses()
    for number in range(1000):
        guesses.missed("192.0.2.7", str(number))
    clock.now += guessing.SECONDS_PER_MISS
    assert guesses.wait("192.0.2.7", "new") == guessing.LONGEST_WAIT


def test_a_hall_behind_one_address_never_waits_and_a_script_cannot_fill_the_workshop(clock):
    joins = guessing.Joins()
    waits = [joins.take_turn(1, "192.0.2.7") for _ in range(learners.MAX_PER_WORKSHOP)]
    assert (set(waits[:1500]), set(waits[1510:])) == ({0}, {None})
    assert (joins.take_turn(1, "192.0.2.8"), joins.take_turn(2, "192.0.2.7")) == (0, 0)
    clock.now += guessing.SECONDS_PER_JOIN
    assert joins.take_turn(1, "192.0.2.7") is not None


def test_a_flood_is_slowed_then_refused_then_removed_at_once(app, clock, instructor, learner, rows, monkeypatch):
    monkeypatch.setattr(guessing, "FREE_JOINS", 3)
    code = instructor.create("self")
    learner.join(code, "Ada")
    learner.answer()
    held = []
    with request_finished.connected_to(lambda *_, **__: held.append(request.environ.get(HOLD)), app):
        pages = [Person(app).join(code, "Bot") for _ in range(5)]
    assert ([page.status_code for page in pages], 'value="Bot"' in pages[-1].text) == ([200] * 4 + [429], True)
    assert [seconds for seconds in held if seconds] == [2, 4]
    address = f"{instructor.base}/learners/remove?silent=on"
    instructor.post(address, {"id": ticked(instructor.open(address)), "confirm": "on"})
    assert [row.name for row in rows(tables.learners)] == ["Ada"]
    assert Person(app).join(code, "Bo").status_code == 200


def test_only_a_filter_ticks_learners(app, instructor, travel):
    code = instructor.create()
    for name in ("Işık", "100%", "Bo"):
        travel(600)
        Person(app).join(code, name)
    for query, ids in (("", ""), ("name=+IŞI", "1"), ("name=%25", "2"), ("minutes=15", "23"), ("minutes=x", "")):
        assert ticked(instructor.open(f"{instructor.base}/learners/remove?{query}")) == list(ids)


def test_removing_many_needs_confirming_and_stays_within_the_workshop(app, instructor, rows):
    Person(app).join(instructor.create(), "Elsewhere")
    code = instructor.create()
    for name in ("Ada", "Bo"):
        Person(app).join(code, name)
    address = f"{instructor.base}/learners/remove"
    assert instructor.post(address, {"confirm": "on"}).status_code == 422
    assert ticked(instructor.post(address, {"id": ["3"]})) == ["3"]
    instructor.post(address, {"id": ["1", "3", "x", "9" * 30], "confirm": "on"})
    assert [row.name for row in rows(tables.learners)] == ["Elsewhere", "Ada"]


@pytest.mark.parametrize(("module", "last_look"), [(learners, "count"), (playing, "forget_predictions")])
def test_a_request_that_races_a_deletion_is_told_so(db, instructor, learner, monkeypatch, module, last_look):
    code = instructor.create("self")
    learner.join(code, "Ada")
    monkeypatch.setattr(module, last_look, lambda *_: workshops.erase(db, workshops.by_code(db, code)) or 0)
    page = learner.join(code, "Bo") if module is learners else learner.post("/atlas/start")
    assert (page.status_code, "just been deleted" in page.text) == (409, True)
