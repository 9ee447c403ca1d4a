import pytest
from playwright.sync_api import expect

from tests.support.student import LAPTOP, PHONE, SHORT_PHONE, assert_accessible, assert_fits_width, lock_in, play

pytestmark = pytest.mark.long

both_sizes = pytest.mark.parametrize("size", [SHORT_PHONE, LAPTOP], ids=["phone", "laptop"])


def press(page, name, at=None):
    if at is not None:
        page.locator("[form=act][name=at]").fill(str(at))
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_a_sandbox_link_shows_the_same_frames_to_anyone(page, new_page):
    play(page, steps=2)
    page.go_back()
    page.get_by_role("link", name="Open in sandbox").click()
    press(page, "Log out")
    page.get_by_label("Predict first").check()
    press(page, "Present the copy")
    assert_accessible(page)
    page.get_by_label("is unchanged").check()
    page.get_by_label("accepted").check()
    lock_in(page)
    expect(page.locator("[data-result=wrong]")).to_contain_text("rejected")
    friend = new_page(viewport=PHONE)
    friend.goto(page.get_by_test_id("link").get_attribute("href"))
    for name in ("jar", "store", "check"):
        assert friend.get_by_test_id(name).text_content() == page.get_by_test_id(name).text_content()


@both_sizes
def test_a_branched_run(new_page, size):
    page = new_page(viewport=size)
    page.goto("/sandbox")
    press(page, "Log in", at=10)
    press(page, "Log out", at=50)
    press(page, "Present the copy", at=60)
    expect(page.get_by_test_id("decision")).to_be_in_viewport()
    page.get_by_label("Predict first").check()
    page.get_by_label("Go to a second").fill("45")
    page.keyboard.press("Enter")
    expect(page.get_by_text("This step will start a new branch.")).to_be_visible()
    expect(page.get_by_label("Predict first")).to_be_checked()
    page.get_by_label("Predict first").uncheck()
    page.reload()
    press(page, "Open a book")
    expect(page.get_by_test_id("steps").locator("li").last).to_contain_text("t=45")
    page.get_by_role("link", name="Main line", exact=True).click()
    page.get_by_text("Policy:", exact=True).click()
    page.locator("[name=logout]").select_option("none")
    page.locator("[name=idle]").fill("1.000")
    press(page, "Wait")
    press(page, "Remove the last step")
    press(page, "Replay the same steps")
    expect(page.locator("#refused")).to_be_in_viewport(ratio=1)
    page.locator("[name=idle]").fill("300 s")
    press(page, "Replay the same steps")
    expect(page.locator("[data-parts]")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this line").click()
    assert "at: 60" in download.value.path().read_text()
    assert_accessible(page)
    assert_fits_width(page)
    press(page, "Remove step 2")
    expect(page.get_by_test_id("steps").locator("li")).to_have_count(2)


def test_enter_does_what_its_field_is_for(page):
    page.goto("/sandbox")
    page.get_by_text("Set or read cookies by hand").click()
    for field, typed, done in (("[name=header]", "a=1", "Offer the jar"), ("[form=act][name=at]", "9", "Wait")):
        page.locator(field).fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_test_id("steps").locator("li").last).to_contain_text(done)


@both_sizes
def test_a_challenge_is_solved_after_a_wrong_try(new_page, size):
    page = new_page(viewport=size)
    page.goto("/challenges")
    assert_accessible(page)
    page.get_by_role("link", name="Atlas 13").click()
    press(page, "Log in")
    page.get_by_label("Which fault").select_option("late_deadline")
    press(page, "Submit this run")
    expect(page.get_by_test_id("feedback")).to_contain_text("no protected request")
    expect(page.get_by_test_id("feedback")).to_be_in_viewport(ratio=1)
    press(page, "Open a book", at=300)
    expect(page.get_by_test_id("wire").get_by_text("200")).to_be_in_viewport()
    press(page, "Open a book", at=601)
    expect(page.locator("[data-tested]").last).to_contain_text("deadline")
    page.get_by_text("Give up and see the answer").click()
    expect(page.get_by_role("button", name="Yes, show the answer")).to_be_visible()
    assert_accessible(page)
    assert_fits_width(page)
    press(page, "Submit this run")
    page.get_by_label("making it 299").check()
    press(page, "Apply it and replay")
    expect(page.get_by_test_id("trial").locator("[data-parts]")).to_contain_text("1800")
    assert_accessible(page)
    assert_fits_width(page)
    page.get_by_label("Refuse when now").check()
    press(page, "Apply it and replay")
    expect(page.get_by_test_id("debrief")).to_contain_text("Solved")
    expect(page.locator("[data-parts]").first).to_contain_text("idle expired")
    assert_accessible(page)
    assert_fits_width(page)
