"""axe, in light and in dark."""

import pytest

from lab.lessons.library import built_in_lessons
from tests.support.student import LAPTOP, SHORT_PHONE, answer_step, assert_accessible

pytestmark = pytest.mark.long

DURU = built_in_lessons()["duru"]


@pytest.mark.parametrize("path", ["/", "/glossary", "/lessons/nope"])
def test_a_page_is_accessible(page, path):
    page.goto(path)
    assert_accessible(page)


@pytest.mark.parametrize("viewport", [LAPTOP, SHORT_PHONE], ids=["laptop", "phone"])
def test_a_step_is_accessible_before_and_after_its_reveal(new_page, viewport):
    page = new_page(viewport=viewport, reduced_motion="reduce")
    page.goto("/lessons/duru")
    answer_step(page, DURU.steps[0], right=False, at_each_screen=lambda: assert_accessible(page))


def test_a_step_with_a_branch_every_detail_and_an_open_term_is_accessible(new_page, graduate):
    page = new_page(storage_state=graduate, reduced_motion="reduce")
    page.goto("/lessons/duru/logout-sent?details=all")
    page.get_by_test_id("story").locator(".term").first.click()
    assert_accessible(page)


def test_a_summary_is_accessible_with_everything_unfolded(new_page, graduate):
    page = new_page(storage_state=graduate, reduced_motion="reduce")
    page.goto("/lessons/duru/summary")
    for fold in page.get_by_test_id("summary").locator("summary").all():
        fold.click()
    assert_accessible(page)
