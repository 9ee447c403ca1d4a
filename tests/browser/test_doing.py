import re
import subprocess

from playwright.sync_api import expect

from tests.support.server import APP, ROOT, Server
from tests.support.student import assert_accessible, lock_in


def test_practice_goes_on(page):
    page.goto("/practice")
    for _ in range(2):
        page.locator("[name=q-check]").first.check()
        page.get_by_label("Guessing").check()
        lock_in(page)
        page.get_by_test_id("next").click()
    expect(page.get_by_test_id("tally")).to_contain_text("of 2 right")
    assert_accessible(page)


def test_a_lesson_made_by_following_the_docs(new_page, tmp_path):
    guide = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    *commands, serve = (line.split() for line in re.findall(r"^python app.py (.*)", guide, re.MULTILINE))
    for command in commands:
        subprocess.run([*APP, *command], cwd=tmp_path, check=True)
    with Server(tmp_path, *serve[1:]) as server:
        page = new_page(base_url=server.url, locale="tr")
        page.goto("/")
        page.get_by_role("link", name="My first lesson").click()
        page.get_by_label("rejected").check()
        page.get_by_label("Kesin").check()
        lock_in(page)
        page.get_by_test_id("next").click()
        expect(page.get_by_test_id("summary")).to_contain_text("1 soruda 1 doğru")
