"""Playing a lesson's steps through the engine."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol, get_args

from lab.documents.reading import Document, Location
from lab.documents.scenarios import word_ignored, word_mismatch, word_obstacle
from lab.documents.validation import unknown
from lab.lessons.exhibits import measure
from lab.lessons.formats import Detail, LessonSpec, QuestionSpec, ScriptedStep, StepSpec
from lab.lessons.keys import keyed_question
from lab.lessons.lesson import LessonStep, Prompt, Question
from lab.lessons.measured import LessonCode, Measured
from lab.lessons.references import BadReference, Scope, evaluate, scope_of
from lab.lessons.standards import bare_numbers, remarks_on_numbers
from lab.lessons.timeline import Lane, Stop, Timeline
from lab.sim.facts import mismatches
from lab.sim.frames import Frame
from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.words import LAST_SECOND
from lab.sim.world import ImpossibleStep

# The summary's address stands beside those of the steps.
RESERVED_STEP_IDS = ("summary",)


class Identified(Protocol):
    @property
    def id(self) -> str: ...


def _moves_of(step: LessonStep) -> tuple[list[ScriptedStep], list[ScriptedStep]]:
    """What led up to a step, and what it played, without the old policy's expectations."""
    played = (stop.frame.step.model_dump(exclude_unset=True, exclude={"expect"}) for stop in step.after.path)
    moves = [ScriptedStep.model_validate(move) for move in played]
    return moves[: len(step.before.path)], moves[len(step.before.path) :]


def _details(spec: StepSpec, usual: tuple[Detail, ...] | None) -> frozenset[Detail]:
    """A lesson that does not say shows everything."""
    shown = usual if spec.show is None else spec.show
    return frozenset(get_args(Detail) if shown is None else shown)


def _uses_scene(spec: StepSpec) -> bool:
    """A step with an exhibit needs the scene only if it says what to show there, or asks about it."""
    facts = (question.fact or "exhibit" for question in (*spec.questions, spec.followup) if question)
    return not spec.exhibit or spec.show is not None or any(not fact.startswith("exhibit") for fact in facts)


