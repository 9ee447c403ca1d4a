import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from tests.support.student import (
    LAPTOP,
    SMALL_PHONE,
    answer_step,
    assert_accessible,
    assert_clock_labels_apart,
    assert_fits_width,
    play,
)

LESSONS = built_in_lessons()


@pytest.mark.parametrize("right", [True, False], ids=["right", "wrong"])
@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
@pytest.mark.sweep
def test_every_lesson_can_be_finished(new_page, lesson, language, right):
    page = new_page(locale=language, viewport=LAPTOP if right else SMALL_PHONE, reduced_motion="reduce")

    def assert_legible():
        assert_fits_width(page)
        assert_clock_labels_apart(page)

    play(page, lesson.id, right, at_each_screen=assert_legible)
    total = sum(len(prompt.questions) for prompt in lesson.prompts)
    score = {"en": "{} of {} right", "tr": "{1} soruda {0} doğru"}[language].format(total if right else 0, total)
    expect(page.get_by_test_id("summary")).to_contain_text(score)
    assert_legible()


def test_the_board_measures_what_the_learner_sets(page):
    page.goto("/lessons/seven-flows")
    for step in LESSONS["seven-flows"].steps:
        answer_step(page, step)
        if step.id in ("second-factor-fixed", "survivors"):
            assert_accessible(page)
        if step.id == "transfer":
            expect(page.locator("[data-table=transfer] td")).to_have_text(
                ["0", "3 / 3", "!!! 3", "2 / 3", "0", "3 / 3"]
            )
        page.get_by_test_id("next").click()
    page.get_by_text("Set the flows yourself").click()
    board, outside = page.get_by_test_id("board"), page.locator("[data-table=rules] tfoot td")
    expect(outside).to_have_text("4 / 7 (57.1%)")
    for name, value, shown in (
        ("logout", "all", "5 / 7 (71.4%)"),
        ("device_change", "in_place", "6 / 8 (75%)"),
        ("central", "true", "0 / 8 (0%)"),
        ("transfer_reported", "false", "1 / 8 (12.5%)"),
        ("versioned", "true", "0 / 8 (0%)"),
    ):
        board.locator(f"[name={name}]").select_option(value)
        expect(outside).to_have_text(shown)
    assert_accessible(page)


def test_a_learner_on_this_machine_runs_edits_and_writes_queries(new_page, server):
    page, steps = new_page(base_url=server.local), LESSONS["ledger"].steps
    play(page, "ledger", steps=2)
    answer_step(page, steps[2])
    findings = page.get_by_test_id("findings")
    expect(findings.locator(".lit")).to_contain_text(["100"])
    assert_accessible(page)
    page.get_by_text("Edit the query").click()
    for text, shown in (("Ledger | where seq = 3", "Line 1, column 20"), ("Ledger | where seq < 3", "2 rows")):
        page.locator("[name=kql]").fill(text)
        page.get_by_role("button", name="Run the query").click()
        expect(findings).to_contain_text(shown)
    expect(findings.locator(".lit")).to_have_count(2)
    for step in steps[3:]:
        page.get_by_test_id("next").click()
        if step.id == "write-filter":
            page.get_by_role("button", name="Try it").click()
            expect(findings).to_contain_text("6 rows")
        answer_step(page, step)
    page.get_by_test_id("next").click()
    expect(page.get_by_test_id("summary")).to_contain_text("17 of 17")
