"""The page, or the script, that started a request in Duru's browser without Duru meaning it."""

from dataclasses import dataclass
from typing import Literal

from lab.sim.cookies.origins import SAFE_METHODS
from lab.sim.frames import Frame
from lab.sim.wire import ORIGIN, OTHER_ORIGINS


@dataclass(frozen=True)
class OtherPage:
    host: str
    means: Literal["form", "link", "script", "image", "injected"]


def other_page_of(frame: Frame) -> OtherPage | None:
    request = frame.exchange.request if frame.exchange else None
    if request is None or request.initiator == "own" or not request.changes:
        return None
    host = OTHER_ORIGINS.get(request.initiator, ORIGIN).removeprefix("https://")
    if request.initiator == "injected":
        return OtherPage(host, "injected")
    if request.access.method in SAFE_METHODS:
        return OtherPage(host, "link" if request.access.top_level else "image")
    return OtherPage(host, "form" if request.access.top_level else "script")
