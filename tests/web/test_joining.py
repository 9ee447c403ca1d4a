import re
from html import unescape
from types import SimpleNamespace

import pytest

from lab.classroom.people import codes
from lab.classroom.storage import tables
from lab.web.serving import guessing, network
from tests.support.people import Person, hidden_fields, without_tokens
from tests.support.screen import said


def resume_code(page):
    return re.search(r'"resume-code">(.*?)<', page.text)[1]


def resume(person, code):
    person.open("/resume")
    return person.post("/resume", {"code": code})


@pytest.mark.parametrize("typed", ["acd-ef3", " ACD EF3 ", "açd–ef3", "ＡＣＤＥＦ３"])
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.as_typed(typed) == "ACDEF3"


@pytest.mark.parametrize("name", ["İpek Işık", "李雷", "👩‍💻", "<b>"])
def test_any_name_joins_and_lands_on_the_first_question(instructor, learner, rows, name):
    page = learner.join(instructor.create("self").lower(), f"  {name}\u202e ")
    assert 'data-testid="prediction"' in page.text
    assert rows(tables.learners)[0].name == name
    assert f"<bdi>{name.replace('<b>', '&lt;b&gt;')}</bdi>" in instructor.open(instructor.base).text


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 41])
def test_a_blank_or_long_name_is_sent_back(instructor, learner, name):
    assert learner.join(instructor.create(), name).status_code == 422


def test_namesakes_are_numbered_and_joining_twice_is_one_seat(instructor, learner, classmate, rows):
    code = instructor.create()
    for person, name in ((learner, "Işık"), (classmate, "IŞIK"), (learner, "ışık")):
        person.join(code, name)
    assert [(row.name, row.namesake) for row in rows(tables.learners)] == [("Işık", 1), ("IŞIK", 2)]


def test_joining_rotates_the_handle_and_keeps_earlier_work_apart(app, instructor, learner, classmate):
    learner.finish()
    name = app.extensions["lab"].cookie_prefix + "-learner"
    classmate.client.set_cookie(name, learner.client.get_cookie(name).value)
    learner.join(instructor.create("self"), "Ada")
    assert "Finished" not in classmate.open("/").text + learner.open("/").text
    assert "Finished" in learner.post("/me/switch").text


def test_the_workshops_language_is_the_default(instructor, learner):
    assert '<html lang="tr">' in learner.join(instructor.create(language="tr"), "Ada").text
    assert '<html lang="en">' in learner.open("/class?lang=en").text


def test_a_resume_code_carries_progress_and_is_stored_hashed(learner, classmate, rows):
    learner.finish()
    code = resume_code(learner.open("/me"))
    assert "Finished" in resume(classmate, code.lower()).text
    assert codes.as_typed(code) not in str(rows(tables.learners))


def test_signing_out_revokes_the_handle(app, learner, classmate):
    learner.finish()
    name = app.extensions["lab"].cookie_prefix + "-learner"
    classmate.client.set_cookie(name, learner.client.get_cookie(name).value)
    learner.open("/me")
    learner.post("/me/sign-out")
    assert "Finished" not in classmate.open("/").text


def test_the_instructor_reissues_renames_and_removes(instructor, learner, classmate, rows):
    learner.join(instructor.create("self"), "Ada")
    learner.answer()
    old, page = resume_code(learner.open("/me")), instructor.base + "/learners/1"
    instructor.open(page)
    new = resume_code(instructor.post(page + "/reissue"))
    assert resume(classmate, old).status_code == 404
    assert "Ada" not in without_tokens(learner.open("/"))
    instructor.post(page + "/rename", {"name": "Ada L"})
    assert "Ada L" in resume(learner, new).text
    instructor.open(page)
    assert instructor.post(page + "/remove").status_code == 422
    instructor.post(page + "/remove", {"confirm": "on"})
    assert rows(tables.learners) == rows(tables.answers) == []


def test_closed_joining_lets_nobody_new_in(instructor, learner, rows):
    code = instructor.create()
    form = hidden_fields(learner.open(f"/join/{code}").text)
    instructor.post(instructor.base + "/joining", {"joining": "closed"})
    assert learner.post(f"/join/{code}", {"name": "Ada"}, form).status_code == 403
    assert rows(tables.learners) == []


def test_guessing_is_slowed_while_the_class_behind_that_address_gets_in(app, instructor, learner, monkeypatch):
    monkeypatch.setattr(guessing, "time", SimpleNamespace(monotonic=lambda: 1000.0))
    code, other = instructor.create(), instructor.create()
    learner.open(f"/join/{code}")
    statuses = [learner.open(f"/join/AAAA{n:02}").status_code for n in range(45)]
    assert (statuses[:30], statuses[-10:]) == ([404] * 30, [429] * 10)
    assert learner.open(f"/join/{other}").status_code == 429
    assert {Person(app).join(code, "Ada").status_code for _ in range(300)} == {200}


def test_the_console_says_whether_students_can_reach_the_lab(app, instructor, monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])

    found = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1"), adapter("wlan0", "192.0.2.5")]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    instructor.create()
    assert "--host 0.0.0.0" in instructor.page.text
    lab = app.extensions["lab"]
    lab.network.host, lab.network.port = "0.0.0.0", 8000
    assert lab.network.student_urls() == ["http://192.0.2.5:8000", "http://172.17.0.1:8000"]
    for address, seen in (("192.0.2.5", False), ("192.0.2.77", True)):
        Person(app, REMOTE_ADDR=address).open("/")
        assert ("Another device has connected" in instructor.open(instructor.base).text) == seen


def test_a_tab_left_open_in_one_workshop_does_not_answer_in_another(instructor, learner, rows):
    old_tab = hidden_fields(learner.join(instructor.create("self"), "Ada").text)
    learner.join(instructor.create("self"), "Bo")
    fields = {"q-jar": "a", "q-store": "waits", "q-check": "rotated", "confidence": "fairly"}
    assert (learner.post(learner.path, fields, old_tab).status_code, rows(tables.answers)) == (409, [])


def test_a_page_that_only_a_form_can_bring_has_no_language_switch(instructor, learner):
    learner.join(instructor.create("self"), "Ada")
    assert "lang=tr" in instructor.open(instructor.base + "/learners/1").text
    assert "lang=tr" not in instructor.post(instructor.path + "/reissue").text


@pytest.mark.parametrize("page", ["old-copy", "summary"])
def test_the_resume_codes_page_leads_back_to_where_it_was_opened(learner, page):
    learner.finish()
    there = re.search(r'href="(/me\?.*?)"', learner.open(f"/lessons/duru/{page}").text)[1]
    back = re.search(rf'href="([^"]+)">{said("site.continue")}<', learner.open(unescape(there)).text)[1]
    assert learner.open(back).request.path == f"/lessons/duru/{page}"


def test_reloading_the_new_codes_page_shows_the_same_code_and_signs_nobody_out(instructor, learner):
    learner.join(instructor.create("self"), "Ada")
    page = instructor.base + "/learners/1"
    form = hidden_fields(instructor.open(page).text)
    new = resume_code(instructor.post(page + "/reissue", form=form))
    resume(learner, new)
    assert resume_code(instructor.post(page + "/reissue", form=form)) == resume_code(learner.open("/me")) == new
