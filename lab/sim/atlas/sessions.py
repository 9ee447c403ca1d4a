"""Server-side sessions: the cookie holds a handle, and every request reads its record."""

from dataclasses import dataclass

from lab.sim.atlas.check import Verdict
from lab.sim.atlas.issuing import Issuing
from lab.sim.atlas.records import Records
from lab.sim.atlas.store import Record
from lab.sim.wire import COOKIE_NAME, Node, Request, SetCookies


@dataclass(frozen=True)
class Sessions:
    records: Records
    issuing: Issuing

    def probe(self, handle: str | None, node: Node) -> Verdict:
        return self.records.probe(handle, node)

    def check(self, request: Request, *, activity: bool) -> Verdict:
        return self.records.enforce(self.probe(request.handle, request.node), activity=activity)

    def check_record(self, request: Request) -> Verdict:
        """An overlap is for reads alone: a flow that rotates would hand the old ID's holder a new one."""
        verdict, own = self.records.probe(request.handle), self.records.store.find(request.handle or "")
        return self.records.enforce(self.records.judge(own) if own and verdict.in_overlap else verdict)

    def greet(self, request: Request) -> SetCookies:
        return self._begin(request, None, self._to_adopt(request))

    def log_in(self, request: Request, behaviour: str) -> SetCookies:
        records = self.records
        verdict = records.probe(request.handle)
        record = verdict.record
        if record and behaviour == "in_place" and verdict.reason in ("ok", "anonymous"):
            records.store.hand_over(record, records.account.subject, records.account.version, records.time.now)
            return ()
        if record and record.state == "active":
            records.retire(record, request.action)
        return self._begin(
            request, records.account.subject, self._to_adopt(request) if behaviour == "in_place" else None
        )

    def _to_adopt(self, request: Request) -> str | None:
        """An ID that this server never gave out."""
        is_unknown = self.records.store.find(request.handle or "") is None
        return request.handle if self.records.policy.adopts_ids and is_unknown else None

    def _begin(self, request: Request, subject: str | None, adopted: str | None) -> SetCookies:
        handle = self.records.begin(request, subject, adopted=adopted)
        return () if adopted else self.grant(handle)

    def log_out(self, request: Request, scope: str) -> SetCookies:
        verdict = self.records.probe(request.handle)
        # Ending every session is a privilege, so it takes a handle that is still good.
        if scope == "all" and verdict.accepted:
            self.records.revoke(self.records.of_account(), request.action)
        elif scope == "one" and verdict.record and verdict.record.state == "active":
            self.records.revoke([verdict.record], request.action)
        return (self.issuing.deletion(COOKIE_NAME),)

    def grant(self, handle: str) -> SetCookies:
        return (self.issuing.cookie(COOKIE_NAME, handle),)

    def renew(self, record: Record) -> SetCookies:
        """The browser already has the handle."""
        return ()

    def snapshot(self) -> None:
        return None
