"""The rules of a led class: its slides, the phases of a vote, and what the instructor may do next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from lab.lessons.lesson import Lesson, LessonStep, Prompt

Phase = Literal["ready", "open", "closed", "revealed"]

# The first move of each is what a clicker's forward button does.
MOVES: Mapping[Phase, tuple[str, ...]] = {
    "ready": ("open", "skip"),
    "open": ("close", "skip"),
    "closed": ("reveal", "revote", "reopen", "skip"),
    "revealed": ("next",),
}
PHASE_AFTER: Mapping[str, Phase] = {
    "open": "open",
    "reopen": "open",
    "revote": "open",
    "close": "closed",
    "reveal": "revealed",
}


class Vote(NamedTuple):
    phase: Phase = "ready"
    round: int = 1


@dataclass(frozen=True)
class Slide:
    """One prompt, or with no prompt the summary that ends a lesson."""

    lesson: Lesson
    step: LessonStep
    prompt: Prompt | None

    @property
    def key(self) -> str:
        return slide_key(self.lesson, self.prompt)


def slide_key(lesson: Lesson, prompt: Prompt | None) -> str:
    return f"{lesson.id}/{prompt.id if prompt else 'summary'}"


@lru_cache(maxsize=128)
def deck_of(lessons: tuple[Lesson, ...]) -> Mapping[str, Slide]:
    slides = []
    for lesson in lessons:
        slides += [Slide(lesson, step, prompt) for step in lesson.steps for prompt in step.prompts]
        slides.append(Slide(lesson, lesson.steps[-1], None))
    return {slide.key: slide for slide in slides}


@dataclass(frozen=True)
class Pacing:
    deck: Mapping[str, Slide]
    key: str | None
    votes: Mapping[str, Any]

    @property
    def slide(self) -> Slide | None:
        """None in the lobby, before the first question."""
        return self.deck.get(self.key or "")

    @property
    def vote(self) -> Vote:
        return Vote(*self.votes.get(self.key or "", ()))

    def is_revealed(self, lesson: Lesson, prompt: Prompt | None) -> bool:
        return Vote(*self.votes.get(slide_key(lesson, prompt), ())).phase == "revealed"

    def is_taught(self, lesson: Lesson) -> bool:
        """Its summary has the whole clock, so going back into the lesson closes the summary again."""
        slide = self.slide
        return self.is_revealed(lesson, None) and not (slide and slide.lesson is lesson and slide.prompt)

    @property
    def steps_revealed(self) -> int:
        """How far the clock reaches. It follows the slide, so going back hides later outcomes again."""
        slide = self.slide
        if slide is None:
            return 0
        return slide.step.index + (slide.prompt is None or self.is_revealed(slide.lesson, slide.step.prompts[0]))

    @cached_property
    def _reachable(self) -> list[str]:
        """A follow-up asks about an outcome, so it is passed over until that has been revealed."""
        return [
            key
            for key, slide in self.deck.items()
            if not (slide.prompt and slide.prompt.is_followup) or self.is_revealed(slide.lesson, slide.step.prompts[0])
        ]

    @property
    def moves(self) -> list[str]:
        if self.key not in self._reachable:
            return ["start"] if self.deck else []
        moves = [*MOVES[self.vote.phase], "back"]
        barred = {"revote": self.vote.round > 1, "next": self.key == self._reachable[-1]}
        return [move for move in moves if not barred.get(move)]

    def after(self, move: str) -> "Pacing":
        if move not in self.moves:
            return self
        if move == "start":
            return replace(self, key=self._reachable[0]).after("open")
        if move in PHASE_AFTER:
            return self._with_vote(Vote(PHASE_AFTER[move], self.vote.round + (move == "revote")))
        index = self._reachable.index(self.key or "") + (-1 if move == "back" else 1)
        return self.after("close")._at(self._reachable[index] if index >= 0 else None)

    def _at(self, key: str | None) -> "Pacing":
        moved = replace(self, key=key)
        return moved._with_vote(Vote("revealed")) if moved.slide and not moved.slide.prompt else moved

    def _with_vote(self, vote: Vote) -> "Pacing":
        return replace(self, votes={**self.votes, self.key or "": vote})
