import re
from pathlib import Path

import pytest

import lab
from lab import bundle
from lab.i18n.languages import languages
from lab.i18n.messages import gaps
from lab.lessons.library import atlas_guide, built_in_lessons
from lab.sim.actions import ACTIONS
from lab.web.pages.language import catalogue
from lab.web.pages.prose import prose


@pytest.mark.parametrize("language", languages())
def test_every_message_has_a_translation_with_the_same_placeholders(language):
    assert gaps(language) == []


def test_each_language_names_itself_and_english_is_first():
    names = [language.name for language in languages().values()]
    assert (names[0], languages()["tr"].name) == ("English", "Türkçe")


def test_every_message_that_a_template_names_exists():
    source = "".join(file.read_text(encoding="utf-8") for file in bundle.TEMPLATES.rglob("*.html"))
    keys = set(re.findall(r"""\bt\(["']([\w.]+\w)["'](?! [~%])""", source))
    assert len(keys) > 50
    assert {key for key in keys if key not in catalogue("en") and f"{key}.one" not in catalogue("en")} == set()


@pytest.mark.parametrize("lesson", [*built_in_lessons().values(), atlas_guide()], ids=lambda lesson: lesson.id)
def test_every_lesson_text_has_a_translation(lesson):
    def shape(value):
        if isinstance(value, dict):
            return {key: shape(item) for key, item in value.items()}
        return [shape(item) for item in value] if isinstance(value, tuple | list) else bool(value)

    assert {"en", "tr"} <= set(lesson.texts)
    for text in lesson.texts.values():
        assert shape(text.model_dump()) == shape(lesson.texts["en"].model_dump())


@pytest.mark.parametrize(("header", "language"), [("tr-TR,en;q=0.5", "tr"), ("de,tr;q=0.5", "tr"), ("de", "en")])
def test_the_browser_chooses_the_language(learner, header, language):
    assert f'<html lang="{language}">' in learner.open("/", headers={"Accept-Language": header}).text


def test_the_switch_wins_and_is_remembered(learner):
    learner.open("/lessons/duru?lang=tr")
    assert '<html lang="tr">' in learner.open("/", headers={"Accept-Language": "en"}).text


def test_prose_brings_no_markup_of_its_own():
    assert prose("**a** `<b>` <i>") == "<strong>a</strong> <code>&lt;b&gt;</code> &lt;i&gt;"


@pytest.mark.parametrize("tag", ["tr-TR", "TR", "tr_TR"])
def test_a_workshops_language_is_read_as_people_write_it(instructor, learner, tag):
    assert '<html lang="tr">' in learner.join(instructor.create(language=tag), "Ada").text


def test_a_workshop_in_an_unknown_language_is_refused(instructor):
    instructor.create(language="xx-TR")
    assert instructor.page.status_code == 422


@pytest.mark.parametrize("language", languages())
def test_every_action_has_a_name_and_a_stop_on_the_clock(language):
    needed = {f"{area}.{action}" for area in ("clock.stops", "policy.actions") for action in ACTIONS}
    # English stands in for a missing translation, so only the gaps tell.
    assert needed - set(catalogue(language)) == set()
    assert [gap for gap in gaps(language) if gap.partition(":")[0] in needed] == []


def test_no_message_is_plainly_unused():
    """A key must be written out, or start as some key that is put together does and go on with words from the code.

    So this misses a message whose words happen to be in use for something else.
    """
    code = [*bundle.TEMPLATES.rglob("*.html"), *Path(lab.__file__).parent.rglob("*.py")]
    source = "\n".join(file.read_text(encoding="utf-8") for file in code)
    whole = set(re.findall(r"""["']([\w.]+)["']""", source))
    starts = set(re.findall(r"""["']([a-z]+\.[\w.]*)(?:["'] ~|%[sd]|\{)""", source))
    starts |= {f"{area}.problems." for area in re.findall(r"""alert\(["'](\w+)""", source)}
    words = set(re.findall(r"[a-z]+", source.lower()))

    def may_be_used(key):
        rests = (key.removeprefix(start) for start in starts if key.startswith(start))
        return key in whole or any(set(re.findall(r"[a-z]+", rest)) <= words for rest in rests)

    # These are named by data: the lessons' terms, the challenges, the checks, and pydantic's kinds of error.
    keys = (
        key
        for key in catalogue("en")
        if not key.startswith(
            (
                "glossary.terms.",
                "challenges.faults.",
                "challenges.fixes.",
                "challenges.sets.",
                "files.",
                "checks.conditions.",
                "checks.each.",
                "checks.hints.",
            )
        )
    )
    assert {key for key in keys if not (may_be_used(key) or may_be_used(re.sub(r"\.(one|other)$", "", key)))} == set()
