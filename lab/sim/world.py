"""The engine: browsers on one side, Atlas on the other, and a demo clock."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

from lab.sim.action_kinds import Setting, Traffic
from lab.sim.actions import EVENTS, HANDLERS
from lab.sim.atlas.check import Verdict
from lab.sim.atlas.ledger import Row
from lab.sim.browser import Browser
from lab.sim.cookies.jar import EPOCH
from lab.sim.cookies.origins import Access
from lab.sim.demo_time import DemoTime
from lab.sim.frames import DeviceFrame, Frame, KeptCopy, NodeVerdicts, ServerFrame
from lab.sim.policy import Policy
from lab.sim.scenario import MAX_DEVICES, Step
from lab.sim.servers import servers_for
from lab.sim.wire import COOKIE_NAME, ORIGINS, Exchange, JarEvent, Node, Request, Server

Obstacle = Literal[
    "clock_goes_back", "nothing_held", "no_request_held", "too_many_devices", "needs_tokens", "needs_sso"
]


class ImpossibleStep(Exception):
    def __init__(self, obstacle: Obstacle, index: int, step: Step, now: int) -> None:
        super().__init__(obstacle)
        self.obstacle, self.index, self.step, self.now = obstacle, index, step, now


class World:
    def __init__(self, policy: Policy, epoch: datetime = EPOCH) -> None:
        self.policy = policy
        self.time = DemoTime(epoch)
        self.servers = servers_for(policy, self.time, HANDLERS, EVENTS)
        self.atlas = self.servers.atlas
        self.browsers: dict[str, Browser] = {}
        self.frames: list[Frame] = []

    def play(self, step: Step) -> Frame:
        if obstacle := self._obstacle(step):
            raise ImpossibleStep(obstacle, len(self.frames), step, self.time.now)
        if step.at is not None:
            self.time.now = step.at
        if step.device not in self.browsers:
            self.browsers[step.device] = Browser(self.time)
        first_row = len(self.atlas.ledger.rows)
        traffic = step.action.play(step.do, step, Setting(self.browsers[step.device], self.servers, self.browsers))
        self.atlas.ledger.ship(first_row, step.log)
        self.frames.append(self._frame(step, traffic))
        return self.frames[-1]

    def follow(self, request: Request) -> KeptCopy:
        """What the copy in that request would get if it were presented now."""
        is_for_nodes = request.credential == COOKIE_NAME and request.server == "atlas"
        probe = self.servers.by_name[request.server].probe_of(request)
        return KeptCopy(request, probe, self._ask_nodes(request.handle) if is_for_nodes else {})

    def _obstacle(self, step: Step) -> Obstacle | None:
        browser, need = self.browsers.get(step.device), step.action.needs
        if step.at is not None and step.at < self.time.now:
            return "clock_goes_back"
        if need == "held_response" and not (browser and browser.in_flight):
            return "nothing_held"
        if need == "held_request" and not (browser and browser.outbound):
            return "no_request_held"
        if need == "tokens" and not self.policy.tokens:
            return "needs_tokens"
        if not self.policy.sso and (need == "sso" or ("app" in step.action.options and step.app != "atlas")):
            return "needs_sso"
        if browser is None and len(self.browsers) >= MAX_DEVICES:
            return "too_many_devices"
        return None

    def _frame(self, step: Step, traffic: Traffic) -> Frame:
        exchange = traffic if isinstance(traffic, Exchange) else None
        devices = {name: self._device_frame(browser) for name, browser in self.browsers.items()}
        handle = _handle_of_step(step, exchange, devices[step.device])
        return Frame(
            step=step,
            policy=self.policy,
            clock=self.time.now,
            devices=devices,
            records=tuple(self.atlas.store.records.values()),
            account=self.atlas.account.state,
            aliases=self.atlas.store.aliases,
            logged_ids=self.atlas.logged_ids,
            servers=self._server_frames(step.device) if self.policy.sso else {},
            hops=exchange.hops if exchange else traffic if isinstance(traffic, tuple) else (),
            exchange=exchange,
            jar_event=traffic if isinstance(traffic, JarEvent) else None,
            nodes=NodeVerdicts(handle, self._ask_nodes(handle)),
            copy=self.follow(exchange.request) if exchange and exchange.request.kept_copy else None,
            tokens=self.atlas.scheme.snapshot(),
            ledger_rows=len(self.atlas.ledger.rows),
        )

    def _server_frames(self, device: str) -> dict[Server, ServerFrame]:
        frames = {}
        for name, server in self.servers.by_name.items():
            handle = dict(self.browsers[device].cookies_for(Access(f"{ORIGINS[name]}/"))).get(COOKIE_NAME)
            records = tuple(server.store.records.values())
            frames[name] = ServerFrame(server.policy, records, server.account.state, handle, server.probe(handle))
        return frames

    def _ask_nodes(self, handle: str | None) -> dict[Node, Verdict]:
        """Empty where there is no reason to tell the nodes apart."""
        if not (self.policy.cache_lag or self.policy.tokens):
            return {}
        return {node: self.atlas.probe(handle, node) for node in get_args(Node)}

    def _device_frame(self, browser: Browser) -> DeviceFrame:
        cookie = browser.session_cookie()
        return DeviceFrame(
            cookie,
            browser.jar.cookies(self.time.now),
            browser.page,
            tuple(browser.in_flight),
            tuple(browser.outbound),
            self.atlas.probe(cookie.value if cookie else None),
            browser.id_in_history,
        )


def _handle_of_step(step: Step, exchange: Exchange | None, device: DeviceFrame) -> str | None:
    """The one that its request presented. A login or a refresh is about the one that it brings back."""
    if exchange is None or exchange.served_earlier or step.do == "login":
        return device.handle
    return exchange.request.handle if exchange.request.credential == COOKIE_NAME else device.handle


@dataclass(frozen=True)
class Run:
    frames: tuple[Frame, ...]
    ledger: tuple[Row, ...]


def run(policy: Policy, steps: Iterable[Step], epoch: datetime = EPOCH) -> Run:
    world = World(policy, epoch)
    for step in steps:
        world.play(step)
    return Run(tuple(world.frames), tuple(world.atlas.ledger.rows))
