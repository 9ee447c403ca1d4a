"""Working out a question's right answer from the frame that it asks about."""

from functools import reduce
from typing import Any

from pydantic import ValidationError

from lab.lessons.documents import Document, Location
from lab.lessons.formats import QuestionSpec
from lab.lessons.lesson import Question
from lab.lessons.references import BadReference, Scope, look_up
from lab.lessons.validation import explain, unknown
from lab.sim.facts import Facts, mismatches
from lab.sim.words import Format

EXPLANATION = "explanation"


class Claim(Format):
    facts: Facts


def keyed_question(spec: QuestionSpec, scope: Scope, document: Document, place: Location) -> Question:
    if bool(spec.fact) == bool(spec.key):
        raise document.error(place, "give either `fact`, for the engine to answer, or a written `key`")
    if spec.id == EXPLANATION:
        raise document.error((*place, "id"), f"'{EXPLANATION}' is kept for the learner's own sentence")
    choices = {choice.id: choice.misconception for choice in spec.choices}
    keys = spec.key or _computed_key(spec, scope, document, place)
    for key in keys:
        if key not in choices:
            raise document.error((*place, "key"), unknown("choice", key, choices))
    for index, choice in enumerate(spec.choices):
        if (choice.id in keys) == bool(choice.misconception):
            cause = "is right, yet names a" if choice.id in keys else "is wrong, so it needs a"
            raise document.error((*place, "choices", index), f"'{choice.id}' {cause} `misconception`")
    return Question(spec.id, spec.concept, spec.layer, keys, choices)


def _computed_key(spec: QuestionSpec, scope: Scope, document: Document, place: Location) -> tuple[str, ...]:
    fact = spec.fact or ""
    try:
        actual = look_up(scope, fact)
    except BadReference as error:
        raise document.error((*place, "fact"), str(error)) from None
    right = []
    for index, choice in enumerate(spec.choices):
        try:
            claimed = _typed(fact, choice.is_)
        except ValidationError as error:
            raise document.error((*place, "choices", index, "is"), explain(error.errors()[0], Claim)) from None
        if not any(mismatches(claimed, actual)):
            right.append(choice.id)
    if len(right) != 1:
        raise document.error(place, f"{fact} is {actual!r}, which fits {len(right)} choices. Exactly one must fit")
    return tuple(right)


def _typed(fact: str, value: Any) -> Any:
    """Read `is` as that part of an `expect`, so that a misspelt wrong choice is caught too."""
    path = f"store.{fact}" if fact.startswith("ledger-") else fact
    nested = reduce(lambda inner, key: {key: inner}, reversed(path.split(".")), value)
    return look_up(Claim(facts=nested).facts, path)
