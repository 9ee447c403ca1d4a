"""What both schemes do with the store's records. Each change has a verb, and writes its ledger row."""

from dataclasses import dataclass, replace

from lab.sim.atlas.account import Account
from lab.sim.atlas.check import Verdict, judge, record_conditions
from lab.sim.atlas.ledger import Ledger
from lab.sim.atlas.store import Expiry, Kind, Login, Record, Store
from lab.sim.demo_time import DemoTime
from lab.sim.policy import Policy
from lab.sim.wire import Denial, Node, Request


@dataclass(frozen=True)
class Records:
    policy: Policy
    time: DemoTime
    account: Account
    store: Store
    ledger: Ledger

    def probe(self, handle: str | None, node: Node = "a", kind: Kind = "session") -> Verdict:
        """What a check would say. It changes nothing and logs nothing."""
        if handle is None:
            return Verdict("no_cookie", record_conditions(self.policy), "cookie")
        record = self.store.find(handle)
        if record is None or record.kind != kind:
            return Verdict("unknown", record_conditions(self.policy), "record")
        if node == "b" and self._is_still_cached(record):
            cached = self.judge(replace(record, ending=None))
            if cached.accepted:
                return replace(cached, record=record, from_cache=True)
        return self._in_overlap(record) or self.judge(record)

    def _in_overlap(self, record: Record) -> Verdict | None:
        """The old ID stands for the new record, so whatever ends that one ends the overlap too."""
        if not (record.successor and self.time.now < (record.ended_at or 0) + self.policy.overlap):
            return None
        verdict = self.judge(self.store.records[record.successor])
        return replace(verdict, in_overlap=True) if verdict.accepted else None

    def _is_still_cached(self, record: Record) -> bool:
        return record.ended_at is not None and self.time.now < record.ended_at + self.policy.cache_lag

    def judge(self, record: Record) -> Verdict:
        return judge(record, self.policy, self.time.now, self.account.state)

    def enforce(self, verdict: Verdict, *, activity: bool = True) -> Verdict:
        """Make a verdict real: end a record that is overdue, count the activity, and log the check."""
        record = verdict.record
        if record and verdict.stopped_at == "deadlines":
            expiry: Expiry = "idle_expired" if verdict.reason == "idle_expired" else "absolute_expired"
            self.store.end(record, expiry, self.time.now)
            self.ledger.write("session_expired", self.time.now, record.reference, expiry)
        if record and verdict.accepted and activity and not verdict.from_cache:
            self.store.touch(record, self.time.now)
        reference = record.reference if record else None
        self.ledger.write("session_check", self.time.now, reference, verdict.reason, verdict.result)
        return verdict

    def begin(
        self, request: Request, subject: str | None, login: Login | None = None, adopted: str | None = None
    ) -> str:
        """Returns the new record's handle. Unless `login` says otherwise, Duru has just typed the password."""
        now, reference = self.time.now, self.store.next_reference()
        login = login or Login(now if subject else None)
        record = Record(
            reference=reference,
            subject=subject,
            level=(),
            start=now,
            last_seen=now,
            version=self.account.version,
            device=request.device,
            family=login.family or reference,
            login=login,
            issued=now,
        )
        return self._add(record, request, adopted)

    def rotate(self, record: Record, request: Request, level: tuple[str, ...], *, typed_password: bool = False) -> str:
        """Returns the handle of the record that takes its place."""
        self.retire(record, request.action)
        start = self.time.now if self.policy.rotation_restarts_absolute else record.start
        login = record.login._replace(typed_at=self.time.now) if typed_password else record.login
        return self._add(replace(self._offspring(record, request), level=level, start=start, login=login), request)

    def rotate_by_age(self, record: Record, request: Request) -> str:
        """Privilege has not changed, so here alone the old ID may be given an overlap."""
        self.store.hand_on(record, self.store.next_reference())
        return self.rotate(record, request, record.level)

    def remember(self, request: Request, session: Record) -> str:
        return self._add(replace(self._offspring(session, request), kind="remember", start=self.time.now), request)

    def make_room(self, request: Request, replacing: Record | None = None) -> Denial | None:
        """Before a new login. Returns why there can be none."""
        if self.account.state.disabled:
            return "account_disabled"
        if not self.policy.max_sessions:
            return None
        others = [each for each in self.live() if not replacing or each.reference != replacing.reference]
        excess = len(others) + 1 - self.policy.max_sessions
        if excess > 0 and self.policy.at_limit == "refuse_new":
            return "too_many_sessions"
        self.revoke(sorted(others, key=lambda each: each.start)[: max(excess, 0)], request.action)
        return None

    def retire(self, record: Record, action: str) -> None:
        if self.policy.fault == "old_handle_alive":
            return
        self.store.end(record, "rotated", self.time.now)
        self.ledger.write("session_rotated", self.time.now, record.reference, action)

    def revoke(self, records: list[Record], action: str) -> None:
        for record in records:
            self.store.end(record, "revoked", self.time.now)
            self.ledger.write("session_revoked", self.time.now, record.reference, action)

    def of_account(self) -> list[Record]:
        return [record for record in self._active("session") if record.subject == self.account.subject]

    def live(self) -> list[Record]:
        return [record for record in self.of_account() if self.judge(record).accepted]

    def remembered(self) -> list[Record]:
        return self._active("remember")

    def of_family(self, member: Record) -> list[Record]:
        """The active records that descend from the same login."""
        return [record for record in self._active("session") if record.family == member.family]

    def _active(self, kind: Kind) -> list[Record]:
        return [record for record in self.store.active() if record.kind == kind]

    def _offspring(self, record: Record, request: Request) -> Record:
        return replace(
            record,
            reference=self.store.next_reference(),
            last_seen=self.time.now,
            issued=self.time.now,
            version=self.account.version,
            device=request.device,
            successor=None,
            ending=None,
            ended_at=None,
        )

    def _add(self, record: Record, request: Request, adopted: str | None = None) -> str:
        self.ledger.write("session_created", self.time.now, record.reference, request.action)
        return self.store.add(record, adopted)
