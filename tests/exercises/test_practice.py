import hashlib
import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from lab.exercises.practice import (
    CHECKED,
    CONCEPTS,
    FIRST_SEEDS,
    NEW_SEEDS,
    generated_lesson,
    has_question,
    next_concept,
)
from lab.exercises.practice.concepts import Concept
from lab.exercises.practice.drawing import draw
from lab.exercises.practice.explaining import headline, reply_to
from lab.exercises.practice.wording import Writer
from lab.i18n.messages import messages

# Written by the code of commit 5ad265a, a question on each line.
RELEASED = (Path(__file__).parent / "released_practice.txt").read_text(encoding="utf-8").splitlines()


@cache
def questions(concept):
    return [draw("practice", (concept,), seed)[0] for seed in NEW_SEEDS[:1000]]


@cache
def of_both_versions(concept):
    first = [draw("practice", (concept,), seed)[0] for seed in FIRST_SEEDS[:300] if has_question(concept, seed)]
    return first + questions(concept)[:300]


def plain(text):
    return re.sub(r"\[\[(.*?)(?:\|[\w-]+)?\]\]", r"\1", text)


def words_of(drawn, language="en"):
    return Writer(language).lesson("practice", {"step": drawn})["steps"]["step"]


def replies(words):
    return {name: plain(choice["why"]) for name, choice in words["questions"]["check"]["choices"].items()}


def told(step):
    question, policy = step.prompts[0].questions[0], step.after.frame.policy
    frames = [stop.frame for stop in step.after.path]
    moves = [f"{each.clock}:{each.step.do}:{each.step.handle or '-'}:{each.step.response}" for each in frames]
    flows = (policy.flows.second_factor, policy.flows.role_elevation, policy.flows.logout)
    rules = map(str, (policy.idle, policy.absolute, policy.cookie_max_age, policy.polling_counts, *flows))
    return " | ".join([step.id, " ".join(rules), " ".join(moves), " ".join(question.choices), question.keys[0]])


@pytest.mark.parametrize("concept", CONCEPTS)
@pytest.mark.sweep
def test_every_choice_is_sometimes_right_and_no_fixed_answer_beats_chance_by_five_points(concept):
    offered = CONCEPTS[concept].choices
    keys = Counter(drawn.case.outcome for drawn in questions(concept))
    places = Counter(drawn.choices.index(drawn.case.outcome) for drawn in questions(concept))
    assert set(keys) == set(offered)
    assert max(*keys.values(), *places.values()) <= 1000 / len(offered) + 50


@pytest.mark.parametrize("concept", CHECKED)
def test_a_new_question_has_one_cause_so_that_one_choice_can_be_defended(concept):
    for drawn in questions(concept):
        *earlier, last = drawn.case.frames
        record, policy = drawn.case.record, last.policy
        late = [last.clock >= record.last_seen + policy.idle, last.clock >= record.start + policy.absolute]
        dropped = earlier[-1].device.cookie is not None and last.verdict.reason == "no_cookie"
        assert sum([*late, dropped, record.ending is not None]) <= 1
        assert all(frame.verdict.accepted for frame in earlier if frame.checked)
        assert policy.idle < policy.absolute


def test_a_seed_of_version_1_keeps_its_question_and_its_key():
    assert len(RELEASED) == 60
    for line in RELEASED:
        lesson_id, step_id, _ = line.split(" | ", 2)
        concept, seed = step_id.split("-")
        lesson = generated_lesson(lesson_id, (concept,) if lesson_id == "practice" else CHECKED, int(seed))
        assert f"{lesson_id} | {told(lesson.step_by_id[step_id])}" == line


@pytest.mark.parametrize(
    ("concept", "fingerprint"),
    [
        ("idle", "c572e5246603"),
        ("absolute", "f4a8a6460fb2"),
        ("polling", "b7bf2a6b5d88"),
        ("cookie", "10fb8c3c01d6"),
        ("rotation", "49b209a6953b"),
        ("logout", "a2a0c5848291"),
        ("forgery", "6da3a04483ae"),
        ("account", "1b8afda7777e"),
        ("remember", "5155e2053402"),
        ("recent", "669a3c5d803c"),
        ("sign-in", "285ec9377864"),
        ("notice", "90f1dcdc1937"),
    ],
)
def test_a_seed_of_version_2_keeps_its_question_and_its_key(concept, fingerprint):
    """If this fails, stored answers would stand beside other questions. A changed story needs a new version."""
    drawn = [(each.story.policy, each.story.steps, each.choices, each.case.outcome) for each in questions(concept)]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:12] == fingerprint


def test_the_seed_of_a_check_does_not_open_its_questions_in_practice():
    in_check, in_practice = (draw(lesson_id, CHECKED, NEW_SEEDS[7]) for lesson_id in ("check-before", "practice"))
    assert all(one.story.steps != other.story.steps for one, other in zip(in_check, in_practice, strict=True))