class Playthrough:
    def __init__(self, spec: LessonSpec, document: Document) -> None:
        self.document = document
        self.steps: dict[str, LessonStep] = {}
        self.scopes: dict[str, Scope] = {}
        self.policy = spec.policy
        self.usual_details = spec.show
        self.remarks = list(remarks_on_numbers(spec, document))
        self.code = LessonCode(spec, document)
        self._begin(spec.steps[0], spec.policy)
        self._require_distinct(spec.steps, ("steps",), RESERVED_STEP_IDS)
        for index, step in enumerate(spec.steps):
            self.steps[step.id] = self._step(step, index)

    def _step(self, spec: StepSpec, index: int) -> LessonStep:
        place = ("steps", index)
        original = self._set_scene(spec, place)
        setup, play = _moves_of(original) if original else (spec.setup, spec.play)
        measured = self._measured(spec, place) if spec.trial else None
        self._note_ignored_options(spec, place)
        self._play(setup, (*place, "setup"), marked=False)
        before, stops_before = self._require_tip(place), len(self.timeline.stops)
        self._play(play, (*place, "play"), marked=True)
        after = self._require_tip(place)
        if unmet := list(mismatches(spec.expect or {}, after.frame.facts)):
            raise self.document.error((*place, "expect"), word_mismatch(unmet[0]))
        exhibit = measure(spec.exhibit, after) if spec.exhibit else None
        related: dict[str, object] = {
            "before": scope_of(before.frame),
            "exhibit": exhibit.facts if exhibit else {},
            "steps": self.scopes,
        }
        if measured:
            related["measured"] = measured.revealed.snapshots[-1].facts
        self.scopes[spec.id] = {**scope_of(after.frame), **related}
        return LessonStep(
            id=spec.id,
            index=index,
            timeline=self.timeline,
            lane=len(self.timeline.lanes) - 1,
            before=before,
            after=after,
            stops_before=stops_before,
            stops_after=len(self.timeline.stops),
            prompts=self._prompts(spec, place, measured),
            evidence=spec.evidence,
            replays=original.after.frame if original else None,
            exhibit=exhibit,
            details=_details(spec, self.usual_details),
            hidden=frozenset(spec.hide),
            withheld=frozenset(spec.withhold),
            uses_scene=_uses_scene(spec),
            listing=self.code.listing(spec.code, place) if spec.code else None,
            measured=measured,
            asvs=bare_numbers(spec.asvs),
        )

    def _measured(self, spec: StepSpec, place: Location) -> Measured:
        """Real code stands in for Atlas, whose world only waits."""
        if spec.setup or spec.play or spec.replay or spec.from_ or spec.exhibit:
            raise self.document.error(
                place, "a `trial` takes no `setup`, `play`, `from`, `replay` or `exhibit` beside it"
            )
        if self.tip is None:
            self._play([ScriptedStep(do="wait")], place, marked=False)
        return self.code.measured(spec, place)

    def _note_ignored_options(self, spec: StepSpec, place: Location) -> None:
        for key, moves in (("setup", spec.setup), ("play", spec.play)):
            for index, move in enumerate(moves):
                where = (*place, key, index)
                self.remarks += [str(self.document.error(where, word_ignored(move, each))) for each in move.ignored]

    def _set_scene(self, spec: StepSpec, place: Location) -> LessonStep | None:
        """Go on, branch, or begin a new world. Returns the step that this one replays, if any."""
        if bool(spec.from_) + spec.fresh + bool(spec.replay) > 1:
            raise self.document.error(place, "give only one of `from`, `fresh` and `replay`")
        if spec.policy and self.steps and not (spec.fresh or spec.replay):
            raise self.document.error((*place, "policy"), "a new policy needs `fresh: true` or `replay`")
        if spec.from_:
            self._branch(spec.id, spec.from_, (*place, "from"))
        elif spec.fresh:
            self._begin(spec, self.policy)
        elif spec.replay:
            return self._replay(spec, spec.replay, (*place, "replay"))
        return None

    def _begin(self, spec: StepSpec, policy: Policy) -> None:
        self.timeline = Timeline(policy.changed(spec.policy or Policy()), [Lane(spec.id, None)])
        self.tip: Stop | None = None

    def _replay(self, spec: StepSpec, origin: str, place: Location) -> LessonStep:
        if origin not in self.steps:
            raise self.document.error(place, unknown("earlier step", origin, self.steps))
        if spec.setup or spec.play or not spec.policy:
            raise self.document.error(place, "takes a changed `policy`, and no `setup` or `play` of its own")
        self._begin(spec, self.steps[origin].timeline.policy)
        return self.steps[origin]

    def _require_tip(self, place: Location) -> Stop:
        if self.tip is None:
            raise self.document.error(place, "needs a `setup`, such as [{do: visit}], for the panels to show")
        return self.tip

    def _branch(self, step_id: str, origin: str, place: Location) -> None:
        earlier = {step.id: step for step in self.steps.values() if step.timeline is self.timeline}
        if origin not in earlier:
            raise self.document.error(place, unknown("earlier step", origin, earlier))
        self.tip = earlier[origin].after
        self.timeline.lanes.append(Lane(step_id, self.tip))

    def _play(self, moves: Sequence[ScriptedStep], place: Location, *, marked: bool) -> None:
        baseline = self.tip.frame if self.tip and marked else None
        for index, move in enumerate(moves):
            try:
                self.tip = self.timeline.extend(
                    self.tip, self._timed(move, baseline), baseline, len(self.timeline.lanes) - 1
                )
            except BadReference as error:
                raise self.document.error((*place, index, "at"), str(error)) from None
            except ImpossibleStep as error:
                raise self.document.error((*place, index), word_obstacle(error)) from None
            if unmet := self.tip.frame.unmet:
                raise self.document.error((*place, index), word_mismatch(unmet[0]))

    def _timed(self, move: ScriptedStep, before: Frame | None) -> Step:
        """`before` is the frame at which `play` began, once it has."""
        scope = {
            **(scope_of(self.tip.frame) if self.tip else {"policy": self.timeline.policy.model_dump()}),
            **({"before": scope_of(before)} if before else {}),
            "steps": self.scopes,
        }
        at = evaluate(scope, move.at) if move.at else None
        if move.at and not (type(at) is int and 0 <= at <= LAST_SECOND):
            raise BadReference(f"'{move.at}' is not a second from 0 to {LAST_SECOND:,}")
        return Step.model_validate({**move.model_dump(exclude_unset=True), "at": at})

    def _prompts(self, spec: StepSpec, place: Location, measured: Measured | None) -> tuple[Prompt, ...]:
        placed = [(question, (*place, "questions", index)) for index, question in enumerate(spec.questions)]
        self._require_distinct(spec.questions, (*place, "questions"), [spec.followup.id] if spec.followup else [])
        if spec.followup:
            placed.append((spec.followup, (*place, "followup")))
        for question, where in placed:
            self._require_distinct(question.choices, (*where, "choices"))
        if measured and measured.fix:
            first, where = placed[0]
            if first.key or first.fact:
                raise self.document.error(where, "takes no `key` or `fact`, since running the patches decides")
            placed[0] = first.model_copy(update={"key": (measured.fix,)}), where
        keyed = [self._question(question, spec.id, where) for question, where in placed]
        prediction = Prompt(spec.id, False, tuple(keyed[: len(spec.questions)]))
        return (prediction, Prompt(spec.id, True, (keyed[-1],))) if spec.followup else (prediction,)

    def _question(self, spec: QuestionSpec, step_id: str, place: Location) -> Question:
        listings = {choice.id: self.code.listing(choice.code, place) for choice in spec.choices if choice.code}
        return replace(keyed_question(spec, self.scopes[step_id], self.document, place), listings=listings)

    def _require_distinct(self, items: Sequence[Identified], place: Location, taken: Sequence[str] = ()) -> None:
        seen = set(taken)
        for index, item in enumerate(items):
            if item.id in seen:
                raise self.document.error((*place, index, "id"), f"the id '{item.id}' is already taken")
            seen.add(item.id)
