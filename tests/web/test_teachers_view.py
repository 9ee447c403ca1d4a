import html
import re
from collections import Counter

import pytest

from lab.lessons.authoring import write_new_lesson
from lab.lessons.library import built_in_lessons
from lab.settings import Settings
from lab.web.factory import create_app
from lab.web.pages.prose import prose
from lab.web.serving.lanes import lane_chooser
from tests.support.people import Instructor

LESSONS = built_in_lessons()
PAGES = ("/instructor/lessons", "/instructor/lessons/duru")


def parts(page, attribute):
    """What follows each such attribute, up to the next, by its value."""
    _, *pieces = re.split(rf'{attribute}([^"]+)"', page)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


def assert_shown(page, *texts):
    assert [text for text in texts if prose(text) not in page] == []


def assert_question_shown(shown, question, wording, text):
    answers = parts(shown, 'data-answer="')
    assert_shown(shown, wording.ask, wording.why)
    assert {answer for answer, said in answers.items() if "badge right" in said} == set(question.keys)
    for letter, choice in zip("ABCDEFGH", question.choices, strict=False):
        assert f">{letter}</b>" in answers[choice]
        assert_shown(answers[choice], wording.choices[choice].say, wording.choices[choice].why)
    for slip, why in wording.slips.items():
        assert_shown(answers[slip], why)
    for answer, name in question.misconceptions.items():
        assert_shown(answers[answer], text.misconceptions[name].name)
    for choice, query in question.queries.items():
        assert " ".join(query.split()) in " ".join(html.unescape(answers[choice]).split())


def assert_lesson_shown(page, lesson, language):
    text = lesson.text(language)
    body, ending = page.split('id="ending"')
    steps = parts(body, 'id="step-')
    assert list(steps) == list(lesson.step_by_id)
    for step in lesson.steps:
        words, shown = text.steps[step.id], steps[step.id]
        assert_shown(shown, words.story, *words.primer, words.outcome, words.evidence, *words.hints, words.notes)
        assert ('data-testid="exhibit"' in shown) == bool(step.exhibit)
        assert ('data-testid="comparison"' in shown) == bool(step.replays)
        assert 'class="scene' in shown or not step.uses_scene
        asked = parts(shown, 'data-question="')
        for question in (question for prompt in step.prompts for question in prompt.questions):
            assert_question_shown(asked[question.id], question, words.questions[question.id], text)
    assert_shown(ending, text.rule, *(each.correction for each in text.misconceptions.values()))
    assert_shown(ending, *(line for part in text.closing for line in part.text.splitlines()))
    assert [name for name, count in Counter(re.findall(r' id="(.*?)"', page)).items() if count > 1] == []
    assert not re.search("<form|hx-post", page)


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("lesson_id", LESSONS)
def test_every_key_hint_and_note_is_on_the_page(instructor, lesson_id, language):
    page = instructor.open(f"/instructor/lessons/{lesson_id}?lang={language}")
    assert_lesson_shown(page.text, LESSONS[lesson_id], language)


def test_an_own_lesson_is_listed_and_shown_in_the_language_that_it_has(tmp_path, database_url):
    app = create_app(Settings(tmp_path / "data", database_url, write_new_lesson(tmp_path, "mine", "tr")))
    lab, instructor = app.extensions["lab"], Instructor(app, "Author")
    try:
        listed = re.findall(r'href="/instructor/lessons/(.*?)"', instructor.open("/instructor/lessons").text)
        assert listed == [*LESSONS, "mine"]
        assert_lesson_shown(instructor.open("/instructor/lessons/mine").text, lab.lessons["mine"], "en")
    finally:
        lab.db.close()


def test_a_scene_is_the_one_that_a_learner_sees_after_the_reveal(instructor, learner):
    def scene(page):
        return re.sub(r"scene-\d+-", "scene-", re.search(r'(?s)<div class="holders.*?</section>', page)[0])

    steps = parts(instructor.open("/instructor/lessons/duru").text, 'id="step-')
    learner.finish("duru")
    for step_id, shown in steps.items():
        assert scene(shown) == scene(learner.open(f"/lessons/duru/{step_id}").text)


def test_a_tolerance_is_written_in_the_readers_language(instructor):
    assert "±0,5" in instructor.open("/instructor/lessons/seven-flows?lang=tr").text


@pytest.mark.parametrize("url", PAGES)
@pytest.mark.parametrize("who", ["signed-out visitor", "student", "joined student"])
def test_only_an_instructor_may_open_it(instructor, learner, who, url):
    if who == "student":
        learner.answer("duru")
    if who == "joined student":
        learner.join(instructor.create("self"), "Ada")
    page = learner.open(url)
    assert page.status_code == 403
    assert prose(LESSONS["duru"].text("en").blurb) not in page.text


def test_an_unknown_lesson_is_not_found(instructor):
    assert instructor.open("/instructor/lessons/nope").status_code == 404


@pytest.mark.parametrize("url", PAGES)
def test_it_takes_the_slow_lane(app, url):
    assert lane_chooser(app)("GET", url).lane == "slow"
