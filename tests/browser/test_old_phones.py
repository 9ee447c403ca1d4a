"""Old browsers, simulated by taking away what they lack."""

import re

import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from tests.support.server import ROOT
from tests.support.student import SHORT_PHONE, answer_step, choose, is_in_view, lock_in
from tests.support.teacher import create_workshop, join, move, sign_in

pytestmark = pytest.mark.long

DURU = built_in_lessons()["duru"]


@pytest.fixture
def phone(new_page):
    return new_page(viewport=SHORT_PHONE, reduced_motion="reduce")


def test_right_and_wrong_are_marked_where_content_has_no_alternative_text(new_page, graduate):
    page = new_page(storage_state=graduate)
    understood, skipped = re.subn(r'content: "[^"]*" / "[^"]*";', "", (ROOT / "static" / "lab.css").read_text("utf-8"))
    assert skipped
    page.route("**/lab*.css*", lambda route: route.fulfill(body=understood, content_type="text/css; charset=utf-8"))
    page.goto("/lessons/duru/second-book")
    for mark, sign in ((".chain .right", '"✓"'), (".chain .wrong", '"✕"'), (".said.wrong", '"✕"')):
        assert page.locator(mark).first.evaluate("mark => getComputedStyle(mark, '::before').content") == sign


def test_without_htmx_a_step_is_answered_with_plain_forms(phone):
    phone.route("**/htmx*", lambda route: route.abort())
    phone.goto("/lessons/duru")
    phone.get_by_label("no cookie at all").check()
    phone.get_by_role("button", name="Give me a hint").click()
    expect(phone.get_by_test_id("hint")).to_have_count(1)
    expect(phone.get_by_label("no cookie at all")).to_be_checked()
    answer_step(phone, DURU.steps[0])
    phone.wait_for_load_state()
    assert is_in_view(phone.locator("#outcome h2"))


def test_without_htmx_a_led_phone_still_follows_the_class(new_page, server, phone):
    console = sign_in(new_page(base_url=server.local), server.run("instructor", "link").decode())
    phone.route("**/htmx*", lambda route: route.abort())
    join(phone, create_workshop(console, "led"), "Ada")
    expect(phone.get_by_role("link", name="Catch up with the class")).to_be_visible()
    console.locator("[name=move][value=start]").click()
    choose(phone, DURU.prompts[0])
    lock_in(phone)
    expect(phone.get_by_test_id("phase")).to_contain_text("locked in")
    move(console, "close", "reveal")
    expect(phone.locator("[data-result=right]")).to_have_count(3)
    phone.wait_for_load_state()
    assert is_in_view(phone.locator("#outcome h2"))

    phone.get_by_role("link", name="Catch up with the class").scroll_into_view_if_needed()
    move(console, "next", "skip")
    expect(phone.get_by_test_id("story")).to_contain_text("The response arrives")
    phone.wait_for_load_state()
    assert is_in_view(phone.get_by_test_id("story"))


def test_buttons_keep_their_meaning_where_a_submit_event_has_no_submitter(phone):
    phone.add_init_script("delete SubmitEvent.prototype.submitter")
    phone.goto("/lessons/duru")
    choose(phone, DURU.prompts[0])
    phone.get_by_role("button", name="Give me a hint").click()
    expect(phone.get_by_test_id("hint")).to_have_count(1)
    phone.reload()
    expect(phone.locator("[name=prompt]")).to_have_value(DURU.prompts[0].id)

    phone.goto("/cookies")
    phone.get_by_role("button", name="Predict first").click()
    expect(phone.locator("#result [type=checkbox]").first).to_be_visible()


def test_a_browser_that_can_read_htmx_but_not_run_it_gets_the_plain_page(phone):
    phone.add_init_script("delete Element.prototype.replaceChildren")
    sent = []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request.resource_type))
    phone.goto("/lessons/duru")
    expect(phone.locator("#replay")).to_be_hidden()
    answer_step(phone, DURU.steps[0])
    assert set(sent) == {"document"}


def test_no_rule_is_lost_where_has_is_unknown():
    """A browser drops a whole list of selectors for one that it does not know, except inside :is()."""
    for sheet in (ROOT / "static").glob("*.css"):
        for selectors in re.findall(r"[^{}]*:has\([^{}]*(?={)", re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"))):
            listed = re.split(r",(?![^()]*(?:\([^()]*\)[^()]*)*\))", selectors)
            assert all(":has(" in each for each in listed), f"{sheet.name}: {selectors.strip()}"
