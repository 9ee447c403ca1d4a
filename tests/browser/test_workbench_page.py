import pytest
from playwright.sync_api import expect

from tests.support.student import LAPTOP, SHORT_PHONE, assert_accessible, assert_fits_width

SCREENS = pytest.mark.parametrize("viewport", [LAPTOP, SHORT_PHONE], ids=["laptop", "phone"])
ROW = "id\t1\tatlas.example\t/\tSession\t3 B\t✓\t✓\tLax"


def show(page, **fields):
    for name, text in fields.items():
        page.locator(f"[name={name}]").fill(text)
    page.get_by_role("button", name="Just show me").click()


@SCREENS
@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_a_paste_that_is_not_understood_is_named_in_view_and_can_be_put_right(new_page, viewport, script):
    page = new_page(viewport=viewport, java_script_enabled=script)
    page.goto("/cookies")
    show(page, headers=ROW)
    unread = page.get_by_test_id("unread")
    expect(unread).to_contain_text("Line 1:")
    expect(unread).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_test_id("finding")).to_have_count(0)
    expect(page.locator("[name=headers]")).to_have_value(ROW)
    if script:
        assert_accessible(page)
        assert_fits_width(page)

    page.locator("#problem-headers a").click()
    expect(page.locator("[name=headers]")).to_be_in_viewport()
    show(page, headers=f"{ROW}\nid=1; Path=/; HttpOnly", source="atlas.example")
    expect(page.get_by_test_id("finding")).to_have_count(1)
    expect(page.get_by_test_id("headers")).to_have_text("Cookie: id=1 document.cookie: (nothing)")
    expect(page.get_by_test_id("headers")).to_be_in_viewport()
    expect(unread).to_be_in_viewport(ratio=0.99)


def test_a_bad_address_is_refused_in_view_on_a_phone(new_page):
    page = new_page(viewport=SHORT_PHONE)
    page.goto("/cookies")
    page.locator("[name=source]").fill("not an address")
    page.locator("[name=source]").press("Enter")
    expect(page.locator("#problem-source")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_enter_on_a_tick_locks_the_ticks_in(new_page, script):
    page = new_page(java_script_enabled=script)
    page.goto("/cookies")
    page.get_by_role("button", name="Predict first").click()
    page.locator("[name=stored-1]").check()
    page.locator("[name=stored-1]").press("Enter")
    expect(page.locator("[data-result]").first).to_have_attribute("data-result", "right")


@SCREENS
def test_a_logout_from_another_address_is_shown_to_miss(new_page, viewport):
    page = new_page(viewport=viewport)
    page.goto("/cookies")
    page.get_by_text("Add a second response").click()
    show(page, headers="sid=1", second_headers="sid=; Max-Age=0", second_source="/account/logout")
    expect(page.get_by_test_id("miss").locator("tbody tr > *")).to_have_text(["Path", "/", "/account"])
    assert_accessible(page)
    assert_fits_width(page)
