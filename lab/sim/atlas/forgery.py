"""Telling a request that Duru meant from one that another page started. The session is equally good in both."""

from lab.sim.policy import Policy
from lab.sim.wire import Denial, Request


def forgery_in(request: Request, policy: Policy) -> Denial | None:
    """For a request that changes something."""
    is_from_elsewhere = request.origin not in (None, request.own_origin)
    match policy.csrf:
        case "token" if not request.has_token:
            return "no_csrf_token"
        case "fetch_metadata" if request.fetch_site != "same-origin":
            return "not_same_origin"
        case "origin" if request.origin != request.own_origin:
            return "wrong_origin"
        case "origin_if_sent" if is_from_elsewhere:
            return "wrong_origin"
    return None
