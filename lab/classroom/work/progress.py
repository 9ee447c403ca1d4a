"""Where a learner is in one attempt at a lesson, derived from the answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from lab.lessons.grading import Answer
from lab.lessons.lesson import Lesson, LessonStep, Prompt


@dataclass(frozen=True)
class ConceptResult:
    concept: str
    total: int
    missed: list[Answer]

    @property
    def right(self) -> int:
        return self.total - len(self.missed)

    @property
    def confidently_wrong(self) -> int:
        return sum(answer.confidently_wrong for answer in self.missed)


@dataclass(frozen=True)
class Progress:
    lesson: Lesson
    attempt: int = 1
    answers: Mapping[tuple[str, str], Answer] = field(default_factory=dict)
    hints: Mapping[str, int] = field(default_factory=dict)

    def with_answers(self, answers: Iterable[Answer]) -> "Progress":
        return replace(self, answers={**self.answers, **{(a.step_id, a.question_id): a for a in answers}})

    def has_answered(self, prompt: Prompt) -> bool:
        # Any, not all: a question that an author adds later must not reopen a locked prompt.
        return any((prompt.step_id, question.id) in self.answers for question in prompt.questions)

    @cached_property
    def open_prompt(self) -> Prompt | None:
        return next((prompt for prompt in self.lesson.prompts if not self.has_answered(prompt)), None)

    @property
    def current_step(self) -> LessonStep | None:
        return self.lesson.step_by_id[self.open_prompt.step_id] if self.open_prompt else None

    @property
    def has_begun(self) -> bool:
        return bool(self.answers or self.hints) or self.attempt > 1

    @property
    def steps_done(self) -> int:
        return self.current_step.index if self.current_step else len(self.lesson.steps)

    @property
    def asked_steps_done(self) -> int:
        return sum(step.index < self.steps_done for step in self.lesson.asked_steps)

    @property
    def steps_revealed(self) -> int:
        return self.steps_done + (1 if self.open_prompt and self.open_prompt.is_followup else 0)

    @property
    def graded(self) -> list[Answer]:
        """In the lesson's order. Answers to steps that an author has removed come last."""
        steps = self.lesson.step_by_id
        graded = (answer for answer in self.answers.values() if answer.correct is not None)
        return sorted(graded, key=lambda answer: steps[answer.step_id].index if answer.step_id in steps else len(steps))

    @property
    def right(self) -> int:
        return sum(bool(answer.correct) for answer in self.answers.values())

    def by_concept(self) -> list[ConceptResult]:
        """Confidently wrong first, since those are the beliefs most worth replacing."""
        results = []
        for concept in dict.fromkeys(answer.concept or "" for answer in self.graded):
            answers = [answer for answer in self.graded if answer.concept == concept]
            missed = sorted((a for a in answers if not a.correct), key=lambda a: not a.confidently_wrong)
            results.append(ConceptResult(concept, len(answers), missed))
        return sorted(results, key=lambda result: (-result.confidently_wrong, result.right / result.total))
