"""What is in view on a small screen. Each walk lists every place where something is not."""

import pytest
from playwright.sync_api import expect

from lab.lessons.library import atlas_guide, built_in_lessons
from tests.support.student import LAYERS, SHORT_PHONE, answer_step, choose, is_in_view, lock_in, settle

pytestmark = pytest.mark.long

LESSONS = built_in_lessons()
ANSWERS = ".questions .choice, .questions .number input, .questions textarea"


def layers(page):
    """The three layers, or nothing where the step is about an exhibit."""
    return {name: page.get_by_test_id(name) for name in LAYERS} if page.locator("#scene").is_visible() else {}


def out_of_view(moment, things):
    return [f"{moment}: {name}" for name, thing in things.items() if not is_in_view(thing)]


@pytest.mark.parametrize("language", ["en", "tr"])
def test_durus_steps_open_on_the_story_the_layers_and_the_first_choice(new_page, language):
    page, missing = new_page(viewport=SHORT_PHONE, locale=language, reduced_motion="reduce"), []
    page.goto("/lessons/duru")
    for step in LESSONS["duru"].steps:
        page.wait_for_url(f"**/{step.id}")
        things = {name: page.get_by_test_id(name) for name in ("story", *LAYERS)}
        missing += out_of_view(step.id, {**things, "first choice": page.locator(ANSWERS).first})
        answer_step(page, step)
        page.get_by_test_id("next").click()
    assert not missing, "; ".join(missing)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_the_layers_stay_in_view_while_answering_and_a_reveal_opens_on_its_outcome(new_page, lesson):
    # Turkish is the longer text.
    page, missing = new_page(viewport=SHORT_PHONE, locale="tr", reduced_motion="reduce"), []
    page.goto(f"/lessons/{lesson.id}")
    for step in lesson.steps:
        for prompt in step.prompts:
            choose(page, prompt)
            last_choice = page.get_by_test_id("prediction").locator(ANSWERS).last
            last_choice.evaluate("choice => choice.scrollIntoView({ block: 'end' })")
            missing += out_of_view(f"answering {prompt.id}", {**layers(page), "last choice": last_choice})
            lock_in(page)
            expect(page.locator(f'[name=prompt][value="{prompt.id}"]')).to_have_count(0)
            settle(page)
            missing += out_of_view(f"revealing {prompt.id}", {"outcome": page.locator("#outcome h2")})
        page.get_by_test_id("next").click()
    assert not missing, "; ".join(missing)


def test_live_atlas_shows_its_verdict_after_an_action(new_page):
    page = new_page(viewport=SHORT_PHONE, reduced_motion="reduce")
    page.goto("/atlas")
    page.get_by_role("button", name="Start the guided path").click()
    for step in atlas_guide().steps[:3]:  # a form, a script and a link
        choose(page, step.prompts[0])
        lock_in(page)
        page.get_by_test_id("site").locator(".primary").click()
        expect(page.get_by_test_id("verdict")).to_be_visible()
        page.wait_for_load_state()
        assert is_in_view(page.locator("#outcome h2")), step.id
        page.get_by_test_id("next").click()


def test_live_atlas_shows_its_decision_when_exploring_freely(new_page):
    page = new_page(viewport=SHORT_PHONE, reduced_motion="reduce")
    page.goto("/atlas")
    page.get_by_role("button", name="Explore freely").click()
    page.get_by_role("link", name="Open my book").click()
    page.wait_for_url("**/books/own*")
    assert is_in_view(page.get_by_test_id("decision"))


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_stores_last_column_is_not_cut_off_on_a_tablet(new_page, graduate, language):
    page = new_page(storage_state=graduate, reduced_motion="reduce")
    page.goto(f"/lessons/duru/first-book?lang={language}")
    store = page.get_by_test_id("store")
    expect(store.locator("tbody td").last).to_have_text("1810")
    for width in (900, 950, 1000, 1250):
        page.set_viewport_size({"width": width, "height": 768})
        pane, cell = store.bounding_box(), store.locator("tbody td").last.bounding_box()
        assert cell["x"] + cell["width"] <= pane["x"] + pane["width"], width
