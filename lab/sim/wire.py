"""What travels between a browser and Atlas."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime
from typing import Literal, NamedTuple

from lab.sim.atlas.check import Resource, Verdict
from lab.sim.cookies.jar import Receipt, Retrieval
from lab.sim.cookies.origins import SAFE_METHODS, Access

COOKIE_NAME = "__Host-hd_session"
REFRESH_NAME = "__Host-hd_refresh"
REMEMBER_NAME = "__Host-hd_remember"
ORIGIN = "https://atlas.example"
ATLAS = Access(f"{ORIGIN}/")

Page = Literal["blank", "guest", "signed_in", "logged_out", "login_needed", "timed_out", "stored"]
Fate = Literal["delivered", "held", "lost"]
Node = Literal["a", "b"]
Book = Literal["own", "other", "staff"]
SetCookies = tuple[str, ...]
App = Literal["atlas", "notes"]
Server = Literal["provider", App]
# Whose page, or whose script, started a request. A sibling is another host of Atlas's own site.
Initiator = Literal["own", "other_site", "sibling", "injected"]
Denial = Literal[
    "wrong_method",
    "no_csrf_token",
    "not_same_origin",
    "wrong_origin",
    "needs_recent_login",
    "not_staff",
    "no_such_session",
    "account_disabled",
    "too_many_sessions",
    "password_needed",
]
# What came of a request that asked for a change: it was made, the check rejected the session, or a later rule said no.
Effect = Literal["done", "rejected", Denial]

APPS: tuple[App, ...] = ("atlas", "notes")
ORIGINS: Mapping[Server, str] = {
    "provider": "https://id.campus.example",
    "atlas": ORIGIN,
    "notes": "https://notes.example",
}
OTHER_ORIGINS: Mapping[Initiator, str] = {
    "other_site": "https://prizes.example",
    "sibling": "https://blog.atlas.example",
}
STATUSES: Mapping[Effect | None, int] = {"wrong_method": 405, "no_such_session": 404, "password_needed": 401}


@dataclass(frozen=True, slots=True)
class Request:
    """`access` holds its method, its address and where it came from. Atlas reads the cookie named `credential`."""

    action: str
    device: str
    access: Access
    cookies: tuple[tuple[str, str], ...]
    credential: str = COOKIE_NAME
    book: Book = "own"
    kept_copy: bool = False
    node: Node = "a"
    server: Server = "atlas"
    initiator: Initiator = "own"
    changes: bool = False
    remember: bool = False
    target: str = ""
    id_in_address: str | None = None

    @property
    def cookie_handle(self) -> str | None:
        return next((value for name, value in self.cookies if name == self.credential), None)

    @property
    def handle(self) -> str | None:
        return self.id_in_address or self.cookie_handle

    @property
    def line(self) -> str:
        query = f"?sid={self.id_in_address}" if self.id_in_address else ""
        address = self.access.url.removeprefix(ORIGIN if self.server == "atlas" else "https://")
        return f"{self.access.method} {address}{query}"

    @property
    def own_origin(self) -> str:
        return ORIGINS[self.server]

    @property
    def origin(self) -> str | None:
        """The Origin header. A link or an image sends none."""
        return None if self.access.method in SAFE_METHODS else OTHER_ORIGINS.get(self.initiator, self.own_origin)

    @property
    def fetch_site(self) -> str:
        """The Sec-Fetch-Site header."""
        return {"other_site": "cross-site", "sibling": "same-site"}.get(self.initiator, "same-origin")

    @property
    def has_token(self) -> bool:
        """Only a page of Atlas's own origin can read the CSRF token, and any script in that page can."""
        return self.initiator not in OTHER_ORIGINS


@dataclass(frozen=True, slots=True)
class Response:
    cookies: SetCookies = ()
    page: Page | None = None
    check: Verdict | None = None
    resource: Resource | None = None
    effect: Effect | None = None
    listed: tuple[str, ...] | None = None
    no_store: bool = False
    clears_stored_pages: bool = False

    @property
    def values(self) -> tuple[str, ...]:
        """What each of its cookies is set to. A deletion's is empty."""
        return tuple(header.partition(";")[0].partition("=")[2] for header in self.cookies)

    @property
    def status(self) -> int:
        if self.check and not self.check.accepted:
            return 401
        is_denied = self.resource == "denied" or self.effect not in (None, "done")
        return STATUSES.get(self.effect, 403) if is_denied else 200


class Hop(NamedTuple):
    """Something that passed between the provider and the browser or an application. `auth_time` goes with `vouches`."""

    what: Literal["password_asked", "no_password", "vouches", "notice", "notice_lost", "frame", "frame_without_cookie"]
    server: Server
    auth_time: int | None = None


@dataclass(frozen=True, slots=True)
class Exchange:
    """A request and its response. `served_earlier` is true in the step where a held response meets its fate."""

    request: Request
    response: Response
    fate: Fate
    served_earlier: bool = False
    hops: tuple[Hop, ...] = ()

    @property
    def page(self) -> Page | None:
        """What the tab shows once the response arrives, or None if it stays as it was."""
        access, check = self.request.access, self.response.check
        if access.embedded or (self.request.initiator == "sibling" and not access.top_level):
            return None
        if access.top_level and check:
            return "signed_in" if check.accepted else "login_needed"
        return self.response.page


@dataclass(frozen=True, slots=True)
class JarEvent:
    """A step that reached the jar directly: a header was offered to it, or cookies were asked of it."""

    access: Access
    receipt: Receipt | None = None
    retrieval: Retrieval | None = None


def set_cookie(
    name: str, value: str, max_age: int | None, expires: datetime | None = None, same_site: str = "lax"
) -> str:
    lifetime = "" if max_age is None else f"; Max-Age={max_age}"
    if expires is not None:
        lifetime += f"; Expires={format_datetime(expires, usegmt=True)}"
    crossing = "" if same_site == "unset" else f"; SameSite={same_site.title()}"
    return f"{name}={value}; Path=/; Secure; HttpOnly{crossing}{lifetime}"
