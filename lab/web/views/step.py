"""One step's page, in each of its modes. Learners with equal views share one rendering."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from lab.classroom.pacing import Pacing, Slide, Vote
from lab.classroom.work.progress import Progress
from lab.lessons.grading import Answer, BadAnswer
from lab.lessons.lesson import Lesson, LessonStep, Prompt, Question
from lab.web.views.shared import Fields, PageLink, SharedView, Window
from lab.web.views.stage import Stage, Viewer, step_stage


class ShownStep(NamedTuple):
    """A step, how much of it is revealed, and the question that is open."""

    lesson: Lesson
    step: LessonStep
    url: str
    steps_revealed: int
    prompt: Prompt | None
    evidence_shown: bool

    @classmethod
    def at_own_pace(cls, progress: Progress, step: LessonStep, url: str) -> Self:
        prompt = progress.open_prompt if step is progress.current_step else None
        return cls(progress.lesson, step, url, progress.steps_revealed, prompt, evidence_shown=not prompt)

    @classmethod
    def on_slide(cls, pacing: Pacing, slide: Slide, url: str) -> Self:
        prompt = None if pacing.vote.phase == "revealed" else slide.prompt
        evidence_shown = pacing.is_revealed(slide.step.prompts[-1])
        return cls(slide.lesson, slide.step, url, pacing.steps_revealed, prompt, evidence_shown)

    @property
    def is_revealed(self) -> bool:
        return self.step.index < self.steps_revealed

    @property
    def exhibits_ledger(self) -> bool:
        return self.step.exhibits_ledger

    def stage(self, viewer: Viewer, query: Mapping[str, str]) -> Stage:
        revealed = self.steps_revealed
        if self.exhibits_ledger and not self.evidence_shown:
            # The verdict is to rest on the log alone, so what really happened waits until it is given.
            revealed = min(revealed, self.step.index)
        return step_stage(self.lesson, self.step, revealed, self.url, viewer, query)


def prediction_form_id(lesson: Lesson, prompt: Prompt, round_: int) -> str:
    return f"prediction-{lesson.id}-{prompt.id}-{round_}"


class Standing(NamedTuple):
    """How far a learner is, without who they are or what they answered."""

    attempt: int
    steps_done: int
    has_answers: bool
    hints_used: int

    @classmethod
    def of(cls, progress: Progress, step: LessonStep | None) -> Self:
        hints_used = progress.hints.get(step.id, 0) if step else 0
        return cls(progress.attempt, progress.steps_done, bool(progress.answers), hints_used)


class QueryAccess(NamedTuple):
    ticket: str
    may_write: bool


class Sent(NamedTuple):
    """What one request brought that its page must show again, and what was wrong with it."""

    query: Fields = ()
    form: Fields = ()
    problem: BadAnswer | None = None


class Room(NamedTuple):
    """What every phone in a led class knows alike."""

    id: int
    version: int
    slide: str | None
    vote: Vote


@dataclass(frozen=True)
class SelfPaced:
    template: ClassVar[str] = "lesson/step.html"
    round: ClassVar[int] = 1

    next_link: PageLink


@dataclass(frozen=True)
class Led:
    template: ClassVar[str] = "led/step.html"
    next_link: ClassVar[None] = None

    room: Room
    voted: bool

    @property
    def round(self) -> int:
        return self.room.vote.round


@dataclass(frozen=True)
class Practice:
    template: ClassVar[str] = "practice/question.html"
    round: ClassVar[int] = 1

    next_link: PageLink
    right: int
    answered: int


Mode = SelfPaced | Led | Practice


@dataclass(frozen=True, kw_only=True)
class StepView(SharedView):
    window: Window
    mode: Mode
    shown: ShownStep
    standing: Standing
    queries: QueryAccess | None
    sent: Sent
    wants_everything: bool
    hints_only: bool = False

    @property
    def template(self) -> str:
        return "lesson/hints_swap.html" if self.hints_only else self.mode.template

    @property
    def form(self) -> Mapping[str, str]:
        return dict(self.sent.form)

    @property
    def stage(self) -> Stage:
        return self.shown.stage(Viewer(self.language, self.wants_everything), dict(self.sent.query))


@dataclass(frozen=True, kw_only=True)
class AnswerView(SharedView):
    """`part` names a macro of lesson/result.html. Learners who gave the same answer share it."""

    template = "lesson/answer.html"
    cache_size = 1024

    part: str
    lesson: Lesson
    step: LessonStep
    question: Question
    answer: Answer | None
    explained: bool
