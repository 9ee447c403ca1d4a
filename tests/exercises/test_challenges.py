from collections import Counter
from typing import get_args

import pytest

from lab.exercises.challenges import SOUND, Difficulty, challenges, require_plain
from lab.exercises.comparing import LOOKS, OUTSIDE
from lab.exercises.evidence import grade_claim, is_evidence, weigh, would_catch
from lab.exercises.fixes import right_fixes, trial_of
from lab.exercises.runs import BadRun, OwnRun
from lab.i18n.messages import messages
from lab.lessons.grading import BadAnswer
from lab.sim.policy import Policy

ALL = challenges()
FIRST = ALL.by_fault("sessions")
each_set = pytest.mark.parametrize("set_id", ALL.sets)
each = pytest.mark.parametrize("challenge", ALL.by_id.values(), ids=lambda challenge: challenge.fault)


def members(set_id):
    return [challenge for challenge in ALL.by_id.values() if challenge.set == set_id]


def run_of(*steps):
    return OwnRun(steps=[{"do": step} if isinstance(step, str) else step for step in steps])


@each_set
def test_each_atlas_has_its_own_fault_and_only_a_sound_one_is_correct(set_id):
    assert len(ALL.by_fault(set_id)) == len(members(set_id))
    assert all((each.policy == each.shared.correct) == (each.fault == SOUND) for each in members(set_id))


@each_set
def test_no_challenge_is_easier_than_the_one_before(set_id):
    ranks = [get_args(Difficulty).index(each.difficulty) for each in members(set_id)]
    assert ranks == sorted(ranks)


def test_the_one_guided_challenge_comes_first():
    assert [each.id for each in ALL.by_id.values() if each.difficulty == "guided"] == [next(iter(ALL.by_id))]


def test_the_released_challenges_are_a_set_by_themselves():
    """A further fault in it would change which stored runs count as evidence."""
    assert {each.id for each in members("sessions")} == {str(number) for number in range(1, 15)}
    assert ALL.sets["sessions"].correct == Policy()


@each_set
def test_each_fault_breaks_one_promise_on_its_sets_checklist(set_id):
    promised = [fault for group in ALL.sets[set_id].promises.values() for fault in group]
    assert sorted(promised) == [fault for fault in ALL.by_fault(set_id) if fault != SOUND]


@each
def test_a_challenge_has_its_requirements_its_hints_and_four_fixes(challenge):
    assert (bool(challenge.asvs), len(challenge.offers)) == (True, 4)
    assert all(f"challenges.faults.{challenge.fault}.hint_{number}" in messages("en") for number in (1, 2, 3))


def test_one_sets_controls_and_faults_are_refused_in_the_other():
    old, new = ALL.by_id["1"], ALL.by_id["19"]
    for challenge, run in ((old, new.reference), (old, ALL.by_id["17"].reference), (new, ALL.by_id["8"].reference)):
        with pytest.raises(BadRun):
            require_plain(challenge, run)
    with pytest.raises(BadAnswer):
        grade_claim(new, new.reference, old.fault)


@each
def test_the_reference_experiment_succeeds_and_an_empty_run_does_not(challenge):
    require_plain(challenge, challenge.reference)
    assert weigh(challenge, challenge.reference, challenge.fault).remark == "found"
    assert not is_evidence(challenge, run_of("wait"))


@each
def test_a_run_that_shows_a_fault_ticks_a_promise(challenge):
    assert would_catch(challenge.set, challenge.reference) - {SOUND}


@each_set
def test_every_two_atlases_can_be_told_apart_from_outside(set_id):
    runs = [challenge.reference for challenge in members(set_id)]
    looks = {
        repr([[LOOKS[aspect](frame) for aspect in OUTSIDE] for run in runs for frame in run.frames_under(each.policy)])
        for each in members(set_id)
    }
    assert len(looks) == len(runs)


@pytest.mark.parametrize(
    ("run", "remark"),
    [(run_of("wait"), "no_request"), (run_of("login", "logout", "read"), "no_id"), (run_of("login", "read"), "same")],
)
@each_set
def test_a_run_that_shows_nothing_is_told_why_whatever_the_atlas_and_the_fault_named(set_id, run, remark):
    claims = [fault for fault in ALL.by_fault(set_id) if fault != SOUND]
    said = {weigh(challenge, run, claim) for challenge in members(set_id) for claim in claims}
    assert [(feedback.remark, feedback.is_evidence) for feedback in said] == [(remark, False)]


def test_calling_any_atlas_sound_is_told_how_many_faults_the_run_rules_out():
    run = run_of("login", {"do": "read", "book": "other"}, "transfer", "read")
    said = {weigh(challenge, run, SOUND) for challenge in FIRST.values()}
    assert [(feedback.remark, feedback.ruled_out) for feedback in said] == [("too_narrow", 2)]


@pytest.mark.parametrize(("fault", "remark"), [("no_resource_check", "contradicted"), ("late_deadline", "untested")])
def test_a_wide_run_does_not_make_a_faulty_atlas_sound(fault, remark):
    assert weigh(FIRST[fault], FIRST[SOUND].reference, SOUND).remark == remark


def test_a_run_that_fits_several_faults_gets_one_reply_whichever_is_named():
    challenge, run = FIRST["seen_before_check"], run_of("login", {"do": "read", "at": 1000})
    said = {weigh(challenge, run, fault) for fault in ("seen_before_check", "browser_expiry")}
    assert [(feedback.remark, feedback.is_evidence) for feedback in said] == [("ambiguous", False)]
    misfit = weigh(challenge, run, "no_absolute")
    assert (misfit.remark, misfit.index) == ("does_not_fit", 1)


def test_a_guests_id_is_named_as_the_reason_that_nothing_shows():
    challenge = FIRST["old_handle_alive"]
    run = challenge.with_sources(run_of("visit", "login", {"do": "read", "handle": "sid-a"}))
    assert weigh(challenge, run, challenge.fault).remark == "guest_id"


@each
def test_exactly_one_fix_holds_and_it_holds_in_every_experiment(challenge):
    (right,) = right_fixes(challenge)
    policy = trial_of(challenge, right).policy
    for run in (other.reference for other in members(challenge.set)):
        looks = [
            [LOOKS["response"](frame) for frame in run.frames_under(each)]
            for each in (policy, challenge.shared.correct)
        ]
        assert looks[0] == looks[1]


@each
def test_a_wrong_fix_is_seen_to_let_the_request_in_and_says_what_it_does_not_do(challenge):
    for fix in {offer.fix for offer in challenge.offers} - {*right_fixes(challenge)}:
        assert trial_of(challenge, fix).lets_in or challenge.fault == SOUND
        assert f"challenges.fixes.{fix}.limit" in messages("en")


def test_every_fix_is_offered_somewhere():
    assert {offer.fix for challenge in ALL.by_id.values() for offer in challenge.offers} == set(ALL.fixes)


@pytest.mark.parametrize("language", ["en", "tr"])
@each_set
def test_neither_its_place_nor_its_length_marks_the_right_fix(set_id, language):
    guesses = Counter()
    for challenge in members(set_id):
        offered, (right,) = [offer.fix for offer in challenge.offers], right_fixes(challenge)
        by_length = sorted(offered, key=lambda fix: len(messages(language)[f"challenges.fixes.{fix}.say"]))
        guesses.update([("place", offered.index(right)), ("length", by_length.index(right))])
    assert max(guesses.values()) <= 0.4 * len(members(set_id)), guesses
