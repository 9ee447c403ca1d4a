"""The sandbox's page, all of which belongs to the line on screen, and how it marks a prediction."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lab.exercises.run_edits import only_line_to
from lab.exercises.runs import BadRun, OwnRun, is_start
from lab.lessons.clock import Clock, Moment
from lab.lessons.timeline import Stop, Timeline
from lab.web.views.comparison import Pair, pairs_of
from lab.web.views.dock import EVERYDAY, EVERYDAY_WITH_SSO, Dock, actions_under, dock_of
from lab.web.views.scene.check import headline_of
from lab.web.views.scene.parts import Naming
from lab.web.views.stage import Reading, read_clock
from lab.web.views.step_list import ListedStep, numbers_along, steps_along


class Guess(NamedTuple):
    layer: str
    outcome: str
    right: bool


class LineLink(NamedTuple):
    """`fork_number` is the step after which a branch leaves."""

    lane: int
    end_index: int
    fork_number: int | None


@dataclass(frozen=True)
class LineOnScreen:
    run: OwnRun
    clock: Clock
    reading: Reading

    @property
    def moment(self) -> Moment:
        return self.reading.moment

    @property
    def end(self) -> Stop:
        return self.clock.path(self.moment.lane)[-1]

    @property
    def would_branch(self) -> bool:
        return self.moment.stop is not self.end

    @property
    def dock(self) -> Dock:
        policy = self.run.policy
        everyday = EVERYDAY_WITH_SSO if policy.sso else EVERYDAY
        return dock_of(self.moment.stop, self.moment.second, actions_under(policy), everyday)

    @property
    def steps(self) -> list[ListedStep]:
        return steps_along(self.run, self.end)

    @property
    def lines(self) -> list[LineLink]:
        return [
            LineLink(lane, self.clock.path(lane)[-1].index, numbers_along(fork)[fork.index] if fork else None)
            for lane, fork in enumerate(each.fork for each in self.clock.timeline.lanes)
        ]

    @cached_property
    def pairs(self) -> list[Pair] | None:
        """Each step under the earlier policy, beside the same one now. None if a step needs the new one."""
        assert self.run.earlier_policy
        line = only_line_to(self.run, self.end)
        try:
            frames = zip(line.frames_under(self.run.earlier_policy), self.end.path, strict=True)
        except BadRun:
            return None
        return pairs_of((earlier, stop.frame) for earlier, stop in frames if not is_start(stop))


def line_on_screen(run: OwnRun, timeline: Timeline, query: Mapping[str, str]) -> LineOnScreen:
    """With no place in the query, it is the line of the newest step."""
    clock, newest = Clock(timeline, len(timeline.stops), len(timeline.lanes), runs_on=True), timeline.stops[-1]
    lane = read_clock(clock, clock.at_stop(newest.lane, newest), query).moment.lane
    clock = replace(clock, about=clock.path(lane)[-1])
    return LineOnScreen(run, clock, read_clock(clock, clock.at_stop(newest.lane, newest), query))


def marked_guesses(stop: Stop, query: Mapping[str, str]) -> list[Guess]:
    """Empty unless the query holds a prediction of that stop."""
    if stop.parent is None or "said_check" not in query:
        return []
    frame = stop.frame
    outcomes = {"jar": _jar_outcome(stop.parent, stop), "check": headline_of(frame, Naming(frame)).verdict.result}
    return [Guess(layer, outcome, query.get(f"said_{layer}") == outcome) for layer, outcome in outcomes.items()]


def _jar_outcome(before: Stop, after: Stop) -> str:
    was, now = before.frame.devices.get(after.frame.step.device), after.frame.device.handle
    if now == (was.handle if was else None):
        return "same"
    return "new" if now else "empty"
