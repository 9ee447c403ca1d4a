"""The controls under the scene. Each action is offered where it happens: on a browser, on the wire, or on Atlas."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from lab.exercises.copies import kept_up_to
from lab.lessons.timeline import Stop
from lab.sim.action_kinds import Outside
from lab.sim.actions import ACTIONS
from lab.sim.policy import Policy
from lab.web.views.scene.parts import KNOWN_DEVICES, USUAL_DEVICE
from lab.web.views.step_list import numbers_along

EVERYDAY = ("visit", "login", "read", "logout")


class CopyChoice(NamedTuple):
    label: str
    device: str
    step_number: int


@dataclass(frozen=True)
class Dock:
    """`device` and `copy` are the ones that were last used, so a run of steps needs no choosing again."""

    second: int
    devices: tuple[str, ...]
    device: str
    everyday: tuple[str, ...]
    rare: tuple[str, ...]
    outside: tuple[str, ...]
    copies: tuple[CopyChoice, ...]
    copy: str
    holding_requests: tuple[str, ...]
    holding_responses: tuple[str, ...]


def actions_under(policy: Policy) -> list[str]:
    """Those with a button that is always there. The wire's come with a held message, and the jar's have a form."""
    offered = (None, "tokens") if policy.tokens else (None,)
    return [name for name, action in ACTIONS.items() if action.needs in offered and not action.required]


def dock_of(stop: Stop, second: int, actions: Iterable[str], everyday: tuple[str, ...] = EVERYDAY) -> Dock:
    frame, numbers = stop.frame, numbers_along(stop)
    outside = tuple(name for name in actions if isinstance(ACTIONS[name], Outside))
    copies = tuple(CopyChoice(label, each.device, numbers[each.step]) for label, each in kept_up_to(stop).items())
    return Dock(
        second=second,
        devices=tuple(dict.fromkeys([*KNOWN_DEVICES, *frame.devices])),
        device=_device_in_use(stop),
        everyday=everyday,
        rare=tuple(name for name in actions if name not in (*everyday, *outside, "wait")),
        outside=outside,
        copies=copies,
        copy=frame.step.handle or (copies[-1].label if copies else ""),
        holding_requests=tuple(name for name, device in frame.devices.items() if device.outbound),
        holding_responses=tuple(name for name, device in frame.devices.items() if device.in_flight),
    )


def _device_in_use(stop: Stop) -> str:
    own = (each.frame.step for each in reversed(stop.path) if each.frame.step.handle is None)
    return next((step.device for step in own), USUAL_DEVICE)
