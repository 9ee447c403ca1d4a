"""Checking a language file against its lesson, and filling in its numbers."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from lab.documents.reading import Document, Location
from lab.documents.validation import unknown, validate
from lab.lessons.formats import LessonSpec, LessonText, QuestionSpec, StepSpec
from lab.lessons.references import BadReference, Scope, fill


def worded(document: Document, spec: LessonSpec, scopes: Mapping[str, Scope], language: str) -> LessonText:
    text = validate(document, LessonText)
    _require_same_ids(document, spec, text)
    local: dict[Location, Scope] = {(): scopes[spec.steps[0].id]}
    for step in spec.steps:
        scope = local["steps", step.id] = scopes[step.id]
        for question in _questions(step):
            for choice in question.choices:
                place = ("steps", step.id, "questions", question.id, "choices", choice.id)
                local[place] = {**scope, "is": choice.is_, "query": " ".join((choice.query or "").split())}

    def filled(value: Any, place: Location, scope: Scope) -> Any:
        scope = local.get(place, scope)
        if isinstance(value, dict):
            return {key: filled(item, (*place, key), scope) for key, item in value.items()}
        if isinstance(value, list):
            return [filled(item, (*place, index), scope) for index, item in enumerate(value)]
        try:
            return fill(value.strip(), scope, language) if isinstance(value, str) else value
        except BadReference as error:
            raise document.error(place, str(error)) from None

    return LessonText.model_validate(filled(document.data, (), {}))


def _questions(step: StepSpec) -> list[QuestionSpec]:
    return [*step.questions, *([step.followup] if step.followup else [])]


def _require_same_ids(document: Document, spec: LessonSpec, text: LessonText) -> None:
    def require(place: Location, written: Collection[str], needed: Iterable[str]) -> None:
        needed = list(dict.fromkeys(needed))
        if extra := [key for key in written if key not in needed]:
            raise document.error((*place, extra[0]), unknown("id", extra[0], needed))
        if missing := [key for key in needed if key not in written]:
            raise document.error(place, f"has no text for '{missing[0]}'")

    require(("steps",), text.steps, (step.id for step in spec.steps))
    for step in spec.steps:
        place, written = ("steps", step.id, "questions"), text.steps[step.id].questions
        require(place, written, (question.id for question in _questions(step)))
        for question in _questions(step):
            choices = (choice.id for choice in question.choices)
            require((*place, question.id, "choices"), written[question.id].choices, choices)
            require((*place, question.id, "slips"), written[question.id].slips, question.slips)
        columns = (*step.exhibit.columns, *step.exhibit.ids) if step.exhibit else ()
        require(("steps", step.id, "columns"), text.steps[step.id].columns, columns)
    questions = [question for step in spec.steps for question in _questions(step)]
    require(("concepts",), text.concepts, (question.concept for question in questions))
    named = [choice.misconception for question in questions for choice in question.choices]
    named += [slip for question in questions for slip in question.slips.values()]
    require(("misconceptions",), text.misconceptions, filter(None, named))
