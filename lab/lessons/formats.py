"""What an author writes: `lesson.yaml` holds the mechanics, and one file per language holds the words."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from lab.apps.config import Requests
from lab.apps.moves import Move
from lab.sim.facts import Facts
from lab.sim.guessing import Guessing
from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.words import Format, Word, fold

MOST_REQUESTS = 40

Layer = Literal["jar", "store", "check"]
Detail = Literal["deadlines", "lifetime", "flags", "headers", "log", "nodes", "live", "claims"]
Group = Literal["start", "core", "further", "other"]
Id = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=60), BeforeValidator(fold)]
Ids = Annotated[
    tuple[Id, ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value, json_schema_input_type=str | list[str]),
]


def _web_address(url: str) -> str:
    if not url.startswith(("https://", "http://")):
        raise ValueError("must start with https://")
    return url


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w .-]*", name):
        raise ValueError("must be the name of a file in the lesson's folder")
    return name


FileName = Annotated[str, AfterValidator(_file_name)]


class ScriptedStep(Step):
    """A scenario step whose `at` may name a deadline, such as `ledger-b.idle_deadline - 1`."""

    at: Annotated[str, BeforeValidator(lambda value: fold(str(value)), json_schema_input_type=int | str)] | None = None  # type: ignore[assignment]


class ChoiceSpec(Format):
    id: Id
    is_: Any = Field(None, alias="is")
    query: str | None = None
    code: Id | None = None
    misconception: Id | None = None


class QuestionSpec(Format):
    id: Id
    concept: Id
    layer: Word[Layer] | None = None
    fact: Word[str] | None = None
    key: Ids = ()
    choices: Annotated[tuple[ChoiceSpec, ...], Field(max_length=8)] = ()
    starter: str = "Ledger"
    within: Annotated[float, Field(ge=0)] = 0
    slips: dict[str, Id] = {}


class ExhibitSpec(Format):
    kind: Word[Literal["fixation", "survivors", "rules", "transfer", "revocation", "ledger", "guessing"]]
    columns: Annotated[dict[Id, Policy], Field(max_length=6)] = {}
    ids: Annotated[dict[Id, Guessing], Field(max_length=6)] = {}
    eighth_flow: bool = False

    @model_validator(mode="after")
    def _has_columns(self) -> Self:
        if bool(self.ids) != (self.kind == "guessing"):
            raise ValueError("guessing needs `ids`, and no other kind takes them")
        if bool(self.columns) == (self.kind in ("ledger", "guessing")):
            raise ValueError("a ledger has no `columns`, nor has guessing, and every other kind needs them")
        return self


class Change(Format):
    old: Annotated[str, Field(min_length=1)]
    new: str = ""


class CodeSpec(Format):
    """A `file` in the lesson's folder, or a `patch` to an earlier entry. The last three are for running it."""

    file: FileName | None = None
    lines: Annotated[str, Field(pattern=r"^[0-9]{1,6} ?- ?[0-9]{1,6}$")] | None = None
    patch: Id | None = None
    changes: tuple[Change, ...] = ()
    app: str = "app"
    store: str | None = None
    packages: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        is_file = self.file and not (self.patch or self.changes)
        if not (is_file or (self.patch and self.model_fields_set - {"store"} == {"patch", "changes"})):
            raise ValueError("give a `file`, or else only a `patch`, its `changes` and perhaps a `store`")
        return self


class TrialSpec(Format):
    """Requests to a step's real code, before the question and after it."""

    setup: Annotated[tuple[Move, ...], Field(min_length=1, max_length=20)]
    play: Annotated[tuple[Move, ...], Field(min_length=1, max_length=20)]

    @model_validator(mode="after")
    def _fits_on_a_clock(self) -> Self:
        now = stops = 0
        for move in (*self.setup, *self.play):
            if not (move.at.isdigit() and (move.every or "1").isdigit() and int(move.at) >= now):
                raise ValueError("`at` and `every` are plain seconds here, and the clock never goes back")
            stops += 1 + ((int(move.at) - now) // max(int(move.every), 1) if move.every else 0)
            now = int(move.at)
        if stops > MOST_REQUESTS:
            raise ValueError(f"makes more requests than the limit of {MOST_REQUESTS}")
        return self


class StepSpec(Format):
    id: Id
    from_: Id | None = Field(None, alias="from")
    fresh: bool = False
    replay: Id | None = None
    policy: Policy | None = None
    expect: Facts | None = None
    exhibit: ExhibitSpec | None = None
    code: Id | None = None
    trial: TrialSpec | None = None
    asvs: tuple[str, ...] = ()
    show: tuple[Word[Detail], ...] | None = None
    hide: tuple[Word[Layer], ...] = ()
    withhold: tuple[Word[Literal["store", "check"]], ...] = ()
    setup: tuple[ScriptedStep, ...] = ()
    play: tuple[ScriptedStep, ...] = ()
    questions: Annotated[tuple[QuestionSpec, ...], Field(min_length=1, max_length=4)]
    followup: QuestionSpec | None = None
    evidence: Word[Layer] | None = None


class Link(Format):
    name: str
    url: Annotated[str, AfterValidator(_web_address)]


class Sources(Format):
    asvs: tuple[str, ...] = ()
    cwe: tuple[int, ...] = ()
    links: tuple[Link, ...] = ()


class LessonSpec(Format):
    order: int = 100
    group: Word[Group] = "other"
    show: tuple[Word[Detail], ...] | None = None
    minutes: Annotated[int, Field(ge=1, le=600)] = 10
    policy: Policy = Policy()
    board: bool = False
    sources: Sources = Sources()
    test_ledgers: Annotated[tuple[FileName, ...], Field(max_length=5)] = ()
    code: dict[Id, CodeSpec] = {}
    requests: Requests | None = None
    steps: Annotated[tuple[StepSpec, ...], Field(min_length=1, max_length=40)]


class ChoiceText(Format):
    say: str
    why: str


class QuestionText(Format):
    ask: str
    choices: dict[str, ChoiceText] = {}
    why: str = ""
    slips: dict[str, str] = {}

    def feedback(self, answer: str) -> str:
        if answer in self.choices:
            return self.choices[answer].why
        return f"{self.slips.get(answer, '')} {self.why}".strip()


class StepText(Format):
    title: str
    story: str
    primer: tuple[str, ...] = ()
    branch: str = ""
    hints: tuple[str, ...] = ()
    outcome: str
    evidence: str = ""
    notes: str = ""
    columns: dict[str, str] = {}
    questions: dict[str, QuestionText]


class Closing(Format):
    heading: str
    text: str


class Misconception(Format):
    name: str
    correction: str = ""


NamedMisconception = Annotated[
    Misconception,
    BeforeValidator(
        lambda value: {"name": value} if isinstance(value, str) else value, json_schema_input_type=str | Misconception
    ),
]


class TermText(Format):
    name: str
    about: str


class LessonText(Format):
    title: str
    blurb: str
    rule: str
    explore: str = ""
    closing: tuple[Closing, ...] = ()
    concepts: dict[str, str]
    misconceptions: dict[str, NamedMisconception] = {}
    terms: dict[Id, TermText] = {}
    steps: dict[str, StepText]
