"""Drawn questions as ordinary lessons, so that the engine gives their keys and the usual pages show them."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from lab.documents.reading import Document
from lab.exercises.practice.concepts import CHECKED, CONCEPTS
from lab.exercises.practice.drawing import FIRST_SEEDS, Drawn, draw
from lab.exercises.practice.outcomes import claim_of
from lab.exercises.practice.wording import Writer
from lab.i18n.languages import languages
from lab.lessons.lesson import Lesson
from lab.lessons.library import build_lesson

LESSON_ID = "practice"


@lru_cache(maxsize=128)
def generated_lesson(lesson_id: str, concepts: tuple[str, ...], seed: int) -> Lesson:
    """One step for each concept."""
    numbered = enumerate(draw(lesson_id, concepts, seed), 1)
    steps = {_step_id(lesson_id, drawn.concept, number, seed): drawn for number, drawn in numbered}
    spec = {"minutes": 5, "show": ["deadlines", "lifetime"], "steps": [_step(*each) for each in steps.items()]}
    texts = {language: Document(language, Writer(language).lesson(lesson_id, steps)) for language in languages()}
    return replace(build_lesson(lesson_id, Document(lesson_id, spec), texts), seed=seed)


@lru_cache(maxsize=128)
def check_lesson(check_id: str, seeds: tuple[int, ...]) -> Lesson:
    """A question on each concept, from that concept's seed. The seeds differ only after two joins were merged."""
    sources = [generated_lesson(check_id, CHECKED, seed) for seed in seeds]
    steps = tuple(source.steps[index] for index, source in enumerate(sources))
    texts = {}
    for language, text in sources[-1].texts.items():
        words = {step.id: source.texts[language].steps[step.id] for step, source in zip(steps, sources, strict=True)}
        texts[language] = text.model_copy(update={"steps": words})
    return replace(sources[-1], steps=steps, texts=texts)


def _step_id(lesson_id: str, concept: str, number: int, seed: int) -> str:
    """It ends in the seed, so an answer is never shown beside other numbers. A check shows it in its address."""
    return f"{concept}-{seed}" if lesson_id == LESSON_ID or seed in FIRST_SEEDS else f"q{number}-{seed}"


def _step(step_id: str, drawn: Drawn) -> dict[str, Any]:
    choices = [
        {
            "id": choice,
            "is": claim_of(choice).value,
            "misconception": None if choice == drawn.case.outcome else f"expects-{choice}",
        }
        for choice in drawn.choices
    ]
    fact = claim_of(drawn.case.outcome).fact
    question = {"id": "check", "layer": "check", "concept": drawn.concept, "fact": fact, "choices": choices}
    return {
        "id": step_id,
        **({} if CONCEPTS[drawn.concept].timed else {"show": []}),
        "fresh": True,
        "policy": drawn.story.policy,
        "setup": drawn.story.steps[:1],
        "play": drawn.story.steps[1:],
        "questions": [question],
    }
