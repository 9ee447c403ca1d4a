"""What travels between a browser and Atlas."""

from dataclasses import dataclass
from typing import Literal

from lab.sim.check import Resource, Verdict

COOKIE_NAME = "__Host-hd_session"

Page = Literal["blank", "guest", "signed_in", "logged_out"]
Fate = Literal["delivered", "held", "lost"]
Book = Literal["own", "other"]


@dataclass(frozen=True, slots=True)
class Request:
    action: str
    device: str
    handle: str | None
    book: Book = "own"
    kept_copy: bool = False


@dataclass(frozen=True, slots=True)
class Response:
    set_cookie: str | None = None
    page: Page | None = None
    check: Verdict | None = None
    resource: Resource | None = None

    @property
    def status(self) -> int:
        if self.check and not self.check.accepted:
            return 401
        return 403 if self.resource == "denied" else 200


@dataclass(frozen=True, slots=True)
class Exchange:
    """One step's traffic. It has no request when an earlier response arrives or is lost."""

    request: Request | None
    response: Response
    fate: Fate


def session_cookie(handle: str, max_age: int | None) -> str:
    lifetime = "" if max_age is None else f"; Max-Age={max_age}"
    return f"{COOKIE_NAME}={handle}; Path=/; Secure; HttpOnly; SameSite=Lax{lifetime}"


# A browser ignores a __Host- deletion that lacks Secure, so the attributes are repeated.
DELETION = session_cookie("", max_age=0)
