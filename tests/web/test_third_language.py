"""A language that is only partly translated, added by its files alone."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lab
from lab import bundle
from lab.exercises.practice import CHECKED, generated_lesson
from lab.i18n.languages import languages
from lab.i18n.messages import gaps, messages
from lab.i18n.numbers import in_language
from lab.lessons.authoring import write_new_lesson
from lab.lessons.library import built_in_lessons, load_lesson
from tests.support.people import hidden_fields

# Polish has a decimal comma, and more plural forms than English.
POLISH = {
    "language.yaml": "name: Polski",
    "site.yaml": """
headline: Ciasteczko to tylko nośnik.
start:
steps_done: "{gotowe} z {total}"
length:
  one: "{n} krok · {minutes} min"
  many: "{n} kroków · {minutes} min"
""",
    "practice.yaml": """
ask: Ostatnie żądanie jest
limits: Limit {idle s
rule: Najpierw {{ciasteczko}}
""",
    "lesson.yaml": "step: [not closed",
    "join.yaml": "",
}


def forget_what_was_worded():
    generated_lesson.cache_clear()
    for name, module in list(sys.modules.items()):
        if name.startswith(("lab.i18n.", "lab.web.")):
            for value in list(vars(module).values()):
                if getattr(type(value), "cache_clear", None) and value.__module__ == name:
                    value.cache_clear()


@pytest.fixture(autouse=True)
def polish(tmp_path, monkeypatch):
    folder = shutil.copytree(bundle.MESSAGES, tmp_path / "messages") / "pl"
    folder.mkdir()
    for name, content in POLISH.items():
        (folder / name).write_text(content, encoding="utf-8")
    monkeypatch.setattr(bundle, "MESSAGES", folder.parent)
    forget_what_was_worded()
    yield folder
    forget_what_was_worded()


@pytest.fixture
def lesson_folder(tmp_path):
    return write_new_lesson(tmp_path, "mine", "en")


def test_it_is_listed_after_english_by_its_own_name():
    assert (next(iter(languages())), languages()["pl"].name) == ("en", "Polski")


def test_without_a_name_it_goes_by_its_code(polish):
    (polish / "language.yaml").unlink()
    assert languages()["pl"].name == "pl"


def test_the_switch_offers_it(learner):
    page = learner.open("/").text
    assert ("Polski" in page, "lang=pl" in page) == (True, True)


def test_the_dashboard_offers_it(instructor):
    assert 'name="language" value="pl"' in instructor.open("/instructor").text


def test_a_workshop_can_be_held_in_it(instructor, learner):
    learner.join(instructor.create(pace="self", language="pl"), "Ada")
    assert '<html lang="pl">' in learner.open("/").text


def test_the_command_line_offers_it(polish):
    program = (
        "import pathlib, sys; from lab import bundle; bundle.MESSAGES = pathlib.Path(sys.argv.pop(1));"
        "from lab.cli import main; main()"
    )
    command = [sys.executable, "-c", program, polish.parent, "workshop", "create", "--help"]
    assert "|pl|" in subprocess.check_output(command, cwd=Path(lab.__file__).parent.parent, text=True)


def test_a_page_mixes_what_is_translated_with_english(learner):
    page = learner.open("/", headers={"Accept-Language": "pl"}).text
    assert ("Ciasteczko to tylko nośnik." in page, "There is no sign-up." in page) == (True, True)


@pytest.mark.parametrize(
    "key",
    [
        pytest.param("kql.place", id="missing file"),
        pytest.param("lesson.step", id="broken file"),
        pytest.param("site.review", id="missing key"),
        pytest.param("site.start", id="no text"),
        pytest.param("site.steps_done", id="wrong placeholder"),
        pytest.param("practice.limits", id="stray brace"),
        pytest.param("practice.rule", id="doubled braces"),
    ],
)
def test_english_stands_in_and_the_parity_check_says_so(key):
    assert messages("pl")[key] == messages("en")[key]
    assert any(gap.startswith(f"{key}: ") for gap in gaps("pl"))


def test_the_parity_check_names_a_missing_file_and_accepts_further_plural_forms():
    assert "kql.yaml: the file is missing" in gaps("pl")
    assert not any(gap.startswith("site.length.many") for gap in gaps("pl"))


def test_a_wrong_placeholder_does_not_break_its_page(learner):
    learner.answer()
    assert "of 9 steps done" in learner.open("/?lang=pl").text


def test_counts_take_its_own_plural_forms(learner):
    assert "9 kroków" in learner.open("/?lang=pl").text


def test_a_plural_form_that_it_lacks_is_shown_in_english(learner, polish):
    (polish / "site.yaml").write_text('length: {one: "{n} krok · {minutes} min"}', encoding="utf-8")
    forget_what_was_worded()
    assert "9 steps" in learner.open("/?lang=pl").text


def test_numbers_take_its_decimal_sign():
    assert [in_language("2.5", code) for code in ("en", "pl", "tr")] == ["2.5", "2,5", "2,5"]


@pytest.mark.parametrize("language", ["en", "pl", "tr"])
def test_practice_works_in_every_language(learner, language):
    page = learner.open("/practice", headers={"Accept-Language": language})
    assert (page.status_code, "prompt" in hidden_fields(page.text)) == (200, True)
    assert messages(language)["practice.ask"] in page.text


def test_it_changes_no_practice_question(polish):
    def questions():
        lesson = generated_lesson("practice", CHECKED, 7)
        return lesson.content_hash, lesson.text("en"), lesson.text("tr")

    beside_polish = questions()
    shutil.rmtree(polish)
    forget_what_was_worded()
    assert questions() == beside_polish


def test_a_lesson_that_lacks_it_is_shown_in_english(learner):
    assert built_in_lessons()["duru"].language_for("pl") == "en"
    assert learner.open("/lessons/duru?lang=pl").status_code == 200
    assert built_in_lessons()["duru"].text("en").concepts["rotation"] in learner.finish().text


def test_a_lesson_that_lacks_english_too_is_shown_as_written(tmp_path):
    assert load_lesson(write_new_lesson(tmp_path, "mine", "tr")).language_for("pl") == "tr"


def test_a_new_lesson_can_be_started_in_it(tmp_path):
    assert list(load_lesson(write_new_lesson(tmp_path, "mine", "pl")).texts) == ["pl"]


def test_translating_a_lesson_keeps_its_hash(lesson_folder):
    before = load_lesson(lesson_folder)
    shutil.copyfile(lesson_folder / "en.yaml", lesson_folder / "pl.yaml")
    after = load_lesson(lesson_folder)
    assert (after.language_for("pl"), after.content_hash) == ("pl", before.content_hash)


def test_changing_its_mechanics_changes_a_lessons_hash(lesson_folder):
    before = load_lesson(lesson_folder)
    with (lesson_folder / "lesson.yaml").open("a", encoding="utf-8") as file:
        file.write("\norder: 77\n")
    assert load_lesson(lesson_folder).content_hash != before.content_hash
