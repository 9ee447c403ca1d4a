"""What the panel templates need to know beyond a frame."""

from lab.sim.check import Verdict, conditions
from lab.sim.frames import Frame
from lab.sim.wire import COOKIE_NAME, Request

ROUTES = {"visit": "GET /", "read": "GET /books/{book}", "poll": "GET /notifications"}


def shown_verdict(frame: Frame) -> Verdict:
    """That of the step's own request if it was checked, else a probe's."""
    return frame.checked.check if frame.checked and frame.checked.check else frame.device.probe


def chain(frame: Frame) -> list[tuple[str, str]]:
    """Each condition of the check, and whether it passed, failed or was never asked."""
    asked, stopped_at = conditions(frame.policy), shown_verdict(frame).stopped_at
    stop = asked.index(stopped_at) if stopped_at else len(asked)
    return [(name, "passed" if i < stop else "failed" if i == stop else "skipped") for i, name in enumerate(asked)]


def request_line(request: Request) -> str:
    return ROUTES.get(request.action, "POST /" + request.action.replace("_", "-")).format(book=request.book)


TEMPLATE_GLOBALS = {
    "shown_verdict": shown_verdict,
    "chain": chain,
    "request_line": request_line,
    "COOKIE_NAME": COOKIE_NAME,
}
