import pytest
from playwright.sync_api import expect

from lab.lessons.library import atlas_guide
from tests.support.server import Server
from tests.support.student import PHONE, assert_accessible, assert_fits_width, choose, lock_in
from tests.support.tls import certificate

pytestmark = pytest.mark.long


@pytest.fixture(params=["localhost", "plain", "https"])
def atlas(request, new_page, server, tmp_path):
    """A page at /atlas, and the name that its cookie should have."""
    if request.param == "https":
        cert, key = certificate(tmp_path)
        with Server(tmp_path, "--cert", cert, "--key", key) as secure:
            yield new_page(base_url=f"https://lab.test:{secure.port}", ignore_https_errors=True), "__Host-hd_session"
    elif request.param == "plain":
        yield new_page(), "hd_session"
    else:
        yield new_page(base_url=f"http://localhost:{server.port}"), "__Host-hd_session"


def real_cookie(page, name):
    found = [cookie for cookie in page.context.cookies() if cookie["name"].endswith("hd_session")]
    assert [(c["name"], c["httpOnly"], c["secure"]) for c in found] in ([], [(name, True, name != "hd_session")])
    assert not any(cookie["value"] in page.content() for cookie in found)
    return found[0] if found else None


def test_the_guided_path_against_the_real_cookie_store(atlas):
    page, name = atlas
    page.goto("/atlas")
    page.get_by_role("button", name="Start the guided path").click()
    expect(page.get_by_test_id("jar")).to_contain_text("sid-a")
    expect(page.get_by_test_id("dropped")).to_have_count(int(name == "hd_session"))
    values, shown = [real_cookie(page, name)["value"]], []
    for step in atlas_guide().steps:
        choose(page, step.prompts[0])
        lock_in(page)
        if step.id == "by-hand":
            expect(page.get_by_test_id("phase")).to_contain_text("still sends")
            page.context.clear_cookies(name=name)
            page.get_by_text("I have deleted it").click()
        page.get_by_test_id("site").locator(".primary").click()
        expect(page.get_by_test_id("verdict")).to_be_visible()
        values.append((real_cookie(page, name) or {}).get("value"))
        shown.append(page.locator(".shelf").inner_text())
        expect(page.locator(".handle")).to_contain_text(step.after.frame.facts["jar"] or "empty")
        page.get_by_test_id("next").click()
    assert [value and values.index(value) for value in values] == [0, 1, 1, 1, 1, 5, None, 7, None]
    assert "did not find the cookie in document.cookie. Its fetch got status 200" in shown[1]
    assert [shown[index][:3] for index in (2, 3, 7)] == ["200", "401", "401"]
    expect(page.get_by_test_id("summary")).to_contain_text("12 of 12")


def test_an_old_real_handle_is_refused_after_rotation_and_after_logout(atlas):
    page, name = atlas
    page.goto("/atlas")
    page.get_by_role("button", name="Explore freely").click()
    expect(page.get_by_test_id("jar")).to_contain_text("sid-a")
    kept = []
    for button, label in (("Log in as Duru", "sid-b"), ("Log out", "empty")):
        kept.append(real_cookie(page, name))
        page.get_by_role("button", name=button).click()
        expect(page.locator(".handle ins")).to_contain_text(label)
    for cookie, reason in zip(kept, ("rotated", "revoked"), strict=True):
        page.context.add_cookies([cookie])
        assert page.goto("/atlas/books/own").status == 401
        expect(page.get_by_test_id("check")).to_contain_text(reason)


def test_atlas_and_the_workbench_are_accessible_and_fit_a_phone(new_page):
    page = new_page(viewport=PHONE, locale="tr")
    for url, buttons in (("/atlas", ["Rehberli turu başlat"]), ("/cookies", ["Önce tahmin et", "Kilitle ve göster"])):
        page.goto(url)
        for button in buttons:
            page.get_by_role("button", name=button).click()
            page.wait_for_load_state("networkidle")
            assert_accessible(page)
            assert_fits_width(page)
    expect(page.get_by_test_id("finding")).to_have_count(3)
