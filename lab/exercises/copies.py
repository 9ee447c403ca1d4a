"""Kept copies. A label such as `sid-b` shifts when an earlier step changes, so a run remembers a copy's source."""

from collections.abc import Mapping

from lab.lessons.timeline import Stop
from lab.sim.frames import Frame
from lab.sim.wire import ATLAS, COOKIE_NAME, REFRESH_NAME, REMEMBER_NAME
from lab.sim.words import Format, Name

# The cookies that are worth copying, and the action that puts each to use.
PRESENTED_BY = {COOKIE_NAME: "read", REFRESH_NAME: "refresh", REMEMBER_NAME: "resume"}


class Source(Format):
    """That cookie, as that device held it once the step with that index was over."""

    step: int
    device: Name
    cookie: str = COOKIE_NAME

    def held_in(self, frame: Frame) -> str:
        """Empty if there was nothing to copy."""
        return _held(frame, self.device).get(self.cookie, "")


def kept_up_to(end: Stop) -> dict[str, Source]:
    """Each ID that has been in a jar on the way to that stop, and where it first was."""
    kept: dict[str, Source] = {}
    for stop in end.path:
        device = stop.frame.step.device
        for cookie, label in _held(stop.frame, device).items():
            if label not in kept:
                kept[label] = Source(step=stop.index, device=device, cookie=cookie)
    return kept


def _held(frame: Frame, device: str) -> Mapping[str, str]:
    cookies = frame.devices[device].cookies if device in frame.devices else ()
    for_atlas = (each for each in cookies if not each.withheld_from(ATLAS, frame.clock))
    return {each.name: each.value for each in for_atlas if each.name in PRESENTED_BY}
