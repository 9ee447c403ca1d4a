from collections import Counter
from typing import get_args

import pytest

from lab.exercises.challenges import SOUND, Difficulty, challenges, require_plain
from lab.exercises.comparing import LOOKS, OUTSIDE
from lab.exercises.evidence import is_evidence, weigh, would_catch
from lab.exercises.fixes import right_fixes, trial_of
from lab.exercises.runs import OwnRun
from lab.i18n.messages import messages
from lab.sim.policy import Policy

ALL = challenges()
each = pytest.mark.parametrize("challenge", ALL.by_id.values(), ids=lambda challenge: challenge.fault)


def run_of(*steps):
    return OwnRun(steps=[{"do": step} if isinstance(step, str) else step for step in steps])


def test_each_atlas_has_its_own_fault_and_one_is_sound():
    assert len(ALL.by_fault) == len(ALL.by_id)
    assert [each.fault for each in ALL.by_id.values() if each.policy == Policy()] == [SOUND]


def test_one_guided_challenge_comes_first_and_none_is_easier_than_the_one_before():
    ranks = [get_args(Difficulty).index(each.difficulty) for each in ALL.by_id.values()]
    assert (ranks, ranks.count(0)) == (sorted(ranks), 1)


@each
def test_the_reference_experiment_succeeds_and_an_empty_run_does_not(challenge):
    require_plain(challenge.reference)
    assert weigh(challenge, challenge.reference, challenge.fault).remark == "found"
    assert not is_evidence(challenge, run_of("wait"))


@each
def test_a_run_that_shows_a_fault_ticks_a_promise(challenge):
    assert would_catch(challenge.reference) & {fault for group in ALL.promises.values() for fault in group}


def test_every_two_atlases_can_be_told_apart_from_outside():
    runs = [challenge.reference for challenge in ALL.by_id.values()]
    looks = {
        repr([[LOOKS[aspect](frame) for aspect in OUTSIDE] for run in runs for frame in run.frames_under(each.policy)])
        for each in ALL.by_id.values()
    }
    assert len(looks) == len(ALL.by_id)


@pytest.mark.parametrize(
    ("run", "remark"),
    [(run_of("wait"), "no_request"), (run_of("login", "logout", "read"), "no_id"), (run_of("login", "read"), "same")],
)
def test_a_run_that_shows_nothing_is_told_why_whatever_the_atlas_and_the_fault_named(run, remark):
    claims = [fault for fault in ALL.by_fault if fault != SOUND]
    said = {weigh(challenge, run, claim) for challenge in ALL.by_id.values() for claim in claims}
    assert [(feedback.remark, feedback.is_evidence) for feedback in said] == [(remark, False)]


def test_calling_any_atlas_sound_is_told_how_many_faults_the_run_rules_out():
    run = run_of("login", {"do": "read", "book": "other"}, "transfer", "read")
    said = {weigh(challenge, run, SOUND) for challenge in ALL.by_id.values()}
    assert [(feedback.remark, feedback.ruled_out) for feedback in said] == [("too_narrow", 2)]


@pytest.mark.parametrize(("fault", "remark"), [("no_resource_check", "contradicted"), ("late_deadline", "untested")])
def test_a_wide_run_does_not_make_a_faulty_atlas_sound(fault, remark):
    assert weigh(ALL.by_fault[fault], ALL.by_fault[SOUND].reference, SOUND).remark == remark


def test_a_run_that_fits_several_faults_gets_one_reply_whichever_is_named():
    challenge, run = ALL.by_fault["seen_before_check"], run_of("login", {"do": "read", "at": 1000})
    said = {weigh(challenge, run, fault) for fault in ("seen_before_check", "browser_expiry")}
    assert [(feedback.remark, feedback.is_evidence) for feedback in said] == [("ambiguous", False)]
    misfit = weigh(challenge, run, "no_absolute")
    assert (misfit.remark, misfit.index) == ("does_not_fit", 1)


def test_a_guests_id_is_named_as_the_reason_that_nothing_shows():
    challenge = ALL.by_fault["old_handle_alive"]
    run = challenge.with_sources(run_of("visit", "login", {"do": "read", "handle": "sid-a"}))
    assert weigh(challenge, run, challenge.fault).remark == "guest_id"


@each
def test_exactly_one_fix_holds_and_it_holds_in_every_experiment(challenge):
    (right,) = right_fixes(challenge)
    policy = trial_of(challenge, right).policy
    for run in (other.reference for other in ALL.by_id.values()):
        looks = [[LOOKS["response"](frame) for frame in run.frames_under(each)] for each in (policy, Policy())]
        assert looks[0] == looks[1]


@each
def test_a_wrong_fix_is_seen_to_let_the_request_in_and_says_what_it_does_not_do(challenge):
    for fix in {offer.fix for offer in challenge.offers} - {*right_fixes(challenge)}:
        assert trial_of(challenge, fix).lets_in or challenge.fault == SOUND
        assert f"challenges.fixes.{fix}.limit" in messages("en")


def test_every_fix_is_offered_somewhere():
    assert {offer.fix for challenge in ALL.by_id.values() for offer in challenge.offers} == set(ALL.fixes)


@pytest.mark.parametrize("language", ["en", "tr"])
def test_neither_its_place_nor_its_length_marks_the_right_fix(language):
    guesses = Counter()
    for challenge in ALL.by_id.values():
        offered, (right,) = [offer.fix for offer in challenge.offers], right_fixes(challenge)
        by_length = sorted(offered, key=lambda fix: len(messages(language)[f"challenges.fixes.{fix}.say"]))
        guesses.update([("place", offered.index(right)), ("length", by_length.index(right))])
    assert max(guesses.values()) <= 0.4 * len(ALL.by_id), guesses
