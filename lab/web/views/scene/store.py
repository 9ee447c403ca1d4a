"""The store, sanitized: it shows references, and never an ID."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from lab.sim.atlas.account import AccountState
from lab.sim.atlas.store import Record
from lab.sim.frames import Frame
from lab.web.views.scene.lens import Lens
from lab.web.views.scene.parts import Label, Naming, Shown, T
from lab.web.views.scene.past import Past

DEADLINES = ("last_seen", "idle_deadline", "absolute_deadline")


@dataclass(frozen=True)
class Owner:
    is_guest: bool
    level: tuple[str, ...]
    is_remember_me: bool


@dataclass(frozen=True)
class RecordRow:
    """`numbers` are keyed by the store's columns. `is_judged` marks the record that the check's headline found."""

    reference: Label
    owner: Shown[Owner]
    state: Shown[str]
    numbers: dict[str, Shown[int]]
    exists: Shown[bool]
    is_judged: bool


@dataclass(frozen=True)
class IssuerView:
    """What is known about access tokens, beside the refresh tokens' records."""

    revocation: str
    kept: Shown[tuple[str, ...]]
    lookups: int
    working: tuple[Label, ...] | None


@dataclass(frozen=True)
class StoreView:
    columns: tuple[str, ...]
    rows: tuple[RecordRow, ...]
    live: Shown[int] | None
    account_version: Shown[int] | None
    issuer: IssuerView | None
    account: Shown[AccountState]
    logged_ids: tuple[Label | None, ...]

    @property
    def has_overdue(self) -> bool:
        return any(row.state.now == "overdue" for row in self.rows)


def state_of(frame: Frame, record: Record) -> str:
    """As the store has it, except that an active record past a deadline is called overdue."""
    return "overdue" if record.ending is None and record.overdue(frame.policy, frame.clock) else record.state


def store_of(frame: Frame, past: Past, naming: Naming, lens: Lens, judged: Record | None) -> StoreView:
    columns = (DEADLINES if lens.shows("deadlines") else ()) + (("version",) if frame.policy.versioned else ())

    def row(record: Record) -> RecordRow:
        history = _History(record.reference, frame, past)
        return RecordRow(
            reference=naming.record(record.reference),
            owner=history.shown(lambda _, each: _owner(each)),
            state=history.shown(state_of),
            numbers={column: history.shown(partial(_number, column)) for column in columns},
            exists=past.shown(frame, lambda each: history.record_in(each) is not None),
            is_judged=judged is not None and judged.reference == record.reference,
        )

    return StoreView(
        columns=columns,
        rows=tuple(row(record) for record in frame.records),
        live=past.shown(frame, lambda each: len(each.live)) if lens.shows("live") and not frame.tokens else None,
        account_version=past.shown(frame, lambda each: each.account.version) if frame.policy.versioned else None,
        issuer=_issuer(frame, past, naming, lens),
        account=past.shown(frame, lambda each: replace(each.account, version=1)),
        logged_ids=tuple(map(naming.id, frame.logged_ids)),
    )


@dataclass(frozen=True)
class _History:
    """One record's. Until it exists, it counts as what it is when first seen."""

    reference: str
    frame: Frame
    past: Past

    def record_in(self, frame: Frame) -> Record | None:
        return next((record for record in frame.records if record.reference == self.reference), None)

    def shown(self, read: Callable[[Frame, Record], T]) -> Shown[T]:
        def value(frame: Frame) -> T:
            candidates = (frame, self.past.met, self.frame)
            return next(read(each, record) for each in candidates if (record := self.record_in(each)))

        return self.past.shown(self.frame, value)


def _owner(record: Record) -> Owner:
    return Owner(record.subject is None, record.level, record.kind == "remember")


def _number(column: str, frame: Frame, record: Record) -> int:
    return {
        "last_seen": record.last_seen,
        "idle_deadline": record.idle_deadline(frame.policy),
        "absolute_deadline": record.absolute_deadline(frame.policy),
        "version": record.version,
    }[column]


def _issuer(frame: Frame, past: Past, naming: Naming, lens: Lens) -> IssuerView | None:
    if not frame.tokens:
        return None
    working = tuple(label for handle in frame.tokens.working if (label := naming.id(handle)))
    kept = past.shown(frame, lambda each: each.tokens.kept if each.tokens else ())
    return IssuerView(frame.policy.revocation, kept, frame.tokens.lookups, working if lens.shows("live") else None)
