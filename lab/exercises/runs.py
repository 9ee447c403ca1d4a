"""A learner's own run: steps on a main line and its branches, small enough to live in a link."""

import base64
import zlib
from typing import Annotated

import yaml
from pydantic import Field

from lab.exercises.copies import Source
from lab.lessons.timeline import Lane, Stop, Timeline
from lab.sim.cookies.jar import EPOCH
from lab.sim.frames import Frame
from lab.sim.policy import Policy
from lab.sim.scenario import Epoch, Scenario, Step
from lab.sim.words import Format
from lab.sim.world import ImpossibleStep

MAX_STEPS = 100
MAX_LANES = 4
MAX_LINK = 6000
MAX_UNPACKED = 100_000
# Version 1 had no `copies`, and reads as it is.
LINK_VERSIONS = ("1", "2")
# A run that begins with this has done nothing yet. It is neither listed nor counted.
START = Step(do="wait")


class BadRun(Exception):
    """A link or a step that cannot be played. `code` names a message in `errors.run`."""

    def __init__(self, code: str, index: int | None = None) -> None:
        super().__init__(code)
        self.code, self.index = code, index


class OwnRun(Format):
    """Both maps are by a step's index: the step that it follows, if not the one before; and the copy it presents."""

    policy: Policy = Policy()
    earlier_policy: Policy | None = None
    epoch: Epoch = EPOCH
    steps: Annotated[tuple[Step, ...], Field(min_length=1)]
    forks: dict[int, int] = {}
    copies: dict[int, Source] = {}

    @property
    def length(self) -> int:
        return len(self.steps) - (self.steps[0] == START)

    def parent_of(self, index: int) -> int:
        return self.forks.get(index, index - 1)

    def timeline(self, policy: Policy | None = None) -> Timeline:
        if self.length > MAX_STEPS:
            raise BadRun("too_many_steps")
        timeline = Timeline(policy or self.policy, [Lane("", None)], epoch=self.epoch)
        for index in range(len(self.steps)):
            if index and not 0 <= self.parent_of(index) < index:
                raise BadRun("broken_link")
            parent = timeline.stops[self.parent_of(index)] if index else None
            step = self._as_played(index, parent)
            try:
                timeline.extend(parent, step, parent.frame if parent else None, _lane_after(timeline, parent))
            except ImpossibleStep as error:
                raise BadRun(error.obstacle, index) from None
        return timeline

    def frames_under(self, policy: Policy) -> list[Frame]:
        return [stop.frame for stop in self.timeline(policy).stops]

    def _as_played(self, index: int, parent: Stop | None) -> Step:
        if index not in self.copies:
            return self.steps[index]
        source = self.copies[index]
        for stop in parent.path if parent else ():
            if stop.index == source.step:
                return self.steps[index].model_copy(update={"handle": source.held_in(stop.frame)})
        raise BadRun("broken_link")

    @property
    def link(self) -> str:
        content = self.model_dump_json(exclude_defaults=True).encode()
        packed = zlib.compress(content[:MAX_UNPACKED])
        link = f"{LINK_VERSIONS[-1]}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
        if len(link) > MAX_LINK or len(content) >= MAX_UNPACKED:
            raise BadRun("link_too_long")
        return link


def _lane_after(timeline: Timeline, parent: Stop | None) -> int:
    """A step that follows the end of a lane extends it. Any other starts a branch."""
    if parent is None or not any(stop.parent is parent and stop.lane == parent.lane for stop in timeline.stops):
        return parent.lane if parent else 0
    if len(timeline.lanes) == MAX_LANES:
        raise BadRun("too_many_branches")
    timeline.lanes.append(Lane("", parent))
    return len(timeline.lanes) - 1


def from_link(link: str) -> OwnRun:
    version, _, packed = link.partition(".")
    if version not in LINK_VERSIONS or len(link) > MAX_LINK:
        raise BadRun("newer_link" if version.isdigit() and version not in LINK_VERSIONS else "broken_link")
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_UNPACKED)
        return OwnRun.model_validate_json(content if unpacker.eof else b"")
    except (ValueError, zlib.error):
        raise BadRun("broken_link") from None


def from_scenario(scenario: Scenario) -> OwnRun:
    steps = tuple(step.model_copy(update={"expect": None}) for step in scenario.steps)
    return OwnRun(policy=scenario.policy, epoch=scenario.epoch, steps=steps or (START,))


def scenario_up_to(timeline: Timeline, end: Stop) -> Scenario:
    steps = tuple(stop.frame.step for stop in end.path if not is_start(stop))
    return Scenario(policy=timeline.policy, epoch=timeline.epoch, steps=steps)


def is_start(stop: Stop) -> bool:
    return stop.parent is None and stop.frame.step == START


def _when(step: Step) -> dict[str, int]:
    return {} if step.at is None else {"at": step.at}


def as_yaml(scenario: Scenario) -> str:
    content = scenario.model_dump(mode="json", exclude_defaults=True)
    content["steps"] = [{"do": step.do, **_when(step), **step.chosen} for step in scenario.steps]
    return yaml.safe_dump(content, sort_keys=False, default_flow_style=None, allow_unicode=True, width=10_000)
