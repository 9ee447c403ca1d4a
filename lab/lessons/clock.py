"""The learner's demo clock. It can only produce moments that the learner may see."""

from dataclasses import dataclass
from functools import cached_property

from lab.lessons.timeline import Stop, Timeline
from lab.sim.frames import Frame
from lab.sim.scenario import Step
from lab.sim.words import LAST_SECOND


@dataclass(frozen=True)
class Moment:
    """A stop, or a later second at which nothing more has happened."""

    timeline: Timeline
    lane: int
    stop: Stop
    second: int

    @property
    def on_stop(self) -> bool:
        return self.second == self.stop.frame.clock

    @cached_property
    def frame(self) -> Frame:
        if self.on_stop:
            return self.stop.frame
        wait = Step(do="wait", at=self.second, device=self.stop.frame.step.device)
        return self.timeline.world_at(self.stop).play(wait)

    @property
    def baseline(self) -> Frame | None:
        return self.stop.baseline if self.on_stop else self.stop.frame


@dataclass(frozen=True)
class Clock:
    timeline: Timeline
    stop_count: int
    lane_count: int
    runs_on: bool

    @property
    def stops(self) -> list[Stop]:
        return self.timeline.stops[: self.stop_count]

    def path(self, lane: int) -> list[Stop]:
        own = [stop for stop in self.stops if stop.lane == lane]
        end = own[-1] if own else self.timeline.lanes[lane].fork
        return end.path if end else []

    def reach(self, lane: int) -> int:
        return LAST_SECOND if self.runs_on else self.path(lane)[-1].frame.clock

    def at_stop(self, lane: int, stop: Stop) -> Moment:
        return Moment(self.timeline, lane, stop, stop.frame.clock)

    def at_second(self, lane: int, second: int) -> Moment:
        """The last frame of that second, or of the nearest second within reach."""
        path = self.path(lane)
        second = max(path[0].frame.clock, min(second, self.reach(lane)))
        return Moment(self.timeline, lane, [stop for stop in path if stop.frame.clock <= second][-1], second)

    def earlier(self, moment: Moment) -> Stop | None:
        return moment.stop.parent if moment.on_stop else moment.stop

    def later(self, moment: Moment) -> Stop | None:
        return next((stop for stop in self.path(moment.lane) if stop.parent is moment.stop), None)
