import re
import shutil

import pytest
from markupsafe import Markup

from lab import bundle
from lab.apps.checks import all_checks
from lab.exercises.challenges import challenges
from lab.lessons.library import built_in_lessons
from tests.support.authors import edit, serving
from tests.support.people import Person
from tests.support.screen import lines_of, text_of


def test_no_stop_or_patch_is_given_away_before_the_prediction(learner):
    learner.open("/lessons/real-code")
    page = learner.open(f"{learner.path}?frame=4")
    assert ("t = 70 s" in text_of(page, "clock"), "logout" in text_of(page, "clock")) == (True, False)
    page = learner.answer("real-code")
    assert ("Flask 3." in page.text, "Accepted" in text_of(page, "check")) == (True, True)
    page = learner.open("/lessons/real-code")
    assert ("patch-results" in page.text, "Accepted" in text_of(page, "check")) == (False, True)
    page = learner.answer("real-code", right=False)
    assert "Rejected" in text_of(page, "check")
    assert [line.rpartition(": ")[2] for line in lines_of(page, "patch-results")] == [
        "the copy was accepted at t=100 (200).",
        "every request went as it should.",
        "the copy was accepted at t=100 (200).",
    ]


def test_the_summary_is_a_checklist_that_links_to_each_line_of_both_references(learner):
    links = re.findall(r'href="(/take-home/\w+)#(line-\d+)"', learner.finish("real-code").text)
    assert len(links) == 2 * len(all_checks())
    pages = {address: learner.open(address).text for address in dict(links)}
    marked = [re.search(rf'id="{line}">.*?# (\w+):', pages[address])[1] for address, line in links]
    assert marked[::2] == marked[1::2] == list(all_checks())


def test_on_paper_the_checklist_says_how_to_get_both_references(learner):
    on_paper = re.findall(r'on-paper">([^<]*)', learner.finish("real-code").text)
    assert re.findall(r"--reference (\w+)", " ".join(on_paper)) == ["flask", "django"]


def test_every_check_names_a_lesson_whose_summary_links_to_it(learner):
    assert {check.lesson for check in all_checks().values()} <= set(built_in_lessons())
    assert "Login replaces the session ID" in text_of(learner.finish("duru"), "checklist")


@pytest.mark.parametrize("number", [each.id for each in challenges().by_id.values() if each.checks])
def test_a_challenge_links_to_the_code_that_fixes_it_only_once_it_is_over(learner, number):
    assert "/take-home/" not in learner.experiment(number).text
    assert "/take-home/django#line-" in learner.give_up(number).text


def test_a_reference_downloads_as_it_is(learner):
    assert learner.open("/take-home/flask?download").data == (bundle.APPS / "flask" / "reference.py").read_bytes()
    assert learner.open("/take-home/starter").status_code == 404


def test_an_authors_code_stays_text(tmp_path):
    folder = shutil.copytree(bundle.NEW_LESSON, tmp_path / "lessons" / "own")
    (folder / "page.html").write_text("<script>alert(1)</script> {{ 7 * 7 }}\n")
    edit(folder / "lesson.yaml", "steps:\n", "code: {page: {file: page.html}}\nsteps:\n")
    edit(folder / "lesson.yaml", "    setup:", "    code: page\n    setup:")
    with serving(tmp_path, folder.parent) as app:
        page = Person(app).open("/lessons/own")
    # `text_of` would skip the coloured pieces, since it takes every <i> for a shape.
    assert "<script>alert(1)</script> {{ 7 * 7 }}" in Markup(page.text).striptags()
    assert "<script>alert" not in page.text
