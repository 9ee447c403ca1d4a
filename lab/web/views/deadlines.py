"""The limits that the clock draws as bars."""

from dataclasses import dataclass

from lab.sim.cookies.jar import Cookie
from lab.sim.frames import Frame, ServerFrame
from lab.sim.wire import REFRESH_NAME
from lab.web.views.scene.lens import Lens
from lab.web.views.scene.parts import Naming


@dataclass(frozen=True)
class Span:
    """`void` means that it no longer matters, because its record ended first."""

    start: int
    end: int | None
    void: bool = False


def spans_of(frame: Frame, lens: Lens) -> dict[str, Span | None]:
    """Those of the kept copy that is followed, or else of this device's newest record. The cookie is the jar's."""
    copy, spans = frame.copy, dict[str, Span | None]()
    on_a_token = frame.tokens is not None and not (copy and copy.request.credential == REFRESH_NAME)
    if on_a_token and lens.shows_token_end:
        spans["token"] = _token_span(frame)
    if frame.servers and lens.shows("deadlines"):
        spans |= {name: _idle_span(server) for name, server in frame.servers.items()}
    elif not on_a_token and lens.shows("deadlines"):
        spans |= _record_spans(frame)
    if lens.shows("lifetime"):
        cookie = watched_cookie(frame)
        spans["cookie"] = Span(cookie.received, cookie.expires) if cookie else None
    return spans


def watched_cookie(frame: Frame) -> Cookie | None:
    return frame.devices[Naming(frame).watched].cookie


def _token_span(frame: Frame) -> Span | None:
    handle = frame.copy.request.handle if frame.copy else frame.device.handle
    claims = frame.tokens.claims(handle) if frame.tokens else None
    return Span(claims["iat"], claims["exp"] + frame.policy.leeway) if claims else None


def _idle_span(server: ServerFrame) -> Span | None:
    """Under single sign-on, each server's newest session has one bar, up to whichever deadline comes first."""
    if not server.records:
        return None
    record = server.records[-1]
    end = min(record.idle_deadline(server.policy), record.absolute_deadline(server.policy))
    return Span(record.last_seen, end, record.ending in ("rotated", "revoked"))


def _record_spans(frame: Frame) -> dict[str, Span | None]:
    sessions = (record for record in reversed(frame.records) if record.kind == "session")
    newest = next((record for record in sessions if record.device == frame.step.device), None)
    record = frame.copy.probe.record if frame.copy else newest
    if record is None:
        return {"idle": None, "absolute": None}
    void = record.ending in ("rotated", "revoked")
    return {
        "idle": Span(record.last_seen, record.idle_deadline(frame.policy), void),
        "absolute": Span(record.start, record.absolute_deadline(frame.policy), void),
    }
