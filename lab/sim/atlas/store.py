"""The session store: one record per generation, and none of them holds its handle."""

from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Literal, NamedTuple

from lab.sim.policy import Policy

State = Literal["active", "rotated", "expired", "revoked"]
Expiry = Literal["idle_expired", "absolute_expired"]
Ending = Literal["rotated", "revoked", Expiry]
Kind = Literal["session", "remember"]

REMEMBERED_FOR = 30 * 24 * 3600
FIRST_COUNT = 1001
# What each server's labels begin with, and what its records' references do.
PREFIXES = {"provider": ("idp", "provider"), "notes": ("note", "notes")}


class Login(NamedTuple):
    """How a session began. `typed_at` is when a password was last typed for it, if ever."""

    typed_at: int | None
    family: str | None = None
    provider_session: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    reference: str
    subject: str | None
    level: tuple[str, ...]
    start: int
    last_seen: int
    version: int
    device: str
    family: str
    login: Login
    issued: int
    kind: Kind = "session"
    # After a periodic rotation, the record that this one's ID still stands for during the overlap.
    successor: str | None = None
    ending: Ending | None = None
    ended_at: int | None = None

    @property
    def state(self) -> State:
        if self.ending is None:
            return "active"
        return self.ending if self.ending in ("rotated", "revoked") else "expired"

    def idle_deadline(self, policy: Policy) -> int:
        return self.absolute_deadline(policy) if self.kind == "remember" else self.last_seen + policy.idle

    def absolute_deadline(self, policy: Policy) -> int:
        return self.start + (REMEMBERED_FOR if self.kind == "remember" else policy.absolute)

    def overdue(self, policy: Policy, now: int) -> Expiry | None:
        """The earlier deadline, if it has passed. Absolute wins a tie."""
        idle, absolute = self.idle_deadline(policy), self.absolute_deadline(policy)
        if now < idle and now < absolute:
            return None
        return "idle_expired" if idle < absolute else "absolute_expired"


def handle_prefix(policy: Policy) -> str:
    return "ref" if policy.tokens else "sid"


def letters(index: int) -> str:
    """a, b, ..., z, aa, ab, ..."""
    rest, last = divmod(index, 26)
    return (letters(rest - 1) if rest else "") + ascii_lowercase[last]


def usual_reference(handle: str, policy: Policy) -> str:
    """A label's letters name its record. Empty if it is not such a label."""
    prefix, _, suffix = handle.partition("-")
    stores = {handle_prefix(policy): "ledger", "rem": "ledger", **(dict(PREFIXES.values()) if policy.sso else {})}
    return f"{stores[prefix]}-{suffix}" if prefix in stores else ""


class Store:
    def __init__(self, policy: Policy, server: str = "atlas") -> None:
        self._handle_prefix, self._reference_prefix = PREFIXES.get(server, (handle_prefix(policy), "ledger"))
        self._counts = policy.ids == "counter" and not policy.tokens
        self.records: dict[str, Record] = {}
        self._references: dict[str, str] = {}
        # The handles whose letters do not name their record, for the lab's own marks.
        self.aliases: dict[str, str] = {}

    def next_reference(self) -> str:
        return f"{self._reference_prefix}-{letters(len(self.records))}"

    def add(self, record: Record, adopted: str | None = None) -> str:
        """Returns the record's handle. This is the only time that it leaves the store."""
        count = len(self.records)
        usual = f"{'rem' if record.kind == 'remember' else self._handle_prefix}-{letters(count)}"
        handle = adopted or (f"sid-{FIRST_COUNT + count}" if self._counts and record.kind == "session" else usual)
        while handle in self._references:
            handle += "x"
        if handle != usual:
            self.aliases = {**self.aliases, handle: record.reference}
        self._references[handle] = record.reference
        self.records[record.reference] = record
        return handle

    def find(self, handle: str) -> Record | None:
        return self.records.get(self._references.get(handle, ""))

    def active(self) -> list[Record]:
        return [record for record in self.records.values() if record.ending is None]

    def touch(self, record: Record, now: int) -> None:
        self._keep(replace(self._latest(record), last_seen=now))

    def set_level(self, record: Record, level: tuple[str, ...]) -> None:
        self._keep(replace(self._latest(record), level=level))

    def hand_over(self, record: Record, subject: str, version: int, now: int) -> None:
        """A login that keeps the record, and so its handle."""
        self._keep(
            replace(
                self._latest(record),
                subject=subject,
                level=(),
                start=now,
                last_seen=now,
                version=version,
                issued=now,
                login=Login(now),
            )
        )

    def hand_on(self, record: Record, successor: str) -> None:
        self._keep(replace(self._latest(record), successor=successor))

    def end(self, record: Record, ending: Ending, now: int) -> None:
        self._keep(replace(self._latest(record), ending=ending, ended_at=now))

    def _latest(self, record: Record) -> Record:
        """A verdict holds a record as the check found it, and the check may have touched it since."""
        return self.records[record.reference]

    def _keep(self, record: Record) -> None:
        self.records[record.reference] = record
