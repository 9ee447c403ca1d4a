"""What Duru does with the account, and what is done to it from outside."""

from collections.abc import Callable
from functools import wraps

from lab.sim.atlas.check import Verdict
from lab.sim.atlas.server import Atlas, Handler
from lab.sim.atlas.store import Record
from lab.sim.cookies.origins import SAFE_METHODS
from lab.sim.wire import Request, Response

Protected = Callable[[Atlas, Request, Record, Verdict], Response]


def _protected(handler: Protected) -> Handler:
    @wraps(handler)
    def checked(atlas: Atlas, request: Request) -> Response:
        verdict = atlas.scheme.check_record(request)
        if not (verdict.record and verdict.accepted):
            return Response(check=verdict, effect="rejected")
        if request.changes and request.access.method in SAFE_METHODS and not atlas.policy.get_changes:
            return Response(check=verdict, effect="wrong_method")
        return handler(atlas, request, verdict.record, verdict)

    return checked


def _is_recent(atlas: Atlas, record: Record) -> bool:
    window, typed_at = atlas.policy.recent_login, record.login.typed_at
    return window is None or (typed_at is not None and atlas.time.now < typed_at + window)


@_protected
def borrow(atlas: Atlas, request: Request, record: Record, verdict: Verdict) -> Response:
    atlas.account.lend_a_book()
    return Response(check=verdict, effect="done")


@_protected
def reauthenticate(atlas: Atlas, request: Request, record: Record, verdict: Verdict) -> Response:
    if atlas.account.state.disabled:
        return Response(check=verdict, effect="account_disabled")
    handle = atlas.records.rotate(record, request, record.level, typed_password=True)
    return Response(atlas.scheme.grant(handle), check=verdict, effect="done")


@_protected
def change_email(atlas: Atlas, request: Request, record: Record, verdict: Verdict) -> Response:
    if not _is_recent(atlas, record):
        return Response(check=verdict, effect="needs_recent_login")
    atlas.account.change_email()
    return Response(check=verdict, effect="done")


@_protected
def list_sessions(atlas: Atlas, request: Request, record: Record, verdict: Verdict) -> Response:
    """A device that can come back by remember-me is listed too, or Duru could not know to end it."""
    devices = [each.device for each in atlas.records.live()]
    remembered = (each.device for each in atlas.records.remembered() if atlas.records.judge(each).accepted)
    devices += [device for device in dict.fromkeys(remembered) if device not in devices]
    return Response(check=verdict, effect="done", listed=tuple(devices))


@_protected
def end_session(atlas: Atlas, request: Request, record: Record, verdict: Verdict) -> Response:
    if not _is_recent(atlas, record):
        return Response(check=verdict, effect="needs_recent_login")
    everything = (*atlas.records.of_account(), *atlas.records.remembered())
    ending = [each for each in everything if each.device == request.target]
    atlas.records.revoke(ending, request.action)
    return Response(check=verdict, effect="done" if ending else "no_such_session")


def demote(atlas: Atlas) -> None:
    atlas.account.demote()


def end_all_sessions(atlas: Atlas) -> None:
    atlas.records.revoke([*atlas.records.of_account(), *atlas.records.remembered()], "end_all_sessions")
