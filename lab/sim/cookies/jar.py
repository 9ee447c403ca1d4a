"""The jar: what a browser stores, and what it sends."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from lab.sim.cookies.header import SameSite, SetCookie, Unreadable, parse
from lab.sim.cookies.origins import SAFE_METHODS, Access, Partition, domain_matches, is_public_suffix, path_matches

EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
LONGEST_LIFE = 400 * 24 * 3600
# For this long, Chromium lets a cookie with no SameSite go with another site's POST form.
POST_GRACE = 120
PREFIXES = ("__secure-", "__host-", "__http-")

BrokenRule = Literal[
    Unreadable,
    "public_suffix",
    "foreign_domain",
    "secure_needs_https",
    "http_only_from_script",
    "shadows_secure",
    "set_cross_site",
    "none_needs_secure",
    "partitioned_needs_secure",
    "secure_prefix",
    "host_http_prefix",
    "host_prefix",
    "http_prefix",
    "nameless_prefix",
    "replaces_http_only",
]
Storage = Literal["created", "replaced", "deleted", "nothing_to_delete", BrokenRule]
Withholding = Literal[
    "other_host", "other_path", "secure", "http_only", "same_site_strict", "same_site_lax", "other_partition"
]
Slot = tuple[str, str, bool, str, Partition | None]


@dataclass(frozen=True, slots=True)
class Cookie:
    name: str
    value: str
    domain: str
    host_only: bool
    path: str
    secure: bool
    http_only: bool
    same_site: SameSite
    received: int
    expires: int | None
    partition: Partition | None
    # When this value first arrived. Sending it again renews `received` only.
    created: int

    @property
    def slot(self) -> Slot:
        """A new cookie replaces only the one that matches in all of these."""
        return self.name, self.domain, self.host_only, self.path, self.partition

    @property
    def pair(self) -> str:
        return f"{self.name}={self.value}" if self.name else self.value

    def is_alive(self, now: int) -> bool:
        return self.expires is None or now < self.expires

    def withheld_from(self, access: Access, now: int) -> Withholding | None:
        address = access.address
        if not (address.host == self.domain if self.host_only else domain_matches(address.host, self.domain)):
            return "other_host"
        if not path_matches(address.path, self.path):
            return "other_path"
        if self.secure and not address.secure:
            return "secure"
        if self.http_only and access.via == "script":
            return "http_only"
        if self.partition not in (None, access.partition):
            return "other_partition"
        return self._same_site_rule(access, now)

    def _same_site_rule(self, access: Access, now: int) -> Withholding | None:
        if not access.cross_site or self.same_site == "None":
            return None
        if self.same_site == "Strict":
            return "same_site_strict"
        in_grace = self.same_site == "Default" and now - self.created < POST_GRACE
        return None if not access.embedded and (access.method in SAFE_METHODS or in_grace) else "same_site_lax"


@dataclass(frozen=True, slots=True)
class Receipt:
    rule: Storage
    cookie: Cookie | None = None

    @property
    def stored(self) -> bool:
        return self.rule in ("created", "replaced")


@dataclass(frozen=True, slots=True)
class Retrieval:
    sent: tuple[Cookie, ...]
    withheld: tuple[tuple[Cookie, Withholding], ...]

    @property
    def header(self) -> str:
        return "; ".join(cookie.pair for cookie in self.sent)


class Jar:
    def __init__(self, epoch: datetime = EPOCH) -> None:
        self.epoch = epoch
        # A replacement keeps its predecessor's place here, but not always in the Cookie header.
        self._slots: dict[Slot, Cookie] = {}
        self._oldest_first: list[Slot] = []

    def cookies(self, now: int) -> tuple[Cookie, ...]:
        return tuple(cookie for cookie in self._slots.values() if cookie.is_alive(now))

    def receive(self, header: str, access: Access, now: int) -> Receipt:
        parsed = parse(header)
        if isinstance(parsed, str):
            return Receipt(parsed)
        self._slots = {slot: cookie for slot, cookie in self._slots.items() if cookie.is_alive(now)}
        cookie = self._cookie(parsed, access, now)
        if refusal := self._refusal(parsed, cookie, access):
            return Receipt(refusal, cookie)
        if not cookie.is_alive(now):
            return Receipt("deleted" if self._slots.pop(cookie.slot, None) else "nothing_to_delete", cookie)
        return self._store(cookie)

    def retrieve(self, access: Access, now: int) -> Retrieval:
        judged = [(cookie, cookie.withheld_from(access, now)) for cookie in self.cookies(now)]
        sent = [cookie for cookie, rule in judged if rule is None]
        sent.sort(key=lambda cookie: (-len(cookie.path), self._oldest_first.index(cookie.slot)))
        return Retrieval(tuple(sent), tuple((cookie, rule) for cookie, rule in judged if rule))

    def clear(self) -> None:
        self._slots.clear()

    def end_browser_session(self) -> None:
        self._slots = {slot: cookie for slot, cookie in self._slots.items() if cookie.expires is not None}

    def _store(self, cookie: Cookie) -> Receipt:
        """As in Chromium, a replacement keeps its predecessor's age only if the value is the same."""
        old = self._slots.get(cookie.slot)
        if old and old.value == cookie.value:
            cookie = replace(cookie, created=old.created)
        else:
            others = [slot for slot in self._oldest_first if slot != cookie.slot and slot in self._slots]
            self._oldest_first = [*others, cookie.slot]
        self._slots[cookie.slot] = cookie
        return Receipt("replaced" if old else "created", cookie)

    def _cookie(self, parsed: SetCookie, access: Access, now: int) -> Cookie:
        address = access.address
        domain = parsed.domain.lower() if parsed.domain.isascii() else parsed.domain
        host_only = not domain or (domain == address.host and is_public_suffix(domain))
        path = parsed.path if parsed.path and parsed.path.startswith("/") else address.default_path
        return Cookie(
            name=parsed.name,
            value=parsed.value,
            domain=domain or address.host,
            host_only=host_only,
            path=path,
            secure=parsed.secure,
            http_only=parsed.http_only,
            same_site=parsed.same_site,
            received=now,
            expires=self._expiry(parsed, now),
            partition=access.partition if parsed.partitioned else None,
            created=now,
        )

    def _expiry(self, parsed: SetCookie, now: int) -> int | None:
        if parsed.max_age is not None:
            return now + max(0, min(parsed.max_age, LONGEST_LIFE))
        return min(int((parsed.expires - self.epoch).total_seconds()), now + LONGEST_LIFE) if parsed.expires else None

    def _refusal(self, parsed: SetCookie, cookie: Cookie, access: Access) -> BrokenRule | None:
        """The first rule that the cookie breaks, in the standard's order."""
        address, by_script, old = access.address, access.via == "script", self._slots.get(cookie.slot)
        name = cookie.name.lower()
        host_bound = cookie.secure and cookie.host_only and parsed.path is not None and cookie.path == "/"
        broken: dict[BrokenRule, bool] = {
            "public_suffix": not cookie.host_only and is_public_suffix(cookie.domain),
            "foreign_domain": not domain_matches(address.host, cookie.domain),
            "secure_needs_https": cookie.secure and not address.secure,
            "http_only_from_script": cookie.http_only and by_script,
            "shadows_secure": not address.secure and any(_shadows(cookie, kept) for kept in self._slots.values()),
            "set_cross_site": access.embedded and cookie.same_site != "None",
            "none_needs_secure": cookie.same_site == "None" and not cookie.secure,
            "partitioned_needs_secure": parsed.partitioned and not cookie.secure,
            "secure_prefix": name.startswith("__secure-") and not cookie.secure,
            "host_http_prefix": name.startswith("__host-http-") and not (host_bound and cookie.http_only),
            "host_prefix": name.startswith("__host-") and not host_bound,
            "http_prefix": name.startswith("__http-") and not (cookie.secure and cookie.http_only),
            "nameless_prefix": not name and cookie.value.lower().startswith(PREFIXES),
            "replaces_http_only": by_script and old is not None and old.http_only,
        }
        return next((rule for rule, is_broken in broken.items() if is_broken), None)


def _shadows(new: Cookie, kept: Cookie) -> bool:
    if not (
        kept.secure and (kept.name, kept.partition) == (new.name, new.partition) and path_matches(new.path, kept.path)
    ):
        return False
    return domain_matches(new.domain, kept.domain) or domain_matches(kept.domain, new.domain)
