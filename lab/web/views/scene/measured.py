"""The scene of a real program. It shows what was recorded, and nothing that was not."""

from dataclasses import dataclass
from string import ascii_lowercase

from lab.apps.moves import Who
from lab.apps.recordings import Recording, Snapshot
from lab.sim.atlas.check import Result
from lab.web.views.scene.jar import BrowserView, CopyView
from lab.web.views.scene.parts import COPY, Label, Party, Shown, mark_of
from lab.web.views.scene.wire import RequestView, ResponseView, WireView

CHECKED = ("read", "other", "poll")


@dataclass(frozen=True)
class StoredRecord:
    reference: Label
    owner: Shown[str | None]
    exists: Shown[bool]


@dataclass(frozen=True)
class RealServer:
    """`records` is None where none were recorded, and `result` where the request was not a protected one."""

    name: str
    has_no_store: bool
    records: tuple[StoredRecord, ...] | None
    sender: Party
    id: Label | None
    result: Result | None


@dataclass(frozen=True)
class Moments:
    """A snapshot, and the one that its changes are marked against."""

    now: Snapshot
    was: Snapshot | None

    def label(self, letters: str | None, prefix: str = "cookie") -> Label | None:
        if not letters:
            return None
        has_record = letters.isalpha() and any(letters in (each.store or ()) for each in (self.now, self.was) if each)
        return Label(f"{prefix}-{letters}", mark_of(ascii_lowercase.index(letters[-1])) if has_record else "")

    def party(self, who: Who) -> Party:
        if who == "copy":
            return COPY
        return Party(who) if "phone" in self.now.jars else Party("browser")


def browsers_at(moments: Moments) -> tuple[BrowserView, ...]:
    now, was = moments.now, moments.was
    return tuple(
        BrowserView(
            party=moments.party(who),
            is_acting=False,
            page=None,
            id=Shown(moments.label(letters), moments.label(was.jars.get(who) if was else None)),
            refresh_token=None,
            kept_until=None,
            flags=(),
            cookies=(),
            token=None,
        )
        for who, letters in now.jars.items()
        if who != "copy"
    )


def copy_at(moments: Moments) -> CopyView | None:
    return CopyView(moments.label(letters), None) if (letters := moments.now.jars.get("copy")) else None


def wire_at(moments: Moments) -> WireView:
    now = moments.now
    request = RequestView(moments.party(now.by), now.line, moments.label(now.sent), "", "delivered", False, None)
    response = ResponseView(now.status, () if now.sets is None else (moments.label(now.sets),), (), "delivered")
    return WireView((), False, (request,), (response,), None, None, None, len(now.jars) > 1, None)


def server_at(moments: Moments, recording: Recording) -> RealServer:
    now = moments.now
    return RealServer(
        name=" + ".join(f"{package} {version}" for package, version in recording.versions.items()),
        has_no_store=recording.has_no_store,
        records=None if now.store is None else tuple(_records(moments)),
        sender=moments.party(now.by),
        id=moments.label(now.sent),
        result=now.result if now.do in CHECKED else None,
    )


def _records(moments: Moments) -> list[StoredRecord]:
    now, was = moments.now.store or {}, (moments.was.store if moments.was else None) or {}
    return [
        StoredRecord(
            reference=moments.label(letters, "record") or Label(""),
            owner=Shown(owner, was.get(letters, owner)),
            exists=Shown(letters in now, letters in was),
        )
        for letters, owner in {**was, **now}.items()
    ]
