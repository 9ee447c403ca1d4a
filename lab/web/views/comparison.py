"""The same step under two policies, each on one line."""

from collections.abc import Iterable
from dataclasses import dataclass

from lab.exercises.comparing import EVERYTHING, Aspect, differing
from lab.sim.atlas.check import Resource
from lab.sim.frames import Frame
from lab.sim.scenario import Step
from lab.sim.wire import Effect
from lab.web.views.scene.check import Ruling, headline_of
from lab.web.views.scene.parts import Naming, Party
from lab.web.views.scene.store import state_of


@dataclass(frozen=True)
class Digest:
    """A frame's three layers. `marked` are the aspects in which it parts from the other run's."""

    jars: tuple[tuple[Party, str | None], ...]
    states: tuple[str, ...]
    ruling: Ruling
    resource: Resource | None
    effect: Effect | None
    marked: tuple[Aspect, ...]


@dataclass(frozen=True)
class Pair:
    second: int
    step: Step
    left: Digest
    right: Digest
    differs: bool


def digest_of(frame: Frame, other: Frame | None = None) -> Digest:
    naming = Naming(frame, marks=False)
    return Digest(
        jars=tuple((naming.device(name), frame.devices[name].handle) for name in naming.devices),
        states=tuple(state_of(frame, record) for record in frame.records),
        ruling=headline_of(frame, naming),
        resource=frame.checked.resource if frame.checked else None,
        effect=frame.exchange.response.effect if frame.exchange else None,
        marked=tuple(differing(frame, other)) if other else (),
    )


def pairs_of(frames: Iterable[tuple[Frame, Frame]], judged_on: tuple[Aspect, ...] = EVERYTHING) -> list[Pair]:
    """A step is described as it is on the right, where a kept copy may have another label."""
    return [
        Pair(
            one.clock, other.step, digest_of(one, other), digest_of(other, one), bool(differing(one, other, judged_on))
        )
        for one, other in frames
    ]
