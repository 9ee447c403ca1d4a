import re

import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from tests.support.server import Server
from tests.support.student import PHONE, assert_accessible, assert_fits_width, choose, lock_in
from tests.support.teacher import create_workshop, join, move, sign_in

pytestmark = pytest.mark.long

DURU = built_in_lessons()["duru"]


def open_projector(page, server, *lesson_and_language):
    sign_in(page, server.run("instructor", "link").decode())
    create_workshop(page, "led", *lesson_and_language)
    page.goto(page.url + "/projector")
    return page


def test_a_led_lesson_with_a_second_vote_and_a_restart(new_page, tmp_path):
    with Server(tmp_path) as server:
        console = sign_in(new_page(base_url=server.local), re.search(r"http\S+token\S+", server.output)[0])
        code = create_workshop(console, "led")
        with console.expect_popup() as popup:
            console.get_by_role("link", name="Open the projector").click()
        wall = popup.value
        phones = [join(new_page(base_url=server.url, viewport=PHONE), code, name) for name in ("İpek", "李雷", "İpek")]
        expect(wall.get_by_test_id("answered")).to_have_text("3 joined")
        wall.keyboard.press("PageDown")
        for phone, right in zip(phones, (True, False, True), strict=True):
            choose(phone, DURU.prompts[0], right)
        lock_in(phones[0])
        lock_in(phones[1])
        expect(console.get_by_test_id("advice")).to_contain_text("discuss")

        console.get_by_role("button", name="Close the vote").dblclick()
        expect(phones[2].get_by_test_id("phase")).to_contain_text("closed")
        server.crash_and_restart()
        console.get_by_role("button", name="Reopen").click()
        lock_in(phones[2])
        expect(wall.get_by_test_id("answered")).to_contain_text("3 answered")

        console.get_by_role("button", name="Close the vote").click()
        console.get_by_role("button", name="Discuss and vote again").click()
        for phone in phones:
            choose(phone, DURU.prompts[0])
            lock_in(phone)
            expect(phone.get_by_test_id("phase")).to_contain_text("locked in")
        expect(wall.locator("body")).not_to_contain_text("İpek")
        for page in (console, wall, phones[0]):
            assert_accessible(page)
        wall.keyboard.press("PageDown")
        expect(wall.get_by_test_id("answered")).to_contain_text("closed")
        expect(wall.get_by_test_id("distribution")).to_have_count(0)
        wall.keyboard.press("PageDown")
        expect(wall.get_by_test_id("distribution")).to_contain_text("Vote 2")
        for phone in phones:
            expect(phone.locator("[data-result=right]")).to_have_count(3)
        assert_accessible(wall)

        console.get_by_role("button", name="Next").click()
        phones[0].get_by_label("The session store").check()
        console.get_by_role("button", name="Skip").dblclick()
        expect(phones[0].get_by_text("2/9")).to_be_visible()
        expect(phones[0].locator(":checked")).to_have_count(0)
        console.get_by_role("link", name="Report").click()
        expect(console.get_by_test_id("gains")).to_contain_text("+33")
        assert_accessible(console)


def test_the_projector_alone_runs_on_hand_counts(new_page, server):
    wall = open_projector(new_page(base_url=server.local), server)
    assert_accessible(wall)
    wall.get_by_role("button", name="Open the first question").click()
    wall.get_by_text("Hand counts").click()
    wall.get_by_label("sid-a, the guest's ID").fill("17")
    assert_accessible(wall)
    wall.get_by_role("button", name="Save the counts").click()
    expect(wall.get_by_test_id("answered")).to_contain_text("17 answered")
    wall.get_by_role("button", name="Close the vote").click()
    wall.get_by_role("button", name="Reveal").click()
    expect(wall.get_by_test_id("distribution")).to_contain_text("17")


def test_no_slide_runs_off_the_wall(new_page, server):
    wall = open_projector(new_page(base_url=server.local), server, "tokens", "tr")
    version, moves = wall.locator("#controls [name=version]"), 0
    while wall.locator("#move-forward").count():
        before = version.input_value()
        wall.keyboard.press("PageDown")
        expect(version).not_to_have_value(before)
        assert wall.evaluate("document.documentElement.scrollHeight") <= wall.viewport_size["height"], moves
        moves += 1
    assert moves >= 3 * len(built_in_lessons()["tokens"].prompts)


def test_a_query_on_the_wall_answers_in_the_workshops_language(new_page, server):
    wall = open_projector(new_page(base_url=server.local, locale="en"), server, "ledger", "tr")
    move(wall, "start", "close", "reveal")
    expect(wall.get_by_test_id("row-count")).to_contain_text("0 satır")
    wall.goto("/instructor")
    expect(wall.locator("html")).to_have_attribute("lang", "en")


def test_the_other_pages_are_accessible_and_fit_a_phone(new_page, server):
    page = sign_in(new_page(base_url=server.local, viewport=PHONE), server.run("instructor", "link").decode())
    code = create_workshop(page, "self")
    base = page.url
    join(page, code, "W" * 40)
    page.goto(base + "/learners")
    learner = page.get_by_role("link", name="WWW").get_attribute("href")
    paths = ["/join", f"/join/{code}", "/resume", "/me", "/instructor", "/instructor/sign-in", learner]
    for url in (
        *paths,
        server.url + "/instructor",
        base,
        base + "/learners",
        base + "/settings",
        base + "/agenda",
        base + "/report",
    ):
        page.goto(url + "?lang=tr")
        assert_accessible(page)
        assert_fits_width(page)


def test_a_led_phone_keeps_a_querys_result_until_the_step_changes(new_page, server):
    console = sign_in(new_page(base_url=server.local), server.run("instructor", "link").decode())
    phone = join(new_page(viewport=PHONE), create_workshop(console, "led", "ledger"), "Ada")
    for moves, shown, results in (
        (("start", "close", "reveal"), "look at the log itself", 1),
        (("next",), "This log cannot tell us", 1),
        (("skip",), "A copy after logout", 0),
    ):
        move(console, *moves)
        expect(phone.locator("main")).to_contain_text(shown)
        expect(phone.get_by_test_id("row-count")).to_have_count(results)
    expect(phone.get_by_test_id("findings")).to_contain_text("session_revoked")
