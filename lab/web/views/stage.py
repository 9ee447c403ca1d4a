"""The stage: the scene and its clock, at one moment."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, get_args

from lab.i18n.numbers import read_second
from lab.lessons.clock import Clock, Moment
from lab.lessons.formats import Layer
from lab.lessons.lesson import Lesson, LessonStep
from lab.sim.atlas.ledger import Row
from lab.sim.frames import Frame
from lab.web.views.clock import ClockView, clock_view, query_of
from lab.web.views.measured_stage import MeasuredStageView, asked_stop
from lab.web.views.scene.lens import EVERYTHING, Lens
from lab.web.views.scene.other_page import other_page_of
from lab.web.views.scene.past import past_of
from lab.web.views.scene.whole import Scene, scene_before, scene_of
from lab.web.views.shared import SharedView

CLOCK_KEYS = ("t", "frame")


class Viewer(NamedTuple):
    """How a reader has chosen to see the lab. Many choose alike."""

    language: str
    wants_everything: bool


@dataclass(frozen=True)
class Reading:
    """Where the clock stands, whether the reader put it there, and why that is not where it was asked to go."""

    moment: Moment
    was_moved: bool = False
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class StageView(SharedView):
    """`awaited` is the step whose prediction is open. `usual` is what shows until the reader asks for everything."""

    template = "panels/stage.html"
    cache_size = 256

    clock: Clock
    reading: Reading
    url: str
    lane_names: tuple[str, ...]
    usual: Lens
    wants_everything: bool
    awaited: LessonStep | None = None
    withheld: frozenset[Layer] = frozenset()
    unfolded: bool = False

    @property
    def lens(self) -> Lens:
        return replace(EVERYTHING if self.wants_everything else self.usual, withheld=self.withheld)

    @property
    def can_show_more(self) -> bool:
        return self.usual != EVERYTHING

    @cached_property
    def _frame(self) -> Frame:
        """A prediction starts from a world at rest, unless the wire is all that its step shows."""
        moment, shows_only_the_wire = self.reading.moment, self.usual.hidden == frozenset(get_args(Layer))
        is_at_rest = self.awaited and not self.reading.was_moved and not shows_only_the_wire
        return moment.still if is_at_rest else moment.frame

    @property
    def dial(self) -> ClockView:
        return clock_view(self.clock, self.reading.moment, self._frame, self.lens, self.lane_names)

    @property
    def scene(self) -> Scene:
        moment, awaited = self.reading.moment, self.awaited
        if awaited and not self.reading.was_moved:
            copy = awaited.copy_stop.frame.copy if awaited.copy_stop else None
            scene = scene_before(self._frame, self.ledger, self.lens, copy.request.handle if copy else None)
            return replace(scene, other_page=other_page_of(awaited.after.frame))
        return scene_of(self._frame, past_of(moment), self.ledger, self.lens)

    @property
    def ledger(self) -> Sequence[Row]:
        return () if self.withheld else self.reading.moment.stop.ledger

    @property
    def here(self) -> str:
        """The query that shows this moment again."""
        return query_of(self.reading.moment) if self.reading.was_moved else ""


Stage = StageView | MeasuredStageView


def step_stage(
    lesson: Lesson, step: LessonStep, revealed: int, url: str, viewer: Viewer, query: Mapping[str, str]
) -> Stage:
    """Frames depend only on the lesson, so every learner at the same moment gets an equal view."""
    if step.measured:
        return MeasuredStageView(
            language=viewer.language,
            measured=step.measured,
            is_revealed=step.index < revealed,
            asked=asked_stop(query),
            url=url,
        )
    clock, is_revealed = lesson.clock(step, revealed), step.index < revealed
    return StageView(
        language=viewer.language,
        clock=clock,
        reading=read_clock(clock, clock.at_stop(step.lane, step.after if is_revealed else step.before), query),
        url=url,
        lane_names=_lane_names(lesson, clock, viewer.language),
        usual=Lens(step.details, step.hidden),
        wants_everything=viewer.wants_everything,
        awaited=None if is_revealed or step.after is step.before else step,
        withheld=frozenset() if is_revealed else step.withheld,
    )


def summary_stage(lesson: Lesson, url: str, viewer: Viewer, query: Mapping[str, str]) -> Stage:
    """The last step's world, from the end of its main line, with each detail that the lesson used there."""
    last = lesson.asked_steps[-1]
    if last.measured:
        return step_stage(lesson, last, len(lesson.steps), url, viewer, query)
    clock = lesson.clock(last, len(lesson.steps))
    used = (step.details for step in lesson.steps if step.timeline is last.timeline)
    return StageView(
        language=viewer.language,
        clock=clock,
        reading=read_clock(clock, clock.at_stop(0, clock.path(0)[-1]), query),
        url=url,
        lane_names=_lane_names(lesson, clock, viewer.language),
        usual=Lens(frozenset().union(*used)),
        wants_everything=viewer.wants_everything,
        unfolded=True,
    )


def _lane_names(lesson: Lesson, clock: Clock, language: str) -> tuple[str, ...]:
    words = lesson.text(language).steps
    return tuple(words[lane.step_id].branch for lane in clock.timeline.lanes[: clock.lane_count])


def read_clock(clock: Clock, resting: Moment, query: Mapping[str, str]) -> Reading:
    """`frame` and `now` say where the clock was, and `t` where it is to go. A bad `t` leaves it where it was."""
    if not any(key in query for key in CLOCK_KEYS):
        return Reading(resting)
    lane = _whole(query.get("lane"))
    if lane is None or lane >= clock.lane_count:
        lane = resting.lane
    was = _named_moment(clock, lane, query)
    if "t" not in query:
        return Reading(was, was_moved=True) if was else Reading(resting, was_moved=True, note="out_of_reach")
    second = read_second(query["t"])
    if second is None:
        return Reading(was or resting, was_moved=True, note="not_a_second")
    note = "last_second" if clock.runs_on else "out_of_reach"
    return Reading(clock.at_second(lane, second), was_moved=True, note=note if second > clock.reach(lane) else None)


def _named_moment(clock: Clock, lane: int, query: Mapping[str, str]) -> Moment | None:
    stop = next((stop for stop in clock.path(lane) if stop.index == _whole(query.get("frame"))), None)
    if stop is None:
        return None
    now = _whole(query.get("now"))
    return clock.at_stop(lane, stop) if now in (None, stop.frame.clock) else clock.at_second(lane, now or 0)


def _whole(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,10}", text) else None
