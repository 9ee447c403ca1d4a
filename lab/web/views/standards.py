"""Where the lab meets each requirement.

A requirement says what should happen, so beside a step or a challenge it would give the answer away.
Those that the reader has not done are therefore counted, and their names never reach the template.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from lab.classroom.sight import Sight
from lab.exercises.challenges import challenges
from lab.lessons.lesson import Lesson
from lab.lessons.standards import Requirement, bare_numbers, sections

Coverage = Literal["covered", "partly", "missing"]


@dataclass(frozen=True)
class LessonAccess:
    """How the reader gets into a lesson, if they can, and the addresses of the steps that may be named to them."""

    lesson: Lesson
    sight: Sight
    url: str | None
    step_urls: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class NamedStep:
    number: int
    title: str
    url: str


@dataclass(frozen=True)
class InLesson:
    title: str
    language: str
    sight: Sight
    url: str | None
    named: tuple[NamedStep, ...]
    unnamed: int


@dataclass(frozen=True)
class RequirementView:
    requirement: Requirement
    lessons: tuple[InLesson, ...]
    named_challenges: tuple[str, ...]
    unnamed_challenges: int

    @property
    def coverage(self) -> Coverage:
        if not (self.lessons or self.named_challenges or self.unnamed_challenges):
            return "missing"
        return "partly" if self.requirement.has_gap else "covered"


@dataclass(frozen=True)
class StandardsView:
    sections: Mapping[str, tuple[RequirementView, ...]]

    def numbers(self, coverage: Coverage) -> list[str]:
        every = (view for section in self.sections.values() for view in section)
        return [view.requirement.number for view in every if view.coverage == coverage]


def standards_view(lessons: list[LessonAccess], known_challenges: Iterable[str], language: str) -> StandardsView:
    known = frozenset(known_challenges)
    return StandardsView(
        {
            name: tuple(_requirement_view(each, lessons, known, language) for each in section)
            for name, section in sections().items()
        }
    )


def _requirement_view(
    requirement: Requirement, lessons: list[LessonAccess], known: frozenset[str], language: str
) -> RequirementView:
    places = (_in_lesson(access, requirement.number, language) for access in lessons)
    ids = [each.id for each in challenges().by_id.values() if requirement.number in bare_numbers(each.asvs)]
    named = tuple(each for each in ids if each in known)
    return RequirementView(requirement, tuple(filter(None, places)), named, len(ids) - len(named))


def _in_lesson(access: LessonAccess, number: str, language: str) -> InLesson | None:
    lesson, text = access.lesson, access.lesson.text(language)
    steps = [step for step in lesson.steps if number in step.asvs]
    if not steps:
        return None
    written_in = lesson.language_for(language)
    asked = [step for step in steps if step.id not in lesson.left_out]
    if not asked:
        return InLesson(text.title, written_in, "not_in_workshop", None, (), len(steps))
    named = tuple(
        NamedStep(step.index + 1, text.steps[step.id].title, access.step_urls[step.id])
        for step in asked
        if step.id in access.step_urls
    )
    return InLesson(text.title, written_in, access.sight, access.url, named, len(asked) - len(named))
