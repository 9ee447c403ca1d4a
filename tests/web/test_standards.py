import re
from dataclasses import replace
from html import unescape

import pytest

from lab.exercises.challenges import challenges
from lab.i18n.messages import messages
from lab.lessons.library import built_in_lessons
from lab.lessons.standards import LISTED_WHOLE, requirements
from lab.web.views import standards
from tests.support.authors import a_step, check, serving, write_lesson
from tests.support.people import Person
from tests.support.screen import lines_of, said, text_of

# From the tables of ASVS 5.0.0: each section's levels, in the order of its requirements.
LEVELS = {"7.1": "222", "7.2": "1111", "7.3": "22", "7.4": "11222", "7.5": "223", "7.6": "22", "3.3": "12223"}
NAMED_STEP = re.compile(r'href="/lessons/([\w-]+/[\w-]+)"')
NAMED_CHALLENGE = re.compile(r'href="/challenges/(\w+)"')


@pytest.fixture
def two_challenges(monkeypatch):
    """Challenges 1 and 8 name 7.4.4, which no lesson does."""
    tagged = {each: challenges().by_id[each].model_copy(update={"asvs": ("7.4.4",)}) for each in ("1", "8")}
    monkeypatch.setattr(standards, "challenges", lambda: replace(challenges(), by_id=tagged))


def assert_every_link_opens(person, path="/standards"):
    main = person.open(path).text.partition("<main>")[2]
    links = {unescape(link) for link in re.findall(r'href="(/(?:instructor/)?(?:lessons|class|chall).*?)"', main)}
    assert links
    for url in {link.partition("#")[0] for link in links}:
        page = person.open(url)
        assert page.status_code == 200, url
        assert not NAMED_STEP.match(f'href="{url}"') or person.path == url
        anchors = [link.partition("#")[2] for link in links if link.startswith(f"{url}#")]
        assert [anchor for anchor in anchors if f'id="{anchor}"' not in page.text] == []


def test_the_list_has_the_standards_numbers_and_levels():
    wanted = {f"{name}.{n}": int(level) for name, levels in LEVELS.items() for n, level in enumerate(levels, 1)}
    assert {number: each.level for number, each in requirements().items()} == wanted


def test_each_requirement_and_each_gap_has_words_and_nothing_else_does():
    def worded(prefix):
        return {key.removeprefix(prefix) for key in messages("en") if key.startswith(prefix)}

    assert worded("standards.each.") == set(requirements())
    assert worded("standards.gaps.") == {number for number, each in requirements().items() if each.has_gap}


def test_the_labs_own_steps_and_challenges_name_only_requirements_that_exist():
    steps = [step for lesson in built_in_lessons().values() for step in lesson.steps]
    named = {number for each in (*steps, *challenges().by_id.values()) for number in each.asvs}
    assert {number for number in named if number.startswith(LISTED_WHOLE)} <= set(requirements())


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_page_says_what_is_missing_or_partial_and_credits_the_standard(learner, language):
    page = learner.open(f"/standards?lang={language}")
    tallies = {name: lines_of(page, name) for name in ("covered", "partly", "missing")}
    assert sorted(number for numbers in tallies.values() for number in numbers) == sorted(requirements())
    assert ("7.4.1" in tallies["covered"], "7.4.3" in tallies["partly"], "7.4.4" in tallies["missing"]) == (True,) * 3
    assert said("standards.gaps.7.4.3", language) in unescape(page.text)
    assert text_of(page, "places-7.4.4") == said("standards.nowhere", language)
    assert re.search("OWASP Foundation.*CC BY-SA 4.0", text_of(page, "credit"))