@pytest.mark.parametrize("concept", CONCEPTS)
def test_a_question_plays_as_a_lesson_with_one_key_and_no_unknown_term(concept):
    one_of_each = {
        (*headline(drawn.case), *(each for choice in sorted(drawn.choices) for each in reply_to(choice, drawn.case))): n
        for n, drawn in enumerate(questions(concept))
    }
    for number in one_of_each.values():
        lesson = generated_lesson("practice", (concept,), NEW_SEEDS[number])
        assert lesson.prompts[0].questions[0].keys == (questions(concept)[number].case.outcome,)
        assert lesson.remarks == ()


def what_decided(drawn):
    """Words that a true headline has, worked out from the story alone."""
    *_, before, last = drawn.story.steps
    policy, start, at = drawn.story.policy, drawn.story.start, before["at"]
    leaving = {"logout": f"logout at t={at}", "clear_cookies": f"cookies at t={at}"}.get(before["do"])
    counted = [step for step in drawn.story.steps[:-1] if step["do"] != "poll" or policy["polling_counts"]]
    return {
        "idle_expired": f"idle limit runs out at {counted[-1]['at']} + {policy['idle']} =",
        "absolute_expired": f"runs out at {start} + {policy['absolute']} =",
        "no_cookie": leaving or f"Max-Age runs out at {start} + {policy['cookie_max_age']} =",
        "rotated": f"rotated the session at t={at}",
        "revoked": f"logout at t={at} revoked the record",
        "ok": leaving or f"t={last['at']} comes before|still sent|rotate the ID at t={at}|rotation at t={at}",
    }[drawn.case.outcome].replace("+", r"\+")


@pytest.mark.parametrize("concept", CHECKED)
def test_the_headline_names_what_decided_the_outcome(concept):
    for drawn in of_both_versions(concept):
        outcome = plain(words_of(drawn)["outcome"])
        assert re.search(what_decided(drawn), outcome), drawn.story.steps
        assert ("copy" in outcome) <= ("handle" in drawn.story.steps[-1])
        assert ("was lost" in outcome) <= ("response" in drawn.story.steps[-2])


@pytest.mark.parametrize("concept", CONCEPTS)
def test_every_sum_in_an_explanation_is_right_and_so_is_what_is_said_of_it(concept):
    for drawn in of_both_versions(concept):
        words, now = words_of(drawn), drawn.case.last.clock
        for text in (plain(words["outcome"]), *replies(words).values()):
            assert "None" not in text.replace("SameSite=None", "")
            for first, second, total, rest in re.findall(r"(\d+) \+ (\d+) = (\d+)\. (.*)", text):
                assert int(first) + int(second) == int(total)
                assert bool(re.search("comes before|still in the jar", rest)) == (now < int(total)), text


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("concept", CONCEPTS)
def test_each_wrong_choice_gets_a_reply_of_its_own(concept, language):
    for drawn in of_both_versions(concept):
        words = words_of(drawn, language)
        wrong = [why for choice, why in replies(words).items() if choice != drawn.case.outcome]
        assert len(set(wrong)) == len(drawn.choices) - 1
        assert not any(why in plain(words["outcome"]) for why in wrong)


@pytest.mark.parametrize(
    ("sentence", "is_true"),
    [
        ("record_not_found", lambda case: case.last.live),
        ("logout_kept_record", lambda case: case.last.policy.flows.logout == "none" and case.last.live),
        ("clearing_kept_record", lambda case: case.frames[-2].step.do == "clear_cookies" and case.last.live),
        ("revoked_unseen", lambda case: case.last.records[0].state == "revoked" and not case.last.verdict.record),
        ("copy_is_sent", lambda case: case.last.copy),
        ("id_kept", lambda case: len(case.last.records) == 1 and case.frames[-2].records[0].level),
        ("new_id_sent", lambda case: case.last.exchange.request.handle == "sid-b"),
        ("so_not.no_cookie", lambda case: case.last.device.cookie and not case.last.copy),
        ("at_the_deadline", lambda case: not case.record.overdue(case.last.policy, case.last.clock - 1)),
    ],
)
def test_a_reply_is_given_only_where_it_is_true(sentence, is_true):
    everything = [drawn for concept in CONCEPTS for drawn in of_both_versions(concept)]
    cases = [each.case for each in everything if any(sentence in reply_to(c, each.case) for c in each.choices)]
    assert cases
    assert all(map(is_true, cases))


def past_both_limits():
    """Rare, and only in version 1."""
    return draw("practice", ("absolute",), 382)[0]


def test_a_learner_who_names_the_other_limit_that_ran_out_is_told_that_it_did():
    drawn = past_both_limits()
    assert drawn.case.outcome == "absolute_expired"
    assert "That time is up too." in replies(words_of(drawn))["idle_expired"]


