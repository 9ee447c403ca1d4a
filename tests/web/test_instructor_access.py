import re

import pytest

from lab.classroom.people import instructors
from lab.classroom.storage import tables
from tests.support.people import Instructor, Person, hidden_fields, without_tokens


def link(db, name="Instructor"):
    return f"/instructor/sign-in?token={instructors.new_link_token(db, name)}"


def address_of(app, rule, code):
    real = {"code": code, "kind": "answers", "suffix": "xlsx", "item_id": "duru", "lesson_id": "duru"}
    return app.url_map.bind("localhost").build(rule.endpoint, {name: real.get(name, 1) for name in rule.arguments})


def test_a_link_survives_previews_and_works_once(db, learner, classmate):
    url = link(db)
    classmate.open(url, headers={"Sec-Purpose": "prefetch"})
    learner.open(url)
    assert "New workshop" in learner.post("/instructor/sign-in").text
    assert classmate.post("/instructor/sign-in").status_code == 403


def test_links_and_sign_ins_last_twelve_hours(db, travel, instructor, learner):
    learner.open(link(db))
    travel(12 * 3600)
    assert learner.post("/instructor/sign-in").status_code == 403
    assert instructor.open("/instructor").status_code == 403


@pytest.mark.parametrize(
    ("options", "allowed"),
    [
        ({"environ_overrides": {"REMOTE_ADDR": "192.0.2.7"}}, False),
        ({"base_url": "http://lab.test"}, False),
        ({"headers": {"X-Forwarded-For": "192.0.2.7"}}, False),
        ({"environ_overrides": {"REMOTE_ADDR": "192.0.2.7"}, "headers": {"X-Forwarded-Proto": "https"}}, False),
        ({"environ_overrides": {"REMOTE_ADDR": "192.0.2.7"}, "base_url": "https://lab.test"}, True),
        ({"base_url": "http://[::1]:8000", "environ_overrides": {"REMOTE_ADDR": "::1"}}, True),
    ],
)
def test_instructor_pages_answer_only_on_loopback_or_https(db, learner, options, allowed):
    page = learner.open(link(db), **options)
    assert (page.status_code == 200, "use HTTPS" in page.text) == (allowed, not allowed)


def test_an_instructor_lists_and_ends_their_own_sign_ins(app, instructor, colleague):
    elsewhere = Instructor(app, "INSTRUCTOR")
    endings = re.findall(r"/instructor/sign-ins/\d+/end", instructor.open("/instructor").text)
    assert len(endings) == 2
    assert colleague.post(endings[1]).status_code == 404
    instructor.post(endings[1])
    assert (elsewhere.open("/instructor").status_code, instructor.open("/instructor").status_code) == (403, 200)


def test_every_route_refuses_a_stranger_a_learner_and_another_instructor(app, instructor, colleague, learner, rows):
    code = instructor.create()
    learner.join(code, "Ada")
    before = [rows(table) for table in tables.metadata.sorted_tables]
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/instructor")]
    assert len(rules) > 15
    fields = {"confirm": code, "name": "Colleague", "move": "start", "version": "0", "title": "x", "do": "remove"}
    for person, status in ((Person(app), 403), (learner, 403), (colleague, 404)):
        form = hidden_fields(person.open("/resume").text)
        for rule in rules:
            if rule.rule == "/instructor/sign-in" or (person is colleague and rule.arguments <= {"lesson_id"}):
                continue
            url = address_of(app, rule, code)
            for method in rule.methods & {"GET", "POST"}:
                page = person.open(url) if method == "GET" else person.post(url, fields, form)
                assert (rule.rule, page.status_code, "Ada" in without_tokens(page)) == (rule.rule, status, False)
    assert [rows(table) for table in tables.metadata.sorted_tables] == before
    assert code not in colleague.open("/instructor").text


def test_no_form_is_taken_without_its_token(app, instructor, learner, rows):
    code = instructor.create()
    learner.join(code, "Ada")
    before = [rows(table) for table in tables.metadata.sorted_tables]
    fields = {"confirm": code, "name": "x", "move": "start", "version": "0", "title": "x", "do": "remove"}
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/instructor") and "POST" in rule.methods:
            assert (rule.rule, instructor.post(address_of(app, rule, code), fields, {}).status_code) == (rule.rule, 400)
    assert [rows(table) for table in tables.metadata.sorted_tables] == before


def test_an_assistants_rerun_stays_the_owners(instructor, colleague):
    instructor.create()
    instructor.post(instructor.base + "/assistants", {"name": "Colleague"})
    colleague.open(instructor.base)
    colleague.post(instructor.base + "/again")
    copy = colleague.path
    assert copy != instructor.base
    assert instructor.post(copy + "/assistants/2/remove").status_code == 200
    assert colleague.open(copy).status_code == 404


def test_an_assistant_runs_a_workshop_but_cannot_share_or_delete_it(instructor, colleague):
    code = instructor.create()
    instructor.post(instructor.base + "/assistants", {"name": " colleague "})
    colleague.base = instructor.base
    assert "Voting is open" in colleague.move("start").text
    form = hidden_fields(colleague.page.text)
    for path in ("/delete", "/assistants", "/assistants/2/remove"):
        assert colleague.post(instructor.base + path, {"confirm": code, "name": "x"}, form).status_code == 403
    instructor.post(instructor.base + "/assistants/2/remove")
    assert colleague.open(instructor.base).status_code == 404


@pytest.mark.parametrize("shape", ["{}", " http://127.0.0.1:8000/instructor/sign-in#token={}\r\n", "<x?token={}>."])
def test_a_token_or_a_whole_link_can_be_pasted(db, learner, shape):
    token = instructors.new_link_token(db, "Instructor")
    learner.open("/instructor/sign-in")
    assert f'value="{token[:20]}"' in learner.post("/instructor/sign-in", {"token": token[:20]}).text
    pasted = shape.format(f"{token[:20]}\n{token[20:]}")
    assert "New workshop" in learner.post("/instructor/sign-in", {"token": pasted}).text


def test_a_signed_in_instructor_who_reopens_their_link_is_let_through(db, learner):
    url = link(db)
    for is_again in (False, True):
        assert ('data-testid="signed-in"' in learner.open(url).text) == is_again
        assert "New workshop" in learner.post("/instructor/sign-in").text


def test_only_this_machine_is_shown_the_labs_folders(app, learner):
    folder = str(app.extensions["lab"].settings.data)
    assert folder in learner.open("/instructor").text
    for base_url in ("http://lab.test", "https://lab.test"):
        assert folder not in learner.open("/instructor", base_url=base_url).text


def test_the_qr_code_has_a_quiet_zone_of_four_modules(instructor):
    instructor.create()
    image = instructor.open(f"{instructor.base}/qr.svg").text
    assert re.search(r'stroke="#000" d="M(\d+) (\d+)\.5', image).groups() == ("4", "4")
