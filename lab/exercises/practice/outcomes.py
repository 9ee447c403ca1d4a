"""What a choice claims about the last frame. One that is not listed here is a verdict of the check."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lab.sim.facts import mismatches
from lab.sim.frames import Frame


class Claim(NamedTuple):
    """The choices of one question are all about the same fact."""

    fact: str
    value: Any


CLAIMS: Mapping[str, Claim] = {
    "borrowed": Claim("effect", "done"),
    "cookie_withheld": Claim("effect", "rejected"),
    "token_missing": Claim("effect", "no_csrf_token"),
    "book_opens": Claim("check", {"resource": "allowed"}),
    "role_refused": Claim("check", {"resource": "denied"}),
    "session_refused": Claim("check", {"result": "rejected"}),
    "resumed": Claim("check", {"reason": "ok"}),
    "remember_revoked": Claim("check", {"reason": "revoked"}),
    "remember_gone": Claim("check", {"reason": "no_cookie"}),
    "address_changed": Claim("effect", "done"),
    "not_recent": Claim("effect", "needs_recent_login"),
    "gone_idle": Claim("effect", "rejected"),
    "straight_in": Claim("password_asked", False),
    "provider_asks": Claim("password_asked", True),
    "app_accepts": Claim("check", {"reason": "ok"}),
    "app_revoked": Claim("check", {"reason": "revoked"}),
    "app_idle": Claim("check", {"reason": "idle_expired"}),
}


def claim_of(choice: str) -> Claim:
    return CLAIMS.get(choice, Claim("check.reason", choice))


def came_true(choice: str, frame: Frame) -> bool:
    if choice not in CLAIMS:
        return frame.verdict.reason == choice
    return not any(mismatches({CLAIMS[choice].fact: CLAIMS[choice].value}, frame.facts))
