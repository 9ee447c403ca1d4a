"""What an author writes: `lesson.yaml` holds the mechanics, and one file per language holds the words."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.words import Format, Word, fold

Layer = Literal["jar", "store", "check"]
Id = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=60), BeforeValidator(fold)]
Ids = Annotated[tuple[Id, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Move(Step):
    """A scenario step whose `at` may name a deadline, such as `ledger-b.idle_deadline - 1`."""

    at: Word[str] | None = None  # type: ignore[assignment]


class ChoiceSpec(Format):
    id: Id
    is_: Any = Field(None, alias="is")
    misconception: Id | None = None


class QuestionSpec(Format):
    id: Id
    concept: Id
    layer: Word[Layer] | None = None
    fact: Word[str] | None = None
    key: Ids = ()
    choices: Annotated[tuple[ChoiceSpec, ...], Field(min_length=2, max_length=8)]


class StepSpec(Format):
    id: Id
    from_: Id | None = Field(None, alias="from")
    setup: tuple[Move, ...] = ()
    play: tuple[Move, ...] = ()
    questions: Annotated[tuple[QuestionSpec, ...], Field(min_length=1, max_length=4)]
    followup: QuestionSpec | None = None
    evidence: Word[Layer] | None = None


class LessonSpec(Format):
    order: int = 100
    minutes: Annotated[int, Field(ge=1, le=600)] = 10
    policy: Policy = Policy()
    steps: Annotated[tuple[StepSpec, ...], Field(min_length=1, max_length=40)]


class ChoiceText(Format):
    say: str
    why: str


class QuestionText(Format):
    ask: str
    choices: dict[str, ChoiceText] = {}


class StepText(Format):
    title: str
    story: str
    primer: tuple[str, ...] = ()
    branch: str = ""
    hints: tuple[str, ...] = ()
    outcome: str
    evidence: str = ""
    notes: str = ""
    questions: dict[str, QuestionText]


class LessonText(Format):
    title: str
    blurb: str
    rule: str
    explore: str = ""
    concepts: dict[str, str]
    misconceptions: dict[str, str] = {}
    steps: dict[str, StepText]
