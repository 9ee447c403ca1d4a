"""Trying a query, and being shown where a wrong one goes wrong."""

import pytest
from playwright.sync_api import expect

from tests.support.authors import a_step, query_question, write_lesson
from tests.support.server import Server
from tests.support.student import LAPTOP, SHORT_PHONE, assert_accessible, assert_fits_width, is_in_view, lock_in

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    two = a_step(query_question(name="a"), query_question(wrong="print Count = 7", name="b"))
    write_lesson(folder, two, a_step(query_question(), name="two", exhibit={"kind": "ledger"}))
    with Server(tmp_path_factory.mktemp("lab"), "--lessons", str(folder)) as server:
        yield server


@pytest.mark.parametrize("viewport", [LAPTOP, SHORT_PHONE], ids=["laptop", "phone"])
def test_each_try_works_every_time_and_a_wrong_query_is_shown_its_row(new_page, own, viewport):
    page = new_page(base_url=own.local, viewport=viewport, reduced_motion="reduce")
    page.goto("/lessons/mine")
    for index, rows in ((1, 2), (0, 3), (1, 4)):
        page.locator("textarea").nth(index).fill(f"range x from 1 to {rows} step 1")
        page.get_by_role("button", name="Try it").nth(index).click()
        count = page.get_by_test_id("findings").nth(index).get_by_test_id("row-count")
        expect(count).to_contain_text(f"{rows} rows")
        assert is_in_view(count)
    # One is a choice, word for word, whose difference the page has to fetch.
    page.locator("[name=q-a]").fill("Ledger | take 0 | count")
    page.locator("[name=q-b]").fill("print Count = 9")
    page.locator("[value=fairly]").check()
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("difference")).to_have_count(2)
    assert_fits_width(page)
    assert_accessible(page)
    page.get_by_test_id("next").click()
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_test_id("exhibit").locator(".lit").first).to_be_visible()


def test_a_visitor_with_no_script_tries_a_choice_and_sees_the_difference(new_page, own):
    page = new_page(base_url=own.url, java_script_enabled=False)
    page.goto("/lessons/mine")
    page.locator("[name=q-b][value=yes]").check()
    page.get_by_role("button", name="Try it").nth(1).click()
    expect(page.get_by_test_id("row-count")).to_contain_text("1 row")
    page.go_back()
    for field in ("[name=q-a][value=yes]", "[name=q-b][value=no]", "[value=fairly]"):
        page.locator(field).check()
    lock_in(page)
    page.get_by_role("button", name="Show where").click()
    expect(page.get_by_test_id("difference")).to_contain_text("It misses this row")
