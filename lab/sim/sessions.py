"""Atlas's session layer: the verbs that change the store, each with its ledger row."""

from lab.sim.check import NO_COOKIE, UNKNOWN, Verdict, judge
from lab.sim.ledger import Ledger
from lab.sim.policy import Policy
from lab.sim.store import Record, Store
from lab.sim.wire import Request


class Sessions:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.now = 0
        self.account_version = 1
        self.store = Store()
        self.ledger = Ledger()

    def probe(self, handle: str | None) -> Verdict:
        """What a check would say. It changes nothing and logs nothing."""
        if handle is None:
            return NO_COOKIE
        record = self.store.find(handle)
        return judge(record, self.policy, self.now, self.account_version) if record else UNKNOWN

    def check(self, handle: str | None, *, activity: bool = True) -> Verdict:
        verdict = self.probe(handle)
        record = verdict.record
        reference = record.reference if record else None
        if record and verdict.stopped_at == "deadlines":
            self.store.update(record, ending=verdict.reason)
            self.ledger.write("session_expired", self.now, reference, verdict.reason)
        if record and verdict.accepted and activity:
            self.store.update(record, last_seen=self.now)
        self.ledger.write("session_check", self.now, reference, verdict.reason, verdict.result)
        return verdict

    def create(
        self, request: Request, subject: str | None, level: tuple[str, ...] = (), start: int | None = None
    ) -> str:
        handle, record = self.store.create(
            subject=subject,
            level=level,
            start=self.now if start is None else start,
            last_seen=self.now,
            version=self.account_version,
            device=request.device,
        )
        self.ledger.write("session_created", self.now, record.reference, request.action)
        return handle

    def retire(self, record: Record, action: str) -> None:
        self.store.update(record, ending="rotated")
        self.ledger.write("session_rotated", self.now, record.reference, action)

    def rotate(self, record: Record, request: Request, level: tuple[str, ...]) -> str:
        self.retire(record, request.action)
        start = self.now if self.policy.rotation_restarts_absolute else record.start
        return self.create(request, record.subject, level, start)

    def revoke(self, records: list[Record], action: str) -> None:
        for record in records:
            self.store.update(record, ending="revoked")
            self.ledger.write("session_revoked", self.now, record.reference, action)
