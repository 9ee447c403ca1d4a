import pytest

from lab.lessons.library import built_in_lessons

LESSONS = built_in_lessons()


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
@pytest.mark.sweep
def test_every_lesson_can_be_led(instructor, learner, lesson):
    learner.join(instructor.create(lessons=[lesson.id], language="tr"), "Ada")
    instructor.move("start")
    for prompt in lesson.prompts:
        assert learner.vote(right=False).status_code == 200
        assert "distribution" not in instructor.open(instructor.base + "/projector").text
        instructor.move("close", "reveal")
        assert "distribution" in instructor.open(instructor.base + "/projector").text
        assert learner.open("/class").text.count('data-result="wrong"') >= len(prompt.questions)
        instructor.move("next")
    assert "soruda 0 doğru" in learner.open("/class").text
    for page in ("/projector", "/report"):
        assert instructor.open(instructor.base + page).status_code == 200
