"""When two runs of the same steps differ. The sandbox, the challenges and a lesson's replay all ask here."""

from collections.abc import Callable, Hashable, Mapping
from typing import Literal

from lab.sim.frames import Frame

Aspect = Literal["response", "jar", "store", "check"]


def _response(frame: Frame) -> Hashable:
    response = frame.exchange.response if frame.exchange else None
    return (response.status, frozenset(response.values)) if response else None


def _jar(frame: Frame) -> Hashable:
    return tuple((device.handle, device.page) for device in frame.devices.values())


def _store(frame: Frame) -> Hashable:
    return tuple((record["state"], record["overdue"]) for record in map(frame.record_facts, frame.records))


def _check(frame: Frame) -> Hashable:
    response = frame.checked
    return frame.verdict.reason, response.resource if response else None, response.effect if response else None


LOOKS: Mapping[Aspect, Callable[[Frame], Hashable]] = {
    "response": _response,
    "jar": _jar,
    "store": _store,
    "check": _check,
}
EVERYTHING: tuple[Aspect, ...] = tuple(LOOKS)
# All that a tester has.
OUTSIDE: tuple[Aspect, ...] = ("response", "jar")


def differing(one: Frame, other: Frame, aspects: tuple[Aspect, ...] = EVERYTHING) -> list[Aspect]:
    return [aspect for aspect in aspects if LOOKS[aspect](one) != LOOKS[aspect](other)]
