"""A led phone behind a proxy that answers for the lab, and one that has been asleep."""

import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from tests.support.student import SHORT_PHONE, choose, lock_in
from tests.support.teacher import create_workshop, join, move, sign_in

pytestmark = pytest.mark.long

FIRST = built_in_lessons()["duru"].prompts[0]
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def console(new_page, server):
    return sign_in(new_page(base_url=server.local), server.run("instructor", "link").decode())


@pytest.fixture
def phone(new_page):
    return new_page(viewport=SHORT_PHONE, reduced_motion="reduce")


def refuse_everything(phone, status):
    phone.route("**/*", lambda route: route.fulfill(status=status, content_type="text/html", body="<h1>Proxy</h1>"))


def test_a_proxys_own_page_neither_replaces_the_lesson_nor_ends_the_listening(console, phone):
    join(phone, create_workshop(console, "led"), "Ada")
    move(console, "start")
    choose(phone, FIRST)
    notice = phone.locator("#notice")
    for status, each, choices in ((404, "close", 0), (403, "reopen", 1), (429, "close", 0)):
        shown = phone.locator("main").inner_text()
        refuse_everything(phone, status)
        move(console, each)
        expect(notice).to_have_text(notice.get_attribute("data-busy"))
        assert phone.locator("main").inner_text() == shown
        phone.unroute("**/*")
        expect(phone.get_by_test_id("prediction")).to_have_count(choices)
        expect(notice).to_be_empty()


def test_a_vote_that_a_proxy_refused_can_be_sent_again(console, phone):
    join(phone, create_workshop(console, "led"), "Ada")
    move(console, "start")
    choose(phone, FIRST)
    refuse_everything(phone, 429)
    lock_in(phone)
    expect(phone.locator("#notice")).not_to_be_empty()
    phone.unroute("**/*")
    lock_in(phone)
    expect(phone.get_by_test_id("phase")).to_contain_text("locked in")


def test_without_htmx_a_proxys_own_page_is_not_loaded(console, phone):
    phone.route("**/htmx*", lambda route: route.abort())
    join(phone, create_workshop(console, "led"), "Ada")
    phone.wait_for_load_state()
    refuse_everything(phone, 403)
    with phone.expect_response("**/class/poll/**"):
        move(console, "start")
    phone.wait_for_event("response", lambda response: "/class/poll/" in response.url)
    phone.unroute("**/*")
    expect(phone.get_by_test_id("prediction")).to_be_visible()


@pytest.mark.parametrize("waking", ["screen", "network"])
def test_a_phone_that_wakes_drops_its_dead_connection_and_catches_up(console, phone, waking):
    code, dead = create_workshop(console, "led"), []
    phone.route("**/class/wait/**", lambda route: route.fallback() if dead else dead.append(route))
    with phone.expect_request("**/class/wait/**"):
        join(phone, code, "Ada")
    if waking == "screen":
        phone.evaluate(SET_HIDDEN, True)
    move(console, "start", "close", "reveal", "next", "skip")
    expect(phone.get_by_test_id("story")).to_have_count(0)
    if waking == "screen":
        phone.evaluate(SET_HIDDEN, False)
    else:
        phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.get_by_test_id("story")).to_contain_text("The response arrives")
    dead[0].abort()
