"""Working out a question's right answer from the frame that it asks about."""

import re
from collections.abc import Mapping
from functools import reduce
from typing import Any

from pydantic import ValidationError

from lab.apps.recordings import MeasuredFacts
from lab.documents.reading import Document, Location
from lab.documents.validation import explain, unknown
from lab.i18n.numbers import read_number, write_number
from lab.lessons.formats import QuestionSpec
from lab.lessons.lesson import Question
from lab.lessons.references import BadReference, Scope, evaluate, look_up
from lab.sim.facts import Facts, mismatches
from lab.sim.policy import Policy
from lab.sim.words import Format

EXPLANATION = "explanation"


# What comes after these is a fact of another frame.
OTHER_FRAME = re.compile(r"\A(?:(?:before|steps\.[^.]+)(?:\.|\Z))+")


class FactClaim(Format):
    facts: Facts = Facts()
    policy: Policy = Policy()
    measured: MeasuredFacts = MeasuredFacts()


def keyed_question(spec: QuestionSpec, scope: Scope, document: Document, place: Location) -> Question:
    if bool(spec.fact) == bool(spec.key):
        raise document.error(place, "give either `fact`, for the engine to answer, or a written `key`")
    if spec.id == EXPLANATION:
        raise document.error((*place, "id"), f"'{EXPLANATION}' is kept for the learner's own sentence")
    if not spec.choices:
        return _number_question(spec, scope, document, place)
    if len(spec.choices) < 2 or spec.slips or spec.within:
        raise document.error(place, "give two or more `choices`, or none to ask for a number with `slips` and `within`")
    choices = tuple(choice.id for choice in spec.choices)
    keys = spec.key or _computed_key(spec, scope, document, place)
    for key in keys:
        if key not in choices:
            raise document.error((*place, "key"), unknown("choice", key, choices))
    for index, choice in enumerate(spec.choices):
        if (choice.id in keys) == bool(choice.misconception):
            cause = "is right, yet names a" if choice.id in keys else "is wrong, so it needs a"
            raise document.error((*place, "choices", index), f"'{choice.id}' {cause} `misconception`")
    misconceptions = {choice.id: choice.misconception for choice in spec.choices if choice.misconception}
    queries = {choice.id: choice.query.strip() for choice in spec.choices if choice.query}
    if queries and len(queries) != len(choices):
        raise document.error((*place, "choices"), "give every choice a `query`, or none")
    return Question(spec.id, spec.concept, spec.layer, keys, choices, misconceptions, 0, queries, spec.starter)


def _number_question(spec: QuestionSpec, scope: Scope, document: Document, place: Location) -> Question:
    key = _fact(spec, scope, document, place)
    if isinstance(key, bool) or not isinstance(key, int | float):
        raise document.error(place, f"has no `choices`, so its fact must be a number, but it is {key!r}")
    if read_number(write_number(key)) is None:
        raise document.error((*place, "fact"), f"is {key}, but a learner can type only 0 to 9,999,999,999")
    for slip in spec.slips:
        number = read_number(slip)
        if number is None or write_number(number) != slip or abs(number - key) <= spec.within:
            raise document.error((*place, "slips", slip), "a slip is a wrong answer, written as a plain number")
    return Question(spec.id, spec.concept, spec.layer, (write_number(key),), (), spec.slips, spec.within)


def _fact(spec: QuestionSpec, scope: Scope, document: Document, place: Location) -> Any:
    try:
        return evaluate(scope, spec.fact) if spec.fact else None
    except BadReference as error:
        raise document.error((*place, "fact"), str(error)) from None


def _computed_key(spec: QuestionSpec, scope: Scope, document: Document, place: Location) -> tuple[str, ...]:
    fact, actual = spec.fact or "", _fact(spec, scope, document, place)
    if fact == "steps" or fact.endswith(".steps"):
        raise document.error((*place, "fact"), "name a step and one of its facts, as in `steps.login-sent.jar`")
    right = []
    for index, choice in enumerate(spec.choices):
        try:
            claimed = _claim(OTHER_FRAME.sub("", fact), choice.is_, actual)
        except ValidationError as error:
            raise document.error((*place, "choices", index, "is"), explain(error.errors()[0], FactClaim)) from None
        if not any(mismatches(claimed, actual)):
            right.append(choice.id)
    if len(right) != 1:
        raise document.error(place, f"{fact} is {actual!r}, which fits {len(right)} choices. Exactly one must fit")
    return tuple(right)


def _claim(fact: str, value: Any, actual: Any) -> Any:
    """Read `is` as that part of an `expect` or a policy, so that a misspelt wrong choice is caught too."""
    parts = fact.split(".") if fact else []
    if type(actual) in (int, float) or parts[:1] == ["exhibit"]:
        return _figures(value)
    if parts[:1] not in (["policy"], ["measured"]):
        parts = ["facts", *(["store"] if fact.startswith("ledger-") else []), *parts]
    nested = reduce(lambda inner, key: {key: inner}, reversed(parts), value)
    claim = FactClaim.model_validate(nested)
    policy = claim.policy.model_dump(exclude_unset=True)
    return look_up({"facts": claim.facts, "policy": policy, "measured": claim.measured}, ".".join(parts))


def _figures(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _figures(item) for key, item in value.items()}
    return read_number(str(value))
