"""From a seed to its questions. A seed says which version of the generator it is for, by the range that it lies in."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from lab.exercises.practice import first_version
from lab.exercises.practice.case import Case
from lab.exercises.practice.concepts import CONCEPTS
from lab.exercises.practice.story import Story

FIRST_SEEDS = range(10**9)
NEW_SEEDS = range(10**9, 2 * 10**9)
# A key that one story in twenty ends in is missed by this many once in 10^11 seeds.
MOST_TELLINGS = 500


class Drawn(NamedTuple):
    concept: str
    story: Story
    case: Case
    choices: Sequence[str]


def has_question(concept: str, seed: int) -> bool:
    return concept in first_version.STORIES if seed in FIRST_SEEDS else concept in CONCEPTS and seed in NEW_SEEDS


def draw(lesson_id: str, concepts: Sequence[str], seed: int) -> list[Drawn]:
    if seed in FIRST_SEEDS:
        return list(_as_first_released(concepts, Random(seed)))
    # With the lesson's id in it, a check's seed does not open the same question in practice.
    return [_balanced(concept, Random(f"{lesson_id} {concept} {seed}")) for concept in concepts]


def _as_first_released(concepts: Sequence[str], rng: Random) -> Iterator[Drawn]:
    for concept in concepts:
        tell, offered = first_version.STORIES[concept]
        tell(story := Story(rng))
        yield Drawn(concept, story, Case(story.play(), offered), rng.sample(offered, len(offered)))


def _balanced(concept: str, rng: Random) -> Drawn:
    """Picks the key first, and then makes up stories until the engine ends one that way."""
    tell, offered = CONCEPTS[concept].tell, CONCEPTS[concept].choices
    key, choices = rng.choice(offered), rng.sample(offered, len(offered))
    for _ in range(MOST_TELLINGS):
        tell(story := Story(rng))
        case = Case(story.play(), offered)
        if case.outcome == key and case.is_clear_cut:
            return Drawn(concept, story, case, choices)
    raise ValueError(f"{concept} offers '{key}', and none of {MOST_TELLINGS} stories ended that way")
