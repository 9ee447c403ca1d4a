import pytest
from playwright.sync_api import expect

from lab.exercises.practice import NEW_SEEDS, generated_lesson
from tests.support.student import LAPTOP, SHORT_PHONE, answer_step, assert_fits_width, is_in_view, settle


@pytest.mark.parametrize(("viewport", "language"), [(LAPTOP, "en"), (SHORT_PHONE, "tr")], ids=["laptop", "phone"])
def test_a_wrong_answer_is_explained_in_view(new_page, viewport, language):
    page, seed = new_page(viewport=viewport, reduced_motion="reduce"), NEW_SEEDS[2]
    page.goto(f"/practice/absolute/{seed}?lang={language}")
    answer_step(page, generated_lesson("practice", ("absolute",), seed).steps[0], right=False)
    settle(page)
    expect(page.locator("#task-title")).to_contain_text("1181 + 600 = 1781")
    assert is_in_view(page.locator("#task-title"))
    assert_fits_width(page)
