import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from tests.support.student import LAPTOP, PHONE, assert_accessible, assert_fits_width
from tests.support.teacher import sign_in

pytestmark = pytest.mark.long

# A4 inside the page's margins, in CSS pixels.
PAPER = {"width": 703, "height": 1016}
CLIPPED = """() => [...document.querySelectorAll('main :is(.scene, .pane, .bar, .bar b, .card, .scroll, .answers li)')]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.textContent.trim().slice(0, 60))"""


@pytest.fixture
def teacher(new_page, server):
    return sign_in(new_page(base_url=server.local), server.run("instructor", "link").decode())


def test_a_lecturer_goes_from_the_list_to_a_step(teacher):
    teacher.goto("/instructor/lessons")
    assert_accessible(teacher)
    teacher.locator("main [href$='/duru']").click()
    teacher.locator("#contents li a").last.click()
    expect(teacher.locator(f"#step-{built_in_lessons()['duru'].steps[-1].id} .story")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("lesson_id", "language", "viewport"),
    [("ledger", "tr", PHONE), ("seven-flows", "en", LAPTOP), ("tokens", "en", LAPTOP)],
)
def test_it_is_accessible(teacher, lesson_id, language, viewport):
    teacher.set_viewport_size(viewport)
    teacher.goto(f"/instructor/lessons/{lesson_id}?lang={language}")
    assert_accessible(teacher)


@pytest.mark.parametrize("language", ["en", "tr"])
def test_every_lesson_fits_a_laptop_a_phone_and_paper(teacher, language):
    for lesson_id in built_in_lessons():
        teacher.goto(f"/instructor/lessons/{lesson_id}?lang={language}")
        for media, viewport in (("screen", LAPTOP), ("screen", PHONE), ("print", PAPER)):
            teacher.emulate_media(media=media)
            teacher.set_viewport_size(viewport)
            assert_fits_width(teacher)
            assert "sticky" not in styles(teacher, ".scene", "position")
        assert teacher.evaluate(CLIPPED) == [], lesson_id
        assert styles(teacher, ".scene", "breakInside") <= {"avoid"}
        heights = teacher.locator(".scene, .exhibit").evaluate_all("boxes => boxes.map(box => box.offsetHeight)")
        assert max(heights) < PAPER["height"], lesson_id


def styles(page, selector, name):
    return set(
        page.locator(selector).evaluate_all("(all, name) => all.map(each => getComputedStyle(each)[name])", name)
    )
