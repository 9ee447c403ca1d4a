import pytest

from lab.classroom.storage import tables
from lab.exercises.practice import CONCEPTS, NEW_SEEDS, generated_lesson
from tests.support.people import hidden_fields, picks
from tests.support.screen import said, text_of


def verdict_after(learner, address, choice):
    learner.open(address)
    return text_of(learner.post(address, {"q-check": choice, "confidence": "fairly"}), "verdict")


@pytest.mark.parametrize("seed", [5, NEW_SEEDS[-1]])
def test_a_practice_answer_is_locked_and_stored_with_its_seed(learner, rows, seed):
    prompt = generated_lesson("practice", ("idle",), seed).prompts[0]
    form = hidden_fields(learner.open(f"/practice/idle/{seed}").text)
    for right in (False, True):
        page = learner.post(f"/practice/idle/{seed}", {**picks(prompt, right), "confidence": "fairly"}, form)
    assert 'data-result="wrong"' in page.text
    assert [(row.step_id, row.seed, row.correct) for row in rows(tables.answers)] == [(f"idle-{seed}", seed, False)]


def test_a_new_question_comes_from_the_newest_version(learner):
    _, _, concept, seed = learner.open("/practice").request.path.split("/")
    assert (concept in CONCEPTS, int(seed) in NEW_SEEDS) == (True, True)


@pytest.mark.parametrize(
    "place", ["nope/5", f"nope/{NEW_SEEDS[0]}", f"idle/{NEW_SEEDS.stop}", "idle/-1", "idle/" + "9" * 5000], ids=range(5)
)
def test_an_address_with_no_question_is_not_found(learner, place):
    assert learner.open(f"/practice/{place}").status_code == 404


def test_a_revocation_is_explained_by_the_logout_and_by_no_deadline(learner):
    verdict = verdict_after(learner, "/practice/logout/606389371", "ok")
    assert "The logout at t=162 revoked the record. The copy of sid-a finds that same record." in verdict
    assert "Sending a session ID is not enough." in verdict
    assert "deadline" not in verdict


def test_an_accepted_copy_is_explained_by_what_did_not_revoke_it(learner):
    verdict = verdict_after(learner, "/practice/logout/415829908", "revoked")
    assert "Clearing the cookies at t=171 told Atlas nothing, so the record is still active." in verdict
    assert "Only Atlas can revoke that, and here it did not." in verdict


def test_the_concept_is_named_only_after_the_answer(learner):
    address, name = f"/practice/cookie/{NEW_SEEDS[0]}", said("practice.concepts.cookie")
    assert name not in text_of(learner.open(address), "story")
    assert name in verdict_after(learner, address, "ok")
