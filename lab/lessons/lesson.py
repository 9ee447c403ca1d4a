"""A lesson that has been played through: every key is known and every number is in its text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from lab.i18n.glossary import Term
from lab.i18n.languages import DEFAULT
from lab.lessons.clock import Clock
from lab.lessons.exhibits import Exhibit
from lab.lessons.formats import Detail, Group, Layer, LessonText, Sources
from lab.lessons.listings import Listing
from lab.lessons.measured import Measured
from lab.lessons.standards import Requirement, bare_number, requirements
from lab.lessons.terms import own_terms
from lab.lessons.timeline import Stop, Timeline
from lab.sim.atlas.ledger import Row
from lab.sim.frames import Frame
from lab.sim.policy import Policy


@dataclass(frozen=True, eq=False)
class Question:
    """With no choices, it asks for a number. With queries, a learner may write one in place of a choice."""

    id: str
    concept: str
    layer: Layer | None
    keys: tuple[str, ...]
    choices: tuple[str, ...]
    misconceptions: Mapping[str, str]
    within: float = 0
    queries: Mapping[str, str] = field(default_factory=dict)
    starter: str = ""
    listings: Mapping[str, Listing] = field(default_factory=dict)

    @property
    def solution(self) -> str:
        return self.queries[self.keys[0]]


@dataclass(frozen=True, eq=False)
class Prompt:
    """Questions that are answered together: a step's prediction, or the follow-up to its reveal."""

    step_id: str
    is_followup: bool
    questions: tuple[Question, ...]

    @property
    def id(self) -> str:
        return f"{self.step_id}.followup" if self.is_followup else self.step_id


@dataclass(frozen=True, eq=False)
class LessonStep:
    id: str
    index: int
    timeline: Timeline
    lane: int
    before: Stop
    after: Stop
    stops_before: int
    stops_after: int
    prompts: tuple[Prompt, ...]
    evidence: Layer | None
    replays: Frame | None
    exhibit: Exhibit | None
    details: frozenset[Detail]
    hidden: frozenset[Layer]
    withheld: frozenset[Layer]
    uses_scene: bool
    listing: Listing | None = None
    measured: Measured | None = None
    asvs: frozenset[str] = frozenset()

    @cached_property
    def copy_stop(self) -> Stop | None:
        """Where it last presents a kept copy, if it does."""
        played = self.after.path[len(self.before.path) :]
        return next((stop for stop in reversed(played) if stop.frame.copy), None)

    @property
    def copy_so_far(self) -> Stop | None:
        """The stop before it, if that already presented the same copy. Judging any other would give the key away."""
        earlier, coming = self.before.frame.copy, self.copy_stop.frame.copy if self.copy_stop else None
        return self.before if earlier and coming and earlier.request.handle == coming.request.handle else None

    @cached_property
    def exercises(self) -> tuple[Question, ...]:
        """The questions that ask for a query."""
        return tuple(question for prompt in self.prompts for question in prompt.questions if question.queries)

    @property
    def exhibits_ledger(self) -> bool:
        return self.exhibit is not None and self.exhibit.kind == "ledger"

    @property
    def shows_ledger_alone(self) -> bool:
        """Without the reference query, which has no place beside a query to write."""
        return self.exhibits_ledger and any(question.queries for question in self.prompts[0].questions)

    @cached_property
    def uses_queries(self) -> bool:
        return bool(self.exercises) or self.exhibits_ledger


@dataclass(frozen=True, eq=False)
class Lesson:
    """`remarks` are slips in its files that do not stop it playing. `left_out` steps play, but ask nothing."""

    id: str
    content_hash: str
    order: int
    group: Group
    minutes: int
    sources: Sources
    board: Policy | None
    steps: tuple[LessonStep, ...]
    texts: Mapping[str, LessonText]
    remarks: tuple[str, ...] = ()
    seed: int | None = None
    left_out: frozenset[str] = frozenset()
    test_ledgers: tuple[tuple[Row, ...], ...] = ()

    def text(self, language: str) -> LessonText:
        return self.texts[self.language_for(language)]

    def own_terms(self, language: str) -> list[Term]:
        return list(own_terms(self.id, self.text(language)).values())

    def language_for(self, wanted: str) -> str:
        return next(language for language in (wanted, DEFAULT, *self.texts) if language in self.texts)

    @property
    def cited_requirements(self) -> Mapping[str, Requirement | None]:
        """By the number as its sources give it. None for one that the lab does not list."""
        return {written: requirements().get(bare_number(written)) for written in self.sources.asvs}

    @cached_property
    def asked_steps(self) -> tuple[LessonStep, ...]:
        return tuple(step for step in self.steps if step.id not in self.left_out)

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(prompt for step in self.asked_steps for prompt in step.prompts)

    @cached_property
    def shows_code(self) -> bool:
        questions = (question for prompt in self.prompts for question in prompt.questions)
        return any(step.listing for step in self.steps) or any(question.listings for question in questions)

    def asked_after(self, step: LessonStep) -> LessonStep | None:
        return next((each for each in self.asked_steps if each.index > step.index), None)

    def left_out_before(self, step: LessonStep) -> tuple[LessonStep, ...]:
        """Those that were passed over on the way to it."""
        start = max((each.index + 1 for each in self.asked_steps if each.index < step.index), default=0)
        return () if step.id in self.left_out else self.steps[start : step.index]

    @cached_property
    def step_by_id(self) -> Mapping[str, LessonStep]:
        return {step.id: step for step in self.steps}

    @cached_property
    def ledgers(self) -> list[tuple[Row, ...]]:
        """An exercise is graded on all of these."""
        return self._ledgers(self.steps, ())

    def ledgers_for(self, step: LessonStep) -> list[tuple[Row, ...]]:
        """The same, in the order in which to show a wrong query one: its own first, and those still to come last."""
        return self._ledgers((step, *self.steps[: step.index]), self.steps[step.index :])

    def _ledgers(self, first: Sequence[LessonStep], last: Sequence[LessonStep]) -> list[tuple[Row, ...]]:
        every = [*(step.after.ledger for step in first), *self.test_ledgers, *(step.after.ledger for step in last)]
        return [ledger for index, ledger in enumerate(every) if ledger not in every[:index]]

    def clock(self, viewing: LessonStep, revealed: int) -> Clock:
        """The clock on one step's page, once the first `revealed` steps have shown their outcomes."""
        shown = [step for step in self.steps[:revealed] if step.timeline is viewing.timeline]
        return Clock(
            viewing.timeline,
            stop_count=max([viewing.stops_before, *(step.stops_after for step in shown)]),
            lane_count=max(step.lane for step in (viewing, *shown)) + 1,
            runs_on=revealed == len(self.steps),
            about=viewing.copy_stop if viewing.index < revealed else viewing.copy_so_far,
            step_ends=tuple((step.after, step.index + 1) for step in shown if step.after is not step.before),
        )


@lru_cache(maxsize=256)
def excerpt(lesson: Lesson, step_ids: tuple[str, ...]) -> Lesson:
    """Cached, so that a class shares one and so its renderings. If its author has removed them all, it is whole."""
    left_out = frozenset(lesson.step_by_id).difference(step_ids)
    return replace(lesson, left_out=left_out) if len(left_out) < len(lesson.steps) else lesson
