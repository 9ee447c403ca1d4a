"""The rules of a led lesson: its slides, the phases of a vote, and what the instructor may do next."""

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


class Ballot(NamedTuple):
    """One learner's vote. It counts by when it arrived, however long it then waited for the disk or for its grade."""

    slide: str
    round: int
    arrived_at: float

    def finds_it_open(self, votes: Mapping[str, Any]) -> bool:
        return Vote(*votes.get(self.slide, ())) == Vote("open", self.round)

    def beat_the_close(self, votes: Mapping[str, Any]) -> bool:
        return bool(self.arrived_at < votes.get(_closing_key(self.slide, self.round), 0))


def _closing_key(slide: str, round_: int) -> str:
    return f"{slide} {round_} closed at"


def with_closing_times(old: Mapping[str, Any], new: Mapping[str, Any], now: float) -> dict[str, Any]:
    """The new votes, and beside them the moment for each round that was open and no longer is."""
    were_open = (
        (slide, Vote(*vote)) for slide, vote in old.items() if isinstance(vote, list | tuple) and vote[0] == "open"
    )
    closed = {_closing_key(slide, vote.round): now for slide, vote in were_open if Vote(*new[slide]) != vote}
    return {**new, **closed}


@dataclass(frozen=True)
class Slide:
    """One prompt. With none, it is the summary that ends a lesson, or the closing notes that follow that."""

    lesson: Lesson
    step: LessonStep
    prompt: Prompt | None
    is_closing: bool = False

    @property
    def key(self) -> str:
        return slide_key(self.lesson, self.prompt) + (".closing" if self.is_closing else "")


def slide_key(lesson: Lesson, prompt: Prompt | None) -> str:
    return f"{lesson.id}/{prompt.id if prompt else 'summary'}"


@lru_cache(maxsize=128)
def deck_of(lesson: Lesson) -> Mapping[str, Slide]:
    slides = [Slide(lesson, step, prompt) for step in lesson.asked_steps for prompt in step.prompts]
    slides.append(Slide(lesson, lesson.steps[-1], None))
    if any(text.closing for text in lesson.texts.values()):
        slides.append(Slide(lesson, lesson.steps[-1], None, is_closing=True))
    return {slide.key: slide for slide in slides}


@dataclass(frozen=True)
class Pacing:
    deck: Mapping[str, Slide]
    key: str | None
    votes: Mapping[str, Any]

    @property
    def lesson(self) -> Lesson:
        return next(iter(self.deck.values())).lesson

    @property
    def slide(self) -> Slide | None:
        """None before the first question, and while the class is doing something else."""
        return self.deck.get(self.key or "")

    @property
    def vote(self) -> Vote:
        return Vote(*self.votes.get(self.key or "", ()))

    def vote_on(self, prompt: Prompt | None) -> Vote:
        return Vote(*self.votes.get(slide_key(self.lesson, prompt), ()))

    def is_revealed(self, prompt: Prompt | None) -> bool:
        return self.vote_on(prompt).phase == "revealed"

    @property
    def is_taught(self) -> bool:
        """Its summary has the whole clock, so going back into the lesson closes the summary again."""
        return self.is_revealed(None) and not (self.slide and self.slide.prompt)

    @property
    def steps_revealed(self) -> int:
        """How far the clock reaches. It follows the slide, so going back hides later outcomes again."""
        slide = self.slide
        if slide is None:
            return 0
        return slide.step.index + (slide.prompt is None or self.is_revealed(slide.step.prompts[0]))

    @cached_property
    def _reachable(self) -> list[str]:
        """A follow-up asks about an outcome, so it is passed over until that has been revealed."""
        return [
            key
            for key, slide in self.deck.items()
            if not (slide.prompt and slide.prompt.is_followup) or self.is_revealed(slide.step.prompts[0])
        ]

    @property
    def can_go_forward(self) -> bool:
        return self.key != self._reachable[-1]

    @property
    def moves(self) -> list[str]:
        if self.key not in self._reachable:
            return ["start"]
        moves = [*MOVES[self.vote.phase], "back"]
        barred = {"revote": self.vote.round > 1, "next": not self.can_go_forward}
        return [move for move in moves if not barred.get(move)]

    def after(self, move: str) -> "Pacing":
        if move not in self.moves:
            return self
        if move == "start":
            return self._opened_at(self._first_after_lost_slide if self.key else self._reachable[0])
        if move in PHASE_AFTER:
            return self._with_vote(Vote(PHASE_AFTER[move], self.vote.round + (move == "revote")))
        index = self._reachable.index(self.key or "")
        if move == "back":
            # The vote is left as it is, so that a slip of the thumb is undone by going forward again.
            return replace(self, key=self._reachable[index - 1] if index else None)
        return self.after("close")._opened_at(self._reachable[index + 1])

    @property
    def _first_after_lost_slide(self) -> str:
        """The class's step has been left out since it got there, so it goes on with the next that is kept."""
        lost = self.lesson.step_by_id.get((self.key or "").partition("/")[2].partition(".")[0])
        following = self.lesson.asked_after(lost) if lost else self.lesson.asked_steps[0]
        return slide_key(self.lesson, following.prompts[0] if following else None)

    def resumed(self) -> "Pacing":
        """At the furthest slide that the class has seen."""
        return self._opened_at(
            next((key for key in reversed(self._reachable) if key in self.votes), self._reachable[0])
        )

    def at_step(self, step: LessonStep) -> "Pacing":
        key = slide_key(self.lesson, step.prompts[0])
        return self.after("close")._opened_at(key) if key in self.deck and key != self.key else self

    def _opened_at(self, key: str) -> "Pacing":
        moved = replace(self, key=key)
        return moved.after("open") if self.deck[key].prompt else moved._with_vote(Vote("revealed"))

    def _with_vote(self, vote: Vote) -> "Pacing":
        return replace(self, votes={**self.votes, self.key or "": vote})