def test_every_sentence_of_explanation_is_used():
    used = set(reply_to("idle_expired", past_both_limits().case))
    for drawn in (drawn for concept in CONCEPTS for drawn in of_both_versions(concept)):
        used.update(headline(drawn.case), *(reply_to(choice, drawn.case) for choice in drawn.choices))
    assert {f"practice.why.{each}" for each in used} == {key for key in messages("en") if "practice.why." in key}


def test_a_question_on_the_cookies_lifetime_is_explained_with_max_age():
    for drawn in of_both_versions("cookie"):
        words = words_of(drawn)
        assert "Max-Age" in words["evidence"]
        assert "Max-Age" in words["outcome"] + replies(words)["no_cookie"]


def test_a_new_concept_is_one_row_and_is_balanced_however_lopsided_its_story(monkeypatch):
    def tell(story):
        story.at(story.now + story.idle - story.rng.randrange(8), "read")

    monkeypatch.setitem(CONCEPTS, "pause", Concept(tell, ("ok", "idle_expired")))
    keys = Counter(draw("practice", ("pause",), seed)[0].case.outcome for seed in NEW_SEEDS[:200])
    assert min(keys["ok"], keys["idle_expired"]) > 80
    assert (has_question("pause", NEW_SEEDS[0]), has_question("pause", 5)) == (True, False)


def test_a_choice_that_no_story_ends_in_is_an_error(monkeypatch):
    monkeypatch.setitem(CONCEPTS, "pause", Concept(lambda story: story.soon("read"), ("revoked",)))
    with pytest.raises(ValueError, match="pause offers 'revoked'"):
        draw("practice", ("pause",), NEW_SEEDS[0])


def test_missed_concepts_come_up_more():
    rng = Random(1)
    picks = Counter(next_concept(["deadlines", "idle"], rng) for _ in range(600))
    assert (picks.most_common(1)[0][0], picks["idle"] > 3 * picks["logout"], len(picks)) == (
        "idle",
        True,
        len(CONCEPTS),
    )


FURTHER = [concept for concept in CONCEPTS if concept not in CHECKED]


def worked_out(concept, story):
    """The key from the story's own rules, with no engine."""
    *earlier, last = story.steps
    policy, before, is_copy = story.policy, earlier[-1], "handle" in last
    if concept == "forgery":
        withheld = {"lax": "method" not in last, "strict": True, "none": False}[policy["same_site"]]
        no_cookie, no_token = withheld and "cross_site" in last, policy["csrf"] == "token" and "injected" not in last
        return {"cookie_withheld": no_cookie, "token_missing": no_token}
    if concept == "account":
        stopped = before["do"] == "end_all_sessions" or (before["do"] == "disable_account" and policy["checks_account"])
        return {"session_refused": stopped, "role_refused": before["do"] == "demote" and policy["role_from_account"]}
    if concept == "remember":
        revoked = policy.get("logout_remember") == "revoke" or policy.get("password_ends_remember")
        return {
            "remember_revoked": revoked,
            "remember_gone": not is_copy and policy.get("logout_remember", "keep") != "keep",
        }
    if concept == "recent":
        typed = [step for step in earlier if step["do"] != "read"][-1]
        is_recent = last["at"] < typed["at"] + policy["recent_login"] and policy.get("remembered_is_recent", True)
        is_idle = last["at"] >= before["at"] + policy["idle"]
        return {"gone_idle": is_idle, "not_recent": not is_idle and not is_recent}
    if concept == "sign-in":
        return {
            "provider_asks": before["do"] == "provider_logout" or last["at"] >= story.start + policy["provider_idle"]
        }
    told = policy["logout_notice"] == "back_channel" and "notice_lost" not in before
    return {"app_revoked": told, "app_idle": last["at"] >= earlier[-2]["at"] + policy["idle"]}


@pytest.mark.parametrize("concept", FURTHER)
def test_a_further_key_follows_from_the_stated_rules_and_has_one_cause(concept):
    for drawn in questions(concept):
        refusals = [choice for choice, applies in worked_out(concept, drawn.story).items() if applies]
        assert (refusals or [CONCEPTS[concept].choices[0]]) == [drawn.case.outcome], drawn.story.steps


@pytest.mark.parametrize("concept", [name for name, each in CONCEPTS.items() if not each.timed])
def test_a_story_that_names_no_limit_meets_none(concept):
    for drawn in questions(concept):
        assert all(frame.verdict.stopped_at != "deadlines" for frame in drawn.case.frames if frame.checked)


def test_no_concept_of_a_lesson_leads_to_two_kinds_of_practice():
    names = [name for concept, each in CONCEPTS.items() for name in (concept, *each.kin)]
    assert len(names) == len(set(names))
