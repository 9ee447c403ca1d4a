import html
import re

import pytest

from lab.classroom.storage import tables
from lab.exercises.challenges import challenges
from lab.exercises.fixes import right_fixes
from lab.web.pages.run_form import read_step
from tests.support.people import hidden_fields
from tests.support.screen import lines_of, said, text_of

COPY_AFTER_LOGOUT = ({"do": "login"}, {"do": "logout"}, {"do": "read", "device": "other", "handle": "sid-a"})


def diagnose(learner, number="1"):
    challenge = challenges().by_id[number]
    learner.experiment(number, *challenge.experiment)
    return learner.post(learner.path, {"fault": challenge.fault})


def try_fix(learner, fix):
    return learner.post(learner.path, {"try_fix": "", "fix": fix})


@pytest.mark.parametrize("set_id", challenges().sets)
def test_nothing_on_a_challenges_page_gives_its_fault_away(learner, set_id):
    pages, members = set(), challenges().by_fault(set_id)
    for number in (each.id for each in members.values() if each.difficulty != "guided"):
        learner.experiment(number)
        text = learner.post(learner.path, {"fault": next(iter(members))}).text
        pages.add(re.sub(rf'(Atlas |/challenges/){number}\b|value="[\w.=-]{{20,}}"', "", text))
    assert len(pages) == 1
    assert "ledger-" not in pages.pop()


def test_the_guided_challenge_follows_the_run(learner):
    pages = [learner.experiment("1", {"do": "wait"})]
    for action in ("login", "logout", "read", "read?device=other&send=copy"):
        pages.append(learner.post(learner.path, {"do": action, "copy_read": "sid-a"}))
    assert [re.search(r"<strong>(\d)\. ", page.text)[1] for page in pages] == ["1", "2", "3", "3", "4"]


@pytest.mark.parametrize("number", ["1", "9"])
def test_the_checklist_ticks_what_was_tested_whether_or_not_it_passed(learner, number):
    ticked = re.findall(r"<li data-tested><span>(.*?) <span", learner.experiment(number, *COPY_AFTER_LOGOUT).text)
    assert ticked == [said("challenges.faults.cookie_only_logout.promise")]


def test_feedback_goes_when_the_run_changes_and_the_choices_stay(learner):
    learner.experiment("3")
    assert text_of(learner.post(learner.path, {"fault": "sound"}), "feedback") == said("challenges.remarks.no_request")
    page = learner.post(learner.path, {"do": "login", "device": "phone", "fault": "stale_cache"})
    assert 'data-testid="feedback"' not in page.text
    assert ('value="stale_cache" selected' in page.text, 'value="phone" checked' in page.text) == (True, True)


def test_a_step_can_be_removed_from_an_experiment(learner):
    learner.experiment("1", *COPY_AFTER_LOGOUT)
    assert text_of(learner.post(learner.path, {"remove": "2"}), "steps").count("t=") == 2


def test_a_right_answer_from_an_older_tab_counts(learner):
    old_tab = learner.experiment("1", *COPY_AFTER_LOGOUT)
    learner.claim("1", right=False)
    page = learner.post(old_tab.request.path, {"fault": "cookie_only_logout"}, hidden_fields(old_tab.text))
    assert said("challenges.pick_fix") in page.text


def test_an_answer_that_comes_too_late_is_told_so(learner):
    old_tab = learner.experiment("1", *COPY_AFTER_LOGOUT)
    learner.give_up("1")
    page = learner.post(old_tab.request.path, {"fault": "cookie_only_logout"}, hidden_fields(old_tab.text))
    assert (said("challenges.overtaken") in page.text, "Solved" in page.text) == (True, False)


def test_a_double_click_is_one_try(learner, rows):
    for _ in range(2):
        diagnose(learner)
    for _ in range(2):
        assert said("challenges.overtaken") not in try_fix(learner, "strict").text
    assert [(row.attempt, row.question_id) for row in rows(tables.answers)] == [(1, "run"), (1, "fault"), (1, "fix")]


def test_no_fix_counts_before_the_fault_is_found(learner, rows):
    learner.experiment("1")
    assert ("Solved" in try_fix(learner, "end_record").text, rows(tables.answers)) == (False, [])


def test_a_wrong_fix_is_replayed_on_the_learners_own_run(learner):
    diagnose(learner)
    trial = text_of(try_fix(learner, "strict"), "trial")
    assert (said("challenges.trial.own") in trial, trial.endswith("200 401")) == (True, True)
    assert "Solved" in try_fix(learner, "end_record").text


def test_an_instructor_assigns_a_challenge_and_sees_the_result(instructor, learner):
    learner.join(instructor.create("self"), "Ada")
    instructor.edit("items", what=".challenges")
    instructor.save_item("challenges", challenges=["1"])
    instructor.move("go challenges")
    assert text_of(learner.open("/class"), "assigned").count("Atlas") == 1
    learner.claim("1", right=False)
    learner.post(learner.path, {"hint": "1"})
    diagnose(learner)
    assert "… 2 · 1" in instructor.open(instructor.base + "/report").text
    assert "CVE-2026-44511" in try_fix(learner, "end_record").text
    assert "✓ 2 · 1" in instructor.open(instructor.base + "/report").text


def test_giving_up_is_not_a_try(instructor, learner):
    learner.join(instructor.create("self"), "Ada")
    instructor.edit("items", what=".challenges")
    learner.claim("1", right=False)
    learner.give_up("1")
    learner.give_up("3")
    assert lines_of(instructor.open(instructor.base + "/report"), "challenge-results")[1] == "Ada ✕ 1 · 0 ✕ 0 · 0 –"


def test_giving_up_uncovers_without_solving(learner):
    assert "A run that counts as evidence" in learner.give_up("9").text
    assert "Solved" not in learner.open("/challenges").text


def test_a_page_offers_only_its_own_sets_controls_and_faults(learner):
    first, second = (learner.experiment(number).text for number in ("2", "19"))
    for value in ("resume", "disable_account", "stale_role"):
        assert (f'value="{value}"' in first, f'value="{value}"' in second) == (False, True)
    for value in ("poll", "transfer", "stale_cache", "sound"):
        assert (f'value="{value}"' in first, f'value="{value}"' in second) == (True, False)


@pytest.mark.parametrize("challenge", challenges().by_fault("accounts").values(), ids=lambda each: each.fault)
def test_a_reference_experiment_can_be_made_with_the_pages_own_buttons(learner, challenge):
    page = learner.experiment(challenge.id, {"do": "wait"})
    for step in challenge.experiment:
        fields = {"device": step.device, "at": str(step.at or ""), f"copy_{step.do}": step.handle or ""}
        buttons = map(html.unescape, re.findall(r'name="do" value="([^"]+)"', page.text))
        fitting = [do for do in buttons if do.partition("?")[0] == step.do]
        button = next(do for do in fitting if read_step({**fields, "do": do}, 0).chosen == step.chosen)
        page = learner.post(learner.path, {**fields, "do": button})
    assert said("challenges.pick_fix") in learner.post(learner.path, {"fault": challenge.fault}).text
    assert "Solved" in try_fix(learner, right_fixes(challenge)[0]).text
