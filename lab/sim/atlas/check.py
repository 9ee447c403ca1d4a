"""The protected check, as a pure decision."""

from dataclasses import dataclass, replace
from typing import Literal

from lab.sim.atlas.account import AccountState
from lab.sim.atlas.store import Ending, Expiry, Record
from lab.sim.policy import Policy

TokenReason = Literal["bad_token", "token_expired", "denylisted", "inactive"]
Reason = Literal["no_cookie", "unknown", Ending, "anonymous", "stale_version", "disabled", TokenReason, "ok"]
Result = Literal["accepted", "rejected"]
Resource = Literal["allowed", "denied"]
Condition = Literal[
    "cookie",
    "record",
    "active",
    "deadlines",
    "subject",
    "version",
    "account",
    "signature",
    "time",
    "denylist",
    "introspection",
]


@dataclass(frozen=True, slots=True)
class Verdict:
    """`conditions` are what this check asks, in order."""

    reason: Reason
    conditions: tuple[Condition, ...]
    stopped_at: Condition | None = None
    record: Record | None = None
    from_cache: bool = False
    in_overlap: bool = False

    @property
    def accepted(self) -> bool:
        return self.reason == "ok"

    @property
    def result(self) -> Result:
        return "accepted" if self.accepted else "rejected"


def record_conditions(policy: Policy) -> tuple[Condition, ...]:
    always: tuple[Condition, ...] = ("cookie", "record", "active", "deadlines", "subject")
    return (*always, "version") if policy.versioned else always


def token_conditions(policy: Policy) -> tuple[Condition, ...]:
    always: tuple[Condition, ...] = ("cookie", "signature", "time")
    return always if policy.revocation == "none" else (*always, policy.revocation)


def judge(record: Record, policy: Policy, now: int, account: AccountState) -> Verdict:
    """The verdict for a handle that names this record."""
    asked = record_conditions(policy)
    if record.ending:
        return Verdict(record.ending, asked, "active", record)
    if expiry := _deadline_met(record, policy, now):
        return Verdict(expiry, asked, "deadlines", record)
    if record.subject is None:
        return Verdict("anonymous", asked, "subject", record)
    if policy.versioned and record.version != account.version:
        return Verdict("stale_version", asked, "version", record)
    if account.disabled and policy.checks_account:
        return Verdict("disabled", (*asked, "account"), "account", record)
    return Verdict("ok", asked, None, record)


def _deadline_met(record: Record, policy: Policy, now: int) -> Expiry | None:
    match policy.fault:
        case "late_deadline":
            return record.overdue(policy, now - 1)
        case "seen_before_check":
            return replace(record, last_seen=now).overdue(policy, now)
        case "no_absolute":
            return "idle_expired" if now >= record.idle_deadline(policy) else None
        case "browser_expiry":
            return None
    return record.overdue(policy, now)
