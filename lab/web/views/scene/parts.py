"""The small things that every panel shows."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from lab.sim.frames import Frame
from lab.sim.options import USUAL_DEVICE
from lab.sim.wire import Request

T = TypeVar("T")

# Told apart by shape, so that they need no colour.
MARKS = "●■▲◆★▼○□△◇☆▽"

PartyKind = Literal["browser", "laptop", "phone", "tablet", "other", "device", "copy", "yours"]
KNOWN_DEVICES: dict[str, PartyKind] = {"laptop": "laptop", "phone": "phone", "tablet": "tablet", "other": "other"}


@dataclass(frozen=True)
class Shown(Generic[T]):
    """A value, and the one that it replaced. A change `is_early` if it came before the scene's own event."""

    now: T
    was: T
    is_early: bool = False

    @property
    def changed(self) -> bool:
        return self.now != self.was


@dataclass(frozen=True)
class Label:
    """An ID or a record's reference. The mark is the same on an ID and on the record that it finds."""

    text: str
    mark: str = ""


@dataclass(frozen=True)
class Party:
    """Who sends a request. `name` is given for a device that the messages have no word for."""

    kind: PartyKind
    name: str = ""


COPY = Party("copy")


def mark_of(index: int) -> str:
    lap, place = divmod(index, len(MARKS))
    return MARKS[place] + (str(lap + 1) if lap else "")


def event_name(frame: Frame) -> str:
    """Its message under `clock.stops`."""
    if frame.copy:
        return "copy"
    return "script" if frame.jar_event and frame.jar_event.access.via == "script" else frame.step.do


class Naming:
    """How one frame's IDs and devices are called."""

    def __init__(self, frame: Frame, *, marks: bool = True, real_browser: bool = False) -> None:
        self._frame, self._real_browser = frame, real_browser
        self._marks = _marks_of(frame) if marks else {}
        self.devices = [name for name in frame.devices if _uses_its_browser(frame, name)] or [frame.step.device]
        # While a stranger presents a copy, the browser to watch is still Duru's.
        self.watched = frame.step.device if frame.step.device in self.devices else self.devices[0]

    def record(self, reference: str) -> Label:
        return Label(reference, self._marks.get(reference, ""))

    def id(self, handle: str | None) -> Label | None:
        return Label(handle, self._marks.get(self._frame.reference_of(handle), "")) if handle else None

    def device(self, name: str) -> Party:
        if self._real_browser:
            return Party("yours")
        if self.devices == [USUAL_DEVICE] and name == USUAL_DEVICE:
            return Party("browser")
        return Party(KNOWN_DEVICES[name]) if name in KNOWN_DEVICES else Party("device", name)

    def sender(self, request: Request) -> Party:
        """A copy that is sent from a browser, whose jar or page the response then changes, counts as that browser's."""
        exchange = self._frame.exchange
        lands = exchange is not None and exchange.request is request and (exchange.response.cookies or exchange.page)
        return COPY if request.kept_copy and not lands else self.device(request.device)


def _marks_of(frame: Frame) -> dict[str, str]:
    """Several servers take the marks in turn, so that a new record never moves another's."""
    stores = [server.records for server in frame.servers.values()] or [frame.records]
    return {
        record.reference: mark_of(index * len(stores) + turn)
        for turn, records in enumerate(stores)
        for index, record in enumerate(records)
    }


def _uses_its_browser(frame: Frame, name: str) -> bool:
    """Someone who only presents a copy has no jar worth showing, and its emptiness would mislead."""
    device = frame.devices[name]
    if device.cookies or device.page != "blank" or name == USUAL_DEVICE:
        return True
    presents_a_copy = frame.copy is not None and frame.copy.request.device == name
    return name == frame.step.device and not presents_a_copy
