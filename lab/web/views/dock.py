"""The controls under the scene. Each action is offered where it happens: on a browser, on the wire, or on Atlas."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lab.exercises.copies import PRESENTED_BY, kept_up_to
from lab.lessons.timeline import Stop
from lab.sim.action_kinds import Outside
from lab.sim.actions import ACTIONS
from lab.sim.options import USUAL_DEVICE
from lab.sim.policy import Policy
from lab.web.views.scene.parts import KNOWN_DEVICES
from lab.web.views.step_list import numbers_along

EVERYDAY = ("visit", "login", "read", "logout")
EVERYDAY_WITH_SSO = ("sign_in", "read", "logout", "provider_logout")


class CopyChoice(NamedTuple):
    label: str
    device: str
    step_number: int


class CopyRow(NamedTuple):
    """The copies of one cookie, and the action that presents them. `chosen` was the last one used, or is the newest."""

    action: str
    choices: tuple[CopyChoice, ...]
    chosen: str


@dataclass(frozen=True)
class Dock:
    """`device` is the one that was last used, so a run of steps needs no choosing again."""

    second: int
    devices: tuple[str, ...]
    device: str
    everyday: tuple[str, ...]
    rare: tuple[str, ...]
    outside: tuple[str, ...]
    copies: tuple[CopyRow, ...]
    holding_requests: tuple[str, ...]
    holding_responses: tuple[str, ...]


def actions_under(policy: Policy) -> list[str]:
    """Those with a button that is always there. The wire's come with a held message, and the jar's have a form."""
    offered = (None, *(need for need in ("tokens", "sso") if getattr(policy, need)))
    return [name for name, action in ACTIONS.items() if action.needs in offered and not action.required]


def dock_of(stop: Stop, second: int, actions: Iterable[str], everyday: tuple[str, ...] = EVERYDAY) -> Dock:
    frame = stop.frame
    outside = tuple(name for name in actions if isinstance(ACTIONS[name], Outside))
    return Dock(
        second=second,
        devices=tuple(dict.fromkeys([*KNOWN_DEVICES, *frame.devices])),
        device=_device_in_use(stop),
        everyday=everyday,
        rare=tuple(name for name in actions if name not in (*everyday, *outside, "wait")),
        outside=outside,
        copies=tuple(_copy_rows(stop)),
        holding_requests=tuple(name for name, device in frame.devices.items() if device.outbound),
        holding_responses=tuple(name for name, device in frame.devices.items() if device.in_flight),
    )


def _copy_rows(stop: Stop) -> Iterator[CopyRow]:
    kept, numbers, last_used = kept_up_to(stop), numbers_along(stop), stop.frame.step.handle
    for cookie, action in PRESENTED_BY.items():
        own = {label: source for label, source in kept.items() if source.cookie == cookie}
        choices = tuple(CopyChoice(label, source.device, numbers[source.step]) for label, source in own.items())
        if choices:
            yield CopyRow(action, choices, last_used if last_used in own else choices[-1].label)


def _device_in_use(stop: Stop) -> str:
    own = (each.frame.step for each in reversed(stop.path) if each.frame.step.handle is None)
    return next((step.device for step in own), USUAL_DEVICE)
