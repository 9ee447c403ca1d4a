"""A frame: the whole world after one step."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lab.sim.atlas.account import AccountState
from lab.sim.atlas.check import Verdict, judge
from lab.sim.atlas.scheme import TokenFrame
from lab.sim.atlas.store import Record, usual_reference
from lab.sim.cookies.jar import Cookie
from lab.sim.facts import CheckFacts, DeviceFacts, Facts, Mismatch, ProbeFacts, RecordFacts, ServerFacts, mismatches
from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.wire import REMEMBER_NAME, Exchange, Hop, JarEvent, Node, Page, Request, Response, Server


def _probe_facts(verdict: Verdict) -> ProbeFacts:
    return {"result": verdict.result, "reason": verdict.reason}


@dataclass(frozen=True, slots=True)
class DeviceFrame:
    cookie: Cookie | None
    cookies: tuple[Cookie, ...]
    page: Page
    in_flight: tuple[Exchange, ...]
    outbound: tuple[Request, ...]
    probe: Verdict
    id_in_history: str | None

    @property
    def handle(self) -> str | None:
        return self.cookie.value if self.cookie else None

    @property
    def facts(self) -> DeviceFacts:
        return DeviceFacts(
            jar=self.handle,
            cookie_expires=self.cookie.expires if self.cookie else None,
            page=self.page,
            probe=_probe_facts(self.probe),
            in_flight=len(self.in_flight),
        )


@dataclass(frozen=True, slots=True)
class NodeVerdicts:
    """What each node would now say to one handle."""

    handle: str | None
    by_node: Mapping[Node, Verdict]


@dataclass(frozen=True, slots=True)
class KeptCopy:
    """A handle that lives outside every jar: the request that presents it, and what it would get now."""

    request: Request
    probe: Verdict
    by_node: Mapping[Node, Verdict]


@dataclass(frozen=True, slots=True)
class ServerFrame:
    """One server under single sign-on, with the ID that the step's browser holds for it and what that would get."""

    policy: Policy
    records: tuple[Record, ...]
    account: AccountState
    handle: str | None
    probe: Verdict

    @property
    def facts(self) -> ServerFacts:
        record = self.probe.record
        deadline = record.idle_deadline(self.policy) if record else None
        return {"jar": self.handle, "probe": _probe_facts(self.probe), "idle_deadline": deadline}


@dataclass(frozen=True)
class Frame:
    step: Step
    policy: Policy
    clock: int
    devices: Mapping[str, DeviceFrame]
    records: tuple[Record, ...]
    account: AccountState
    aliases: Mapping[str, str]
    logged_ids: tuple[str, ...]
    servers: Mapping[Server, ServerFrame]
    hops: tuple[Hop, ...]
    exchange: Exchange | None
    jar_event: JarEvent | None
    nodes: NodeVerdicts
    copy: KeptCopy | None
    tokens: TokenFrame | None
    ledger_rows: int

    @property
    def device(self) -> DeviceFrame:
        return self.devices[self.step.device]

    @property
    def checked(self) -> Response | None:
        """The response to this step's own request, if Atlas ran a check for it."""
        exchange = self.exchange
        return exchange.response if exchange and exchange.response.check and not exchange.served_earlier else None

    @property
    def verdict(self) -> Verdict:
        """That of the step's own request if it was checked, else a probe's."""
        return self.checked.check if self.checked and self.checked.check else self.device.probe

    def reference_of(self, handle: str) -> str:
        """The lab's aid, which Atlas does not have: a label's letters name its record, and a token's claims do."""
        if self.tokens and (claims := self.tokens.claims(handle)):
            return str(claims["sid"])
        if handle in self.aliases:
            return self.aliases[handle]
        reference = usual_reference(handle, self.policy)
        return "" if reference in self.aliases.values() else reference

    @property
    def live(self) -> list[Record]:
        active = (record for record in self.records if record.ending is None and record.kind == "session")
        return [r for r in active if judge(r, self.policy, self.clock, self.account).accepted]

    @property
    def unmet(self) -> list[Mismatch]:
        return list(mismatches(self.step.expect, self.work_out_facts())) if self.step.expect else []

    @cached_property
    def facts(self) -> Facts:
        return self.work_out_facts()

    def work_out_facts(self) -> Facts:
        """Without keeping them, since each frame's hold the whole store."""
        return {
            "clock": self.clock,
            **self.device.facts,
            **self._jar_facts(),
            **self._token_facts(),
            **self._further_facts(),
            "live": len(self.live),
            "store": {record.reference: self.record_facts(record) for record in self.records},
            "check": self._check_facts(),
            "nodes": {node: _probe_facts(verdict) for node, verdict in self.nodes.by_node.items()},
            "devices": {name: device.facts for name, device in self.devices.items()},
            "cookies": [cookie.pair for cookie in self.device.cookies],
        }

    def record_facts(self, record: Record) -> RecordFacts:
        return {
            "state": record.state,
            "subject": "duru" if record.subject else None,
            "level": list(record.level),
            "start": record.start,
            "last_seen": record.last_seen,
            "idle_deadline": record.idle_deadline(self.policy),
            "absolute_deadline": record.absolute_deadline(self.policy),
            "overdue": record.ending is None and record.overdue(self.policy, self.clock) is not None,
            "version": record.version,
        }

    def _jar_facts(self) -> Facts:
        event = self.jar_event
        if event and event.receipt:
            return {"stored": event.receipt.stored, "rule": event.receipt.rule}
        if event and event.retrieval:
            return {
                "cookie_header": event.retrieval.header,
                "withheld": [{"cookie": cookie.pair, "rule": rule} for cookie, rule in event.retrieval.withheld],
            }
        return {}

    def _token_facts(self) -> Facts:
        if not self.tokens:
            return {}
        claims = self.tokens.claims(self.device.handle)
        return {
            "jwt": self.tokens.issued.get(self.device.handle or ""),
            "token_expires": claims["exp"] if claims else None,
            "live_tokens": len(self.tokens.working),
            "state_kept": len(self.tokens.kept),
            "lookups": self.tokens.lookups,
        }

    def _further_facts(self) -> Facts:
        """Each is there only where its mechanism is in use."""
        facts, response = Facts(), self.exchange.response if self.exchange else None
        if response and response.effect:
            facts["effect"] = response.effect
        if response and response.listed is not None:
            facts["listed"] = list(response.listed)
        if self.step.do == "back":
            facts["request_sent"] = response is not None
        if self.policy.id_in_url and self.policy.uses("id_in_url"):
            facts["logged_ids"] = list(self.logged_ids)
        if any(record.kind == "remember" for record in self.records):
            facts["remember"] = next((each.value for each in self.device.cookies if each.name == REMEMBER_NAME), None)
        if self.servers:
            facts["sso"] = {name: server.facts for name, server in self.servers.items()}
            facts["password_asked"] = any(hop.what == "password_asked" for hop in self.hops)
        return facts

    def _check_facts(self) -> CheckFacts | None:
        response = self.checked
        if not (response and response.check):
            return None
        return {
            "result": response.check.result,
            "reason": response.check.reason,
            "resource": response.resource,
        }
