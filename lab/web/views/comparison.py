"""The same step under two policies, each on one line."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from lab.exercises.comparing import EVERYTHING, Aspect, differing
from lab.sim.atlas.check import Resource
from lab.sim.frames import Frame
from lab.sim.scenario import Step
from lab.web.views.scene.check import EffectView, Ruling, effect_of, headline_of
from lab.web.views.scene.parts import Naming, Party, T
from lab.web.views.scene.store import state_of

MOST_LISTED = 6


@dataclass(frozen=True)
class Digest:
    """A frame's three layers. `marked` are the aspects in which it parts from the other run's."""

    jars: tuple[tuple[Party, str | None], ...]
    states: tuple[str, ...]
    is_abridged: bool
    ruling: Ruling
    resource: Resource | None
    effect: EffectView | None
    is_from_storage: bool
    marked: tuple[Aspect, ...]


@dataclass(frozen=True)
class Pair:
    second: int
    step: Step
    left: Digest
    right: Digest
    differs: bool


def _worth_listing(things: Sequence[T], stands_out: Callable[[T], bool]) -> Sequence[T]:
    """Of a crowd, the last few that stand out. Otherwise a comparison would grow with the square of its steps."""
    if len(things) <= MOST_LISTED:
        return things
    return [each for each in things if stands_out(each)][-MOST_LISTED:] or things[-1:]


def _jar_differs(name: str, frame: Frame, other: Frame | None) -> bool:
    return other is not None and name in other.devices and other.devices[name].handle != frame.devices[name].handle


def _states(frame: Frame) -> list[str]:
    return [state_of(frame, record) for record in frame.records]


def digest_of(frame: Frame, other: Frame | None = None) -> Digest:
    naming = Naming(frame, marks=False)
    devices = _worth_listing(naming.devices, lambda name: name == frame.step.device or _jar_differs(name, frame, other))
    states, others = _states(frame), _states(other) if other else []
    records = _worth_listing(range(len(states)), lambda index: states[index : index + 1] != others[index : index + 1])
    return Digest(
        jars=tuple((naming.device(name), frame.devices[name].handle) for name in devices),
        states=tuple(states[index] for index in records),
        is_abridged=len(devices) < len(naming.devices) or len(records) < len(states),
        ruling=headline_of(frame, naming),
        resource=frame.checked.resource if frame.checked else None,
        effect=effect_of(frame),
        is_from_storage=frame.step.do == "back" and frame.exchange is None,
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