def test_a_step_is_named_only_once_all_its_questions_are_answered(learner):
    for _ in built_in_lessons()["duru"].steps[0].prompts:
        page = learner.open("/standards")
        assert (NAMED_STEP.findall(page.text), "Duru logs in" in page.text) == ([], False)
        assert "Duru's session · 2 steps" in lines_of(page, "places-7.2.4")
        learner.answer()
    page = learner.open("/standards")
    assert NAMED_STEP.findall(page.text) == ["duru/login-sent"]
    assert "Duru's session · 1 step to come Step 1: Duru logs in" in lines_of(page, "places-7.2.4")
    assert_every_link_opens(learner)


def test_a_challenge_is_named_only_once_it_is_solved_or_given_up(two_challenges, learner):
    learner.claim("1", right=False)
    page = learner.open("/standards")
    assert (NAMED_CHALLENGE.findall(page.text), text_of(page, "places-7.4.4")) == ([], "Find the flaw · 2 challenges")
    assert "7.4.4" in lines_of(page, "covered")
    learner.claim("1")
    assert text_of(learner.open("/standards"), "places-7.4.4") == "Find the flaw · 1 challenge to come Atlas 1"
    learner.give_up("8")
    assert NAMED_CHALLENGE.findall(learner.open("/standards").text) == ["1", "8"]


def test_only_an_instructor_sees_every_name(two_challenges, instructor, learner):
    page = instructor.open("/instructor/standards")
    assert NAMED_CHALLENGE.findall(page.text) == ["1", "8"]
    assert 'href="/instructor/lessons/duru#step-last-copy"' in page.text
    assert_every_link_opens(instructor, "/instructor/standards")
    assert learner.open("/instructor/standards").status_code == 403


def test_in_a_workshop_only_what_is_open_is_linked_and_a_vote_names_no_step(instructor, learner):
    learner.join(instructor.create(lessons=["duru", "tokens"]), "Ada")
    instructor.move("start")
    learner.vote()
    instructor.move("close", "reveal", "next")
    learner.vote()
    page = learner.open("/standards")
    assert 'href="/lessons/' not in page.text
    places = lines_of(page, "places-7.4.1")
    assert "Logout with a token · 4 steps · not open yet" in places
    assert "Half logouts · 3 steps · not part of your workshop" in places
    assert_every_link_opens(learner)


def test_a_step_that_the_workshop_leaves_out_is_not_promised(instructor, learner):
    learner.join(instructor.create("self"), "Ada")
    instructor.save_item("duru", steps=["old-copy"], pace="self", minutes="5")
    page = learner.open("/standards")
    assert "Duru's session · 1 step" in lines_of(page, "places-7.2.4")
    assert "Duru's session · 2 steps · not part of your workshop" in lines_of(page, "places-7.4.1")


@pytest.mark.parametrize("written", ["7.4.4", " V7.4.4", "v5.0.0-7.4.4"])
def test_an_instructors_own_lesson_counts(tmp_path, written):
    folder = write_lesson(tmp_path, a_step(asvs=[written, "8.3.2"]))
    assert check(folder).stderr == ""
    with serving(tmp_path, folder) as app:
        page = Person(app).open("/standards?lang=tr")
    assert (text_of(page, "places-7.4.4"), "7.4.4" in lines_of(page, "covered")) == ("Mine · 1 adım", True)


def test_check_remarks_on_a_number_that_does_not_exist(tmp_path):
    result = check(write_lesson(tmp_path, a_step(asvs=["7.4.6", "3.5.1"]), sources={"asvs": ["V3.3.6"]}))
    assert result.exit_code == 0
    in_sources, in_step = result.stderr.splitlines()
    assert re.search(r"sources\.asvs.*'3\.3\.6'", in_sources)
    assert re.search(r"step 1, asvs.*'7\.4\.6'", in_step)


def test_the_home_page_and_a_summarys_listed_numbers_lead_to_the_page(learner):
    assert 'href="/standards"' in learner.open("/").text
    summary = learner.finish("three-clocks")
    assert re.findall(r'href="/standards#(.*?)"', summary.text) == ["7.3.1", "7.3.2"]
    assert "7.3.1, 7.3.2, 8.2.2" in text_of(summary, "closing")
