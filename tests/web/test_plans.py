import re

import pytest

from lab.classroom.agenda.editing import lesson_item
from lab.classroom.agenda.items import CHECKS
from lab.classroom.agenda.plans import plans
from lab.classroom.people import workshops
from lab.exercises.challenges import challenges
from lab.lessons.library import built_in_lessons
from tests.support.screen import says

# Eight hours, less joining, lunch and two breaks.
WORKING_DAY = 8 * 60 - 5 - 60 - 2 * 15


@pytest.mark.parametrize("name", plans())
def test_a_plan_names_only_what_exists_and_fits_its_time(name):
    plan = plans()[name]
    assert len({item.id for item in plan.items}) == len(plan.items)
    assert plan.minutes <= (WORKING_DAY if name == "day" else int(name))
    set_challenges = [each for item in plan.items for each in item.challenges]
    assert len(set(set_challenges)) == len(set_challenges)
    for item in plan.items:
        assert item.kind != "check" or item.id in CHECKS
        assert item.kind != "lesson" or set(item.steps) <= set(built_in_lessons()[item.id].step_by_id)
        assert set(item.challenges) <= set(challenges().by_id)


@pytest.mark.parametrize("name", plans())
def test_the_forward_button_alone_runs_a_plan_to_its_end(db, instructor, learner, name):
    code, visited = instructor.create_from_plan(name), []
    learner.join(code, "Ada")
    instructor.projector()
    while forward := re.search(r'name="move" value="(.*?)"', instructor.page.text):
        assert instructor.post(instructor.path, {"move": forward[1]}).status_code == 200
        assert learner.open("/class").status_code == 200
        visited.append(workshops.by_code(db, code).item)
        assert len(visited) < 400
    assert list(dict.fromkeys(visited)) == [*(item.id for item in plans()[name].items), None]
    assert says(learner.page, "led.waiting.own_time")


def test_the_day_gives_each_lesson_whole_the_time_that_it_needs():
    lessons = [item for item in plans()["day"].items if item.kind == "lesson"]
    assert {"real-code", "session-ids", "csrf", "accounts", "sso"} <= {item.id for item in lessons}
    assert lessons == [lesson_item(built_in_lessons()[item.id], item.pace) for item in lessons]


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_dashboard_offers_the_day_with_its_breaks(instructor, language):
    page = instructor.open(f"/instructor?lang={language}")
    assert says(page, "agenda.day.create", language)
    assert says(page, "agenda.day.about", language)
