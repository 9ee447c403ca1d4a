"""Single sign-on: three servers side by side, each with its own records and its own answer to this browser."""

from dataclasses import dataclass
from functools import partial

from lab.sim.atlas.check import Verdict
from lab.sim.atlas.store import Record
from lab.sim.frames import Frame
from lab.sim.wire import Server
from lab.web.views.scene.lens import Lens
from lab.web.views.scene.parts import Label, Naming, Shown
from lab.web.views.scene.past import Past


@dataclass(frozen=True)
class FederatedRecord:
    """`typed_at` is given at the provider, and `idle_deadline` while it still matters."""

    reference: Label
    state: Shown[str]
    is_new: bool
    idle_deadline: Shown[int] | None
    typed_at: int | None


@dataclass(frozen=True)
class ServerView:
    name: Server
    records: tuple[FederatedRecord, ...]
    probe: Verdict
    is_disabled: bool


def servers_of(frame: Frame, past: Past, naming: Naming, lens: Lens) -> tuple[ServerView, ...]:
    def row(name: Server, record: Record) -> FederatedRecord:
        state, is_live = past.shown(frame, partial(_state, name, record.reference)), record.ending is None
        return FederatedRecord(
            reference=naming.record(record.reference),
            state=state if state.was else Shown(state.now, state.now),
            is_new=not state.was,
            idle_deadline=past.shown(frame, partial(_idle_deadline, name, record))
            if is_live and lens.shows("deadlines")
            else None,
            typed_at=record.login.typed_at if is_live and name == "provider" else None,
        )

    return tuple(
        ServerView(name, tuple(row(name, record) for record in server.records), server.probe, server.account.disabled)
        for name, server in frame.servers.items()
    )


def _idle_deadline(name: Server, record: Record, frame: Frame) -> int:
    """Until the record exists, it counts as what it is now."""
    server = frame.servers[name]
    then = next((each for each in server.records if each.reference == record.reference), record)
    return then.idle_deadline(server.policy)


def _state(name: Server, reference: str, frame: Frame) -> str:
    """Empty until the record exists."""
    server = frame.servers[name]
    for record in server.records:
        if record.reference == reference:
            return "overdue" if record.ending is None and record.overdue(server.policy, frame.clock) else record.state
    return ""
