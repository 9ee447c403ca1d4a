import re
from html import unescape

import pytest

from lab.classroom.storage import tables
from tests.support.people import hidden_fields
from tests.support.screen import says, text_of

PAGES = ["/", "/class", "/me", "/lessons/three-clocks", "/practice", "/challenges/1", "/sandbox", "/glossary", "/nope"]


@pytest.fixture(autouse=True)
def code(instructor, learner):
    code = instructor.create_from_plan()
    instructor.edit("items/three-clocks", do="open")
    learner.join(code, "Ada")
    return code


def news_address(page):
    return unescape(re.search(r'hx-get="(/class/news/.*?)"', page.text)[1])


def test_every_page_shows_the_name_and_the_workshop(learner):
    for address in PAGES:
        page = learner.open(address)
        assert (address, text_of(page, "my-name"), text_of(page, "my-class")) == (address, "Ada", "Web security")


@pytest.mark.parametrize("address", ["/", "/lessons/three-clocks", "/sandbox", "/glossary"])
def test_a_phone_follows_from_any_page(instructor, learner, address):
    news = news_address(learner.open(address))
    assert learner.open(news).status_code == 204
    instructor.move("go duru")
    assert 'data-follow="/class"' in learner.open(news).text


def test_an_edit_moves_no_phone(instructor, learner):
    instructor.move("go duru")
    news = news_address(learner.open("/glossary"))
    instructor.edit("title", title="Week 2")
    assert "data-follow" not in learner.open(news).text


def test_someone_in_the_middle_of_a_check_is_told_and_not_moved(instructor, learner):
    instructor.move("start")
    news = news_address(learner.take_check(questions=1))
    instructor.move("onward")
    assert "has moved on" in text_of(learner.open(news), "class-is-on")
    assert "data-follow" not in learner.page.text


def test_an_outsider_gets_no_news(instructor, learner, classmate):
    news = news_address(learner.open("/"))
    instructor.move("go duru")
    assert classmate.open(news).text == ""
    classmate.join(instructor.create(), "Bo")
    assert classmate.open(news).text == ""


@pytest.mark.parametrize("ending", ["/learners/1/reissue", "/learners/1/remove", "/delete"])
def test_whoever_loses_their_seat_is_told(instructor, learner, code, ending):
    news = news_address(learner.open("/"))
    instructor.open(instructor.base + "/learners/1")
    instructor.post(instructor.base + ending, {"confirm": code})
    for address in (news, "/", "/lessons/duru"):
        assert says(learner.open(address), "led.lost_seat")


def test_working_alone_keeps_a_way_back(learner):
    learner.open("/me")
    assert text_of(learner.post("/me/switch", {"learner": ""}), "my-class") == "Back to Web security"


def test_a_challenge_opened_in_one_workshop_is_not_filed_under_another(instructor, learner, rows):
    old_tab = learner.experiment("1")
    learner.join(instructor.create("self"), "Bo")
    page = learner.post(old_tab.request.path, {"give_up": ""}, hidden_fields(old_tab.text))
    assert (page.status_code, rows(tables.answers)) == (409, [])
