"""The engine: browsers on one side, Atlas on the other, and a demo clock."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lab.sim import flows
from lab.sim.browser import Browser
from lab.sim.frames import DeviceFrame, Frame
from lab.sim.ledger import Row
from lab.sim.policy import Policy
from lab.sim.scenario import MAX_DEVICES, Step
from lab.sim.sessions import Sessions
from lab.sim.wire import Exchange, Fate, Request

Obstacle = Literal["clock_goes_back", "nothing_held", "too_many_devices"]


class ImpossibleStep(Exception):
    def __init__(self, obstacle: Obstacle, index: int, step: Step, now: int) -> None:
        super().__init__(obstacle)
        self.obstacle, self.index, self.step, self.now = obstacle, index, step, now


class World:
    def __init__(self, policy: Policy) -> None:
        self.atlas = Sessions(policy)
        self.browsers: dict[str, Browser] = {}
        self.frames: list[Frame] = []

    def play(self, step: Step) -> Frame:
        if obstacle := self._obstacle(step):
            raise ImpossibleStep(obstacle, len(self.frames), step, self.atlas.now)
        if step.at is not None:
            self.atlas.now = step.at
        if step.device not in self.browsers:
            self.browsers[step.device] = Browser()
        exchange = self._act(step, self.browsers[step.device])
        self.frames.append(self._frame(step, exchange))
        return self.frames[-1]

    def _obstacle(self, step: Step) -> Obstacle | None:
        browser = self.browsers.get(step.device)
        if step.at is not None and step.at < self.atlas.now:
            return "clock_goes_back"
        if step.do in ("deliver", "drop") and not (browser and browser.in_flight):
            return "nothing_held"
        if browser is None and len(self.browsers) >= MAX_DEVICES:
            return "too_many_devices"
        return None

    def _act(self, step: Step, browser: Browser) -> Exchange | None:
        if step.do in flows.HANDLERS:
            return self._send(step, browser)
        if step.do in ("deliver", "drop"):
            fate: Fate = "delivered" if step.do == "deliver" else "lost"
            response = browser.in_flight.popleft()
            browser.meet(response, fate, self.atlas.now)
            return Exchange(None, response, fate)
        if step.do == "transfer":
            flows.transfer(self.atlas)
        elif step.do == "clear_cookies":
            browser.jar.clear()
        return None

    def _send(self, step: Step, browser: Browser) -> Exchange:
        cookie = browser.session_cookie(self.atlas.now)
        handle = step.handle or (cookie.value if cookie else None)
        request = Request(step.do, step.device, handle, step.book, kept_copy=step.handle is not None)
        response = flows.respond(self.atlas, request)
        browser.meet(response, step.response, self.atlas.now)
        return Exchange(request, response, step.response)

    def _frame(self, step: Step, exchange: Exchange | None) -> Frame:
        return Frame(
            step=step,
            policy=self.atlas.policy,
            clock=self.atlas.now,
            devices={name: self._device_frame(browser) for name, browser in self.browsers.items()},
            records=tuple(self.atlas.store.records.values()),
            account_version=self.atlas.account_version,
            exchange=exchange,
            ledger_rows=len(self.atlas.ledger.rows),
        )

    def _device_frame(self, browser: Browser) -> DeviceFrame:
        cookie = browser.session_cookie(self.atlas.now)
        probe = self.atlas.probe(cookie.value if cookie else None)
        return DeviceFrame(cookie, browser.page, tuple(browser.in_flight), probe)


@dataclass(frozen=True)
class Run:
    frames: tuple[Frame, ...]
    ledger: tuple[Row, ...]


def run(policy: Policy, steps: Iterable[Step]) -> Run:
    world = World(policy)
    for step in steps:
        world.play(step)
    return Run(tuple(world.frames), tuple(world.atlas.ledger.rows))
